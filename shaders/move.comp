#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the instances that have changed to their slots. One invocation a change.

#include "layout.glsl"
#include "dispatch.glsl"

layout(local_size_x = GROUP_SIZE) in;

// The movers come first, and then the replacements. internal/layout describes both.
layout(binding = 0) readonly buffer Changes { uint words[]; };
layout(binding = 1) writeonly buffer Instances { Instance instances[]; };
layout(binding = 2) writeonly buffer Marks { uint marks[]; };

layout(push_constant) uniform MoveConstants {
    uint movers;
    uint replacements;
};

vec4 vectorAt(uint at) {
    return uintBitsToFloat(uvec4(words[at], words[at + 1], words[at + 2], words[at + 3]));
}

void move(uint at) {
    vec4 placeAndCosine = vectorAt(at + 1);
    float cosine = placeAndCosine.w, sine = uintBitsToFloat(words[at + 5]);
    // The scale is the float nearest to this estimate that has the given low bits, however the GPU rounds.
    int estimate = floatBitsToInt(length(vec2(cosine, sine)));
    float scale = intBitsToFloat(estimate + bitfieldExtract(int(words[at] >> 16) - estimate, 0, 16));
    instances[words[at] & 0xFFFF].transform = mat3x4(
        cosine, 0, sine, placeAndCosine.x,
        0, scale, 0, placeAndCosine.y,
        -sine, 0, cosine, placeAndCosine.z);
}

void replace(uint at) {
    uint slot = words[at] & 0xFFFF;
    vec4 tintAndStray = vectorAt(at + 13);
    instances[slot] = Instance(mat3x4(vectorAt(at + 1), vectorAt(at + 5), vectorAt(at + 9)), tintAndStray.rgb, tintAndStray.w);
    if (words[at] >= NEWCOMER) {
        marks[slot] = ~0u; // it has no level yet
    }
}

void main() {
    uint index = invocationIndex();
    if (index < movers) {
        move(MOVER_WORDS * index);
    } else if (index < movers + replacements) {
        replace(MOVER_WORDS * movers + REPLACEMENT_WORDS * (index - movers));
    }
}
