#version 450
#extension GL_GOOGLE_include_directive : require
// Moves joints toward matrices in the world, as for a ragdoll. One invocation a constraint; the constrain
// and morph passes take the other kinds. Each writes only its own joint, and reads no other that is
// placed, so a character's need no order.

#include "layout.glsl"
#include "constraints.glsl"
#include "dispatch.glsl"
#include "marks.glsl"
#include "maths.glsl"
#include "rotation.glsl"
#include "turns.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) readonly buffer Constraints { Constraint constraints[]; };
layout(binding = 1) readonly buffer Marks { uint marks[]; };
layout(binding = 2) readonly buffer Links { Link links[]; };
layout(binding = 3) readonly buffer Instances { Instance instances[]; };
layout(binding = 4) buffer Locals { mat3x4 locals[]; };

layout(push_constant) uniform ConstrainConstants {
    uint tracks;
    uint joints;
    uint clipCount;
    uint clipTable;
    uint count;
    uint stages;
};

// Here a transform is its columns: three axes and an origin.
mat4x3 placed(Constraint c) {
    return mat4x3(c.vector, c.rotation.xyz, vec3(c.rotation.w, c.more), c.target);
}

mat4x3 turned(mat4x3 m, vec4 from, vec4 to) {
    vec4 by = multiplyRotations(to, inverseRotation(from));
    return mat4x3(rotate(by, m[0]), rotate(by, m[1]), rotate(by, m[2]), m[3]);
}

// Turns by the shorter arc, and mixes the rest along a straight line: position, scale and shear.
mat4x3 mixTransforms(mat4x3 a, mat4x3 b, float amount) {
    vec4 from = rotationOf(a), to = rotationOf(b), turn = nlerp(from, to, amount);
    return turned(a, from, turn) * (1 - amount) + turned(b, to, turn) * amount;
}

void main() {
    uint index = invocationIndex();
    if (index >= count || constraints[index].kind != PLACEMENT) {
        return;
    }
    Constraint c = constraints[index];
    if (markedBin(marks[c.slot]) == CULLED) {
        return;
    }
    uint first = markedPlace(marks[c.slot]) * joints;

    // The matrix is made local to where the parent would be at a weight of 1, so that limbs keep their lengths.
    int anchor = -1;
    mat4x3 above = transpose(instances[c.slot].transform), local = placed(c);
    if (c.joints.y > 0) {
        Constraint nearest = constraints[index - c.joints.y];
        anchor = nearest.joints.x;
        above = placed(nearest);
    }
    // Far from the origin, the small steps between the two would be lost in a sum with either.
    local[3] -= above[3];
    above[3] = vec3(0);
    mat3x4 link = links[c.joints.x].transform, between = link;
    for (int joint = links[c.joints.x].parent; joint > anchor; joint = links[joint].parent) {
        between = compose(locals[first + joint], between);
    }
    if (!undo(local, transpose(compose(transpose(above), between)))) {
        return;
    }
    if (c.weight < 1) {
        mat4x3 animated = transpose(locals[first + c.joints.x]);
        undo(animated, transpose(link));
        local = mixTransforms(animated, local, c.weight);
    }
    locals[first + c.joints.x] = compose(link, transpose(local));
}
