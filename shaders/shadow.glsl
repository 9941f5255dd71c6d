// Reads the sun's shadow atlas.

#include "cascades.glsl"

layout(set = 1, binding = 1) uniform sampler2D shadowAtlas;

// Compares sixteen texels and weighs them as a quadratic filter that slides smoothly between them.
// It gathers and compares by itself, since filtering of depth is not promised.
float filterShadow(vec2 uv, float depth, vec2 slope) {
    vec2 at = uv / frame.shadowTexel - 0.5, corner = floor(at), f = at - corner;
    vec4 across = vec4(1 - f.x, 3 - f.x, 2 + f.x, f.x), down = vec4(1 - f.y, 3 - f.y, 2 + f.y, f.y);
    float lit = 0;
    for (int y = 0; y < 4; y += 2) {
        for (int x = 0; x < 4; x += 2) {
            vec4 stored = textureGather(shadowAtlas, (corner + vec2(x, y)) * frame.shadowTexel);
            // Each texel is compared with the receiver's own plane there.
            vec4 plane = depth + dot(vec2(x, y) - 1 - f, slope) + vec4(slope.y, slope.x + slope.y, slope.x, 0);
            vec4 weights = vec4(across[x], across[x + 1], across[x + 1], across[x]) * vec4(down[y + 1], down[y + 1], down[y], down[y]);
            lit += dot(step(min(plane, 1), stored), weights);
        }
    }
    return lit / 36;
}

// The point is lifted off its surface along the smooth normal, which hides the edges between faces.
// The slope is the face's own, since a file's normals may lean any way.
float cascadeShadow(Cascade cascade, vec3 position, vec3 normal, vec3 face) {
    vec3 at = vec4(position + (normal + 0.5 * face) * cascade.texel, 1) * frame.sunView;
    vec3 facing = vec4(face, 0) * frame.sunView;
    float texelDepth = cascade.texel * frame.depthPerUnit;
    vec2 slope = facing.xy / max(dot(face, frame.toSun), 0.3) * texelDepth;
    vec2 uv = cascade.tile.xy + (at.xy - cascade.centre) * cascade.inverseRadius * cascade.tile.zw;
    return filterShadow(uv, at.z - texelDepth, slope);
}

// How much of the sun reaches a point. The finest cascade that holds it counts, and fades into the
// next near its edge.
float sunlit(vec3 position, vec3 normal, vec3 face) {
    vec2 across = (vec4(position, 1) * frame.sunView).xy;
    float lit = 0, left = 1;
    for (uint i = 0; i < frame.cascadeCount && left > 0; i++) {
        vec2 offset = abs(across - frame.cascades[i].centre) * frame.cascades[i].inverseRadius;
        float share = left * clamp((CASCADE_EDGE - max(offset.x, offset.y)) * (1 / CASCADE_FADE), 0, 1);
        if (share > 0) {
            lit += share * cascadeShadow(frame.cascades[i], position, normal, face);
            left -= share;
        }
    }
    return lit + left;
}
