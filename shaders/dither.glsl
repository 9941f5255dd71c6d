// Dithering by an 8 by 8 Bayer pattern. It is fixed to the picture, so the same samples go from every
// layer of a fading character, and its insides never show.

float ditherThreshold() {
    uvec2 at = uvec2(gl_FragCoord.xy);
    uint a = at.x ^ at.y, b = at.y;
    uint order = (a & 1) << 5 | (b & 1) << 4 | (a & 2) << 2 | (b & 2) << 1 | (a & 4) >> 1 | (b & 4) >> 2;
    return (order + 0.5) / 64;
}

// The samples of this pixel that an opacity leaves. With several, the pattern only has to round their number.
uint samplesLeft(float opacity) {
    return bitfieldExtract(~0u, 0, min(int(opacity * SAMPLES + 1 - ditherThreshold()), 32));
}
