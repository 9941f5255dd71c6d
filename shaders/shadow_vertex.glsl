// The body of shadow.vert and far_shadow.vert. The includer gives it its vertex and character.

#include "frame.glsl"

layout(location = 0) in vec4 uvs;
layout(location = 1) in vec4 color;

layout(location = 0) out float outAlpha;
layout(location = 1) out vec4 outUVs;
layout(location = 2) flat out float outOpacity;

void main() {
    vec3 at = vec4(drawnVertex().position, 1) * frame.sunView;
    gl_Position = vec4((at.xy - frame.cascades[cascade].centre) * frame.cascades[cascade].inverseRadius, at.z, 1);
    if (FADES) {
        outOpacity = glowAndOpacity(drawnLook()).a;
    }
    if (ALPHA != ALPHA_OPAQUE) {
        outAlpha = color.a * (ANIMATED_BASE ? drawnBaseColor().a : 1);
        outUVs = uvs;
    }
}
