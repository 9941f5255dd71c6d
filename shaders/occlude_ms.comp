#version 450
#extension GL_GOOGLE_include_directive : require
// Culls by occlusion, against an image of several samples a pixel.

layout(binding = 10) uniform sampler2DMS depths;
const bool MULTISAMPLED = true;

#include "occlude.glsl"
