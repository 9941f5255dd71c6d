#version 450
#extension GL_GOOGLE_include_directive : require
// Impostors as casters. Each texel has its own depth, so that a character shades only what lies behind it.

#include "impostor.glsl"
#include "impostor_sprite.glsl"

void main() {
    uint bits = readSprite(spriteTexel.xy);
    if (bits == 0) {
        discard;
    }
    gl_FragDepth = clamp(spriteTexel.z + spriteTexel.w * spriteDepth(bits), 0, 1);
}
