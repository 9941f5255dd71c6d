#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the characters that are drawn, by rank, and finds their samples' rows in the clip texture
// once, so that no joint has to. One invocation a slot.

#include "layout.glsl"
#include "marks.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 0) uniform usampler2D clips;
layout(binding = 1) buffer Marks { uint marks[]; };
layout(binding = 2) readonly buffer Ranks { uint firstRanks[]; };
layout(binding = 3) readonly buffer Instances { Instance instances[]; };
layout(binding = 4) readonly buffer Starts { uint starts[]; };
layout(binding = 5) readonly buffer Samples { Sample samples[]; };
layout(binding = 6) writeonly buffer Cursors { Cursor cursors[]; };
layout(binding = 7) writeonly buffer DrawnList { Drawn drawn[]; };
layout(binding = 8) readonly buffer Casts { uint casts[]; };

layout(push_constant) uniform GatherConstants {
    uint slots;
    uint clipTable;
};

#include "clips.glsl"

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= slots) {
        return;
    }
    uint bits = marks[slot];
    if (markedBin(bits) == CULLED) {
        return;
    }
    uint rank = firstRanks[gl_WorkGroupID.x * BINS + markedBin(bits)] + markedPlace(bits);
    marks[slot] = mark(markedBin(bits), markedLevel(bits), rank);
    uint first = starts[slot], end = starts[slot + 1] & ~FREE_SLOT;
    vec4 tint = vec4(instances[slot].tint, 1);
    uvec2 levels = uvec2(casts[slot], markedBin(bits) % 2 == 0 ? markedLevel(bits) : NO_LEVEL);
    drawn[rank] = Drawn(slot | (end - first) << 16, first, uvec2(packHalf2x16(tint.rg), packHalf2x16(tint.ba)), levels);
    for (uint i = first; i < end; i++) {
        cursors[i] = seek(samples[i]);
    }
}
