// Stands in for drawn.glsl in the draws of far characters. It gives a vertex shader its vertex from baked frames.

#include "far.glsl"
#include "skinning.glsl"
#include "variant.glsl"

const bool OVERFLOW = true; // normals have any length

layout(binding = 7) readonly buffer Looks { uvec4 looks[]; };
// A row for each frame, and a texel for each vertex, with a second for its tangent if the model has any.
// A texel is a position in 12 bits an axis, and a direction in 8. A tangent's handedness is its position's x.
layout(binding = 8) uniform usampler2D farFrames;

#include "looks.glsl"

// A FarRecord.
layout(location = 11) in mat3x4 farTransform;
layout(location = 14) in uvec4 farTaps;
layout(location = 15) in uvec4 farDress;

uint drawnLook() {
    return farDress.z;
}

uint drawnLevel() {
    return farDress.w;
}

vec4 drawnTint() {
    return vec4(unpackHalf2x16(farDress.x), unpackHalf2x16(farDress.y));
}

// A model whose clips animate these is never far.
vec4 drawnBaseColor() {
    return vec4(1);
}

vec3 drawnEmissive() {
    return vec3(1);
}

bool isDrawnAlone() {
    return false;
}

// A view has one list for all sections, so those who do not wear this one are left out here.
bool wearsSection() {
    if (!LOOKS || wornPart == ANY) {
        return true;
    }
    uint material = partMaterial(drawnLook(), wornPart);
    return wornMaterial == ANY ? material != NO_MATERIAL : material == wornMaterial;
}

void addTexel(ivec2 at, float weight, inout vec3 position, inout vec3 direction) {
    ivec2 bits = ivec2(texelFetch(farFrames, at, 0).xy);
    position += weight * vec3(ivec3(bits.x, bits.x >> 12, bits.y) & 0xFFF);
    direction += weight * vec3(ivec3(bits.x >> 24, bits.y >> 16, bits.y >> 24) & 0xFF);
}

Skinned drawnVertex() {
    int column = int((gl_VertexIndex + farOffset) * vertexStride);
    vec3 position = vec3(0), normal = vec3(0), tangent = vec3(0), handedness = vec3(0);
    for (ivec4 taps = ivec4(farTaps); taps != ivec4(0); taps = ivec4(taps.yzw, 0)) {
        int frame = taps.x & (1 << FAR_FRAME_BITS) - 1;
        float weight = (taps.x >> FAR_FRAME_BITS + 8 & int(FAR_WHOLE)) * (1.0 / FAR_WHOLE);
        float later = weight * (taps.x >> FAR_FRAME_BITS & 0xFF) * (1.0 / 255);
        addTexel(ivec2(column, frame), weight - later, position, normal);
        addTexel(ivec2(column, frame + 1), later, position, normal);
        if (TANGENTS) {
            addTexel(ivec2(column + 1, frame), weight - later, handedness, tangent);
            addTexel(ivec2(column + 1, frame + 1), later, handedness, tangent);
        }
    }
    position = wearsSection() ? position * (1.0 / FAR_STEPS) - 1 : vec3(0); // or its triangles have no area
    normal -= 127;

    // As in skin(), normals are transformed by the cofactor matrix.
    mat3x4 m = farTransform;
    mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    bool mirrored = MIXED_WINDING && dot(cofactors[0], m[0].xyz) < 0;
    return Skinned(
        vec4(position, 1) * m,
        (mirrored ? -normal : normal) * cofactors,
        vec4(vec4(tangent - 127, 0) * m, mirrored != (handedness.x < FAR_STEPS) ? -1 : 1),
        mirrored);
}
