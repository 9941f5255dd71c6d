// What the cull pass leaves for each slot: its bin, its place among the work group's members of
// that bin, and its level, which the next frame starts from.

const uint CULLED = BINS;

uint mark(uint bin, uint place, uint level) {
    return bin | place << 8 | level << 16;
}

uint markedBin(uint bits) {
    return bits & 0xFF;
}

uint markedPlace(uint bits) {
    return bits >> 8 & 0xFF;
}

uint markedLevel(uint bits) {
    return bits >> 16;
}
