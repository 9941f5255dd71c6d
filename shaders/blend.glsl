// Samples and blends one track through all of a character's layers. The includer declares clips,
// cursors, references, links, tracks, clipCount and clipTable.

#include "clips.glsl"

struct Local {
    vec3 translation;
    vec4 rotation;
    vec3 scale;
};

Local localOf(Reference reference) {
    return Local(reference.translation, reference.rotation, reference.scale);
}

Local sampleTrack(uint track, Cursor cursor, Local ifAbsent) {
    uvec4 channels = trackChannels(track, cursor, clipCount, tracks);
    uint rowLength = channels.w;
    return Local(
        channelValue(channels.x, rowLength, cursor, vec4(ifAbsent.translation, 0)).xyz,
        normalize(channelValue(channels.y, rowLength, cursor, ifAbsent.rotation)),
        channelValue(channels.z, rowLength, cursor, vec4(ifAbsent.scale, 0)).xyz);
}

Local overwrite(Local below, Local layer, float weight) {
    return Local(
        mix(below.translation, layer.translation, weight),
        nlerp(below.rotation, layer.rotation, weight),
        mix(below.scale, layer.scale, weight));
}

Local add(Local below, Local layer, Local reference, float weight) {
    vec4 turn = multiplyRotations(inverseRotation(reference.rotation), layer.rotation);
    return Local(
        below.translation + weight * (layer.translation - reference.translation),
        multiplyRotations(below.rotation, nlerp(vec4(0, 0, 0, 1), turn, weight)),
        below.scale + weight * (layer.scale - reference.scale));
}

Local blendLayers(uint track, uint first, uint end) {
    Local pose = localOf(references[track]);
    Local base = pose; // stands in for a channel that a clip lacks
    Local sum = Local(vec3(0), vec4(0), vec3(0));
    vec4 hemisphere = vec4(0);
    float weight = 0;
    bool starting = true, masked = false, additive = false;

    for (uint i = first; i < end; i++) {
        Cursor cursor = cursors[i];
        uint blending = cursor.key >> KEY_BLENDING_SHIFT;
        if (starting && blending != 0) {
            Reference reference = references[blending * tracks + track];
            masked = reference.mask == 0;
            additive = reference.additive != 0;
            if (additive) {
                base = localOf(reference);
            }
        }
        if (!masked) {
            Local value = sampleTrack(track, cursor, base);
            hemisphere = starting ? value.rotation : hemisphere;
            sum.translation += cursor.weight * value.translation;
            sum.rotation += cursor.weight * sameHemisphere(value.rotation, hemisphere);
            sum.scale += cursor.weight * value.scale;
            weight += cursor.weight;
        }
        starting = (cursor.key & KEY_LAST) != 0;
        if (starting) {
            if (!masked) {
                float share = 1 / weight;
                Local layer = Local(sum.translation * share, normalize(sum.rotation * share), sum.scale * share);
                if (additive) {
                    pose = add(pose, layer, base, weight);
                } else {
                    pose = overwrite(pose, layer, weight);
                }
            }
            base = pose;
            sum = Local(vec3(0), vec4(0), vec3(0));
            weight = 0;
            masked = false;
            additive = false;
        }
    }
    return pose;
}

// The matrix from a joint's space to that of the moving joint above it.
mat3x4 localMatrix(uint track, Local pose) {
    mat3x4 local = affine(pose.translation, pose.rotation, pose.scale);
    if (links[track].isIdentity == 0) {
        local = compose(links[track].transform, local);
    }
    return local;
}
