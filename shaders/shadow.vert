#version 450
#extension GL_GOOGLE_include_directive : require
// Draws casters into one cascade, at the levels that the cull pass chose for it.

#include "layout.glsl"
#include "maths.glsl"
#include "drawn.glsl"
#include "shadow_vertex.glsl"
