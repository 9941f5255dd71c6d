// A material: set 2, and specialisation constants 4 to 13. What a material lacks costs nothing.

const uint BASE_COLOR = 0, METALLIC_ROUGHNESS = 1, NORMAL = 2, OCCLUSION = 3, EMISSIVE = 4;
const uint MAP_COUNT = 5;

// A blended material is drawn twice: its solid texels with the opaque, and the rest after them.
const uint ALPHA_OPAQUE = 0, ALPHA_MASK = 1, ALPHA_SOLID_PART = 2, ALPHA_CLEAR_PART = 3;

layout(constant_id = 4) const uint MAPS = 0;            // a bit for each map that is present
layout(constant_id = 5) const uint SECOND_UV_MAPS = 0;  // ...that reads the second UV set
layout(constant_id = 6) const uint TRANSFORMED_MAPS = 0;
layout(constant_id = 7) const uint ALPHA = ALPHA_OPAQUE;
layout(constant_id = 8) const bool VERTEX_COLORS = false;
layout(constant_id = 9) const bool FLAT_SHADED = false;
layout(constant_id = 10) const bool FILE_TANGENTS = false;
layout(constant_id = 11) const bool DOUBLE_SIDED = false;
layout(constant_id = 12) const bool UNLIT = false;
// Some triangles may be mirrored and others not, so the fragment shader tells back from front.
layout(constant_id = 13) const bool MIXED_WINDING = false;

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
