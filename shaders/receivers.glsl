// Where shadows can be seen on characters: grids across the sun's rays, whose cells hold how far along the rays
// the last such character reaches. The grids wrap around. A box goes in the finest one that it spans few cells of,
// and the last grid is a single cell.

const uint RECEIVER_GRIDS = 3;
const uint RECEIVER_SIDE = 256;
const int RECEIVER_SPAN = 16; // also the ratio of one grid's cells to the next's

// Returns a box's first and last cells in a grid.
ivec4 receiverCells(uint grid, vec2 lo, vec2 hi) {
    float perUnit = grid == 0 ? occlusion.cellsPerUnit : grid == 1 ? occlusion.cellsPerUnit / RECEIVER_SPAN : 0;
    return ivec4(floor(clamp(vec4(lo, hi) * perUnit, -1e9, 1e9)));
}

int widestSpan(ivec4 cells) {
    return max(cells.z - cells.x, cells.w - cells.y);
}

uint receiverIndex(uint grid, ivec2 cell) {
    return (grid * RECEIVER_SIDE + (cell.y & RECEIVER_SIDE - 1)) * RECEIVER_SIDE + (cell.x & RECEIVER_SIDE - 1);
}

ivec2 nextCell(ivec2 cell, ivec4 cells) {
    return cell.x < cells.z ? ivec2(cell.x + 1, cell.y) : ivec2(cells.x, cell.y + 1);
}

// Turns a float into bits that have the same order, and are above an empty cell's 0.
uint ordered(float x) {
    uint bits = floatBitsToUint(x);
    return bits >= 0x80000000 ? ~bits : bits | 0x80000000;
}
