#version 450
#extension GL_GOOGLE_include_directive : require
// Shares a section's room for runs of triangles among its levels, finest first. One invocation.

#include "layout.glsl"
#include "triangles.glsl"

layout(local_size_x = 1) in;

layout(binding = 0) readonly buffer Planned {
    Plan plan;
    uint planWords[];
};
layout(binding = 1) writeonly buffer TrianglePlans { TrianglePlan plans[]; };

void main() {
    uint next = 0;
    for (uint level = 0; level < levelCount; level++) {
        uint at = commands + LEVEL_WORDS * level, triangles = planWords[at] / 3, members = planWords[at + 1];
        uint groups = (members * runsOf(triangles) + GROUP_SIZE - 1) / GROUP_SIZE;
        uint end = next + groups <= groupRoom ? next + groups : next;
        plans[section].levels[level] = TriangleLevel(next, end, members, planWords[at + 4] & (1 << LEVEL_SHIFT) - 1, planWords[at + 2], triangles);
        next = end;
    }
    plans[section].groups = uvec4(next, 1, 1, 0);
}
