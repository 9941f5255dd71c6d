#version 450
#extension GL_GOOGLE_include_directive : require
// Moves the pelvis and both feet to the ground, by the local transforms. One invocation for each drawn character.

#include "layout.glsl"
#include "constraints.glsl"
#include "dispatch.glsl"
#include "maths.glsl"
#include "turns.glsl"
#include "views.glsl"
#include "feet.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 4) readonly buffer Planned { Plan plan; };
layout(binding = 5) readonly buffer DrawnList { Drawn drawn[]; };
layout(binding = 6) readonly buffer Links { Link links[]; };
layout(binding = 7) buffer Locals { mat3x4 locals[]; };

#include "chain.glsl"

// Here a transform is its columns: three axes and an origin. These are the hip, knee and ankle of each leg.
mat4x3 bones[6];

int trackOf(int bone) {
    return bone < 3 ? legs.left[bone % 3] : legs.right[bone % 3];
}

mat4x3 inModel(uint rank, int joint) {
    return transpose(toModel(rank, joint, mat3x4(1)));
}

void turn(inout mat4x3 m, vec4 by) {
    m = mat4x3(rotate(by, m[0]), rotate(by, m[1]), rotate(by, m[2]), m[3]);
}

// How far the hip can rise before the leg is halfway to straight.
float slack(vec3 upper, vec3 lower) {
    vec3 span = upper + lower, level = flatten(span, legs.up);
    float longest = (length(span) + length(upper) + length(lower)) / 2;
    return max(sqrt(max(longest * longest - dot(level, level), 0)) + dot(span, legs.up), 0);
}

// Bends a leg until its ankle has risen by some amount. Any further bend goes toward the
// front, so a knee that is straight, or a little past that, bends the right way.
void bend(inout mat4x3 hip, inout mat4x3 knee, inout mat4x3 ankle, float rise, vec3 front) {
    vec3 upper = knee[3] - hip[3], lower = ankle[3] - knee[3], wanted = upper + lower + legs.up * rise;
    float a = length(upper), b = length(lower);
    if (!(min(a, b) > SLIGHT * (a + b)) || rise == 0) {
        return;
    }
    vec3 along = direction(upper + lower, a + b, upper / a), outward = flatten(upper, along);
    front = across(along, mat3(hip) * front, upper);
    vec2 middle = middleJoint(a, b, length(wanted));
    float height = middle.y, was = length(outward), forward = dot(outward, front);
    if (height > was) {
        // The limit lets a knee that is past straight come forward by degrees.
        outward += front * min(sqrt(forward * forward + (height - was) * (height + was)) - forward, 3 * (height - was));
    } else if (was > 0) {
        outward *= height / was;
    }
    vec3 hinge = cross(along, front);
    vec4 thigh = multiplyRotations(arc(along, direction(wanted, a + b, along), hinge), arc(upper, along * middle.x + outward, hinge));
    upper = rotate(thigh, upper);
    vec4 shin = multiplyRotations(arc(rotate(thigh, lower), wanted - upper, hinge), thigh);
    turn(hip, thigh);
    turn(knee, shin);
    knee[3] = hip[3] + upper;
    ankle[3] = knee[3] + rotate(shin, lower);
}

void main() {
    uint rank = invocationIndex();
    if (rank >= plan.characters.w) {
        return;
    }
    mat2x4 grounds;
    uint first = drawn[rank].firstSample, slotAndCount = drawn[rank].slotAndCount;
    float share = shownGrounds(slotAndCount & 0xFFFF, first, first + (slotAndCount >> 16), grounds), most = MOST_STEP * legs.legLength;
    if (!(share > 0)) {
        return;
    }
    for (int bone = 0; bone < 6; bone++) {
        bones[bone] = inModel(rank, trackOf(bone));
    }
    vec2 rises;
    float shift = 1e30;
    for (int side = 0; side < 2; side++) {
        vec3 knee = bones[3 * side + 1][3], ankle = bones[3 * side + 2][3], normal = legs.up - grounds[side].xyz * share;
        // A tilted foot turns about its sole, which takes its ankle further over the slope.
        rises[side] = clamp(dot(grounds[side], vec4(ankle, 1)) * share + legs.ankleHeight * (length(normal) - 1), -most, most);
        shift = min(shift, rises[side] + slack(knee - bones[3 * side][3], ankle - knee));
        turn(bones[3 * side + 2], arc(legs.up, normal, legs.up));
    }
    // The pelvis goes with the mean of the feet, unless the lower needs it lower, or the higher would have no room.
    shift = max(min(shift, (rises.x + rises.y) / 2), max(rises.x, rises.y) - most);
    for (int side = 0; side < 2; side++) {
        bend(bones[3 * side], bones[3 * side + 1], bones[3 * side + 2], rises[side] - shift, side == 0 ? legs.leftFront : legs.rightFront);
    }

    mat4x3 pelvis = inModel(rank, legs.pelvis);
    for (int bone = -1; bone < 6; bone++) {
        int joint = bone < 0 ? legs.pelvis : trackOf(max(bone, 0));
        mat4x3 local = bone < 0 ? pelvis : bones[max(bone, 0)];
        local[3] += legs.up * shift;
        if (undo(local, inModel(rank, links[joint].parent))) {
            locals[rank * joints + joint] = transpose(local);
        }
    }
}
