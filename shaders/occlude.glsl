// Takes those whom the occluders hide out of the camera's lists, and marks the rest as receivers of shadows.
// An occluder is taken out too if none of its depth is left. One invocation a slot.
// The includer declares the occluders' depth at binding 10, as `depths`.

#include "layout.glsl"
#include "marks.glsl"
#include "maths.glsl"
#include "occlusion.glsl"
#include "receivers.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 2) readonly buffer Instances { Instance instances[]; };
layout(binding = 3) readonly buffer Starts { uint starts[]; };
layout(binding = 4) readonly buffer Marks { uint marks[]; };
layout(binding = 5) readonly buffer Pyramid { float pyramid[]; };
layout(binding = 6) buffer DrawnList { Drawn drawn[]; };
layout(binding = 7) buffer Bounds { PosedBounds posed[]; };
layout(binding = 8) buffer Receivers { uint receivers[]; };
layout(binding = 9) buffer Summed { Totals totals; };

layout(push_constant) uniform OccludeConstants {
    vec4 bounds;
    int work[MAX_LEVELS];
    ivec2 origin; // the viewport's
    uint samples;
    uint slots;
    uint shadows;
    uint firstWholeLevel; // from this one on, the occluders' depth has all that the forward pass draws of them
};

#include "pyramid.glsl"

uint searchPixel(ivec2 pixel, Footprint print) {
    Footprint wide = widened(print, occlusion.sampleDoubt);
    vec4 centre = vec4(pixel, pixel.x + pixel.y, pixel.x - pixel.y);
    uint found = COVERED;
    // Where there is one sample, its number is taken as the image's level.
    for (int number = 0; number < (MULTISAMPLED ? samples : 1); number++) {
        vec4 place = centre + occlusion.samplePlaces[number % KNOWN_SAMPLES];
        float depth = occlusion.away * texelFetch(depths, origin + pixel, number).x;
        if (all(greaterThanEqual(place, wide.lo)) && all(lessThanEqual(place, wide.hi)) && depth >= wide.nearest) {
            found = max(found, depth > wide.farthest ? MISSING : MAY_SHOW);
        }
    }
    return found;
}

void markReceiver(vec3 lo, vec3 hi) {
    uint grid = 0;
    for (uint finer = 0; finer + 1 < RECEIVER_GRIDS; finer++) {
        grid += uint(widestSpan(receiverCells(finer, lo.xy, hi.xy)) > RECEIVER_SPAN);
    }
    ivec4 cells = receiverCells(grid, lo.xy, hi.xy);
    for (ivec2 cell = cells.xy; cell.y <= cells.w; cell = nextCell(cell, cells)) {
        atomicMax(receivers[receiverIndex(grid, cell)], ordered(hi.z));
    }
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= slots || starts[slot] >= FREE_SLOT) {
        return;
    }
    uint rank = markedPlace(marks[slot]), levels = NO_LEVEL;
    if (markedBin(marks[slot]) != CULLED) {
        levels = drawn[rank].levels.y;
    }
    uint level = levels & 0xFF;
    bool shows;
    vec3 lo, hi;
    if (level != NO_LEVEL) {
        PosedBounds own = posed[slot];
        bool occluder = bitfieldExtract(levels, 8 * int(ROUND_OCCLUDERS), 8) != NO_LEVEL;
        uint found = search(Footprint(own.lo, own.hi, own.nearest, occluder && level >= firstWholeLevel ? own.farthest : ENDLESS));
        shows = found == MAY_SHOW;
        lo = own.sunLo;
        hi = own.sunHi;
        levels = bitfieldInsert(levels, shows && !occluder ? level : NO_LEVEL, 8 * int(ROUND_LATE), 8);
        drawn[rank].levels.y = shows ? levels : levels | NO_LEVEL;
        // A missing one stays an occluder, since only that can prove it missing. So is one who comes into view, as after a cut.
        posed[slot].hidden = uint(found == COVERED && own.nearest != NOWHERE.nearest);
        if (!shows) {
            atomicAdd(totals.occluded, 1);
        }
        atomicAdd(totals.occlusionBalance, shows ? -work[level] : work[level]);
    } else {
        // It is out of view, or else far or an impostor, with no palette to bound it by.
        mat3x4 transform = instances[slot].transform;
        vec4 centre = vec4(vec4(bounds.xyz, 1) * transform, 1);
        float radius = boundingRadius(bounds, instances[slot].stray) * largestScale(transform);
        shows = inView(centre, radius);
        lo = centre * occlusion.sun - radius;
        hi = centre * occlusion.sun + radius;
    }
    if (shows && shadows != 0) {
        markReceiver(lo, hi);
    }
}
