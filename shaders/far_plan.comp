#version 450
#extension GL_GOOGLE_include_directive : require
// Gives each far list its place among the records, and writes the commands that draw the lists. One work group.

#include "layout.glsl"
#include "far.glsl"

// A lane for each list, and one for those who only cast.
layout(local_size_x = FAR_LISTS + 1) in;

// Each work group's count for each list is replaced by the index of its first member's record.
layout(binding = 0) buffer Counts { uint counts[]; };
layout(binding = 1) readonly buffer ListUses { uvec4 uses[]; }; // by section and level: y and z are its indices
layout(binding = 2) writeonly buffer Planned {
    Plan plan;
    uint planWords[];
};
layout(binding = 3) buffer Summed { Totals totals; };

layout(push_constant) uniform FarPlanConstants {
    uint cullGroups;
    uint firstCount;
    uint endOfRecords;
    uint firstUse;
    uint sections;
    uint levelCount;
    uint firstCommand; // in planWords; they go by view, section and level
};

shared uint lengths[FAR_LISTS + 1];

void count(bool seen, uint triangles, uint characters) {
    uint high, low;
    umulExtended(triangles, characters, high, low);
    if (seen) {
        uint before = atomicAdd(totals.trianglesLow, low);
        atomicAdd(totals.trianglesHigh, high + uint(before + low < before));
    } else {
        uint before = atomicAdd(totals.castLow, low);
        atomicAdd(totals.castHigh, high + uint(before + low < before));
    }
}

void writeCommands(uint view, uint level, uint members, uint firstRecord) {
    uint triangles = 0;
    for (uint section = 0; section < sections; section++) {
        uvec4 use = uses[firstUse + section * levelCount + level];
        uint at = firstCommand + 5 * ((view * sections + section) * levelCount + level);
        planWords[at] = use.z;
        planWords[at + 1] = members;
        planWords[at + 2] = use.y;
        planWords[at + 3] = 0;
        planWords[at + 4] = members == 0 ? 0 : firstRecord;
        triangles += view == CAMERA || use.x == USE_SHADOW ? use.z / 3 : 0;
    }
    count(view == CAMERA, triangles, members);
}

void main() {
    uint list = gl_LocalInvocationIndex, view = list / MAX_LEVELS, level = list % MAX_LEVELS;
    uint members = 0;
    for (uint group = 0; group < cullGroups; group++) {
        members += counts[firstCount + group * FAR_COUNTS + list];
    }
    lengths[list] = members;
    barrier();

    uint record = endOfRecords;
    for (uint other = list; other < FAR_LISTS; other++) {
        record -= lengths[other];
    }
    if (view < FAR_VIEWS && level < levelCount) {
        writeCommands(view, level, members, record);
    }
    if (view >= CAMERA && members > 0) {
        atomicAdd(totals.far, members);
        atomicAdd(totals.posed, members);
        atomicAdd(totals.visible, view == CAMERA ? members : 0);
    }
    for (uint group = 0; members > 0 && group < cullGroups; group++) {
        uint at = firstCount + group * FAR_COUNTS + list, own = counts[at];
        counts[at] = record;
        record += own;
    }
}
