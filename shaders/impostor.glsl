// Sprites of a model's poses, which stand in for its smallest characters. Their table, read as one long array, holds:
//
//   pairs      by two clips' numbers, the lower first: the address of their strips, or 0; and how far apart they can put a vertex
//   rings      by pose and elevation: the address of its cards, or 0; the number of its first sprite; its sprites' error in
//              their own views; and how far a point can lie off its card
//   layers     by a blending's number: the address of its moves
//   surfaces   patches of the model's triangles, each with one colour and finish
//   clips      IMPOSTOR_MODES for each: its number plus 1, or 0; 1 / duration; and the fastest that a vertex moves, by phase
//   strips     by how far the second clip's phase is ahead of the first's: the address of its cells, or 0, and its steps;
//              then the same of a coarse strip, which has far fewer poses
//   cells      by the first clip's phase and the second's weight: the nearest pose, and how far that may be from the blend
//   moves      by a layer's clip and the one beneath, four in a texel: how far the first can move a vertex, or 0
//   cards      for each sprite, in the model's space: its corner, a texel's two sides, and a step of its depth

const uint SPRITE_SIDE = 16;
const uint SPRITE_RINGS = 12; // of elevation
const uint SPRITE_AZIMUTHS = 24;
const uint SPRITE_DEPTHS = 63; // steps, of which the middle one lies on the card
const uint CARD_TEXELS = 4;

const uint IMPOSTOR_CLIPS = 64;
const uint IMPOSTOR_MODES = 8;
const uint IMPOSTOR_POSES = 512;
const uint IMPOSTOR_OFFSETS = 32; // in a whole cycle
const uint IMPOSTOR_WEIGHTS = 16;
const uint IMPOSTOR_LAYERS = 16;

const uint RING_TABLE = IMPOSTOR_CLIPS * IMPOSTOR_CLIPS;
const uint LAYER_TABLE = RING_TABLE + IMPOSTOR_POSES * SPRITE_RINGS;
const uint SURFACE_TABLE = LAYER_TABLE + IMPOSTOR_LAYERS;

const uint TABLE_WIDTH_BITS = 10;
const uint SPRITE_WIDTH_BITS = 12;

const uint SURFACE_UNLIT = 0x40000000;
const uint SURFACE_GLOSSY = 0x80000000;

// A chunk's impostor buffer starts with a draw command for each view. A choice for each slot follows,
// and then the slots that each view draws: the camera's first.
const uint IMPOSTOR_HEADER = 20;

// An instance draws a batch of them, since some drivers are slow with many instances and others with one
// very long draw. The last batch is filled with copies of a member, marked as padding.
const uint IMPOSTOR_BATCH = 32;
const uint IMPOSTOR_PADDING = 0x80000000;

// A choice has a bit for each view that draws the impostor, then its pose, and then the ring (4 bits) and
// azimuth (5) that the camera sees, and likewise the sun.
const uint CHOICE_POSE_SHIFT = 5, CHOICE_CAMERA_SHIFT = 14, CHOICE_SUN_SHIFT = 23;
