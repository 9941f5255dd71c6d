// Shades a glTF material, for forward.frag and masked.frag.

#include "maths.glsl"
#include "frame.glsl"
#include "material.glsl"
#include "lighting.glsl"
#include "contact.glsl"
#include "dither.glsl"

// What derivatives are taken of stays at the pixel's centre. The rest must not stray off a small triangle.
layout(location = 0) in vec3 position;
layout(location = 1) centroid in vec4 vertexNormal;
layout(location = 2) centroid in vec4 color;
layout(location = 3) in vec4 uvs;
layout(location = 4) centroid in vec4 tangent;
layout(location = 5) centroid in vec4 coveredUVs;
layout(location = 7) flat in vec4 look; // glow and opacity
layout(location = 8) flat in vec4 animatedBaseColor;
layout(location = 9) flat in vec3 animatedEmissive;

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

// Also gives the share of the light that enters the surface and passes through.
Surface surfaceOf(vec3 base, float side, UVs at, out float clear) {
    vec3 face = faceNormal();
    vec3 normal = FLAT_SHADED ? face * side : safeNormalize(vertexNormal.xyz);
    vec3 bent = normal;
    if (hasMap(NORMAL)) {
        vec3 texel = readMap(normalMap, NORMAL, at).xyz * 2 - 1;
        bent = safeNormalize(tangentsOf(normal, mapCoordinates(NORMAL, uvs), side) * (texel.xy * material.normalScale) + normal * texel.z);
    }
    vec4 finish = hasMap(METALLIC_ROUGHNESS) ? readMap(metallicRoughnessMap, METALLIC_ROUGHNESS, at) : vec4(1);
    float metallic = material.metallic * finish.b, roughness = material.roughness * finish.g, grazing = 1, occlusion = 1;
    vec3 reflectance = mix(vec3(0.04), base, metallic);
    if (GLOSSY) {
        reflectance = material.specular * finish.rgb;
        metallic = brightest(reflectance);
        roughness = 1 - (1 - material.roughness) * finish.a;
        // Nothing real reflects under 2%. An author who gives less wants no sheen, even at the rim.
        grazing = min(50 * metallic, 1);
        if (TINTED || LOOKS) {
            reflectance *= mix(vec3(1), color.rgb, smoothstep(0.04, 0.5, metallic)); // as a metal's is
        }
    }
    if (SKY && hasMap(OCCLUSION)) {
        occlusion = mix(1, readMap(occlusionMap, OCCLUSION, at).r, material.occlusionStrength);
    }
    clear = GLASS == NO_GLASS ? 0 : transmissionAt(at) * (1 - metallic);
    return Surface(position, bent * side, normal * side, face, base * (1 - metallic - clear), reflectance, grazing,
        clamp(roughness, SMOOTHEST, 1), occlusion);
}

// What the Fresnel reflection leaves of the light from behind. A rough surface has less of it at the rim.
float unreflected(Surface surface) {
    float edgeOn = 1 - min(abs(dot(surface.normal, towardEye(position))), 1);
    return 0.96 - max(0.96 - surface.roughness * surface.roughness, 0) * edgeOn * edgeOn * edgeOn * edgeOn * edgeOn;
}

// Picks a share of the pixel's samples, rounded by noise. The noise is tied to the texture in cells of about
// a pixel, so it moves with the surface, and layers of hair do not all pick the same samples.
uint sampleMask(float share) {
    vec2 uv = hasMap(BASE_COLOR) ? mapCoordinates(BASE_COLOR, uvs) : vec2(0);
    vec2 cell = floor(uv * exp2(-floor(log2(max(fwidth(uv), 1e-6)))));
    // Roberts's sequence, from the plastic number, spreads its values evenly over any patch of cells.
    float noise = fract(dot(mod(cell, 1024), vec2(0.7548777, 0.5698403))) * SAMPLES;
    uint count = uint(share * SAMPLES + clamp(fract(noise), 0.005, 0.995)), first = uint(noise);
    uint picked = bitfieldExtract(~0u, 0, int(min(count, 32)));
    return picked << first | picked >> 1 >> (SAMPLES - (first + 1));
}

