#version 450
#extension GL_GOOGLE_include_directive : require
// Impostors in a multisampled forward pass. Each sample reads the sprite, as it would find its own triangle of a mesh.

#include "impostor_shading.glsl"

// Vulkan's standard places for 2, 4, 8 and 16 samples, in sixteenths of a pixel: x in the high digit.
const uint PLACES[] = {
    0xCC, 0x44,
    0x62, 0xE6, 0x2A, 0xAE,
    0x95, 0x7B, 0xD9, 0x53, 0x3D, 0x17, 0xBF, 0xF1,
    0x99, 0x75, 0x5A, 0xC7, 0x36, 0xAD, 0xDB, 0xB3, 0x6E, 0x81, 0x42, 0x2C, 0x08, 0xF4, 0xEF, 0x10,
};

void main() {
    mat2 texelSlopes = mat2(dFdx(spriteTexel.xy), dFdy(spriteTexel.xy));
    mat2x3 positionSlopes = mat2x3(dFdx(cardPosition), dFdy(cardPosition));
    uint covered = 0;
    vec3 sum = vec3(0);
    for (uint i = 0; i < min(SAMPLES, 32); i++) {
        uint place = PLACES[clamp(SAMPLES, 2, 16) - 2 + i % 16];
        vec2 offset = vec2(place >> 4, place & 15) / 16 - 0.5;
        uint bits = readSprite(spriteTexel.xy + texelSlopes * offset);
        if (bits != 0) {
            covered |= 1 << i;
            sum += shadeSprite(bits, cardPosition + positionSlopes * offset);
        }
    }
    if (covered == 0) {
        discard;
    }
    gl_SampleMask[0] = int(covered);
    result = vec4(sum / bitCount(covered), 1);
}
