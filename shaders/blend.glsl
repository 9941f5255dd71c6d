// Samples and blends one track through all of a character's layers. The includer declares clips,
// cursors, references and links with their views, tracks, clipCount and clipTable.
// One that defines NO_CURSORS declares samples in their place.

#include "clips.glsl"

struct Local {
    vec3 translation;
    vec4 rotation;
    vec3 scale;
};

Cursor cursorAt(uint index) {
#ifdef NO_CURSORS
    return seek(samples[index]);
#else
    if (!TEXEL_VIEWS) {
        return cursors[index];
    }
    uvec4 words = texelFetch(cursorTexels, int(index));
    return Cursor(words.x, words.y, uintBitsToFloat(words.z), uintBitsToFloat(words.w));
#endif
}

Reference referenceAt(uint index) {
    if (!TEXEL_VIEWS) {
        return references[index];
    }
    vec4 first = fetchFloats(referenceTexels, 3 * index);
    uvec4 last = texelFetch(referenceTexels, int(3 * index + 2));
    return Reference(first.xyz, first.w, fetchFloats(referenceTexels, 3 * index + 1), uintBitsToFloat(last.xyz), last.w);
}

Local localOf(Reference reference) {
    return Local(reference.translation, reference.rotation, reference.scale);
}

Local sampleTrack(uint track, Cursor cursor, Local ifAbsent) {
    uvec4 channels = trackChannels(track, cursor, clipCount, tracks);
    uint rowLength = channels.w;
    // The share of empty states is a clip with no channels.
    channels.xyz = cursor.weight < 0 ? uvec3(0) : channels.xyz;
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

vec4 addRotation(vec4 below, vec4 layer, vec4 reference, float weight) {
    return multiplyRotations(below, nlerp(vec4(0, 0, 0, 1), multiplyRotations(inverseRotation(reference), layer), weight));
}

Local add(Local below, Local layer, Local reference, float weight) {
    return Local(
        below.translation + weight * (layer.translation - reference.translation),
        addRotation(below.rotation, layer.rotation, reference.rotation, weight),
        below.scale + weight * (layer.scale - reference.scale));
}

#include "modelspace.glsl"

Local blendLayers(uint track, uint first, uint end) {
    Local pose = localOf(referenceAt(track));
    Local base = pose; // stands in for a channel that a clip lacks
    Local sum = Local(vec3(0), vec4(0), vec3(0));
    vec4 hemisphere = vec4(0);
    float weight = 0, mask = 1;
    bool starting = true, additive = false, inModelSpace = false;

    for (uint i = first; i < end; i++) {
        Cursor cursor = cursorAt(i);
        uint blending = cursor.key >> KEY_BLENDING_SHIFT;
        if (starting && blending != 0) {
            Reference reference = referenceAt(blending * tracks + track);
            mask = reference.mask;
            additive = reference.kind == LAYER_ADDS;
            inModelSpace = inModelSpace || reference.kind == LAYER_TURNS_IN_MODEL_SPACE;
            if (additive) {
                base = localOf(reference);
            }
        }
        if (mask != 0) {
            Local value = sampleTrack(track, cursor, base);
            hemisphere = starting ? value.rotation : hemisphere;
            cursor.weight = abs(cursor.weight);
            sum.translation += cursor.weight * value.translation;
            sum.rotation += cursor.weight * sameHemisphere(value.rotation, hemisphere);
            sum.scale += cursor.weight * value.scale;
            weight += cursor.weight;
        }
        starting = (cursor.key & KEY_LAST) != 0;
        if (starting) {
            if (mask != 0) {
                float share = 1 / weight;
                Local layer = Local(sum.translation * share, normalize(sum.rotation * share), sum.scale * share);
                if (additive) {
                    pose = add(pose, layer, base, weight * mask);
                } else {
                    pose = overwrite(pose, layer, weight * mask);
                }
            }
            base = pose;
            sum = Local(vec3(0), vec4(0), vec3(0));
            weight = 0;
            mask = 1;
            additive = false;
        }
    }
    if (MODEL_SPACE_LAYERS != 0 && inModelSpace) {
        pose.rotation = modelSpaceRotation(track, first, end);
    }
    return pose;
}

// The matrix from a joint's space to that of the moving joint above it.
mat3x4 localMatrix(uint track, Local pose) {
    mat3x4 local = affine(pose.translation, pose.rotation, pose.scale);
    if (links[track].isIdentity == 0) {
        local = compose(TEXEL_VIEWS ? fetchMatrix(linkTexels, 4 * track) : links[track].transform, local);
    }
    return local;
}
