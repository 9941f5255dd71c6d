#version 450
#extension GL_GOOGLE_include_directive : require
// Finds each character's sprites, and the views in which those are within the allowed error. The cull
// pass then keeps the views that it shows in. One invocation a slot.

#include "layout.glsl"
#include "constraints.glsl"
#include "impostor_instances.glsl"
#include "impostor_table.glsl"
#include "maths.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 1) readonly buffer Starts { uint starts[]; };
layout(binding = 2) readonly buffer Samples { Sample samples[]; };
layout(binding = 4) readonly buffer Constraints { Constraint constraints[]; };
layout(binding = 5) readonly buffer LookIndices { uint lookIndices[]; };
layout(binding = 6) readonly buffer Looks { uvec4 looks[]; };
layout(binding = 7) writeonly buffer Impostors { uint impostors[]; };

layout(push_constant) uniform ImpostorChoiceConstants {
    vec4 bounds;
    vec4 depth;
    vec4 eye;    // w is 0 for a direction
    vec4 toSun;
    vec4 texels; // the error allowed in each cascade, in world units
    uvec4 layers; // a byte for each of the crowd's first blendings: its number in the table plus 1, or 0
    float detailRadius;
    float unitsPerError;
    float leastError; // in model units; sprites' textures are blurred for a pixel of about this size
    float coarseFrom; // the allowed error, in model units, above which a coarse strip will do
    uint slots;
    uint clipTable;
    uint constraintCount;
    uint parts; // 0 if nobody has a look
};

#include "looks.glsl"

const float NO_FIT = 1e18, PI = 3.14159265;

// Constraints are in the order of their slots.
bool isConstrained(uint slot) {
    uint low = 0, high = constraintCount;
    bool constrained = false;
    while (low < high) {
        uint middle = (low + high) >> 1, found = constraints[middle].slot;
        constrained = constrained || found == slot;
        low = found < slot ? middle + 1 : low;
        high = found < slot ? high : middle;
    }
    return constrained;
}

// Sprites show the model's own parts and materials, solid and with no outline, in any colours.
bool suitsLook(uint slot) {
    bool suits = true;
    for (uint part = 0; part < parts && suits; part++) {
        uint look = lookIndices[slot];
        suits = partMaterial(look, part) == partMaterial(0, part)
            && traitsOf(look) == (LOOK_SHOWS | LOOK_CASTS_SHADOW) && glowAndOpacity(look).a >= 1;
    }
    return suits;
}

struct Played {
    uint number; // plus 1; 0 if the clip is not baked
    float phase;
    float weight;
    float speed;
};

Played playedOf(Sample from) {
    uint mode = from.key >> KEY_ROOT_SHIFT & 3 | floatBitsToUint(from.time) >> 31 << 2;
    uvec4 clip = tableTexel(clipTable + (from.key & KEY_CLIP_MASK) * IMPOSTOR_MODES + mode);
    return Played(clip.x, min(abs(from.time) * uintBitsToFloat(clip.y), 1), from.weight, uintBitsToFloat(clip.z));
}

uvec4 pairOf(uint a, uint b) {
    return tableTexel((max(min(a, b), 1) - 1) * IMPOSTOR_CLIPS + max(max(a, b), 1) - 1);
}

// Gives the pose that is nearest to a blend of two samples, and returns how far it may be from that.
float findPose(Played a, Played b, bool coarse, out uint pose) {
    if (b.number < a.number) {
        Played lower = b;
        b = a;
        a = lower;
    }
    float ahead = (b.phase - a.phase) * IMPOSTOR_OFFSETS, offset = round(ahead), share = b.weight / max(a.weight + b.weight, 1e-20);
    uint strips = pairOf(a.number, b.number).x;
    uvec4 strip = tableTexel(strips + uint(offset + IMPOSTOR_OFFSETS));
    strip.xy = strip.x == 0 || coarse && strip.z != 0 ? strip.zw : strip.xy;
    uint weights = a.number == b.number && offset == 0 ? 1 : IMPOSTOR_WEIGHTS;
    bool baked = all(notEqual(uvec3(a.number, strips, strip.x), uvec3(0)));
    uint index = min(uint(a.phase * strip.y), strip.y - 1) * weights + min(uint(share * weights), weights - 1);
    uvec4 cell = tableTexel(baked ? strip.x + index : 0);
    pose = baked ? cell.x : 0;
    return baked ? uintBitsToFloat(cell.y) + abs(ahead - offset) * (1.0 / IMPOSTOR_OFFSETS) * share * b.speed : NO_FIT;
}

// Returns how far a sample of a later layer can move a vertex of one of the first's, for each unit of its weight.
float moveOf(Sample from, uint over, uint under) {
    uint blending = from.key >> KEY_BLENDING_SHIFT, layer = layers[blending >> 2 & 3] >> 8 * (blending & 3) & 0xFF;
    bool known = all(bvec4(blending < IMPOSTOR_LAYERS, notEqual(uvec3(layer, over, under), uvec3(0))));
    uint entry = known ? (over - 1) * IMPOSTOR_CLIPS + under - 1 : 0;
    uint move = tableTexel(tableTexel(LAYER_TABLE + (known ? layer - 1 : 0)).x + entry / 4)[entry & 3];
    return known && move != 0 ? uintBitsToFloat(move) : 2 * detailRadius;
}

