#version 450
#extension GL_GOOGLE_include_directive : require
// Shades a glTF metallic-roughness material.

#include "maths.glsl"
#include "frame.glsl"
#include "material.glsl"
#include "lighting.glsl"
#include "dither.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertexNormal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 tangent;
layout(location = 7) flat in vec4 look; // glow and opacity

layout(location = 0) out vec4 result;

const float SOLID = 0.99;
const float SMOOTHEST = 0.045; // below this, a highlight is too small for floats

// Pixels run right and down, so this faces the eye. Each side is normalised first, so that it
// holds at any scale.
vec3 faceNormal() {
    return safeNormalize(cross(safeNormalize(dFdy(position)), safeNormalize(dFdx(position))));
}

// The directions in which a normal map's x and y point, for the front of the surface.
mat2x3 tangentsOf(vec3 normal, vec2 uv, float side) {
    if (FILE_TANGENTS) {
        vec3 right = safeNormalize(tangent.xyz - normal * dot(normal, tangent.xyz));
        return mat2x3(right, cross(normal, right) * (tangent.w < 0 ? -1 : 1));
    }
    // The map's x follows rising u, and its y falling v.
    vec2 uvX = dFdx(uv), uvY = dFdy(uv);
    float handedness = uvX.x * uvY.y - uvY.x * uvX.y < 0 ? -1 : 1;
    vec3 right = (dFdx(position) * uvY.y - dFdy(position) * uvX.y) * handedness;
    right = safeNormalize(right - normal * dot(normal, right));
    return mat2x3(right, cross(normal, right) * (handedness * side));
}

Surface surfaceOf(vec3 base, float side) {
    vec3 face = faceNormal();
    vec3 normal = FLAT_SHADED ? face * side : safeNormalize(vertexNormal.xyz);
    vec3 bent = normal;
    if (hasMap(NORMAL)) {
        vec2 uv = mapCoordinates(NORMAL, uvs);
        vec3 texel = texture(normalMap, uv).xyz * 2 - 1;
        bent = safeNormalize(tangentsOf(normal, uv, side) * (texel.xy * material.normalScale) + normal * texel.z);
    }
    float metallic = material.metallic, roughness = material.roughness, occlusion = 1;
    if (hasMap(METALLIC_ROUGHNESS)) {
        vec4 texel = texture(metallicRoughnessMap, mapCoordinates(METALLIC_ROUGHNESS, uvs));
        metallic *= texel.b;
        roughness *= texel.g;
    }
    if (SKY && hasMap(OCCLUSION)) {
        occlusion = mix(1, texture(occlusionMap, mapCoordinates(OCCLUSION, uvs)).r, material.occlusionStrength);
    }
    return Surface(position, bent * side, normal * side, face, base * (1 - metallic), mix(vec3(0.04), base, metallic),
        clamp(roughness, SMOOTHEST, 1), occlusion);
}

bool isHidden(float alpha, bool front) {
    return MIXED_WINDING && !DOUBLE_SIDED && !front
        || ALPHA == ALPHA_MASK && alpha < material.alphaCutoff
        || ALPHA == ALPHA_SOLID_PART && alpha < SOLID
        || ALPHA == ALPHA_CLEAR_PART && alpha >= SOLID;
}

void main() {
    vec4 base = material.baseColor;
    if (VERTEX_COLORS || TINTED || LOOKS) {
        base *= color;
    }
    if (hasMap(BASE_COLOR)) {
        base *= texture(baseColorMap, mapCoordinates(BASE_COLOR, uvs));
    }
    if (LEVEL_COLORS) {
        base.rgb = color.rgb;
    }
    bool front = true;
    if (DOUBLE_SIDED || MIXED_WINDING) {
        front = gl_FrontFacing != (MIXED_WINDING && vertexNormal.w > 0.5);
    }

    vec3 shown = base.rgb;
    if (!UNLIT) {
        vec3 emissive = material.emissive;
        if (hasMap(EMISSIVE)) {
            emissive *= texture(emissiveMap, mapCoordinates(EMISSIVE, uvs)).rgb;
        }
        shown = shade(surfaceOf(base.rgb, front ? 1 : -1)) + emissive;
    }
    if (LOOKS) {
        shown += look.rgb;
    }
    // Last, since derivatives are undefined beside a discarded fragment.
    if ((MIXED_WINDING || ALPHA != ALPHA_OPAQUE) && isHidden(base.a, front)) {
        discard;
    }
    if (FADES && ALPHA == ALPHA_CLEAR_PART) {
        base.a *= look.a;
    } else if (FADES && fadedOut(look.a)) {
        discard;
    }
    result = vec4(encode(develop(shown)), ALPHA == ALPHA_CLEAR_PART ? base.a : 1);
}
