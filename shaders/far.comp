#version 450
#extension GL_GOOGLE_include_directive : require
// Finds who can be drawn from baked poses within the allowed error, and takes them out of the cull pass's bins,
// so that no later pass poses or skins them. It counts those bins again, and the far lists. One invocation a slot.

#include "layout.glsl"
#include "far.glsl"
#include "marks.glsl"
#include "maths.glsl"
#include "views.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 0) uniform usampler2D farIndex;
layout(binding = 1) buffer Marks { uint marks[]; };
layout(binding = 2) buffer Casts { uint casts[]; };
layout(binding = 3) readonly buffer Instances { Instance instances[]; };
layout(binding = 4) readonly buffer Starts { uint starts[]; };
layout(binding = 5) readonly buffer Samples { Sample samples[]; };
layout(binding = 6) writeonly buffer Cursors { uvec4 cursors[]; }; // a far character's first holds its taps
layout(binding = 7) buffer Counts { uint counts[]; };
layout(binding = VIEWS + 3) uniform usamplerBuffer instanceTexels;

layout(push_constant) uniform FarConstants {
    vec4 bounds;
    vec4 depth;
    vec4 casterErrors; // allowed in each cascade, in world units
    float errors[MAX_LEVELS];
    uvec2 blendings; // a byte for each of the crowd's first: its number in the index plus 1, or 0
    float detailRadius;
    float unitsPerError;
    uint firstLevel; // the finest that is baked and may be used
    uint slots;
    uint firstCount; // of the far lists
};

#include "far_taps.glsl"

// After the cull pass's bins come the camera's far lists, and then one for those who only cast.
const uint MEMBER_BINS = BINS + MAX_LEVELS + 1;

#include "members.glsl"

shared uint casters[CAMERA * MAX_LEVELS];

// Returns the level that leaves room for a pose's error: the one given, the next finer, or NO_LEVEL.
// The two errors are greatest at different places, times and directions, so they add as squares.
uint levelWithin(float allowed, float poseError, uint level) {
    float room = allowed > poseError ? sqrt((allowed - poseError) * (allowed + poseError)) : 0;
    uint fitting = 0;
    for (uint i = 0; i < MAX_LEVELS; i++) {
        fitting += uint(errors[i] < room);
    }
    return fitting >= max(level, firstLevel + 1) && level >= firstLevel ? min(level, fitting - 1) : NO_LEVEL;
}

// Tells whether a character is far in every view that draws it, and then gives its levels in those.
bool isFar(uint slot, bool seen, inout uint level, inout uint levels) {
    uint first = starts[slot], end = starts[slot + 1] & ~FREE_SLOT;
    if (first == end) {
        return false;
    }
    uvec4 taps;
    float error = findTaps(first, end, taps);
    mat3x4 transform = TEXEL_VIEWS ? fetchMatrix(instanceTexels, 4 * slot) : instances[slot].transform;
    float scale = max(largestScale(transform), 1e-20);
    float allowed = (dot(depth, vec4(vec4(bounds.xyz, 1) * transform, 1)) - detailRadius * scale * length(depth.xyz)) * unitsPerError;

    level = levelWithin(allowed / scale, error, level);
    bool fits = error < NO_FIT && (!seen || level != NO_LEVEL);
    for (int i = 0; i < CAMERA; i++) {
        uint own = bitfieldExtract(levels, 8 * i, 8);
        // As in the cull pass, a caster need not be finer than the camera would see it.
        uint fitted = own == NO_LEVEL ? own : levelWithin(max(casterErrors[i], allowed) / scale, error, own);
        fits = fits && (own == NO_LEVEL || fitted != NO_LEVEL);
        levels = bitfieldInsert(levels, fitted, 8 * i, 8);
    }
    if (fits) {
        cursors[first] = taps;
    }
    return fits;
}

void main() {
    uint group = counts[firstCount + gl_WorkGroupID.x * FAR_COUNTS + FAR_GROUP];
    uint lane = gl_LocalInvocationIndex, slot = group * CULL_GROUP_SIZE + lane;
    clearMembers(lane);
    if (lane < CAMERA * MAX_LEVELS) {
        casters[lane] = 0;
    }
    barrier();

    uint bits = slot < slots ? marks[slot] : CULLED, bin = markedBin(bits), drawnAt = markedLevel(bits);
    bool drawn = bin != CULLED, seen = bin % 2 == 0, far = false;
    if (drawn && (bits & MUST_POSE) == 0) {
        uint levels = casts[slot];
        far = isFar(slot, seen, drawnAt, levels);
        if (far) {
            casts[slot] = levels;
            bin = BINS + (seen ? drawnAt : MAX_LEVELS);
        }
        for (uint list = 0; far && levels != ~0u; list += MAX_LEVELS, levels = levels >> 8 | NO_LEVEL << 24) {
            if ((levels & 0xFF) != NO_LEVEL) {
                atomicAdd(casters[list + (levels & 0xFF)], 1);
            }
        }
    }
    if (drawn) {
        addMember(bin, lane);
    }
    barrier();

    if (drawn) {
        uint place = membersBefore(bin, lane);
        marks[slot] = far ? mark(CULLED, markedLevel(bits), FAR_PLACE | (seen ? drawnAt : FAR_UNSEEN) << 8 | place) : mark(bin, markedLevel(bits), place);
    }
    uint farCounts = firstCount + group * FAR_COUNTS;
    if (lane < MEMBER_BINS) {
        counts[lane < BINS ? group * BINS + lane : farCounts + CAMERA * MAX_LEVELS + lane - BINS] = membersBefore(lane, CULL_GROUP_SIZE);
    }
    if (lane < CAMERA * MAX_LEVELS) {
        counts[farCounts + lane] = casters[lane];
    }
}
