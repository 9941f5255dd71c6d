#version 450
#extension GL_GOOGLE_include_directive : require
// Lights a material with the renderer's own functions, so that a pixel costs what it does there.

#include "maths.glsl"
#include "frame.glsl"
#include "lighting.glsl"
#include "group.glsl"

layout(set = 2, binding = 0) uniform sampler2D baseColorMap;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv;

layout(location = 0) out vec4 result;

void main() {
    vec3 base = TEXTURED ? color.rgb * texture(baseColorMap, uv).rgb : color.rgb;
    vec3 normal = safeNormalize(FLAT_SHADED ? cross(dFdy(position), dFdx(position)) : vertexNormal);
    result = vec4(shade(Surface(position, normal, normal, normal, base * (1 - metallic), mix(vec3(0.04), base, metallic), 1, roughness, 1)), 1);
}
