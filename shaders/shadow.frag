#version 450
#extension GL_GOOGLE_include_directive : require
// Dithers a shadow by how much light is stopped, which the shadow's filter then smooths.
// Opaque materials have no fragment shader, unless some character fades.

#include "cutout.glsl"

void main() {
    if (solidity() * (FADES ? opacity : 1) < ditherThreshold()) {
        discard;
    }
}
