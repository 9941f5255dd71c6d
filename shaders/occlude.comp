#version 450
#extension GL_GOOGLE_include_directive : require
// Culls by occlusion, against an image of one sample a pixel.

layout(binding = 10) uniform sampler2D depths;
const bool MULTISAMPLED = false;

#include "occlude.glsl"
