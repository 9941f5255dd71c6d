#version 450
#extension GL_GOOGLE_include_directive : require
// Writes a far character's record into the list of each view that draws it. One invocation a slot.
// The camera's lists keep the order of slots. The order of casters varies, but no shadow depends on it.

#include "layout.glsl"
#include "far.glsl"
#include "marks.glsl"
#include "maths.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 0) readonly buffer Marks { uint marks[]; };
layout(binding = 1) readonly buffer Casts { uint casts[]; };
layout(binding = 2) readonly buffer Instances { Instance instances[]; };
layout(binding = 3) readonly buffer Starts { uint starts[]; };
layout(binding = 4) readonly buffer Cursors { uvec4 cursors[]; };
layout(binding = 5) readonly buffer LookIndices { uint lookIndices[]; };
layout(binding = 6) buffer Counts { uint counts[]; };
// Records fill the end of the palettes, whose start holds the matrices of those who are posed.
layout(binding = 7) writeonly buffer Palettes { FarRecord records[]; };

layout(push_constant) uniform FarListConstants {
    vec4 bakedBounds;
    uint slots;
    uint firstCount;
    uint hasLooks;
};

void main() {
    uint group = counts[firstCount + gl_WorkGroupID.x * FAR_COUNTS + FAR_GROUP];
    uint slot = group * CULL_GROUP_SIZE + gl_LocalInvocationIndex, place = slot < slots ? markedPlace(marks[slot]) : 0;
    if (place < FAR_PLACE) {
        return;
    }
    Instance instance = instances[slot];
    FarRecord record = FarRecord(
        compose(instance.transform, affine(bakedBounds.xyz, vec4(0, 0, 0, 1), bakedBounds.www)),
        cursors[starts[slot]],
        uvec2(packHalf2x16(instance.tint.rg), packHalf2x16(vec2(instance.tint.b, 1))),
        hasLooks != 0 ? lookIndices[slot] : 0,
        place >> 8 & 0xF);

    uint lists = firstCount + group * FAR_COUNTS;
    if (record.level != FAR_UNSEEN) {
        records[counts[lists + CAMERA * MAX_LEVELS + record.level] + (place & 0xFF)] = record;
    }
    for (uint levels = casts[slot]; levels != ~0u;) {
        int bit = findLSB(~levels) & ~7;
        records[atomicAdd(counts[lists + bit / 8 * MAX_LEVELS + (levels >> bit & 0xFF)], 1)] = record;
        levels |= NO_LEVEL << bit;
    }
}
