#version 450

layout(constant_id = 0) const bool SRGB_TARGET = true;

layout(binding = 0) uniform sampler2D atlas;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;

layout(location = 0) out vec4 result;

void main() {
    float coverage = texture(atlas, uv).a;
    // Blending in linear light would make pale text on a dark panel look bold.
    result = vec4(color.rgb, color.a * (SRGB_TARGET ? coverage * sqrt(coverage) : coverage));
}
