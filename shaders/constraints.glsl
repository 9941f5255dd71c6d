// What the CPU and the constrain pass agree on.

const uint OVERRIDE = 0, LOOK_AT = 1, TWO_BONE_IK = 2, MORPH = 3, PLACEMENT = 4;
const uint HAS_TRANSLATION = 1, HAS_ROTATION = 2, HAS_SCALE = 4, ADDS = 8, HAS_POLE = 16;

// A vector shorter than this, beside what it is measured against, has no direction.
const float SLIGHT = 1e-4;
// A transform has no inverse if its volume is less than this, beside the cube of its longest axis.
const float FLAT = 1e-9;

// A character's constraints lie together, in the order that they act. A placement has its matrix's origin
// in target, and its axes in vector, rotation and more.
struct Constraint {
    vec3 target; // in the world; an override's translation, or in x a morph's weight
    float weight;
    vec3 vector; // an override's scale, a look-at's axis or a chain's pole
    uint kind;
    vec4 rotation; // a look-at has the sine and cosine of half its largest angle
    ivec3 joints;  // as tracks; a morph has its index, and a placement in y how far back the one above it is, or 0
    uint flags;
    uint slot;
    uint rest; // in a character's first, how many it has before its placements; in the others, 0
    vec2 more;
};
