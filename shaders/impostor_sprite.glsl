// Reads the sprites, for the fragment shaders of impostors. It takes binding 1. A texel is 0 where
// the sprite is empty. Any other holds its depth plus 1 (6 bits), its normal (12) and its surface (14).

layout(binding = 1) uniform usampler2D sprites;

layout(location = 0) in vec4 spriteTexel; // impostor.vert describes these
layout(location = 1) flat in uvec4 sprite;

// Texels are not filtered, so a sprite covers as many samples as its triangles would, however small it is drawn.
uint readSprite(vec2 at) {
    uvec2 texel = uvec2(ivec2(floor(at)));
    bool inside = max(texel.x, texel.y) < SPRITE_SIDE;
    uint address = inside ? (sprite.x * SPRITE_SIDE + texel.y) * SPRITE_SIDE + texel.x : 0;
    uint bits = texelFetch(sprites, ivec2(address & ((1 << SPRITE_WIDTH_BITS) - 1), address >> SPRITE_WIDTH_BITS), 0).x;
    return inside ? bits : 0;
}

// How many steps a texel lies behind its card.
float spriteDepth(uint bits) {
    return float(int(bits & 63) - int(SPRITE_DEPTHS + 1) / 2);
}
