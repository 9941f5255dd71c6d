#version 450
#extension GL_GOOGLE_include_directive : require
// Skins one mesh for the characters of one level that fit the budget. One invocation a vertex.
// With LISTED, it skins a range of the mesh for the characters in a list.

#include "layout.glsl"
#include "dispatch.glsl"
#include "maths.glsl"

#include "skinning.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(constant_id = 4) const bool LISTED = false;

layout(binding = 5) writeonly buffer SkinnedVertices { uvec4 skinned[]; };

void main() {
    uint index = invocationIndex();
    if (index >= (LISTED ? listedWithinBudget(level) : plan.levels[level].skinned) * vertexCount) {
        return;
    }
    uint character = index / vertexCount, own = index - character * vertexCount;
    uint rank = LISTED ? listedRank(level, character) : plan.levels[level].firstRank + character;
    Skinned vertex = skin(rank, firstVertex + own);

    uint at = skinnedAddress(level, rank, firstVertex + own);
    uint normal = packDirection(vertex.normal) | (vertex.turnedOver ? DIRECTION_FLAG : 0);
    skinned[at] = uvec4(floatBitsToUint(vertex.position), normal);
    if (TANGENTS) {
        skinned[at + 1] = floatBitsToUint(vertex.tangent);
    }
}
