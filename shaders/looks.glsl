// Reads a crowd's looks from `uvec4 looks[]`, which the including shader declares. It holds two texels
// for each look, and then for each outfit a texel for each of the model's parts.

// A look's traits.
const uint LOOK_SHOWS = 1;
const uint LOOK_CASTS_SHADOW = 2;
const uint LOOK_OUTLINED = 4;

const uint NO_MATERIAL = 0xFFFFFFFF; // of a hidden part

// For each rank the list pass writes a wearer to the plan: the index of its look, the height
// that it stands at, and its scale.
const uint WEARER_WORDS = 3;

vec4 glowAndOpacity(uint look) {
    return uintBitsToFloat(looks[2 * look]);
}

// The colour, and the width in pixels.
vec4 outlineOf(uint look) {
    uvec2 halves = looks[2 * look + 1].xy;
    return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

uint traitsOf(uint look) {
    return looks[2 * look + 1].z;
}

vec3 partColor(uint look, uint part) {
    return uintBitsToFloat(looks[looks[2 * look + 1].w + part].xyz);
}

uint partMaterial(uint look, uint part) {
    return looks[looks[2 * look + 1].w + part].w;
}
