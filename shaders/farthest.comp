#version 450
#extension GL_GOOGLE_include_directive : require
// Starts the depth pyramid from an image of one sample a pixel.

#include "layout.glsl"
#include "dispatch.glsl"

layout(binding = 0) uniform sampler2D depths;
const bool MULTISAMPLED = false;

#include "farthest.glsl"