bool isHidden(float opacity, bool front, uint samples) {
    return MIXED_WINDING && !DOUBLE_SIDED && !front
        || samples == 0
        || ALPHA == ALPHA_SOLID_PART && opacity < SOLID
        || ALPHA == ALPHA_CLEAR_PART && opacity >= SOLID;
}

// Blending has one alpha for all three colours. So the tint draw takes away the hue of what passes, and
// the surface draw its brightness, as for any other blended surface.
vec4 glassResult(vec3 shown, vec3 passes, float coverage) {
    passes = clamp(mix(vec3(1), passes, coverage), 0, 1);
    float most = max(brightest(passes), 1e-4);
    if (GLASS == GLASS_TINT) {
        return vec4(encode(max(passes, 1e-4) / most), 0);
    }
    // A target that is not linear blends encoded values. This keeps a sheen from doubling there.
    vec3 added = shown * coverage;
    float opacity = max(1 - most, min(brightest(added), 1));
    return vec4(ENCODE_SRGB ? encode(added / max(opacity, 1e-4)) * opacity : added, 1 - most);
}

// Writes the result, and returns the samples that it is for.
uint drawFragment() {
    UVs at = UVs(SAMPLES == 1 ? uvs : coveredUVs, uvs);
    vec4 base = ANIMATED_BASE ? animatedBaseColor : material.baseColor;
    if (VERTEX_COLORS || TINTED || LOOKS) {
        base *= color;
    }
    uint samples = COVERAGE == ALPHA_MASK ? sampleMask(cutoutCoverage(base.a, at)) : ~0u;
    if (hasMap(BASE_COLOR)) {
        base *= readMap(baseColorMap, BASE_COLOR, at);
    }
    if (LEVEL_COLORS) {
        base.rgb = color.rgb;
    }
    bool front = true;
    if (DOUBLE_SIDED || MIXED_WINDING) {
        front = gl_FrontFacing != (MIXED_WINDING && vertexNormal.w > 0.5);
    }

    vec3 glow = LOOKS ? look.rgb : vec3(0), shown = base.rgb + glow, passes = vec3(0);
    float coverage = COVERAGE == ALPHA_SOLID_PART ? base.a : 1, clear = 0;
    if (UNLIT && CONTACT) {
        shown *= uncovered(position, FLAT_SHADED ? faceNormal() : safeNormalize(vertexNormal.xyz) * (front ? 1 : -1));
    }
    if (!UNLIT) {
        vec3 emissive = ANIMATED_EMISSIVE ? animatedEmissive * material.steadyEmissive.rgb : material.emissive;
        if (hasMap(EMISSIVE)) {
            emissive *= readMap(emissiveMap, EMISSIVE, at).rgb;
        }
        Surface surface = surfaceOf(base.rgb, front ? 1 : -1, at, clear);
        if (GLASS != NO_GLASS) {
            passes = base.rgb * material.glassTint * (clear * unreflected(surface));
        }
        if (GLASS != GLASS_TINT) {
            shown = develop(shade(surface) * uncovered(position, surface.smoothNormal) + emissive + glow, 1 - clear);
        }
    }
    shown = fogged(shown, position, 1 - passes); // what passes through glass has its own fog
    // Last, since derivatives are undefined beside a discarded fragment.
    if ((MIXED_WINDING || ALPHA != ALPHA_OPAQUE) && isHidden(coverage * (1 - clear), front, samples)) {
        discard;
    }
    if (FADES && ALPHA == ALPHA_CLEAR_PART) {
        coverage *= look.a;
    } else if (FADES) {
        samples &= samplesLeft(look.a);
        if (samples == 0) {
            discard;
        }
    }
    if (GLASS != NO_GLASS && ALPHA == ALPHA_CLEAR_PART) {
        result = glassResult(shown, passes, coverage);
    } else {
        result = vec4(encode(shown), ALPHA == ALPHA_CLEAR_PART ? coverage : 1);
    }
    return samples;
}
