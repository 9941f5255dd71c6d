#version 450
#extension GL_GOOGLE_include_directive : require
// Overrides morph weights. One invocation a constraint; the constrain pass takes the other kinds.

#include "layout.glsl"
#include "constraints.glsl"
#include "dispatch.glsl"
#include "marks.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) readonly buffer Constraints { Constraint constraints[]; };
layout(binding = 1) readonly buffer Marks { uint marks[]; };
layout(binding = 2) buffer MorphWeights { float morphWeights[]; };

layout(push_constant) uniform ConstrainConstants {
    uint tracks;
    uint joints;
    uint clipCount;
    uint clipTable;
    uint count;
    uint stages;
};

void main() {
    uint index = invocationIndex();
    if (index >= count || constraints[index].kind != MORPH) {
        return;
    }
    Constraint c = constraints[index];
    if (markedBin(marks[c.slot]) != CULLED) {
        uint at = markedPlace(marks[c.slot]) * (tracks - joints) + c.joints.x;
        morphWeights[at] = mix(morphWeights[at], c.target.x, c.weight);
    }
}
