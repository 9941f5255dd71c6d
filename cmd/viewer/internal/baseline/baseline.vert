#version 450
#extension GL_GOOGLE_include_directive : require
// Skins a vertex with matrices that the CPU made. One instance a character.

#include "frame.glsl"
#include "group.glsl"

layout(set = 0, binding = 0) readonly buffer Matrices { mat3x4 matrices[]; };

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 uvs;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 packedBones; // 16-bit indices, read as fractions
layout(location = 5) in vec4 weights;

layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec3 outNormal;
layout(location = 2) out vec4 outColor;
layout(location = 3) out vec2 outUV;

void main() {
    uvec4 indices = uvec4(round(packedBones * 0xFFFF)) + gl_InstanceIndex * bones;
    mat3x4 m = mat3x4(0);
    // The heaviest bones come first, so the loop can stop at the first that has no weight.
    for (vec4 left = weights; left.x > 0; left = vec4(left.yzw, 0), indices = indices.yzwx) {
        m += left.x * matrices[indices.x];
    }
    outPosition = vec4(position, 1) * m;
    if (!FLAT_SHADED) {
        outNormal = normalize(normal * mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz)));
    }
    outColor = baseColor * color;
    if (TEXTURED) {
        outUV = secondUVs != 0 ? uvs.zw : uvs.xy;
    }
    gl_Position = frame.viewProjection * vec4(outPosition, 1);
}
