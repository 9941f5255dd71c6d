#version 450
#extension GL_GOOGLE_include_directive : require
// The forward pass for every material but cut-outs, while nobody fades.

#include "forward.glsl"

void main() {
    drawFragment();
}
