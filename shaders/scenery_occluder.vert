#version 450
#extension GL_GOOGLE_include_directive : require
// Does for scenery what occluder.vert does for characters.

#include "layout.glsl"
#include "maths.glsl"
#include "scenery_drawn.glsl"
#include "frame.glsl"

invariant gl_Position;

void main() {
    gl_Position = frame.viewProjection * vec4(drawnVertex().position, 1);
}
