#version 450
#extension GL_GOOGLE_include_directive : require

#include "layout.glsl"
#include "maths.glsl"
#include "drawn.glsl"
#include "forward_vertex.glsl"
