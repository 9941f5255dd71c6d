#version 450
#extension GL_GOOGLE_include_directive : require
// The forward pass for draws whose depth no fragment takes back. Not every driver works out for itself
// that it may then test depth before it shades.

#include "forward.glsl"

layout(early_fragment_tests) in;

void main() {
    drawFragment();
}
