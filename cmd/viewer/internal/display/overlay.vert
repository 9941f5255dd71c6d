#version 450

layout(constant_id = 0) const bool SRGB_TARGET = true;

layout(push_constant) uniform Window { vec2 size; };

layout(location = 0) in vec4 positionAndUV;
layout(location = 1) in vec4 color;

layout(location = 0) out vec2 outUV;
layout(location = 1) out vec4 outColor;

void main() {
    gl_Position = vec4(positionAndUV.xy / size * 2 - 1, 0, 1);
    outUV = positionAndUV.zw;
    outColor = color;
    if (SRGB_TARGET) {
        outColor.rgb = mix(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.rgb / 12.92, lessThan(color.rgb, vec3(0.04045)));
    }
}
