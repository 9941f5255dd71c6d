#version 450
#extension GL_GOOGLE_include_directive : require
// Sorts each character into a bin by level of detail and by whether it, or only its shadow, shows.
// Chooses the cascades that it casts into, and its level in each.
// One invocation a slot. No global atomics, so the order of drawing is the same on every run.

#include "layout.glsl"
#include "cascades.glsl"
#include "impostor.glsl"
#include "marks.glsl"
#include "maths.glsl"
#include "view.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 1) readonly buffer Instances { Instance instances[]; };
layout(binding = 2) readonly buffer Starts { uint starts[]; };
layout(binding = 3) buffer Marks { uint marks[]; };
layout(binding = 4) writeonly buffer Counts { uint counts[]; };
layout(binding = 5) writeonly buffer Casts { uint casts[]; }; // the first word of Drawn.levels
layout(binding = 6) buffer Impostors { uint impostors[]; };

layout(push_constant) uniform CullConstants {
    vec4 bounds;
    float errors[MAX_LEVELS]; // rising, in model units
    float detailRadius;
    uint levelCount;
    uint slots;
    uint hasImpostors;
};

// A level is taken up only once it is this far within the error, so a boundary does not flicker.
const float HYSTERESIS = 0.85;
const uint MEMBER_BINS = BINS;

#include "members.glsl"

uint chooseLevel(float allowed, uint previous) {
    uint finest = 0, coarsest = 0;
    for (uint level = 1; level < levelCount; level++) {
        finest += uint(errors[level] < allowed * HYSTERESIS);
        coarsest += uint(errors[level] < allowed);
    }
    return clamp(previous, finest, coarsest);
}

// Follows a sphere away from the sun, down to the floor, and tells whether any of that path is in view.
bool shadowInView(vec4 centre, float radius) {
    float from = 0, to = max(centre.y + radius - view.shadowSweep.w, 0);
    for (uint i = 0; i < 6; i++) {
        float inside = dot(view.planes[i], centre) + radius, leaving = -dot(view.planes[i].xyz, view.shadowSweep.xyz);
        bool entering = leaving < 0;
        float crossing = inside / max(abs(leaving), 1e-12);
        from = max(from, -crossing * float(entering));
        to = min(to, mix(crossing, to, entering));
    }
    return from <= to;
}

// Returns a character's level in each cascade, and gives the finest of them. It casts into a cascade only
// where that is read: inside its square, inside the view, and outside what a finer one holds alone.
// It is never finer than the camera sees it, since it would then shade its own coarser surface.
// Where its choice of impostor allows, it casts as that and has no level. The choice keeps only those cascades.
uint chooseCasts(vec4 centre, float radius, float scale, uint seenLevel, out uint finest, inout uint choice) {
    vec2 across = centre * view.sunAcross;
    uint levels = ~0u;
    float depthInFiner = -1; // how far the centre lies within what some finer cascade holds alone
    finest = NO_LEVEL;
    for (uint i = 0; i < CAMERA; i++) {
        vec4 cascade = view.cascades[i];
        float offset = max(abs(across.x - cascade.x), abs(across.y - cascade.y)), reach = radius + FILTER_REACH * cascade.w;
        bool read = all(bvec3(offset - reach < CASCADE_EDGE * cascade.z, depthInFiner < reach, shadowInView(centre, reach)));
        bool casting = all(bvec2(i < view.cascadeCount, any(bvec2(read, view.cullsCasters == 0))));
        choice &= ~(uint(!casting) << i);
        if (all(bvec2(casting, (choice >> i & 1) == 0))) {
            uint level = max(chooseLevel(cascade.w * view.texelsPerError / max(scale, 1e-20), MAX_LEVELS), seenLevel);
            levels = bitfieldInsert(levels, level, 8 * int(i), 8);
            finest = min(finest, level);
        }
        depthInFiner = max(depthInFiner, (CASCADE_EDGE - CASCADE_FADE) * cascade.z - offset);
    }
    return levels;
}

void main() {
    uint slot = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
    clearMembers(lane);
    barrier();

    uint bin = CULLED, level = MAX_LEVELS, casting, culledPlace = 0;
    if (slot < slots && starts[slot] < FREE_SLOT) {
        mat3x4 transform = instances[slot].transform;
        float scale = largestScale(transform), stray = instances[slot].stray;
        vec4 centre = vec4(vec4(bounds.xyz, 1) * transform, 1);
        float radius = boundingRadius(bounds, stray) * scale;
        float nearest = dot(view.depth, centre) - (detailRadius + stray) * scale * length(view.depth.xyz);
        level = chooseLevel(nearest * view.unitsPerError / max(scale, 1e-20), markedLevel(marks[slot]));
        uint choice = hasImpostors != 0 ? impostors[IMPOSTOR_HEADER + slot] : 0;
        casts[slot] = chooseCasts(centre, radius, scale, level, casting, choice);
        bool shows = inView(centre, radius);
        bin = shows && (choice >> CAMERA & 1) == 0 ? 2 * level : casting != NO_LEVEL ? 2 * casting + 1 : CULLED;
        if (hasImpostors != 0) {
            choice &= ~(uint(!shows) << CAMERA);
            impostors[IMPOSTOR_HEADER + slot] = choice;
            culledPlace = IMPOSTOR_PLACE * uint(bitfieldExtract(choice, 0, int(CAMERA) + 1) != 0);
        }
    }
    if (bin != CULLED) {
        addMember(bin, lane);
    }
    barrier();

    if (slot < slots) {
        marks[slot] = mark(bin, level, bin == CULLED ? culledPlace : membersBefore(bin, lane));
    }
    if (lane < BINS) {
        counts[gl_WorkGroupID.x * BINS + lane] = membersBefore(lane, CULL_GROUP_SIZE);
    }
}
