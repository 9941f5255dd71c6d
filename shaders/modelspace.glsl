// Blends the rotation of a joint that some layer turns in the model's space. It is part of blend.glsl,
// and does what descend does in internal/posing.

// The most model-space layers that a character plays. At 0 nothing here is compiled into the pipeline.
layout(constant_id = 0) const uint MODEL_SPACE_LAYERS = 0;

// The rotation of a joint's parent in the model's space, as one layer sees it.
struct ParentFrames {
    vec4 below; // under the layers beneath
    vec4 after; // under those and the layer
    vec4 own;   // under the layer's clips alone
};

const uint FRAME_COUNT = MODEL_SPACE_LAYERS != 0 ? MODEL_SPACE_LAYERS : 1;
// It is only indexed by loops of fixed length, so it can stay in registers. Lavapipe 22.3 also gives
// wrong results for an index that varies.
ParentFrames parentFrames[FRAME_COUNT];

struct MixedRotation {
    vec4 rotation;
    float weight; // the layer's
    float empty;  // the share of its empty states
    uint end;     // the next layer's first cursor
};

// Mixes a joint's rotation in the layer that begins at a cursor, with or without its empty share.
MixedRotation mixRotation(uint track, uint i, vec4 ifAbsent, bool withEmpty) {
    vec4 sum = vec4(0), hemisphere = vec4(0);
    float weight = 0, empty = 0, summed = 0;
    for (bool last = false; !last; i++) {
        Cursor cursor = cursorAt(i);
        last = (cursor.key & KEY_LAST) != 0;
        weight += abs(cursor.weight);
        empty += max(-cursor.weight, 0);
        if (withEmpty || cursor.weight >= 0) {
            vec4 value = sampleTrack(track, cursor, Local(vec3(0), ifAbsent, vec3(1))).rotation;
            hemisphere = summed == 0 ? value : hemisphere;
            sum += abs(cursor.weight) * sameHemisphere(value, hemisphere);
            summed += abs(cursor.weight);
        }
    }
    return MixedRotation(summed > 1e-30 ? normalize(sum / summed) : ifAbsent, weight, empty / weight, i);
}

// Blends one joint's rotation through every layer, and moves the frames on from its parent to it.
vec4 descend(uint track, uint first, uint end) {
    vec4 rest = references[track].rotation, value = rest;
    uint next = 0;
    for (uint i = first; i < end;) {
        Reference reference = references[(cursorAt(i).key >> KEY_BLENDING_SHIFT) * tracks + track];
        bool additive = reference.kind == LAYER_ADDS;
        MixedRotation layer = mixRotation(track, i, additive ? reference.rotation : value, true);
        vec4 below = value;
        float weight = layer.weight * reference.mask;
        value = additive ? addRotation(below, layer.rotation, reference.rotation, weight) : nlerp(below, layer.rotation, weight);

        if (reference.kind >= LAYER_IN_MODEL_SPACE) {
            ParentFrames f = parentFrames[0];
            for (uint k = 1; k < FRAME_COUNT; k++) {
                if (k == next) {
                    f = parentFrames[k];
                }
            }
            f.below = multiplyRotations(multiplyRotations(f.below, reference.rotation), below);
            f.own = multiplyRotations(multiplyRotations(f.own, reference.rotation), mixRotation(track, i, rest, false).rotation);
            f.after = multiplyRotations(f.after, reference.rotation);
            if (reference.kind == LAYER_TURNS_IN_MODEL_SPACE) {
                vec4 aim = nlerp(f.below, nlerp(f.own, f.below, layer.empty), weight);
                value = normalize(multiplyRotations(inverseRotation(f.after), aim));
            }
            f.after = multiplyRotations(f.after, value);
            for (uint k = 0; k < FRAME_COUNT; k++) {
                if (k == next) {
                    parentFrames[k] = f;
                }
            }
            next++;
        }
        i = layer.end;
    }
    return value;
}

vec4 modelSpaceRotation(uint track, uint first, uint end) {
    for (uint i = 0; i < MODEL_SPACE_LAYERS; i++) {
        parentFrames[i] = ParentFrames(vec4(0, 0, 0, 1), vec4(0, 0, 0, 1), vec4(0, 0, 0, 1));
    }
    // Links lead only upward, so each step down is found by climbing from the joint again.
    int depth = 0;
    for (int joint = links[track].parent; joint >= 0; joint = links[joint].parent) {
        depth++;
    }
    vec4 rotation = vec4(0, 0, 0, 1);
    for (; depth >= 0; depth--) {
        int joint = int(track);
        for (int i = 0; i < depth; i++) {
            joint = links[joint].parent;
        }
        rotation = descend(joint, first, end);
    }
    return rotation;
}
