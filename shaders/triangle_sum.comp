#version 450
#extension GL_GOOGLE_include_directive : require
// Replaces each group's count of kept triangles with where they start, and moves each level that fits
// from its instanced draw to a packed one. One work group.

#include "layout.glsl"
#include "triangles.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) writeonly buffer Planned {
    Plan plan;
    uint planWords[];
};
layout(binding = 1) readonly buffer TrianglePlans { TrianglePlan plans[]; };
layout(binding = 2) readonly buffer Levels {
    uint vertexCounts[MAX_LEVELS];
    uvec2 ranges[];
};
layout(binding = 3) buffer Runs { uint groupCounts[MAX_TRIANGLE_GROUPS]; };
layout(binding = 4) writeonly buffer Packed { DrawCommand packedDraws[]; }; // spaced as the instanced ones are

shared uint laneSums[MAX_LEVELS][GROUP_SIZE];
shared uint levelSums[MAX_LEVELS];

// The groups of a level that a lane sums.
uvec2 shareOf(uint level, uint lane) {
    uint first = plans[section].levels[level].firstGroup, end = plans[section].levels[level].endGroup;
    uint span = (end - first + GROUP_SIZE - 1) / GROUP_SIZE;
    return firstGroup + min(first + uvec2(lane, lane + 1) * span, end);
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    for (uint level = 0; level < levelCount; level++) {
        uvec2 share = shareOf(level, lane);
        uint sum = 0;
        for (uint group = share.x; group < share.y; group++) {
            sum += groupCounts[group];
        }
        laneSums[level][lane] = sum;
    }
    barrier();

    if (lane < levelCount) {
        uint sum = 0;
        for (uint other = 0; other < GROUP_SIZE; other++) {
            uint own = laneSums[lane][other];
            laneSums[lane][other] = sum;
            sum += own;
        }
        levelSums[lane] = sum;
    }
    barrier();

    uint start = 0;
    for (uint level = 0; level < levelCount; level++) {
        bool fits = start + levelSums[level] <= packedRoom;
        uvec2 share = shareOf(level, lane);
        uint next = start + laneSums[level][lane];
        for (uint group = share.x; group < share.y; group++) {
            uint count = groupCounts[group];
            groupCounts[group] = fits ? next : NO_ROOM;
            next += count;
        }
        if (lane == 0) {
            // The first instance tells the vertex shader its level, and that level's first vertex.
            bool packs = fits && share.x < share.y;
            uint instance = level << LEVEL_SHIFT | ranges[spans + level].x;
            packedDraws[2 * (section * MAX_LEVELS + level)] = DrawCommand(packs ? 3 * levelSums[level] : 0, uint(packs), firstPacked + 3 * start, 0, instance);
            if (packs) {
                planWords[commands + LEVEL_WORDS * level + 1] = 0;
            }
        }
        start += fits ? levelSums[level] : 0;
    }
}
