#version 450
#extension GL_GOOGLE_include_directive : require
// Does for scenery what forward.vert does for characters.

#include "layout.glsl"
#include "maths.glsl"
#include "scenery_drawn.glsl"
#include "forward_vertex.glsl"
