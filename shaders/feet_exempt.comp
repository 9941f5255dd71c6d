#version 450
#extension GL_GOOGLE_include_directive : require
// Has those posed whose placed feet would show. It runs before the cull pass, to take back their choices
// of impostors, and after it, to keep them out of the far tier. One invocation a slot.

#include "layout.glsl"
#include "constraints.glsl"
#include "dispatch.glsl"
#include "far.glsl"
#include "impostor.glsl"
#include "marks.glsl"
#include "maths.glsl"
#include "views.glsl"
#include "feet.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 4) readonly buffer Starts { uint starts[]; };
layout(binding = 5) buffer Choices { uint choices[]; }; // the impostors, and then the marks

void main() {
    uint slot = invocationIndex();
    mat2x4 grounds;
    if (slot >= slots || starts[slot] >= FREE_SLOT || !(shownGrounds(slot, starts[slot], starts[slot + 1] & ~FREE_SLOT, grounds) > 0)) {
        return;
    }
    if (afterCulling == 0) {
        choices[IMPOSTOR_HEADER + slot] = 0;
    } else if (markedBin(choices[slot]) != CULLED) {
        choices[slot] |= MUST_POSE;
    }
}
