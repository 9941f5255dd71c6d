#version 450
#extension GL_GOOGLE_include_directive : require
// Draws the occluders' depth, on just the samples that the forward pass will cover.

#include "layout.glsl"
#include "maths.glsl"
#include "drawn.glsl"
#include "frame.glsl"

layout(location = 0) out float outTurnedOver;

invariant gl_Position;

void main() {
    Skinned vertex = drawnVertex();
    gl_Position = frame.viewProjection * vec4(vertex.position, 1);
    if (MIXED_WINDING) {
        outTurnedOver = float(vertex.turnedOver);
    }
}
