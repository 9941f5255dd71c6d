// Lights a surface, in linear light, and makes the result fit to show.
// It takes specialisation constants 14 to 18.

layout(constant_id = 14) const bool SHADOWS = false;
layout(constant_id = 15) const bool SKY = false;
layout(constant_id = 16) const bool LIGHTS = false;
layout(constant_id = 17) const bool TONE_MAPPING = false;
layout(constant_id = 18) const bool ENCODE_SRGB = false; // the target's format does not do it

#include "shadow.glsl"
#include "fog.glsl"

const float PI = 3.14159265;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 smoothNormal; // before the normal map
    vec3 faceNormal;
    vec3 diffuse;
    vec3 reflectance; // head on
    float grazing;    // edge on
    float roughness;
    float occlusion;
};

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

vec3 towardEye(vec3 position) {
    return safeNormalize(frame.eye.xyz - position * frame.eye.w);
}

// The glTF reference BRDF times the cosine: Lambert, and GGX with height-correlated masking.
vec3 reflected(Surface surface, vec3 toEye, vec3 toLight) {
    vec3 halfway = safeNormalize(toEye + toLight);
    float nl = clamp(dot(surface.normal, toLight), 0, 1), nv = clamp(dot(surface.normal, toEye), 1e-4, 1);
    float nh = clamp(dot(surface.normal, halfway), 0, 1), grazing = 1 - clamp(dot(toEye, halfway), 0, 1);

    float alpha = surface.roughness * surface.roughness, alpha2 = alpha * alpha;
    float spread = nh * nh * (alpha2 - 1) + 1;
    float masking = nl * sqrt(mix(nv * nv, 1, alpha2)) + nv * sqrt(mix(nl * nl, 1, alpha2));
    float specular = 0.5 * alpha2 / max(spread * spread * masking, 1e-12);
    float schlick = grazing * grazing * grazing * grazing * grazing;
    vec3 fresnel = mix(surface.reflectance, vec3(surface.grazing), schlick);
    return (surface.diffuse * (0.96 * (1 - schlick)) + fresnel * specular) * (nl / PI);
}

vec3 punctual(Light light, Surface surface, vec3 toEye) {
    if (light.inverseRange < 0) {
        return light.color * reflected(surface, toEye, -light.direction);
    }
    vec3 offset = light.position - surface.position;
    float distance2 = max(dot(offset, offset), 1e-8), part = distance2 * light.inverseRange * light.inverseRange;
    vec3 toLight = offset * inversesqrt(distance2);
    float cone = clamp(dot(light.direction, -toLight) * light.coneScale + light.coneOffset, 0, 1);
    return light.color * (cone * cone * clamp(1 - part * part, 0, 1) / distance2) * reflected(surface, toEye, toLight);
}

// The sky above and the ground below, with the horizon between them blurred over a width.
vec3 environment(float up, float width) {
    return mix(frame.nadir, frame.zenith, clamp(0.5 + 0.5 * up / width, 0, 1));
}

vec3 skyLight(Surface surface, vec3 toEye) {
    float nv = clamp(dot(surface.normal, toEye), 0, 1), alpha = surface.roughness * surface.roughness;
    float up = mix(reflect(-toEye, surface.normal).y, surface.normal.y, alpha);
    // A glow along the horizon gives polished metal something to show.
    float glow = (1 - surface.roughness) * max(1 - abs(up - 0.25) * 2.5, 0);
    vec3 mirrored = environment(up, mix(0.04, 1, alpha)) + frame.zenith * glow;

    // Lazarov's fit to the BRDF's integral over the hemisphere.
    vec4 fit = surface.roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    vec2 terms = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * nv)) * fit.x + fit.y) + fit.zw;
    vec3 specular = surface.reflectance * terms.x + surface.grazing * terms.y;
    // Light that scatters more than once is what keeps rough metal from going dark.
    specular *= 1 + surface.reflectance * (1 / (terms.x + terms.y) - 1);
    return (surface.diffuse * (1 - specular) * environment(surface.normal.y, 1) + specular * mirrored) * surface.occlusion;
}

vec3 shade(Surface surface) {
    vec3 toEye = towardEye(surface.position);
    vec3 color = frame.sunColor * reflected(surface, toEye, frame.toSun);
    if (SHADOWS && dot(surface.normal, frame.toSun) > 0) {
        color *= sunlit(surface.position, surface.smoothNormal, surface.faceNormal);
    }
    if (SKY) {
        color += skyLight(surface, toEye);
    }
    for (uint i = 0; LIGHTS && i < frame.lightCount; i++) {
        color += punctual(frame.lights[i], surface, toEye);
    }
    return color;
}

// The Khronos PBR Neutral curve, which leaves base colours as they are and rolls off highlights. It takes
// away the sheen of a pixel's surface. What shows through a surface has lost that already.
vec3 toneMap(vec3 color, float opacity) {
    const float knee = 0.76, room = 1 - knee;
    float darkest = min(color.r, min(color.g, color.b));
    color -= opacity * (darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04);
    float peak = brightest(color);
    if (peak <= knee) {
        return color;
    }
    float rolled = 1 - room * room / (peak + room - knee);
    return mix(vec3(rolled), color * (rolled / peak), 1 / (1 + 0.15 * (peak - rolled)));
}

vec3 develop(vec3 color, float opacity) {
    color *= frame.exposure;
    return TONE_MAPPING ? toneMap(color, opacity) : color;
}

vec3 develop(vec3 color) {
    return develop(color, 1);
}

vec3 encode(vec3 color) {
    if (!ENCODE_SRGB) {
        return color;
    }
    return mix(1.055 * pow(max(color, 1e-5), vec3(1 / 2.4)) - 0.055, 12.92 * color, lessThan(color, vec3(0.0031308)));
}
