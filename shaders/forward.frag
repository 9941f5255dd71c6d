#version 450
#extension GL_GOOGLE_include_directive : require
// The forward pass for draws that write depth and may discard: the solid part of a blended material, and mirrored crowds.

#include "forward.glsl"

void main() {
    drawFragment();
}
