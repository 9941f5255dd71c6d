// What the passes that place feet share. They work in the model's space, so they are right under any transform.

// A steeper slope counts as this one, which is 51°.
const float STEEPEST = 1.25;
// Ground is let go of as the cosine between its normal and the character's up falls from this to 0.
const float LEAST_FACING = 0.25;
// In legs' lengths: the most that a foot or the pelvis moves. Ground that is further off is let go of, wholly at LET_GO_AT.
const float MOST_STEP = 0.6, LET_GO_AT = 1.2;

// The plane under each foot, in the world. Each is scaled by its weight.
struct Footing {
    vec4 planes[2];
};

struct Legs {
    vec3 up;
    float legLength;
    ivec3 left; // the tracks of the hip, the knee and the ankle
    int pelvis;
    ivec3 right;
    float ankleHeight;
    vec3 leftFront; // the way that the knee bends, in the hip's space
    vec3 rightFront;
};

layout(push_constant) uniform FeetConstants {
    Legs legs;
    vec4 depth;
    float radius; // about the model's origin
    float unitsPerError;
    uint joints;
    uint slots;
    uint afterCulling;
};

layout(binding = 0) readonly buffer Footings { Footing footings[]; };
layout(binding = 1) readonly buffer Instances { Instance instances[]; };
layout(binding = 2) readonly buffer Samples { Sample samples[]; };
// How far placing the feet moves any of the body, on slopes of 1, 4, 9 and 16 sixteenths of STEEPEST:
// in the rest pose, and then in each clip as authored and in place.
layout(binding = 3) readonly buffer FootErrors { vec4 footErrors[]; };
layout(binding = VIEWS + 1) uniform usamplerBuffer instanceTexels;

vec3 flatten(vec3 v, vec3 axis) {
    return v - axis * dot(v, axis);
}

// Takes a plane to the model's space, as the weighted height of the ground over a point p: dot(ground, vec4(p, 1)).
vec4 groundOf(vec4 plane, mat3x4 transform) {
    vec4 own = transform * plane.xyz;
    float size = max(length(own.xyz), 1e-30), facing = dot(own.xyz, legs.up);
    vec3 level = flatten(own.xyz, legs.up);
    vec4 ground = -vec4(level, own.w + plane.w) / max(max(facing, length(level) / STEEPEST), SLIGHT * size);
    float weight = length(plane.xyz) * clamp(facing / (size * LEAST_FACING), 0, 1)
        * clamp((LET_GO_AT - abs(ground.w) / legs.legLength) / (LET_GO_AT - MOST_STEP), 0, 1);
    return weight > 0 ? ground * weight : vec4(0);
}

// Mixes the errors of some samples' clips. A later layer may be masked off the legs, so it can only raise them.
vec4 errorsOf(uint first, uint end) {
    vec4 errors = footErrors[0], least = vec4(0), change = vec4(0);
    for (uint i = first; i < end; i++) {
        Sample from = samples[i];
        bool inPlace = (from.key >> KEY_ROOT_SHIFT & 3 | floatBitsToUint(from.time) >> 31) != 0;
        change += (footErrors[1 + 2 * (from.key & KEY_CLIP_MASK) + uint(inPlace)] - errors) * max(from.weight, 0);
        if ((from.key & KEY_LAST) != 0) {
            errors = least = max(errors + change, least);
            change = vec4(0);
        }
    }
    return errors;
}

// How far some ground moves any of the body. That is often a knee, which comes forward by the root of what
// a straight leg is shortened by. So the errors are mixed by the root of the slope.
float displacement(mat2x4 grounds, vec4 errors) {
    vec4 mean = (grounds[0] + grounds[1]) / 2, between = grounds[0] - grounds[1];
    float place = 4 * sqrt(min(length(mean.xyz) / STEEPEST, 1));
    float shortening = min(abs(between.w) + length(between.xyz) * legs.legLength, legs.legLength);
    return dot(errors, max(1 - abs(place - vec4(1, 2, 3, 4)), 0)) + abs(mean.w) + sqrt(shortening * (2 * legs.legLength - shortening)) / 2;
}

// Gives the ground under each of a character's feet, and returns the share of it that the picture takes: none while
// that is within the allowed error, and all of it from twice as much. What is left out is never more than the error.
float shownGrounds(uint slot, uint firstSample, uint endOfSamples, out mat2x4 grounds) {
    mat3x4 transform = TEXEL_VIEWS ? fetchMatrix(instanceTexels, 4 * slot) : instances[slot].transform;
    grounds = mat2x4(groundOf(footings[slot].planes[0], transform), groundOf(footings[slot].planes[1], transform));
    float scale = largestScale(transform), moved = displacement(grounds, errorsOf(firstSample, endOfSamples)) * scale;
    float allowed = max((dot(depth, vec4(vec4(0, 0, 0, 1) * transform, 1)) - radius * scale * length(depth.xyz)) * unitsPerError, 1e-20);
    return clamp(moved - allowed, 0, allowed) / allowed;
}
