// For the passes that do not shade: tells whether a fragment is a hole in its material, or has faded out.

#include "material.glsl"
#include "dither.glsl"

layout(location = 0) in float vertexAlpha;
layout(location = 1) in vec4 uvs;
layout(location = 2) flat in float opacity;

bool isCutOut() {
    if (ALPHA != ALPHA_OPAQUE) {
        float alpha = material.baseColor.a * vertexAlpha;
        if (hasMap(BASE_COLOR)) {
            alpha *= texture(baseColorMap, mapCoordinates(BASE_COLOR, uvs)).a;
        }
        if (alpha < (ALPHA == ALPHA_MASK ? material.alphaCutoff : 0.5)) {
            return true;
        }
    }
    return FADES && fadedOut(opacity);
}
