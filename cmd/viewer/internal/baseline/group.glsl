// What one draw needs to know of its material group.

layout(constant_id = 0) const bool TEXTURED = false;
layout(constant_id = 1) const bool FLAT_SHADED = false;

layout(push_constant) uniform GroupConstants {
    vec4 baseColor;
    float metallic;
    float roughness;
    uint bones;
    uint secondUVs;
};
