#version 450
#extension GL_GOOGLE_include_directive : require
// A matt floor with a faint grid, which fades into the background with distance.

#include "maths.glsl"
#include "frame.glsl"
#include "lighting.glsl"
#include "contact.glsl"

layout(early_fragment_tests) in;

layout(location = 0) in vec3 position;

layout(location = 0) out vec4 result;

const vec3 UP = vec3(0, 1, 0);

// Lines a pixel or so wide, which fade out before they crowd together.
float gridLines() {
    vec2 cells = position.xz * frame.groundGrid, perPixel = max(fwidth(cells), 1e-6);
    vec2 lines = clamp(1.2 - abs(cells - round(cells)) / perPixel, 0, 1) * clamp(1 - 8 * perPixel, 0, 1);
    return frame.groundGrid > 0 ? max(lines.x, lines.y) : 0;
}

void main() {
    vec3 albedo = frame.groundColor * (1 - 0.12 * gridLines());
    vec3 light = frame.sunColor * (max(frame.toSun.y, 0) / PI);
    if (SHADOWS) {
        light *= sunlit(position, UP, UP);
    }
    vec3 color = albedo * (SKY ? light + frame.zenith : light);
    for (uint i = 0; LIGHTS && i < frame.lightCount; i++) {
        color += punctual(frame.lights[i], Surface(position, UP, UP, UP, albedo, vec3(0), 1, 1, 1), UP);
    }
    float fade = smoothstep(0.1, 1, distance(position, frame.groundCentre) / frame.groundReach);
    color = fogged(develop(color * uncovered(position, UP)), position);
    result = vec4(encode(mix(color, frame.background, fade * (2 - fade))), 1);
}
