// The includer has constraints.glsl and maths.glsl.

// The rotation of a transform, given by its columns. It follows Y and then Z, so a mirror falls on X.
// A flat transform has no turn.
vec4 rotationOf(mat4x3 m) {
    vec3 y = safeNormalize(m[1]), x = cross(y, safeNormalize(m[2]));
    if (!(dot(x, x) > FLAT)) {
        return vec4(0, 0, 0, 1);
    }
    x = normalize(x);
    vec3 z = cross(x, y);
    // Each of these is the rotation times one of its own parts. The one chosen has a part of at least a half.
    return normalize(z.z < 0
        ? x.x > y.y
            ? vec4(1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y)
            : vec4(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z)
        : x.x < -y.y
            ? vec4(z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x)
            : vec4(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z));
}