// The pose is that of the two heaviest samples of the first layer. Every other adds to the error what it could move.
float choosePose(uint first, uint end, bool coarse, out uint pose) {
    Played a = Played(0, 0, 0, 0), b = a;
    float anywhere = 2 * detailRadius, others = 0, total = 0, secondError = 0;
    uint i = first;
    for (bool inBase = i < end; inBase; i++) {
        Sample from = samples[i];
        Played played = playedOf(from);
        bool blends = all(bvec3(played.number != 0, from.key >> KEY_BLENDING_SHIFT == 0, from.weight >= 0));
        a = blends && i == first ? played : a;
        float error = i == first ? 0 : abs(from.weight) * (blends ? uintBitsToFloat(pairOf(a.number, played.number).y) : anywhere);
        if (all(bvec3(blends, i != first, played.weight > b.weight))) {
            b = played;
            secondError = error;
        }
        others += error;
        total += abs(from.weight);
        inBase = i + 1 < end && (from.key & KEY_LAST) == 0;
    }
    b = b.number == 0 ? a : b;
    for (; i < end; i++) {
        Sample from = samples[i];
        uint over = playedOf(from).number;
        others += max(from.weight, 0) * max(moveOf(from, over, a.number), moveOf(from, over, b.number));
    }
    // Until a blend is baked, the heaviest clip may do alone.
    float error = findPose(a, b, coarse, pose) - secondError;
    if (error > NO_FIT / 2) {
        error = findPose(a, a, coarse, pose);
    }
    return error + others + abs(1 - total) * anywhere;
}

// Returns the ring and azimuth nearest to a direction in the model's space, and gives the angle between the two.
uint directionOf(vec3 toward, out float missed) {
    float elevation = atan(toward.y, max(length(toward.xz), 1e-30));
    float azimuth = atan(toward.x, abs(toward.z) < 1e-30 ? 1e-30 : toward.z);
    vec2 steps = vec2(clamp((elevation / PI + 0.5) * SPRITE_RINGS, 0, SPRITE_RINGS - 0.01), azimuth * (SPRITE_AZIMUTHS / (2 * PI)) + SPRITE_AZIMUTHS + 0.5);
    missed = length((fract(steps) - 0.5) * vec2(PI / SPRITE_RINGS, 2 * PI / SPRITE_AZIMUTHS * length(safeNormalize(toward).xz)));
    uint ring = min(uint(steps.x), SPRITE_RINGS - 1), around = uint(steps.y);
    return ring | min(around >= SPRITE_AZIMUTHS ? around - SPRITE_AZIMUTHS : around, SPRITE_AZIMUTHS - 1) << 4;
}

// What lies off a card slides over it as the view turns from the sprite's own. That error, the pose's and the
// texels' are greatest at different places and in different directions, so they add as squares.
float errorFrom(uint pose, float poseError, uint direction, float missed) {
    uvec4 ring = ringOf(pose, direction);
    return ring.x == 0 ? NO_FIT : max(length(vec3(poseError, uintBitsToFloat(ring.zw) * vec2(1, missed))), leastError);
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= slots) {
        return;
    }
    mat3x4 m = transformOf(slot);
    vec4 centre = vec4(vec4(bounds.xyz, 1) * m, 1);
    // This is the inverse, times a positive number that a direction does not need.
    mat3 toModel = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    float volume = dot(toModel[0], m[0].xyz), scale = largestScale(m);
    toModel *= sign(volume) / max(scale * scale, 1e-30);
    vec2 missed;
    uint fromEye = directionOf(toModel * safeNormalize(eye.xyz - centre.xyz * eye.w), missed.x), fromSun = directionOf(toModel * toSun.xyz, missed.y);

    float allowed = (dot(depth, centre) - detailRadius * scale * length(depth.xyz)) * unitsPerError;
    uint first = starts[slot], pose;
    float poseError = choosePose(first, starts[slot + 1] & ~FREE_SLOT, allowed > coarseFrom * scale, pose);
    float seenError = errorFrom(pose, poseError, fromEye, missed.x), castError = errorFrom(pose, poseError, fromSun, missed.y);
    bool seen = seenError < NO_FIT / 2 && seenError * scale < allowed;
    // As with levels, a caster is never finer than the camera sees it.
    uvec4 casts = uvec4(lessThan(vec4(castError * scale), texels)) | uint(seen);
    uint views = (castError < NO_FIT / 2 ? casts.x | casts.y << 1 | casts.z << 2 | casts.w << 3 : 0) | uint(seen) << CAMERA;
    bool suits = all(bvec4(first < FREE_SLOT, abs(volume) > 0, !isConstrained(slot), suitsLook(slot)));
    impostors[IMPOSTOR_HEADER + slot] = suits ? views | pose << CHOICE_POSE_SHIFT | fromEye << CHOICE_CAMERA_SHIFT | fromSun << CHOICE_SUN_SHIFT : 0;
}
