// Reads the table that impostor.glsl describes. It takes binding 0.

#include "impostor.glsl"

layout(binding = 0) uniform usampler2D impostorTable;

uvec4 tableTexel(uint address) {
    return texelFetch(impostorTable, ivec2(address & ((1 << TABLE_WIDTH_BITS) - 1), address >> TABLE_WIDTH_BITS), 0);
}

uvec4 ringOf(uint pose, uint direction) {
    return tableTexel(RING_TABLE + pose * SPRITE_RINGS + (direction & 15));
}
