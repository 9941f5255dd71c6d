// What the cull pass leaves for each slot: its bin, its level, which the next frame starts from, and
// its place among the work group's members of that bin. The gather pass makes that place its rank.

const uint CULLED = BINS;
// The place of one that is CULLED because it is an impostor. A far one has a place too, and any other has 0.
const uint IMPOSTOR_PLACE = 1;

uint mark(uint bin, uint level, uint place) {
    return bin | level << 8 | place << 16;
}

uint markedBin(uint bits) {
    return bits & 0xFF;
}

uint markedLevel(uint bits) {
    return bits >> 8 & 0xFF;
}

uint markedPlace(uint bits) {
    return bits >> 16;
}

bool isDrawnUnposed(uint bits) {
    return markedBin(bits) == CULLED && markedPlace(bits) != 0;
}
