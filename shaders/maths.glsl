// An affine transform is a mat3x4 whose three vec4s are its rows: vec4(p, 1) * m moves a point.

mat3x4 compose(mat3x4 outer, mat3x4 inner) {
    return mat4(inner[0], inner[1], inner[2], vec4(0, 0, 0, 1)) * outer;
}

mat3x4 affine(vec3 t, vec4 q, vec3 s) {
    vec3 q2 = 2 * q.xyz;
    vec3 square = q.xyz * q2;
    vec3 mixed = q.yzx * q2.zxy; // yz, zx, xy
    vec3 turn = q.w * q2;
    return mat3x4(
        vec4(vec3(1 - square.y - square.z, mixed.z - turn.z, mixed.y + turn.y) * s, t.x),
        vec4(vec3(mixed.z + turn.z, 1 - square.x - square.z, mixed.x - turn.x) * s, t.y),
        vec4(vec3(mixed.y - turn.y, mixed.x + turn.x, 1 - square.x - square.y) * s, t.z));
}

// No direction is stretched by more than this. It is exact unless the transform shears.
float largestScale(mat3x4 m) {
    mat3 axes = transpose(mat3(m));
    mat3 gram = transpose(axes) * axes;
    vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
    return sqrt(max(sums.x, max(sums.y, sums.z)));
}

vec4 multiplyRotations(vec4 a, vec4 b) {
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

vec4 inverseRotation(vec4 q) {
    return vec4(-q.xyz, q.w);
}

vec3 rotate(vec4 q, vec3 v) {
    return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec4 sameHemisphere(vec4 q, vec4 as) {
    return dot(q, as) < 0 ? -q : q;
}

vec4 nlerp(vec4 a, vec4 b, float amount) {
    return normalize(mix(a, sameHemisphere(b, a), amount));
}

vec3 safeNormalize(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// The direction may have any length. It takes the low 31 bits.
uint packDirection(vec3 d) {
    vec2 p = d.xy / max(abs(d.x) + abs(d.y) + abs(d.z), 1e-30);
    if (d.z < 0) {
        p = (1 - abs(p.yx)) * mix(vec2(1), vec2(-1), lessThan(p, vec2(0)));
    }
    ivec2 steps = ivec2(p * vec2(32767, 16383) + vec2(32767.5, 16383.5));
    return uint(steps.x | steps.y << 16);
}

vec3 unpackDirection(uint bits) {
    vec2 p = vec2(int(bits & 0xFFFF), int(bits >> 16 & 0x7FFF)) * (1 / vec2(32767, 16383)) - 1;
    float z = 1 - abs(p.x) - abs(p.y);
    vec2 fold = vec2(max(-z, 0));
    return normalize(vec3(p + mix(-fold, fold, lessThan(p, vec2(0))), z));
}
