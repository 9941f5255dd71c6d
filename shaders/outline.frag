#version 450
#extension GL_GOOGLE_include_directive : require
// Sets a copy behind its character, and fills it with a colour that neither lights nor exposure change.

#include "maths.glsl"
#include "frame.glsl"
#include "cutout.glsl"
#include "lighting.glsl"

layout(location = 3) flat in vec4 color;
layout(location = 4) centroid in vec4 moved;   // w is how far behind it goes
layout(location = 5) centroid in vec3 heights; // of the surface before the move, of the floor, and of a pixel

layout(location = 0) out vec4 result;

// What would sink into the floor slides along its line of sight to lie on it, so that feet keep their outline.
// All of the character that is above the floor is then still in front.
float depth() {
    vec3 away = safeNormalize(moved.xyz * frame.eye.w - frame.eye.xyz);
    float behind = moved.w, lowest = min(heights.y + heights.z / 2, heights.x - heights.z / 8);
    bool standsOnIt = heights.x > heights.y - behind / 8;
    if (standsOnIt && away.y < 0 && (frame.eye.w == 0 || frame.eye.y > lowest)) {
        behind = min(behind, (lowest - moved.y) / away.y);
    }
    vec4 clip = frame.viewProjection * vec4(moved.xyz + away * behind, 1);
    return clamp(clip.z / clip.w, 0, 1);
}

void main() {
    if (ALPHA != ALPHA_OPAQUE && solidity() < 0.5) {
        discard;
    }
    if (MIXED_WINDING && !DOUBLE_SIDED && gl_FrontFacing == (color.w > 0.5)) {
        discard;
    }
    gl_SampleMask[0] = int(FADES ? samplesLeft(opacity) : ~0u);
    gl_FragDepth = depth();
    result = vec4(encode(color.rgb), 1);
}
