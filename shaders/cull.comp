#version 450
#extension GL_GOOGLE_include_directive : require
// Sorts each character into a bin by level of detail and by whether it, or only its shadow, shows.
// One invocation a slot. No global atomics, so the order of drawing is the same on every run.

#include "layout.glsl"
#include "marks.glsl"
#include "maths.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 0) uniform View {
    vec4 planes[6];    // of unit length, facing inward
    vec4 depth;        // gives a point's clip-space w
    vec4 shadowSweep;  // where a shadow goes for each unit of height; w is the lowest it can land
    float unitsPerError; // the allowed error at w = 1, in world units
    uint castsShadows;
} view;
layout(binding = 1) readonly buffer Instances { Instance instances[]; };
layout(binding = 2) readonly buffer Starts { uint starts[]; };
layout(binding = 3) buffer Marks { uint marks[]; };
layout(binding = 4) writeonly buffer Counts { uint counts[]; };

layout(push_constant) uniform CullConstants {
    vec4 bounds;
    float errors[MAX_LEVELS]; // rising, in model units
    float detailRadius;
    uint levelCount;
    uint slots;
};

// A level is taken up only once it is this far within the error, so a boundary does not flicker.
const float HYSTERESIS = 0.85;
const uint WORDS = CULL_GROUP_SIZE / 32;

shared uint members[BINS * WORDS];

uint chooseLevel(float allowed, uint previous) {
    uint finest = 0, coarsest = 0;
    for (uint level = 1; level < levelCount; level++) {
        finest += uint(errors[level] < allowed * HYSTERESIS);
        coarsest += uint(errors[level] < allowed);
    }
    return clamp(previous, finest, coarsest);
}

uint chooseBin(vec4 centre, float radius, uint level) {
    float drop = max(centre.y + radius - view.shadowSweep.w, 0);
    vec4 landing = centre + vec4(view.shadowSweep.xyz * drop, 0);
    bool shows = true, shadowShows = view.castsShadows != 0;
    for (uint i = 0; i < 6; i++) {
        bool inside = dot(view.planes[i], centre) >= -radius;
        shows = shows && inside;
        shadowShows = shadowShows && (inside || dot(view.planes[i], landing) >= -radius);
    }
    return shows ? 2 * level : shadowShows ? 2 * level + 1 : CULLED;
}

uint membersBefore(uint bin, uint lane) {
    uint count = 0;
    for (uint word = 0; word * 32 < lane; word++) {
        uint earlier = lane - word * 32 >= 32 ? ~0u : (1u << (lane & 31)) - 1;
        count += bitCount(members[bin * WORDS + word] & earlier);
    }
    return count;
}

void main() {
    uint slot = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
    if (lane < BINS * WORDS) {
        members[lane] = 0;
    }
    barrier();

    uint bin = CULLED, level = MAX_LEVELS;
    if (slot < slots && starts[slot] < FREE_SLOT) {
        mat3x4 transform = instances[slot].transform;
        float scale = largestScale(transform), stray = instances[slot].stray;
        vec4 centre = vec4(vec4(bounds.xyz, 1) * transform, 1);
        // Limbs that still play may stretch between placed joints, and beyond them, as layout.Instance.Radius allows.
        float radius = (stray > 0 ? stray + 3 * (bounds.w + length(bounds.xyz)) : bounds.w) * scale;
        float nearest = dot(view.depth, centre) - (detailRadius + stray) * scale * length(view.depth.xyz);
        level = chooseLevel(nearest * view.unitsPerError / max(scale, 1e-20), markedLevel(marks[slot]));
        bin = chooseBin(centre, radius, level);
    }
    if (bin != CULLED) {
        atomicOr(members[bin * WORDS + lane / 32], 1u << (lane & 31));
    }
    barrier();

    if (slot < slots) {
        marks[slot] = mark(bin, level, bin == CULLED ? 0 : membersBefore(bin, lane));
    }
    if (lane < BINS) {
        counts[gl_WorkGroupID.x * BINS + lane] = membersBefore(lane, CULL_GROUP_SIZE);
    }
}
