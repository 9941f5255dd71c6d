#version 450
#extension GL_GOOGLE_include_directive : require
// Marks those whom the far tier cannot draw, whatever they play: the constrained, the outlined, the hidden,
// the shadowless, and those whose blended parts are sorted. An invocation takes one of each list.

#include "layout.glsl"
#include "constraints.glsl"
#include "dispatch.glsl"
#include "far.glsl"
#include "marks.glsl"
#include "sorted.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) buffer Marks { uint marks[]; };
layout(binding = 1) readonly buffer Constraints { Constraint constraints[]; };
layout(binding = 2) readonly buffer Planned {
    Plan plan;
    uint planWords[];
};
layout(binding = 3) readonly buffer LookIndices { uint lookIndices[]; };
layout(binding = 4) readonly buffer Looks { uvec4 looks[]; };

layout(push_constant) uniform FarExemptConstants {
    uint constraintCount;
    uint sortedCount;
    uint firstSorted; // in planWords
    uint wearers;
};

#include "looks.glsl"

void exempt(uint slot) {
    if (markedBin(atomicOr(marks[slot], 0)) != CULLED) {
        atomicOr(marks[slot], MUST_POSE);
    }
}

void main() {
    uint index = invocationIndex();
    if (index < constraintCount) {
        exempt(constraints[index].slot);
    }
    if (index < sortedCount) {
        exempt(planWords[firstSorted + SORTED_WORDS * index + SORTED_SLOT]);
    }
    // A free slot has no look.
    if (index < wearers && markedBin(atomicOr(marks[index], 0)) != CULLED && traitsOf(lookIndices[index]) != (LOOK_SHOWS | LOOK_CASTS_SHADOW)) {
        exempt(index);
    }
}
