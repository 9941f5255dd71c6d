#version 450
layout(binding = 0) uniform sampler2D base;
layout(binding = 1) uniform Material { vec4 tint; };
layout(location = 0) out vec4 color;

void main() { color = tint * texture(base, vec2(0.5)); }
