#version 450
#extension GL_GOOGLE_include_directive : require
// Applies overrides, look-ats and two-bone IK to the local transforms. One invocation for each
// character that has any. It never relies on a GPU's trigonometry, which may be wrong by 1 part in 2,000.

#include "layout.glsl"
#include "constraints.glsl"
#include "dispatch.glsl"
#include "marks.glsl"
#include "maths.glsl"
#include "rotation.glsl"
#include "turns.glsl"
#include "views.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) uniform usampler2D clips;
layout(binding = 1) readonly buffer Constraints { Constraint constraints[]; };
layout(binding = 2) readonly buffer Marks { uint marks[]; };
layout(binding = 3) readonly buffer DrawnList { Drawn drawn[]; };
layout(binding = 4) readonly buffer Cursors { Cursor cursors[]; };
layout(binding = 5) readonly buffer References { Reference references[]; };
layout(binding = 6) readonly buffer Links { Link links[]; };
layout(binding = 7) readonly buffer Instances { Instance instances[]; };
layout(binding = 8) buffer Locals { mat3x4 locals[]; };
layout(binding = VIEWS + 4) uniform usamplerBuffer cursorTexels;
layout(binding = VIEWS + 5) uniform usamplerBuffer referenceTexels;
layout(binding = VIEWS + 6) uniform usamplerBuffer linkTexels;

layout(push_constant) uniform ConstrainConstants {
    uint tracks;
    uint joints;
    uint clipCount;
    uint clipTable;
    uint count;
    uint stages;
};

#include "blend.glsl"
#include "chain.glsl"

const vec4 NO_TURN = vec4(0, 0, 0, 1);

uint rank;
// The world is taken with the character at its origin, so that precision does not depend on where it stands.
mat3x4 placed;
vec3 origin;

mat3x4 world(int joint) {
    return compose(placed, toModel(rank, joint, mat3x4(1)));
}

vec3 positionOf(mat3x4 m) {
    return vec3(m[0].w, m[1].w, m[2].w);
}

// Rotates a joint about itself, by a share of a rotation in the world.
void turn(int joint, vec4 by, float weight) {
    mat3 above = transpose(mat3(world(links[joint].parent)));
    above /= max(max(length(above[0]), length(above[1])), 1e-30);
    if (abs(determinant(above)) < 1e-12) {
        return;
    }
    by = nlerp(NO_TURN, by, weight);
    mat3x4 local = locals[rank * joints + joint];
    mat3 axes = above * transpose(mat3(local));
    mat3 rows = transpose(inverse(above) * mat3(rotate(by, axes[0]), rotate(by, axes[1]), rotate(by, axes[2])));
    locals[rank * joints + joint] = mat3x4(vec4(rows[0], local[0].w), vec4(rows[1], local[1].w), vec4(rows[2], local[2].w));
}

// The pose pass kept only the matrix, so this blends the joint's layers again.
void overrideJoint(Constraint c) {
    uint first = drawn[rank].firstSample;
    Local pose = blendLayers(c.joints.x, first, first + (drawn[rank].slotAndCount >> 16));
    Local given = Local(c.target, c.rotation, c.vector), changed = overwrite(pose, given, c.weight);
    if ((c.flags & ADDS) != 0) {
        changed = add(pose, given, Local(vec3(0), NO_TURN, vec3(1)), c.weight);
    }
    locals[rank * joints + c.joints.x] = localMatrix(c.joints.x, Local(
        (c.flags & HAS_TRANSLATION) != 0 ? changed.translation : pose.translation,
        (c.flags & HAS_ROTATION) != 0 ? changed.rotation : pose.rotation,
        (c.flags & HAS_SCALE) != 0 ? changed.scale : pose.scale));
}

// Turns a joint toward a rotation in the world.
void orient(int joint, vec4 rotation, float weight) {
    turn(joint, multiplyRotations(rotation, inverseRotation(rotationOf(transpose(world(joint))))), weight);
}

