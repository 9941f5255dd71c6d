#version 450
#extension GL_GOOGLE_include_directive : require
// Cuts the holes of a material with alpha out of its shadow. Opaque ones have no fragment shader.

#include "material.glsl"

layout(location = 0) in float vertexAlpha;
layout(location = 1) in vec4 uvs;

void main() {
    float alpha = material.baseColor.a * vertexAlpha;
    if (hasMap(BASE_COLOR)) {
        alpha *= texture(baseColorMap, mapCoordinates(BASE_COLOR, uvs)).a;
    }
    if (alpha < (ALPHA == ALPHA_MASK ? material.alphaCutoff : 0.5)) {
        discard;
    }
}
