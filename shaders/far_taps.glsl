// Finds the baked frames that show a character's samples. The includer declares samples, blendings and
// `usampler2D farIndex`, which holds, read as one long array:
//
//   FAR_CLIPS² texels         by two clips' numbers, the lower first: the shape of their blend, the address of its
//                             errors, and the address of their grid. An address of 0 means that it is not baked
//   FAR_CLIPS² texels         by the numbers of a later layer's clip and of one beneath: for each of four blendings,
//                             how far the layer can move a vertex for each unit of its weight, or 0 if unknown
//   FAR_MODES for each clip   its number plus 1, or 0; its cells; and 1 / duration, or 0 if it has none
//   errors                    by interval of a blend
//   grids                     by a cell of each clip's time: the error of mixing their positions evenly
//
// A blend is two clips in phase, baked at several weights. Its shape has its first frame, then 10 bits for the
// intervals of its phase, and then the steps of its weight. A clip alone is its blend with itself, and has no steps.

const uint FAR_CLIPS = 64;
const uint FAR_MODES = 8;
const uint FAR_WIDTH_BITS = 12;
const float IN_PHASE = 1e-4;
const float NO_FIT = 1e30;

uvec4 indexTexel(uint address) {
    return texelFetch(farIndex, ivec2(address & (1 << FAR_WIDTH_BITS) - 1, address >> FAR_WIDTH_BITS), 0);
}

struct Played {
    uint clip; // FAR_CLIPS or more if baked poses cannot show it
    uint cells;
    float phase; // negative if its clip has no duration
    float weight;
};

uvec4 clipOf(Sample from) {
    uint mode = from.key >> KEY_ROOT_SHIFT & 3 | floatBitsToUint(from.time) >> 31 << 2;
    return indexTexel(2 * FAR_CLIPS * FAR_CLIPS + (from.key & KEY_CLIP_MASK) * FAR_MODES + mode);
}

// The first layer may have no mask and no empty state.
Played played(uint index) {
    Sample from = samples[index];
    uvec4 clip = clipOf(from);
    bool plain = from.weight >= 0 && from.key >> KEY_BLENDING_SHIFT == 0;
    float phase = clip.z == 0 ? -1 : min(abs(from.time) * uintBitsToFloat(clip.z), 1);
    return Played(plain ? clip.x - 1 : FAR_CLIPS, clip.y, phase, from.weight);
}

uvec4 pairOf(Played a, Played b) {
    uint higher = max(a.clip, b.clip);
    return higher < FAR_CLIPS ? indexTexel(min(a.clip, b.clip) * FAR_CLIPS + higher) : uvec4(0);
}

struct Place {
    uint frame;
    float along;
    uint stride; // from one step of weight to the next
    uint steps;
    float error;
};

Place placeIn(uvec4 pair, float phase) {
    uint intervals = pair.x >> FAR_FRAME_BITS & 0x3FF;
    float at = max(phase, 0) * intervals;
    uint interval = min(uint(at), max(intervals, 1) - 1);
    float error = pair.y == 0 ? NO_FIT : uintBitsToFloat(indexTexel(pair.y + interval).x);
    return Place((pair.x & (1 << FAR_FRAME_BITS) - 1) + interval, at - interval, intervals + 1, pair.x >> FAR_FRAME_BITS + 10, error);
}

// Takes two clips in phase, or one clip twice, from their baked blend.
float tapBlend(Played a, Played b, out uvec4 taps) {
    Place place = placeIn(pairOf(a, b), max(a.phase, b.phase));
    float at = (a.clip < b.clip ? b.weight : a.weight) * place.steps;
    uint step = min(uint(at), max(place.steps, 1) - 1), frame = place.frame + step * place.stride;
    uint upper = uint(min(at - step, 1) * FAR_WHOLE + 0.5);
    taps = uvec4(packTap(frame, place.along, FAR_WHOLE - upper), upper == 0 ? 0 : packTap(frame + place.stride, place.along, upper), 0, 0);
    return min(a.phase, b.phase) < 0 || abs(a.phase - b.phase) < IN_PHASE ? place.error : NO_FIT;
}

uint cellOf(Played a) {
    return min(uint(max(a.phase, 0) * a.cells), a.cells - 1);
}

// To the second order, a mix of positions misses by a sum over its pairs, each as the product of their weights.
float mixingError(Played a, Played b) {
    uint grid = pairOf(a, b).z, cell = a.clip <= b.clip ? cellOf(a) * b.cells + cellOf(b) : cellOf(b) * a.cells + cellOf(a);
    return grid == 0 ? NO_FIT : 4 * a.weight * b.weight * uintBitsToFloat(indexTexel(grid + cell).x);
}

// Mixes the positions of any few clips, which is far less exact than a baked blend.
float tapEach(uint first, uint count, inout uvec4 taps) {
    float error = 0, total = 0;
    for (uint i = 0; i < count; i++) {
        Played one = played(first + i);
        Place place = placeIn(pairOf(one, one), one.phase);
        uint before = uint(total * FAR_WHOLE + 0.5);
        total += one.weight;
        taps = uvec4(packTap(place.frame, place.along, min(uint(total * FAR_WHOLE + 0.5), FAR_WHOLE) - before), i == 0 ? uvec3(0) : taps.xyz);
        error += place.error < NO_FIT ? one.weight * place.error : NO_FIT;
        for (uint other = 0; other < i; other++) {
            error += mixingError(played(first + other), one);
        }
    }
    return abs(total - 1) < 1e-4 ? error : NO_FIT;
}

// Returns how far the layers after the first can move a vertex, since taps leave those out.
float laterLayersError(uint first, uint count, uint end) {
    float error = 0;
    for (uint i = first + count; i < end && error < NO_FIT; i++) {
        Sample from = samples[i];
        uint blending = from.key >> KEY_BLENDING_SHIFT, over = clipOf(from).x - 1;
        uint number = blending < 8 ? ((blending < 4 ? blendings.x : blendings.y) >> 8 * (blending & 3) & 0xFF) - 1 : 4;
        float furthest = 0;
        for (uint k = 0; k < count && from.weight > 0; k++) {
            uint under = played(first + k).clip;
            bool listed = number < 4 && max(over, under) < FAR_CLIPS;
            uint move = indexTexel(listed ? (FAR_CLIPS + over) * FAR_CLIPS + under : 0)[number & 3];
            furthest = max(furthest, listed && move != 0 ? from.weight * uintBitsToFloat(move) : NO_FIT);
        }
        error += furthest;
    }
    return error;
}

// Returns how far the taps can put a vertex from its true place, in model units.
float findTaps(uint first, uint end, out uvec4 taps) {
    uint count = 1;
    while (count <= FAR_TAPS && (samples[first + count - 1].key & KEY_LAST) == 0) {
        count++;
    }
    Played a = played(first), b = played(first + count - 1);
    float error = tapBlend(a, b, taps);
    if (count > 2 || abs(a.weight + (count - 1) * b.weight - 1) >= 1e-4) {
        error = NO_FIT;
    }
    bool mixes = error >= NO_FIT && count > 1 && count <= FAR_TAPS && max(a.clip, b.clip) < FAR_CLIPS;
    error = min(error, tapEach(first, mixes ? count : 0, taps));
    return error + laterLayersError(first, count, error < NO_FIT ? end : 0);
}
