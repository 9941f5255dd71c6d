// Lights a sprite's texel as the forward pass lights a mesh, for impostor.frag and impostor_samples.frag.

#include "maths.glsl"
#include "frame.glsl"
#include "variant.glsl"
#include "lighting.glsl"
#include "impostor_table.glsl"
#include "impostor_sprite.glsl"

layout(binding = 2) readonly buffer Looks { uvec4 looks[]; };

#include "looks.glsl"

layout(location = 2) in vec3 cardPosition;
layout(location = 3) flat in uvec4 details;

layout(location = 0) out vec4 result;

vec3 worldNormal(uint bits) {
    vec2 p = vec2(int(bits >> 6 & 63), int(bits >> 12 & 63)) * (1.0 / 31) - 1;
    float z = 1 - abs(p.x) - abs(p.y);
    vec2 fold = vec2(max(-z, 0));
    p += mix(-fold, fold, lessThan(p, vec2(0)));
    uvec3 axes = sprite.yzw;
    return safeNormalize((vec3(ivec3(axes & 1023)) - 511) * p.x + (vec3(ivec3(axes >> 10 & 1023)) - 511) * p.y + (vec3(ivec3(axes >> 20)) - 511) * z);
}

// A surface has the square root of its colour, and the tint's share; the root of its specular colour or
// its metalness, and its roughness; what it emits, in halves; its part (10 bits), its occlusion (4), and flags.
vec3 shadeSprite(uint bits, vec3 position) {
    uvec4 record = tableTexel(SURFACE_TABLE + (bits >> 18));
    vec4 color = unpackUnorm4x8(record.x), finish = unpackUnorm4x8(record.y);
    vec2 middle = unpackHalf2x16(details.y);
    vec3 depthStep = vec3(unpackHalf2x16(details.x), middle.x) * spriteTexel.z, tint = vec3(middle.y, unpackHalf2x16(details.z));
    vec3 dye = mix(vec3(1), tint, color.a);
    if (LOOKS) {
        dye *= partColor(details.w, record.w >> 16 & 1023);
    }
    vec3 base = LEVEL_COLORS ? vec3(0.1) : color.rgb * color.rgb * dye, specular = finish.rgb * finish.rgb;
    bool glossy = record.w >= SURFACE_GLOSSY;
    float metallic = brightest(specular);
    vec3 reflectance = glossy ? specular * mix(vec3(1), dye, smoothstep(0.04, 0.5, metallic)) : mix(vec3(0.04), base, metallic);
    vec3 normal = worldNormal(bits), added = LOOKS ? glowAndOpacity(details.w).rgb : vec3(0);
    Surface surface = Surface(position + depthStep * spriteDepth(bits), normal, normal, normal, base * (1 - metallic), reflectance,
        glossy ? min(50 * metallic, 1) : 1, finish.a, int(record.w >> 26 & 15) * (1.0 / 15));
    vec3 lit = develop(shade(surface) + vec3(unpackHalf2x16(record.z), unpackHalf2x16(record.w).x) + added);
    return encode(fogged((record.w & SURFACE_UNLIT) != 0 ? base + added : lit, surface.position));
}
