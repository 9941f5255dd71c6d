#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the command that draws one part of one character, at the level that culling gave it.
// One invocation a sorted part.

#include "layout.glsl"
#include "dispatch.glsl"
#include "marks.glsl"
#include "sorted.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) buffer Planned {
    Plan plan;
    uint planWords[];
};
layout(binding = 1) readonly buffer Marks { uint marks[]; };
layout(binding = 2) readonly buffer Levels {
    uint vertexCounts[MAX_LEVELS];
    uvec2 ranges[];
};
layout(binding = 3) buffer DrawnList { Drawn drawn[]; };

layout(push_constant) uniform SingleConstants {
    uint firstRecord; // in planWords
    uint count;
};

void main() {
    if (invocationIndex() >= count) {
        return;
    }
    uint at = firstRecord + SORTED_WORDS * invocationIndex();
    uint bits = marks[planWords[at + SORTED_SLOT]], level = markedLevel(bits);
    if (markedBin(bits) != 2 * level || markedBin(bits) == CULLED) {
        return; // it is out of view, and the command stays empty
    }
    uvec2 indices = ranges[planWords[at + SORTED_RANGES] + level];
    planWords[at] = indices.y;
    planWords[at + 1] = 1;
    planWords[at + 2] = indices.x;
    planWords[at + SORTED_RANK] = markedPlace(bits);
    planWords[at + SORTED_LEVEL] = level;
    atomicOr(drawn[markedPlace(bits)].firstSample, DRAWN_SORTED);
}
