// Gives a vertex shader its vertex: from the skin pass or, past the budget, skinned on the spot.

#include "skinning.glsl"

layout(constant_id = 21) const bool OVERFLOW = false;

layout(binding = 6) readonly buffer SkinnedVertices { uvec4 skinned[]; };
layout(binding = 7) readonly buffer DrawnList { Drawn drawn[]; };

uint drawnRank() {
    return plan.levels[level].firstRank + (OVERFLOW ? plan.levels[level].skinned : 0) + gl_InstanceIndex;
}

Skinned drawnVertex() {
    if (OVERFLOW) {
        return skin(drawnRank(), gl_VertexIndex);
    }
    uint at = skinnedAddress(gl_InstanceIndex, gl_VertexIndex - firstVertex);
    uvec4 bits = skinned[at];
    vec4 tangent = vec4(0);
    if (TANGENTS) {
        tangent = uintBitsToFloat(skinned[at + 1]);
    }
    return Skinned(uintBitsToFloat(bits.xyz), unpackDirection(bits.w), tangent, bits.w >= DIRECTION_FLAG);
}

vec4 drawnTint() {
    uvec2 halves = drawn[drawnRank()].tint;
    return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}
