#version 450
#extension GL_GOOGLE_include_directive : require
// Starts the depth pyramid from an image of several samples a pixel.

#include "layout.glsl"
#include "dispatch.glsl"

layout(binding = 0) uniform sampler2DMS depths;
const bool MULTISAMPLED = true;

#include "farthest.glsl"
