#version 450
#extension GL_GOOGLE_include_directive : require
// Cuts holes out of a shadow. Opaque materials have no fragment shader, unless some character fades.

#include "cutout.glsl"

void main() {
    if (isCutOut()) {
        discard;
    }
}
