// A material: set 2.

const uint BASE_COLOR = 0, METALLIC_ROUGHNESS = 1, NORMAL = 2, OCCLUSION = 3, EMISSIVE = 4, TRANSMISSION = 5;
const uint MAP_COUNT = 6;

#include "variant.glsl"

layout(set = 2, binding = 0) uniform Material {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    vec3 specular;
    float transmission;
    vec3 glassTint;
    uint hasMipmaps; // of the base colour
    vec4 steadyEmissive; // multiplies what clips give
    mat2x4 uvTransforms[MAP_COUNT]; // two rows each
} material;

layout(set = 2, binding = 1) uniform sampler2D baseColorMap;
layout(set = 2, binding = 2) uniform sampler2D metallicRoughnessMap;
layout(set = 2, binding = 3) uniform sampler2D normalMap;
layout(set = 2, binding = 4) uniform sampler2D occlusionMap;
layout(set = 2, binding = 5) uniform sampler2D emissiveMap;
layout(set = 2, binding = 6) uniform sampler2D transmissionMap;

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

// With multisampling a pixel's centre may lie off its triangle, where another part of the image is. So
// maps are read at a covered point, but filtered by the centres, whose derivatives are even.
struct UVs {
    vec4 covered;
    vec4 centre;
};

vec4 readMap(sampler2D image, uint map, UVs at) {
    vec2 centre = mapCoordinates(map, at.centre);
    if (SAMPLES == 1) {
        return texture(image, centre);
    }
    return textureGrad(image, mapCoordinates(map, at.covered), dFdx(centre), dFdy(centre));
}

// The share of the light that enters the surface, and is not scattered there.
float transmissionAt(UVs at) {
    return material.transmission * (hasMap(TRANSMISSION) ? readMap(transmissionMap, TRANSMISSION, at).r : 1);
}

// The share of a pixel that a cut-out covers, given all that multiplies its map's alpha. Up close that is
// all or nothing. The alpha of each smaller mipmap is itself that share: see internal/mipmap.
float cutoutCoverage(float factor, UVs at) {
    if (!hasMap(BASE_COLOR)) {
        return step(material.alphaCutoff, factor);
    }
    vec2 uv = mapCoordinates(BASE_COLOR, at.covered);
    float level = textureQueryLod(baseColorMap, mapCoordinates(BASE_COLOR, at.centre)).x * material.hasMipmaps;
    float near = 0, far = 0;
    if (level < 1) {
        near = step(material.alphaCutoff, factor * textureLod(baseColorMap, uv, 0).a);
    }
    if (level > 0) {
        far = step(material.alphaCutoff, factor) * textureLod(baseColorMap, uv, max(level, 1)).a;
    }
    return mix(near, far, clamp(level, 0, 1));
}
