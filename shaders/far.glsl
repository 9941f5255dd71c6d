// Baked poses, from which far characters take their vertices. The includer declares `usampler2D farPoses`.
// Read as one long array, it holds:
//
//   FAR_CLIPS² texels          by two baked clips' numbers, the lower first: the address of their grid, or 0
//   FAR_MODES for each clip    its address, or 0; its intervals, cells and number, in 10 bits each; 1 / duration;
//                              and the address of its intervals' errors
//   clips                      by interval and vertex: the vertex at both ends, and then likewise any tangent
//   grids                      by a cell of each clip's time: the error of mixing the two evenly

const uint FAR_CLIPS = 64;
const uint FAR_MODES = 8;
const uint FAR_STEPS = 2047; // from the centre of the baked bounds to their edge
const uint FAR_WIDTH_BITS = 12;

// A far character has no skinning matrices. In their place are its transform, and then a row for each
// sample: the address of its interval, how far along that it is, its weight (negative for the last), and FAR_MARK.
const uint FAR_MATRICES = 3;
const uint FAR_SAMPLES = 6;
const float FAR_MARK = -3.0e38;

uvec4 farTexel(uint address) {
    return texelFetch(farPoses, ivec2(address & ((1 << FAR_WIDTH_BITS) - 1), address >> FAR_WIDTH_BITS), 0);
}

vec3 farPosition(uvec2 bits) {
    return vec3(ivec3(bits.x, bits.x >> 12, bits.y) & 0xFFF) * (1.0 / FAR_STEPS) - 1;
}

vec3 farDirection(uvec2 bits) {
    return vec3(ivec3(bits.x >> 24, bits.y >> 16 & 0xFF, bits.y >> 24)) * (1.0 / 127) - 1;
}
