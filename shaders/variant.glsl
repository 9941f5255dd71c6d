// What a draw has: specialisation constants 4 to 13, and from 19 on. What it lacks costs nothing.

// A blended material is drawn twice: its solid texels with the opaque, and the rest after them.
const uint ALPHA_OPAQUE = 0, ALPHA_MASK = 1, ALPHA_SOLID_PART = 2, ALPHA_CLEAR_PART = 3;

layout(constant_id = 4) const uint MAPS = 0;            // a bit for each map that is present
layout(constant_id = 5) const uint SECOND_UV_MAPS = 0;  // ...that reads the second UV set
layout(constant_id = 6) const uint TRANSFORMED_MAPS = 0;
layout(constant_id = 7) const uint ALPHA = ALPHA_OPAQUE;
layout(constant_id = 8) const bool VERTEX_COLORS = false;
layout(constant_id = 9) const bool FLAT_SHADED = false;
layout(constant_id = 10) const bool FILE_TANGENTS = false;
layout(constant_id = 11) const bool DOUBLE_SIDED = false;
layout(constant_id = 12) const bool UNLIT = false;
// Some triangles may be mirrored and others not, so the fragment shader tells back from front.
layout(constant_id = 13) const bool MIXED_WINDING = false;
layout(constant_id = 19) const bool TINTED = false;
layout(constant_id = 20) const bool LEVEL_COLORS = false;
layout(constant_id = 22) const bool LOOKS = false; // characters come from a list, and each has a look
layout(constant_id = 23) const bool FADES = false; // some look has an opacity under 1
layout(constant_id = 24) const bool OUTLINE = false;

// Glass is blended, and its clear part takes two draws: one tints what is behind, and one adds the surface.
const uint NO_GLASS = 0, GLASS_SURFACE = 1, GLASS_TINT = 2;

layout(constant_id = 25) const uint SAMPLES = 1;
layout(constant_id = 26) const uint COVERAGE = ALPHA_OPAQUE; // what alpha means: for glass, that is not ALPHA
layout(constant_id = 27) const bool GLOSSY = false;          // specular-glossiness
layout(constant_id = 28) const uint GLASS = NO_GLASS;

// What clips animate, for each character.
layout(constant_id = 29) const bool ANIMATED_BASE = false;
layout(constant_id = 30) const bool ANIMATED_EMISSIVE = false;
layout(constant_id = 31) const bool ANIMATED_VISIBILITY = false;

layout(constant_id = 32) const bool MERGED_LEVELS = false; // one call draws all levels
