#version 450
#extension GL_GOOGLE_include_directive : require
// Does for the triangles that triangle_pack.comp wrote what forward.vert does for instances.
// Its set has the mesh's attributes in the place of its vertices, which are of the same size.

#define PACKED

#include "layout.glsl"
#include "maths.glsl"
#include "drawn.glsl"

vec4 uvs, color;
float tintShare;
uint part;

void fetchAttributes() {
    Vertex words = vertexAt(packedPlace().y);
    uvs = vec4(words.position, uintBitsToFloat(words.normal));
    color = vec4(unpackUnorm2x16(words.influences.x), unpackUnorm2x16(words.influences.y));
    tintShare = uintBitsToFloat(words.influences.z);
    part = words.influences.w;
}

#include "forward_vertex.glsl"
