#version 450
#extension GL_GOOGLE_include_directive : require
// Cuts the pose and palette dispatches down to those whom far.comp listed. One invocation.

#include "layout.glsl"
#include "dispatch.glsl"

layout(local_size_x = 1) in;

layout(binding = 0) buffer Planned { Plan plan; };
layout(binding = 1) readonly buffer Posed { uint posedCount; };
layout(binding = 2) buffer Summed { Totals totals; };

layout(push_constant) uniform TallyConstants {
    uint tracks;
    uint bones;
    uint maxGroups;
};

void main() {
    atomicAdd(totals.far, plan.palette.w / bones - posedCount);
    plan.pose = dispatchOf(posedCount * tracks, maxGroups);
    plan.palette = dispatchOf(posedCount * bones, maxGroups);
}
