// Morphs and skins one vertex. The skin pass and the vertex shaders' overflow path share it.
// It takes bindings 0 to 4 of set 0 and specialisation constants 0 to 3.

#include "views.glsl"

layout(constant_id = 0) const bool TANGENTS = false;
layout(constant_id = 1) const bool MORPHS = false;
layout(constant_id = 2) const bool MANY_INFLUENCES = false;
// A mesh that is added to a model keeps its own numbers for bones, so that other models can share it.
layout(constant_id = 3) const bool MAPPED_BONES = false;

layout(binding = 0) readonly buffer Planned {
    Plan plan;
    uint planWords[]; // the bone map and the lists are here, since a vertex shader has no storage buffer to spare
};
layout(binding = 1) readonly buffer Vertices { Vertex vertices[]; };
layout(binding = 2) readonly buffer VertexDetails { VertexDetail details[]; }; // and then the extras
layout(binding = 3) readonly buffer Palettes { mat3x4 palettes[]; };
layout(binding = 4) readonly buffer MorphWeights { float morphWeights[]; };
layout(binding = VIEWS + 1) uniform usamplerBuffer vertexTexels;
layout(binding = VIEWS + 3) uniform usamplerBuffer paletteTexels;

layout(push_constant) uniform SkinConstants {
    uint level;
    uint firstVertex;
    uint vertexCount;
    uint bones;
    uint morphs;
    uint firstBone; // in planWords
    uint firstMorph;
    uint skinRecords;  // the mesh's, one for each level, in planWords
    uint vertexStride; // in the skinned buffer
    uint farOffset; // from a vertex's index to its place in a baked frame
    uint cascade; // for the shadow pass
    uint list;    // in planWords, or 0 where ranks are drawn in their own order
    // These are for crowds with looks.
    uint firstWearer; // in planWords
    uint firstPart;   // the mesh's, among the model's
    uint copies;      // of each character, for an outline
    float outlineDepth; // how far an outline lies behind its surface, in model units
    vec2 pixel;       // its size in clip space
    // These are drawn properties, 16 bits each.
    uvec2 animatedColors; // base colour, emissive colour, emissive strength
    uvec2 visibility;
    uint wornPart, wornMaterial; // what a far character's look must show, as in a ListTest
};

// In the skinned buffer a vertex is its position and packed normal, then room for a tangent if any of
// the model's meshes has them.
uint skinnedAddress(uint level, uint rank, uint vertex) {
    uint record = skinRecords + 5 * level;
    return planWords[record + 3] + rank * planWords[record + 4] + vertex * vertexStride;
}

// How many of the level's characters in the list fit the skinning budget. They come first.
uint listedWithinBudget(uint level) {
    return planWords[list + 2 * level + 1];
}

// Returns the rank of one of the list's members at the level.
uint listedRank(uint level, uint member) {
    return planWords[planWords[list + 2 * level] + member];
}

Vertex vertexAt(uint index) {
    if (!TEXEL_VIEWS) {
        return vertices[index];
    }
    uvec4 first = texelFetch(vertexTexels, int(2 * index));
    return Vertex(uintBitsToFloat(first.xyz), first.w, texelFetch(vertexTexels, int(2 * index + 1)));
}

mat3x4 paletteAt(uint index) {
    return TEXEL_VIEWS ? fetchMatrix(paletteTexels, 3 * index) : palettes[index];
}

uvec4 extra(uint index) {
    VertexDetail words = details[index];
    return uvec4(words.tangent, words.firstExtra, words.influenceSets, words.morphs);
}

struct Skinned {
    vec3 position;
    vec3 normal;     // of any length
    vec4 tangent;    // likewise; w is its handedness
    bool turnedOver; // mirrored since the load, so its triangles wind the other way
};

// This is a loop, since a driver that flattens branches would otherwise fetch four bones for every vertex.
// The test comes first, since SwiftShader gets a do-while wrong when its lanes leave at different turns.
mat3x4 weighBones(uint palette, uvec4 influences) {
    mat3x4 sum = mat3x4(0);
    uvec2 bones = influences.xy, weights = influences.zw;
    while (weights.x != 0) {
        uint bone = bones.x & 0xFFFF;
        if (MAPPED_BONES) {
            bone = planWords[firstBone + bone];
        }
        sum += int(weights.x & 0xFFFF) * (1.0 / 0xFFFF) * paletteAt(palette + bone);
        bones = uvec2(bones.x >> 16 | bones.y << 16, bones.y >> 16);
        weights = uvec2(weights.x >> 16 | weights.y << 16, weights.y >> 16);
    }
    return sum;
}

void applyMorphs(uint rank, VertexDetail detail, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    uint first = detail.firstExtra + detail.influenceSets;
    for (uint i = first; i < first + 2 * detail.morphs; i += 2) {
        uvec4 offset = extra(i);
        float weight = morphWeights[rank * morphs + firstMorph + offset.w];
        if (weight != 0) {
            uvec4 halves = extra(i + 1);
            vec2 middle = unpackHalf2x16(halves.y);
            position += weight * uintBitsToFloat(offset.xyz);
            normal += weight * vec3(unpackHalf2x16(halves.x), middle.x);
            tangent += weight * vec3(middle.y, unpackHalf2x16(halves.z));
        }
    }
}

Skinned skin(uint rank, uint index) {
    Vertex vertex = vertexAt(index);
    VertexDetail detail = VertexDetail(0, 0, 0, 0);
    if (TANGENTS || MORPHS || MANY_INFLUENCES) {
        detail = details[index];
    }
    vec3 normal = unpackDirection(vertex.normal);
    vec3 tangent = TANGENTS ? unpackDirection(detail.tangent) : vec3(0);
    if (MORPHS) {
        applyMorphs(rank, detail, vertex.position, normal, tangent);
    }

    mat3x4 m = weighBones(rank * bones, vertex.influences);
    for (uint set = 0; MANY_INFLUENCES && set < detail.influenceSets; set++) {
        m += weighBones(rank * bones, extra(detail.firstExtra + set));
    }

    // Normals are transformed by the cofactor matrix. That is the inverse transpose times the determinant,
    // whose size does not matter for a direction and whose sign is undone below.
    mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    bool mirrored = dot(cofactors[0], m[0].xyz) < 0;
    return Skinned(
        vec4(vertex.position, 1) * m,
        (mirrored ? -normal : normal) * cofactors,
        vec4(vec4(tangent, 0) * m, mirrored != (detail.tangent >= DIRECTION_FLAG) ? -1 : 1),
        mirrored != (vertex.normal >= DIRECTION_FLAG));
}
