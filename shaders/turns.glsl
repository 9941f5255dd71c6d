// Arithmetic for the passes that move joints after posing. It needs constraints.glsl and maths.glsl.

vec3 direction(vec3 v, float size, vec3 otherwise) {
    return length(v) <= SLIGHT * size ? otherwise : safeNormalize(v);
}

vec3 aside(vec3 axis, vec3 v, vec3 otherwise) {
    return direction(v - axis * dot(v, axis), length(v), otherwise);
}

// A direction at right angles to a unit axis: toward first, or else second, or else any.
vec3 across(vec3 axis, vec3 first, vec3 second) {
    return aside(axis, first, aside(axis, second, aside(axis, vec3(0, 0, 1), vec3(1, 0, 0))));
}

// The shortest rotation from one direction to another, or half a turn about axis if they are opposite.
vec4 arc(vec3 from, vec3 to, vec3 axis) {
    from = safeNormalize(from);
    vec3 halfway = direction(from + safeNormalize(to), 1, cross(axis, from));
    return vec4(cross(from, halfway), dot(from, halfway));
}

// How far along the line between its ends a limb of two bones has its middle joint, and how far
// off that line, when the ends are as near to some distance apart as they can be.
vec2 middleJoint(float a, float b, float apart) {
    float span = clamp(apart, max(abs(a - b), SLIGHT * (a + b)), a + b);
    // Heron's formula, whose factors stay exact as the limb straightens.
    return vec2(span * span + a * a - b * b, sqrt(max((a + b + span) * (a + b - span) * (span + a - b) * (span - a + b), 0))) / (2 * span);
}

// Takes outer off the front of a transform, unless outer is too flat to have an inverse.
bool undo(inout mat4x3 m, mat4x3 outer) {
    float longest = max(max(length(outer[0]), length(outer[1])), max(length(outer[2]), 1e-30));
    mat3 axes = mat3(outer) / longest;
    if (!(abs(determinant(axes)) > FLAT)) {
        return false;
    }
    m[3] -= outer[3];
    m = (inverse(axes) / longest) * m;
    return true;
}
