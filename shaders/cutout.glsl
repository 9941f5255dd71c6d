// For the passes that do not shade: tells how much of a fragment is there.

#include "material.glsl"
#include "dither.glsl"

layout(location = 0) in float vertexAlpha;
layout(location = 1) in vec4 uvs;
layout(location = 2) flat in float opacity;

// The share of the light that the material stops.
float solidity() {
    if (ALPHA == ALPHA_OPAQUE) {
        return 1;
    }
    UVs at = UVs(uvs, uvs);
    vec4 base = vec4(material.baseColor.rgb, (ANIMATED_BASE ? 1 : material.baseColor.a) * vertexAlpha);
    float stopped = COVERAGE == ALPHA_MASK ? cutoutCoverage(base.a, at) : 1;
    if (hasMap(BASE_COLOR)) {
        base *= readMap(baseColorMap, BASE_COLOR, at);
    }
    if (COVERAGE == ALPHA_SOLID_PART) {
        stopped = base.a;
    }
    if (GLASS != NO_GLASS) {
        float metallic = material.metallic * (hasMap(METALLIC_ROUGHNESS) ? readMap(metallicRoughnessMap, METALLIC_ROUGHNESS, at).b : 1);
        stopped *= 1 - transmissionAt(at) * (1 - metallic) * dot(base.rgb * material.glassTint, vec3(0.2126, 0.7152, 0.0722));
    }
    return stopped;
}
