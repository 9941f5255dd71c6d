#version 450
#extension GL_GOOGLE_include_directive : require
// Finds who can be drawn from baked poses within the allowed error, and lists the rest for the pose and
// palette passes. One invocation a slot. The list's order varies, but nothing that is drawn depends on it.

#include "layout.glsl"
#include "constraints.glsl"
#include "marks.glsl"
#include "maths.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 0) uniform usampler2D farPoses;
layout(binding = 1) readonly buffer Marks { uint marks[]; };
layout(binding = 2) readonly buffer Instances { Instance instances[]; };
layout(binding = 3) readonly buffer Starts { uint starts[]; };
layout(binding = 4) readonly buffer Samples { Sample samples[]; };
layout(binding = 5) readonly buffer Constraints { Constraint constraints[]; };
layout(binding = 6) writeonly buffer Palettes { vec4 paletteRows[]; };
layout(binding = 7) buffer Posed {
    uint posedCount;
    uint posedRanks[];
};

layout(push_constant) uniform FarConstants {
    vec4 bounds;
    vec4 bakedBounds;
    vec4 depth;
    float errors[MAX_LEVELS];
    float detailRadius;
    float unitsPerError;
    uint firstLevel;
    uint slots;
    uint bones;
    uint constraintCount;
    uint frameSize; // in texels
};

#include "far.glsl"

const float NO_FIT = 1e30;

// Constraints are in the order of their slots.
bool isConstrained(uint slot) {
    uint low = 0, high = constraintCount;
    while (low < high) {
        uint middle = (low + high) >> 1, found = constraints[middle].slot;
        if (found == slot) {
            return true;
        }
        low = found < slot ? middle + 1 : low;
        high = found < slot ? high : middle;
    }
    return false;
}

// A sample's place in the grids of its clip.
struct Cell {
    uint clip;
    uint index;
    uint count;
    float weight;
};

// To the second order, a mix of positions misses by a sum over its pairs, each as the product of their weights.
float mixingError(Cell a, Cell b) {
    bool inOrder = a.clip <= b.clip;
    uint grid = farTexel(min(a.clip, b.clip) * FAR_CLIPS + max(a.clip, b.clip)).x;
    uint cell = inOrder ? a.index * b.count + b.index : b.index * a.count + a.index;
    return grid == 0 ? NO_FIT : 4 * a.weight * b.weight * uintBitsToFloat(farTexel(grid + cell).x);
}

// Writes the rows of a character's samples, and returns how far they can put a vertex from its true place.
// Only one whole layer with no mask fits.
float writeSamples(uint firstRow, uint first, uint count) {
    Cell cells[FAR_SAMPLES];
    float error = 0, total = 0;
    for (uint i = 0; i < count; i++) {
        Sample played = samples[first + i];
        uint mode = played.key >> KEY_ROOT_SHIFT & 3 | floatBitsToUint(played.time) >> 31 << 2;
        uvec4 clip = farTexel(FAR_CLIPS * FAR_CLIPS + (played.key & KEY_CLIP_MASK) * FAR_MODES + mode);
        bool last = i + 1 == count;
        if (clip.x == 0 || played.weight < 0 || (played.key & ~(KEY_LAST - 1)) != (last ? KEY_LAST : 0)) {
            return NO_FIT;
        }
        uint intervals = clip.y & 0x3FF, cellCount = clip.y >> 10 & 0x3FF;
        float phase = min(abs(played.time) * uintBitsToFloat(clip.z), 1);
        uint interval = min(uint(phase * intervals), intervals - 1);
        float weight = max(played.weight, 1e-20); // so that it has a sign
        paletteRows[firstRow + i] = vec4(clip.x + interval * frameSize, phase * intervals - interval, last ? -weight : weight, FAR_MARK);

        cells[i] = Cell(clip.y >> 20, min(uint(phase * cellCount), cellCount - 1), cellCount, weight);
        error += weight * uintBitsToFloat(farTexel(clip.w + interval).x);
        total += weight;
        for (uint other = 0; other < i; other++) {
            error += mixingError(cells[other], cells[i]);
        }
    }
    return abs(total - 1) < 1e-4 ? error : NO_FIT;
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= slots || markedBin(marks[slot]) == CULLED) {
        return;
    }
    uint rank = markedPlace(marks[slot]), level = markedLevel(marks[slot]);
    uint first = starts[slot] & ~FREE_SLOT, count = (starts[slot + 1] & ~FREE_SLOT) - first, row = 3 * rank * bones;
    if (level >= firstLevel && count <= FAR_SAMPLES && !isConstrained(slot)) {
        mat3x4 transform = instances[slot].transform;
        float scale = largestScale(transform);
        float nearest = dot(depth, vec4(vec4(bounds.xyz, 1) * transform, 1)) - detailRadius * scale * length(depth.xyz);
        float error = errors[level] + writeSamples(row + 3, first, count);
        if (error < min(nearest * unitsPerError / max(scale, 1e-20), NO_FIT)) {
            transform = compose(transform, affine(bakedBounds.xyz, vec4(0, 0, 0, 1), bakedBounds.www));
            paletteRows[row] = transform[0];
            paletteRows[row + 1] = transform[1];
            paletteRows[row + 2] = transform[2];
            return;
        }
    }
    posedRanks[atomicAdd(posedCount, 1)] = rank;
}
