#version 450
#extension GL_GOOGLE_include_directive : require
// Impostors as casters. Each texel has its own depth, so that a character shades only what lies behind it.

#include "impostor.glsl"
#include "impostor_sprite.glsl"

layout(location = 2) in vec3 depths; // the card's, and a step's

void main() {
    uint bits = readSprite(spriteTexel);
    if (bits == 0) {
        discard;
    }
    gl_FragDepth = clamp(depths.x + depths.y * spriteDepth(bits), 0, 1);
}
