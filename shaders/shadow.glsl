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

// How much each cascade counts at a point. The finest that holds it takes all, and fades into the next near its edge.
vec4 cascadeShares(vec3 position) {
    vec2 across = (vec4(position, 1) * frame.sunView).xy;
    vec4 shares;
    float left = 1;
    for (uint i = 0; i < MAX_CASCADES; i++) {
        vec2 offset = abs(across - frame.cascades[i].centre) * frame.cascades[i].inverseRadius;
        float held = clamp((CASCADE_EDGE - max(offset.x, offset.y)) * (1 / CASCADE_FADE), 0, 1);
        shares[i] = i < frame.cascadeCount ? left * held : 0;
        left -= shares[i];
    }
    return shares;
}

Cascade either(bool first, Cascade a, Cascade b) {
    return Cascade(first ? a.centre : b.centre, first ? a.inverseRadius : b.inverseRadius, first ? a.texel : b.texel, first ? a.tile : b.tile);
}

// How much of the sun reaches a point. Neighbours in different cascades filter in the same turn of the loop.
float sunlit(vec3 position, vec3 normal, vec3 face) {
    vec4 shares = cascadeShares(position);
    float lit = 1;
    for (bool more = shares != vec4(0); more;) {
        bvec4 counts = greaterThan(shares, vec4(0));
        Cascade finest = either(counts.x, frame.cascades[0], either(counts.y, frame.cascades[1], either(counts.z, frame.cascades[2], frame.cascades[3])));
        vec4 taken = shares * vec4(1, !counts.x, !any(counts.xy), !any(counts.xyz));
        lit -= dot(taken, vec4(1)) * (1 - cascadeShadow(finest, position, normal, face));
        shares -= taken;
        if (shares == vec4(0)) {
            break;
        }
    }
    return max(lit, 0);
}
