// What the CPU and the constrain pass agree on.

const uint OVERRIDE = 0, LOOK_AT = 1, TWO_BONE_IK = 2, MORPH = 3, PLACEMENT = 4;
const uint HAS_TRANSLATION = 1, HAS_ROTATION = 2, HAS_SCALE = 4, ADDS = 8, HAS_POLE = 16, IN_WORLD = 32, HAS_UP = 64, SPREADS = 128;
// The stages of the constrain pass: local overrides, and the rest.
const uint BEFORE_FEET = 1, AFTER_FEET = 2;

// A vector shorter than this, beside what it is measured against, has no direction.
const float SLIGHT = 1e-4;
// A transform has no inverse if its volume is less than this, beside the cube of its longest axis.
const float FLAT = 1e-9;
// Within this sine of straight up or down, a look-at keeps more and more of the heading that it had.
const float POLE_CONE = 0.25;
// Within this many radians of straight behind, a twist that must change sides there unwinds.
const float SEAM_BAND = 0.5236;

// A character's constraints lie together, in the order that they act. A placement has its matrix's origin
// in target, and its axes in vector, rotation and more. A look-at that has an up vector keeps that in vector,
// and its rotation takes +Z to the joint's axis and +Y to the joint's top.
struct Constraint {
    vec3 target; // in the world; an override's translation, or in x a morph's weight
    float weight;
    vec3 vector; // an override's scale, a look-at's axis or a chain's pole
    uint kind;
    vec4 rotation; // an override's, or that of a chain's end
    ivec3 joints;  // as tracks; a look-at has in y where it spreads from, a morph has its index, and a placement in y how far back the one above it is, or 0
    uint flags;
    uint slot;
    uint rest; // in a character's first, how many it has before its placements; in the others, 0
    vec2 more; // a look-at has the sine and cosine of half its largest angle
};
