// Reads a chunk's instances, for the shaders of impostors. It takes binding 3.

#include "views.glsl"

layout(binding = 3) readonly buffer Instances { Instance instances[]; };
layout(binding = VIEWS + 3) uniform usamplerBuffer instanceTexels;

mat3x4 transformOf(uint slot) {
    return TEXEL_VIEWS ? fetchMatrix(instanceTexels, 4 * slot) : instances[slot].transform;
}

vec3 tintOf(uint slot) {
    return TEXEL_VIEWS ? fetchFloats(instanceTexels, 4 * slot + 3).rgb : instances[slot].tint;
}
