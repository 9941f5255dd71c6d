#version 450
// Lays the overlay on the picture, a texel to a pixel. It holds sRGB values that are multiplied by their alpha.

layout(constant_id = 0) const bool DECODE_SRGB = false; // the target takes linear light

layout(binding = 0) uniform sampler2D overlay;

layout(location = 0) in vec2 texel;

layout(location = 0) out vec4 result;

void main() {
    vec4 stored = texelFetch(overlay, ivec2(texel), 0);
    if (stored.a == 0) {
        discard;
    }
    vec3 color = min(stored.rgb / stored.a, 1);
    if (DECODE_SRGB) {
        color = mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThanEqual(color, vec3(0.04045)));
    }
    result = vec4(color, stored.a);
}
