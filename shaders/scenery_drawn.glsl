// Stands in for drawn.glsl in the draws of scenery, whose vertices and instances are all vertex inputs.

#include "variant.glsl"

const bool OVERFLOW = true; // normals have any length
const uint firstPart = 0;

layout(push_constant) uniform SceneryConstants {
    uint cascade; // for the shadow pass
};

// A SceneryVertex.
layout(location = 4) in vec3 restPosition;
layout(location = 5) in uvec2 restDirections;

// A SceneryInstance.
layout(location = 11) in mat3x4 placement;
layout(location = 14) in vec4 tintAndLevel;

// The vertex shaders' bodies take their vertex by this name, as skinning.glsl has it.
struct Skinned {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    bool turnedOver;
};

Skinned drawnVertex() {
    // As in skin(), normals are transformed by the cofactor matrix. Its rows are scaled to stay within a float's range.
    mat3x4 m = placement;
    vec3 sizes = abs(m[0].xyz) + abs(m[1].xyz) + abs(m[2].xyz);
    mat3 rows = mat3(m) / max(sizes.x + sizes.y + sizes.z, 1e-30);
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    bool mirrored = MIXED_WINDING && dot(cofactors[0], rows[0]) < 0;
    vec3 normal = unpackDirection(restDirections.x);
    return Skinned(
        vec4(restPosition, 1) * m,
        (mirrored ? -normal : normal) * cofactors,
        vec4(unpackDirection(restDirections.y) * rows, mirrored != (restDirections.y >= DIRECTION_FLAG) ? -1 : 1),
        mirrored);
}

uint drawnLevel() {
    return uint(tintAndLevel.w);
}

vec4 drawnTint() {
    return vec4(tintAndLevel.rgb, 1);
}

// Scenery has no looks and plays no clips, so the rest is never called.

uint drawnLook() {
    return 0;
}

vec4 glowAndOpacity(uint look) {
    return vec4(0, 0, 0, 1);
}

vec3 partColor(uint look, uint part) {
    return vec3(1);
}

vec4 drawnBaseColor() {
    return vec4(1);
}

vec3 drawnEmissive() {
    return vec3(1);
}

bool isDrawnAlone() {
    return false;
}
