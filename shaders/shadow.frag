#version 450
#extension GL_GOOGLE_include_directive : require
// Dithers a shadow by how much light is stopped, which the shadow's filter then smooths.
// Opaque materials have no fragment shader, unless some character fades.

#include "cutout.glsl"

void main() {
    // The filter smooths quarters out entirely, which shows under an even surface such as glass.
    float stopped = hasMap(BASE_COLOR) ? solidity() : round(4 * solidity()) / 4;
    if (stopped * (FADES ? opacity : 1) < ditherThreshold()) {
        discard;
    }
}
