// Tells whether a fading character leaves this pixel out. The 8 by 8 Bayer pattern is fixed to the picture, so
// the same pixels go from every layer of a character, and its insides never show.
bool fadedOut(float opacity) {
    uvec2 at = uvec2(gl_FragCoord.xy);
    uint a = at.x ^ at.y, b = at.y;
    uint order = (a & 1) << 5 | (b & 1) << 4 | (a & 2) << 2 | (b & 2) << 1 | (a & 4) >> 1 | (b & 4) >> 2;
    return opacity * 64 < order + 0.5;
}
