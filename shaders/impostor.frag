#version 450
#extension GL_GOOGLE_include_directive : require
// Impostors in the forward pass, with one sample a pixel.

#include "impostor_shading.glsl"

void main() {
    uint bits = readSprite(spriteTexel.xy);
    if (bits == 0) {
        discard;
    }
    result = vec4(shadeSprite(bits, cardPosition), 1);
}
