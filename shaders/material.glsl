// A material: set 2.

const uint BASE_COLOR = 0, METALLIC_ROUGHNESS = 1, NORMAL = 2, OCCLUSION = 3, EMISSIVE = 4;
const uint MAP_COUNT = 5;

#include "variant.glsl"

layout(set = 2, binding = 0) uniform Material {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    mat2x4 uvTransforms[MAP_COUNT]; // two rows each
} material;

layout(set = 2, binding = 1) uniform sampler2D baseColorMap;
layout(set = 2, binding = 2) uniform sampler2D metallicRoughnessMap;
layout(set = 2, binding = 3) uniform sampler2D normalMap;
layout(set = 2, binding = 4) uniform sampler2D occlusionMap;
layout(set = 2, binding = 5) uniform sampler2D emissiveMap;

bool hasMap(uint map) {
    return (MAPS >> map & 1) != 0;
}

vec2 mapCoordinates(uint map, vec4 uvs) {
    vec2 uv = (SECOND_UV_MAPS >> map & 1) != 0 ? uvs.zw : uvs.xy;
    if ((TRANSFORMED_MAPS >> map & 1) != 0) {
        uv = vec4(uv, 1, 0) * material.uvTransforms[map];
    }
    return uv;
}
