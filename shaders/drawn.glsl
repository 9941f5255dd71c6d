// Gives a vertex shader its vertex: from the skin pass or, past the budget, skinned on the spot.

#include "skinning.glsl"
#include "sorted.glsl"
#include "variant.glsl"

const uint PATH_SKINNED = 0, PATH_OVERFLOW = 1, PATH_SORTED = 2, PATH_CASTER = 3;

layout(constant_id = 21) const uint PATH = PATH_SKINNED;
const bool OVERFLOW = PATH != PATH_SKINNED; // casters and sorted parts are skinned on the spot too

layout(binding = 5) readonly buffer SkinnedVertices { uvec4 skinned[]; };
layout(binding = 6) readonly buffer DrawnList { Drawn drawn[]; };
layout(binding = 7) readonly buffer Looks { uvec4 looks[]; };
layout(binding = VIEWS + 5) uniform usamplerBuffer skinnedTexels;

#include "looks.glsl"

uint drawnLevel() {
    return PATH == PATH_SORTED ? planWords[list + SORTED_LEVEL] : MERGED_LEVELS ? uint(gl_InstanceIndex) >> LEVEL_SHIFT : level;
}

uint drawnInstance() {
    return gl_InstanceIndex & (1 << LEVEL_SHIFT) - 1;
}

#ifdef PACKED
// A packed draw's index is an address in the skinned buffer. Returns the rank and the vertex that lie there.
uvec2 packedPlace() {
    uint first = drawnInstance(), size = planWords[skinRecords + 5 * drawnLevel() + 4];
    uint offset = gl_VertexIndex - skinnedAddress(drawnLevel(), 0, first), rank = offset / size;
    return uvec2(rank, first + (offset - rank * size >> vertexStride - 1));
}
#endif

uint drawnRank() {
#ifdef PACKED
    return packedPlace().x;
#endif
    if (PATH == PATH_SORTED) {
        return planWords[list + SORTED_RANK];
    }
    uint level = drawnLevel(), member = OUTLINE ? drawnInstance() / copies : drawnInstance();
    bool listed = LOOKS || PATH == PATH_CASTER || list != 0;
    if (MERGED_LEVELS) {
        return listed ? planWords[list + LIST_HEADER + member] : member;
    }
    if (listed) {
        return listedRank(level, (PATH == PATH_OVERFLOW ? listedWithinBudget(level) : 0) + member);
    }
    return plan.levels[level].firstRank + (OVERFLOW ? plan.levels[level].skinned : 0) + member;
}

// A property's four numbers lie after the character's morph weights, counted back from the end. None gives ones.
vec4 drawnProperty(uint property) {
    if (property == 0) {
        return vec4(1);
    }
    uint at = (drawnRank() + 1) * morphs - 4 * property;
    return max(vec4(morphWeights[at], morphWeights[at + 1], morphWeights[at + 2], morphWeights[at + 3]), 0);
}

vec4 drawnBaseColor() {
    return min(drawnProperty(animatedColors.x & 0xFFFF), 1);
}

vec3 drawnEmissive() {
    return drawnProperty(animatedColors.x >> 16).rgb * drawnProperty(animatedColors.y).x;
}

bool isShown() {
    uvec4 switches = uvec4(visibility & 0xFFFF, visibility >> 16);
    return min(min(drawnProperty(switches.x).x, drawnProperty(switches.y).x), min(drawnProperty(switches.z).x, drawnProperty(switches.w).x)) >= 0.5;
}

uvec4 skinnedAt(uint address) {
    return TEXEL_VIEWS ? texelFetch(skinnedTexels, int(address)) : skinned[address];
}

Skinned drawnVertex() {
    if (ANIMATED_VISIBILITY && !isShown()) {
        return Skinned(vec3(0), vec3(0, 0, 1), vec4(1), false); // its triangles have no area
    }
    if (OVERFLOW) {
        return skin(drawnRank(), gl_VertexIndex);
    }
#ifdef PACKED
    uint at = gl_VertexIndex;
#else
    uint at = skinnedAddress(drawnLevel(), drawnRank(), gl_VertexIndex);
#endif
    uvec4 bits = skinnedAt(at);
    vec4 tangent = vec4(0);
    if (TANGENTS) {
        tangent = uintBitsToFloat(skinnedAt(at + 1));
    }
    return Skinned(uintBitsToFloat(bits.xyz), unpackDirection(bits.w), tangent, bits.w >= DIRECTION_FLAG);
}

uint drawnWearer() {
    return firstWearer + WEARER_WORDS * drawnRank();
}

uint drawnLook() {
    return planWords[drawnWearer()];
}

vec4 drawnTint() {
    uvec2 halves = drawn[drawnRank()].tint;
    return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

// Tells whether a character's blended parts have draws of their own, and this is not one of them.
bool isDrawnAlone() {
    return PATH != PATH_SORTED && drawn[drawnRank()].firstSample >= DRAWN_SORTED;
}
