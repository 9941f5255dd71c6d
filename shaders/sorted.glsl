// The blended parts of the nearest characters are drawn one at a time, in an order that the CPU chose.
// Each has a record in the plan's words, which starts with its draw command.

const uint SORTED_WORDS = 9;
const uint SORTED_RANK = 5, SORTED_LEVEL = 6; // the single pass writes these, and the command
const uint SORTED_SLOT = 7, SORTED_RANGES = 8; // the CPU writes these

// Once poses are made, this bit of Drawn.firstSample keeps a character out of the crowd's blended draws.
const uint DRAWN_SORTED = 0x80000000;
