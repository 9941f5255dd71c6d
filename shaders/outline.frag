#version 450
#extension GL_GOOGLE_include_directive : require
// Fills an outline with its colour, which neither lights nor exposure change.

#include "maths.glsl"
#include "frame.glsl"
#include "cutout.glsl"
#include "lighting.glsl"

layout(location = 3) flat in vec3 color;

layout(location = 0) out vec4 result;

void main() {
    if ((FADES || ALPHA != ALPHA_OPAQUE) && isCutOut()) {
        discard;
    }
    result = vec4(encode(color), 1);
}
