#version 450
#extension GL_GOOGLE_include_directive : require
// Draws each impostor as one triangle around its sprite, for the camera or for a cascade.

#include "layout.glsl"
#include "maths.glsl"
#include "frame.glsl"
#include "impostor_instances.glsl"
#include "impostor_table.glsl"
#include "variant.glsl"

layout(constant_id = 21) const uint PATH = 0;
const bool CASTER = PATH != 0;

layout(binding = 4) readonly buffer Impostors { uint impostors[]; };
layout(binding = 5) readonly buffer LookIndices { uint lookIndices[]; };

layout(push_constant) uniform ImpostorConstants {
    uint firstMember; // in impostors
    uint view;
};

layout(location = 0) out vec4 outTexel; // then the length of a step of depth or, for a caster, the card's depth and a step's
layout(location = 1) flat out uvec4 outSprite; // its number, and the matrix for normals in ten bits a number
layout(location = 2) out vec3 outPosition;
layout(location = 3) flat out uvec4 outDetails; // in halves, the direction of depth and the tint; the look

// The share of a sprite's error by which a caster is set back, so that the same character's other sprite is not shaded by it.
const float SET_BACK = 1;

uint packAxis(vec3 axis) {
    uvec3 steps = uvec3(axis * 511 + 511.5);
    return steps.x | steps.y << 10 | steps.z << 20;
}

void main() {
    uint member = uint(gl_VertexIndex) / 3, corner = uint(gl_VertexIndex) - 3 * member;
    uint listed = impostors[firstMember + gl_InstanceIndex * IMPOSTOR_BATCH + member];
    uint slot = listed & ~IMPOSTOR_PADDING, choice = impostors[IMPOSTOR_HEADER + slot];
    corner = listed >= IMPOSTOR_PADDING ? 0 : corner; // so that it has no area
    uint direction = choice >> (CASTER ? CHOICE_SUN_SHIFT : CHOICE_CAMERA_SHIFT), azimuth = direction >> 4 & 31;
    uvec4 ring = ringOf(choice >> CHOICE_POSE_SHIFT & IMPOSTOR_POSES - 1, direction);
    uint card = ring.x + azimuth * CARD_TEXELS;
    // Their last numbers are how far it is lifted, the two ends of the triangle's base, and the height of its apex.
    vec4 origin = uintBitsToFloat(tableTexel(card)), across = uintBitsToFloat(tableTexel(card + 1));
    vec4 up = uintBitsToFloat(tableTexel(card + 2)), depthStep = uintBitsToFloat(tableTexel(card + 3));
    vec2 texel = corner == 2 ? vec2(SPRITE_SIDE / 2, depthStep.w) : vec2(corner == 0 ? across.w : up.w, depthStep.w > 0 ? 0 : SPRITE_SIDE);

    mat3x4 m = transformOf(slot);
    vec3 position = vec4(origin.xyz + across.xyz * texel.x + up.xyz * texel.y, 1) * m, deeper = vec4(depthStep.xyz, 0) * m;
    float scale = length(deeper) / length(depthStep.xyz);
    if (CASTER) {
        vec3 at = vec4(position, 1) * frame.sunView;
        // The fragment shader gives the depth, so no corner is clipped for its own.
        gl_Position = vec4((at.xy - frame.cascades[view].centre) * frame.cascades[view].inverseRadius, 0.5, 1);
        outSprite = uvec4(ring.y + azimuth);
        outTexel = vec4(texel, at.z + SET_BACK * uintBitsToFloat(ring.z) * scale * frame.depthPerUnit, (vec4(deeper, 0) * frame.sunView).z);
        return;
    }
    // The card is lifted toward the eye, or the floor would cut off toes that lie in front of it.
    gl_Position = frame.viewProjection * vec4(position + safeNormalize(frame.eye.xyz - position * frame.eye.w) * (origin.w * scale), 1);
    outPosition = position;
    outTexel = vec4(texel, length(deeper), 0);
    vec3 behind = safeNormalize(deeper), tint = tintOf(slot);
    outDetails = uvec4(packHalf2x16(behind.xy), packHalf2x16(vec2(behind.z, tint.r)), packHalf2x16(tint.gb), LOOKS ? lookIndices[slot] : 0);

    mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    vec3 largest = max(abs(cofactors[0]), max(abs(cofactors[1]), abs(cofactors[2])));
    cofactors *= sign(dot(cofactors[0], m[0].xyz)) / max(largest.x, max(largest.y, largest.z));
    outSprite = uvec4(ring.y + azimuth, packAxis(cofactors[0]), packAxis(cofactors[1]), packAxis(cofactors[2]));
}
