// The body of forward.vert and its far and packed forms. The includer gives it its vertex and character.

#include "frame.glsl"

#ifndef PACKED
layout(location = 0) in vec4 uvs;
layout(location = 1) in vec4 color;
layout(location = 2) in float tintShare;
layout(location = 3) in uint part;
#endif

layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec4 outNormal; // w is 1 where triangles are turned over
layout(location = 2) out vec4 outColor;
layout(location = 3) out vec4 outUVs;
layout(location = 4) out vec4 outTangent;
layout(location = 5) out vec4 outCoveredUVs;
layout(location = 7) flat out vec4 outLook; // glow and opacity
layout(location = 8) flat out vec4 outBaseColor;
layout(location = 9) flat out vec3 outEmissive;

// A blended material's two passes must land on the same depths.
invariant gl_Position;

void main() {
#ifdef PACKED
    fetchAttributes();
#endif
    Skinned vertex = drawnVertex();
    gl_Position = frame.viewProjection * vec4(vertex.position, 1);
    if (ALPHA == ALPHA_CLEAR_PART && isDrawnAlone()) {
        gl_Position = vec4(2, 2, 2, 1); // outside the view
    }
    outPosition = vertex.position;
    // What a material does not read is not written, so that a driver can drop it.
    if (!FLAT_SHADED || MIXED_WINDING) {
        outNormal = vec4(OVERFLOW ? safeNormalize(vertex.normal) : vertex.normal, vertex.turnedOver);
    }
    if (LEVEL_COLORS) {
        // Hues far apart for neighbouring levels, and white for the full one.
        vec3 hue = clamp(abs(fract(drawnLevel() * 0.382 + vec3(0, 2, 1) / 3) * 6 - 3) - 1, 0.05, 1);
        outColor = vec4(drawnLevel() == 0 ? vec3(1) : hue, 1);
    } else if (VERTEX_COLORS) {
        outColor = TINTED ? mix(vec4(1), drawnTint(), tintShare) * color : color;
    } else if (TINTED) {
        outColor = drawnTint();
    }
    if (LOOKS) {
        uint look = drawnLook();
        outLook = glowAndOpacity(look);
        if (!LEVEL_COLORS) {
            outColor = (VERTEX_COLORS || TINTED ? outColor : vec4(1)) * vec4(partColor(look, firstPart + part), 1);
        }
    }
    if (ANIMATED_BASE) {
        outBaseColor = drawnBaseColor();
    }
    if (ANIMATED_EMISSIVE) {
        outEmissive = drawnEmissive();
    }
    if (MAPS != 0) {
        outUVs = uvs;
    }
    if (MAPS != 0 && SAMPLES != 1) {
        outCoveredUVs = uvs;
    }
    if (FILE_TANGENTS) {
        outTangent = vec4(safeNormalize(vertex.tangent.xyz), vertex.tangent.w);
    }
}
