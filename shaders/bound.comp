#version 450
#extension GL_GOOGLE_include_directive : require
// Bounds each posed character, on the picture and in the sun's view, and chooses the occluders: the solid
// ones that were not hidden in the last frame. One invocation a slot.
//
// A skinned vertex is a weighted mean of where its bones would each put it. So any convex shape that holds
// every bone's box holds the character, whatever posed it.

#include "layout.glsl"
#include "marks.glsl"
#include "occlusion.glsl"
#include "views.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

// As bake.Model.BoneBoxes lays it out.
layout(binding = 2) uniform usampler2D boneBoxes;
layout(binding = 3) readonly buffer Marks { uint marks[]; };
layout(binding = 4) buffer DrawnList { Drawn drawn[]; };
layout(binding = 5) readonly buffer Palettes { mat3x4 palettes[]; };
layout(binding = 6) readonly buffer MorphWeights { float morphWeights[]; };
layout(binding = 7) readonly buffer LookIndices { uint lookIndices[]; };
layout(binding = 8) readonly buffer Looks { uvec4 looks[]; };
layout(binding = 9) buffer Bounds { PosedBounds posed[]; };
layout(binding = VIEWS + 5) uniform usamplerBuffer paletteView;

layout(push_constant) uniform BoundConstants {
    uint slots;
    uint bones;
    uint morphs;      // for each character
    uint shapeMorphs; // how many of those, from the first, may move a vertex
    uint hasLooks;
};

#include "looks.glsl"

vec4 boxTexel(uint address) {
    int width = textureSize(boneBoxes, 0).x; // a power of two
    return uintBitsToFloat(texelFetch(boneBoxes, ivec2(address & width - 1, address >> findLSB(width)), 0));
}

// How far a character's morphs can move a vertex.
float morphReach(uint rank) {
    float reach = 0;
    for (uint morph = 0; morph < shapeMorphs; morph++) {
        reach += abs(morphWeights[rank * morphs + morph]) * boxTexel(morph).x;
    }
    return reach;
}

struct Shape {
    vec3 centre;
    mat3 axes;
    float bulge; // 0 if it is empty
};

Shape placeBox(uint address, mat3x4 bone, float morphed) {
    vec4 centre = boxTexel(address), extent = boxTexel(address + 1);
    float growth = centre.w * morphed;
    mat3 axes = transpose(mat3(bone));
    extent.xyz += growth;
    return Shape(vec4(centre.xyz, 1) * bone, mat3(axes[0] * extent.x, axes[1] * extent.y, axes[2] * extent.z), growth > 0 ? WHOLE_BOX : extent.w);
}

PosedBounds measure(uint rank, uint level) {
    PosedBounds all = PosedBounds(NOWHERE.lo, NOWHERE.hi, vec3(ENDLESS), NOWHERE.nearest, vec3(-ENDLESS), NOWHERE.farthest, 0);
    float morphed = morphReach(rank);
    for (uint bone = 0; bone < bones; bone++) {
        mat3x4 matrix = TEXEL_VIEWS ? fetchMatrix(paletteView, 3 * (rank * bones + bone)) : palettes[rank * bones + bone];
        uint address = shapeMorphs + 4 * (level * bones + bone);
        Shape seen = placeBox(address, matrix, morphed), casting = placeBox(address + 2, matrix, morphed);
        if (seen.bulge > 0) {
            Footprint print = footprintOf(seen.centre, seen.axes, seen.bulge);
            all.lo = min(all.lo, print.lo);
            all.hi = max(all.hi, print.hi);
            all.nearest = min(all.nearest, print.nearest);
            all.farthest = max(all.farthest, print.farthest);
        }
        if (casting.bulge > 0) {
            mat3 axes = transpose(mat3(occlusion.sun)) * casting.axes;
            vec3 centre = vec4(casting.centre, 1) * occlusion.sun;
            vec3 reach = reachOf(axes[0].xyzz, axes[1].xyzz, axes[2].xyzz, casting.bulge).xyz + ROUNDING * dot(abs(centre), vec3(1));
            all.sunLo = min(all.sunLo, centre - reach);
            all.sunHi = max(all.sunHi, centre + reach);
        }
    }
    return all;
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= slots || markedBin(marks[slot]) == CULLED) {
        return;
    }
    uint rank = markedPlace(marks[slot]);
    uint level = drawn[rank].levels.y;
    PosedBounds bounds = measure(rank, markedLevel(marks[slot]));
    bounds.hidden = posed[slot].hidden;

    bool solid = true, outlined = false;
    if (hasLooks != 0) {
        solid = glowAndOpacity(lookIndices[slot]).a >= 1;
        outlined = (traitsOf(lookIndices[slot]) & LOOK_OUTLINED) != 0;
    }
    bool inSight = inView(vec4(fromSunView(bounds.sunLo + bounds.sunHi) / 2, 1), distance(bounds.sunLo, bounds.sunHi) / 2)
        && all(greaterThan(bounds.hi.xy, vec2(0))) && all(lessThan(bounds.lo.xy, occlusion.size));
    if (outlined) {
        bounds.nearest = EVERYWHERE.nearest; // an outline lies outside these bounds
    } else if (!inSight) {
        bounds.nearest = NOWHERE.nearest;
    }
    posed[slot] = bounds;
    drawn[rank].levels.y = bitfieldInsert(level, solid && inSight && bounds.hidden == 0 ? level : NO_LEVEL, 8 * int(ROUND_OCCLUDERS), 8);
}
