#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the cull pass's work groups that left anybody in their bins, so that the far passes skip those whose
// characters are all out of view or impostors. One work group. The list's order varies, but nothing depends on it.

#include "layout.glsl"
#include "far.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 0) buffer Counts { uint counts[]; };
layout(binding = 1) writeonly buffer Planned {
    Plan plan;
    uint planWords[];
};

layout(push_constant) uniform FarGroupsConstants {
    uint cullGroups;
    uint firstCount;
    uint dispatch; // in planWords
};

shared uint listed;

void main() {
    uint lane = gl_LocalInvocationIndex;
    if (lane == 0) {
        listed = 0;
    }
    barrier();
    for (uint group = lane; group < cullGroups; group += CULL_GROUP_SIZE) {
        uint members = 0;
        for (uint bin = 0; bin < BINS; bin++) {
            members += counts[group * BINS + bin];
        }
        if (members > 0) {
            counts[firstCount + atomicAdd(listed, 1) * FAR_COUNTS + FAR_GROUP] = group;
        }
        for (uint list = 0; members == 0 && list < FAR_GROUP; list++) {
            counts[firstCount + group * FAR_COUNTS + list] = 0;
        }
    }
    barrier();
    if (lane < 3) {
        planWords[dispatch + lane] = lane == 0 ? listed : 1;
    }
}