void overrideInWorld(Constraint c) {
    bool adds = (c.flags & ADDS) != 0;
    if ((c.flags & HAS_ROTATION) != 0) {
        vec4 own = adds ? NO_TURN : rotationOf(transpose(world(c.joints.x)));
        turn(c.joints.x, multiplyRotations(c.rotation, inverseRotation(own)), c.weight);
    }
    if ((c.flags & HAS_TRANSLATION) == 0) {
        return;
    }
    mat3 above = transpose(mat3(world(links[c.joints.x].parent)));
    float longest = max(max(length(above[0]), length(above[1])), max(length(above[2]), 1e-30));
    if (abs(determinant(above / longest)) > FLAT) {
        vec3 by = adds ? c.target : c.target - origin - positionOf(world(c.joints.x));
        by = inverse(above / longest) * by * (c.weight / longest);
        locals[rank * joints + c.joints.x] += mat3x4(vec4(0, 0, 0, by.x), vec4(0, 0, 0, by.y), vec4(0, 0, 0, by.z));
    }
}

#include "lookat.glsl"

// Bends the limb in the plane that it is in, so that a knee stays a hinge, until it is the right
// length. Then swings that plane to the target, and rolls it toward the pole.
void reach(Constraint c) {
    vec3 root = positionOf(world(c.joints.x)), middle = positionOf(world(c.joints.y));
    vec3 upper = middle - root, lower = positionOf(world(c.joints.z)) - middle, wanted = c.target - origin - root;
    float a = length(upper), b = length(lower);
    if (a == 0 || b == 0) {
        return;
    }
    vec3 pole = (c.flags & HAS_POLE) != 0 ? c.vector - origin - root : vec3(0);
    vec3 along = direction(upper + lower, a + b, upper / a), outward = across(along, upper, pole), hinge = cross(along, outward);

    float span = clamp(length(wanted), max(abs(a - b), SLIGHT * (a + b)), a + b);
    vec2 bend = middleJoint(a, b, span);
    vec3 bent = along * bend.x + outward * bend.y;
    vec4 opening = arc(upper, bent, hinge);
    turn(c.joints.y, arc(lower, rotate(inverseRotation(opening), along * span - bent), hinge), c.weight);

    vec3 toward = direction(wanted, a + b, along);
    vec4 swing = arc(along, toward, hinge);
    outward = rotate(swing, outward);
    vec4 roll = arc(outward, across(toward, pole, outward), toward);
    turn(c.joints.x, multiplyRotations(roll, multiplyRotations(swing, opening)), c.weight);
}

void main() {
    uint first = invocationIndex();
    if (first >= count) {
        return;
    }
    uint slot = constraints[first].slot, end = first + constraints[first].rest;
    if (markedBin(marks[slot]) == CULLED) {
        return;
    }
    rank = markedPlace(marks[slot]);
    origin = positionOf(instances[slot].transform);
    placed = mat3x4(mat3(instances[slot].transform));
    for (uint i = first; i < end && (stages & BEFORE_FEET) != 0; i++) {
        if (constraints[i].kind != OVERRIDE) {
            continue;
        }
        // An override in the world waits for the joints above it, but for its scale, which is the joint's own.
        Constraint c = constraints[i];
        c.flags &= (c.flags & IN_WORLD) != 0 ? ~(HAS_TRANSLATION | HAS_ROTATION) : ~0u;
        if ((c.flags & (HAS_TRANSLATION | HAS_ROTATION | HAS_SCALE)) != 0) {
            overrideJoint(c);
        }
    }
    for (uint i = first; i < end && (stages & AFTER_FEET) != 0; i++) {
        Constraint c = constraints[i];
        if (c.kind == OVERRIDE && (c.flags & IN_WORLD) != 0) {
            overrideInWorld(c);
        } else if (c.kind == LOOK_AT) {
            lookAt(c);
        } else if (c.kind == TWO_BONE_IK) {
            reach(c);
            if ((c.flags & HAS_ROTATION) != 0) {
                orient(c.joints.z, c.rotation, c.weight);
            }
        }
    }
}
