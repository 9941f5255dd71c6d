#version 450
#extension GL_GOOGLE_include_directive : require
// Does for far characters what shadow.vert does for others.

#include "layout.glsl"
#include "maths.glsl"
#include "far_drawn.glsl"
#include "shadow_vertex.glsl"
