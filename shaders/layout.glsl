// What the CPU and the passes agree on. internal/layout mirrors it, and its test compares the two.

const uint GROUP_SIZE = 64;
const uint CULL_GROUP_SIZE = 128;
const uint MAX_LEVELS = 12;
const uint BINS = 24; // each level has a bin for those in view, then one for those whose shadow is

// A character's place in the world.
struct Instance {
    mat3x4 transform;
    vec3 tint;
    float stray; // how far placed joints may take it from its transform, in model units; 0 if it has none
};

// For move.comp: the sizes of its two records, and the bit that is set in a slot that has changed hands.
const uint MOVER_WORDS = 6, REPLACEMENT_WORDS = 17;
const uint NEWCOMER = 0x80000000;

// A run of a chunk's samples starts at starts[slot]. A free slot has this bit set there.
const uint FREE_SLOT = 0x80000000;

// A sample's key: clip (16 bits), root-motion mode (2), last of its layer (1), blending (13).
// The mode's third bit is the sign of a sample's time, and of a cursor's `along`.
const uint KEY_CLIP_MASK = 0xFFFF;
const uint KEY_ROOT_SHIFT = 16;
const uint KEY_LAST = 0x40000;
const uint KEY_BLENDING_SHIFT = 19;

// The heaviest sample of a layer comes first. A layer's weights sum to the layer's own weight.
// The share of its empty states, if it has any, is one more sample, marked by a negative weight.
struct Sample {
    uint key;
    float time;
    float weight;
};

// A sample whose time has been found in the clip texture.
struct Cursor {
    uint key;
    uint row;    // the last one at or before the time
    float along; // how far the time is toward the next row
    float weight;
};

// A character that is drawn. Its index in the list of these is its rank.
struct Drawn {
    uint slotAndCount; // slot in the low half, number of samples in the high
    uint firstSample;
    uvec2 tint; // four halves
    uvec2 levels; // a byte for each cascade and then for the camera: the level that it draws, or NO_LEVEL
};

const uint CAMERA = 4; // as a view's number, which for a cascade is its own
const uint NO_LEVEL = 0xFF;

// A frame that culls by occlusion makes the camera's lists three times: of the occluders, of the others who show,
// and of both. These are the bytes of Drawn.levels.y that each goes by. Any other frame makes them once.
const uint ROUND_SHOWN = 0, ROUND_OCCLUDERS = 1, ROUND_LATE = 2, ROUND_ONLY = 4;

// How a blending treats a track.
const uint LAYER_OVERWRITES = 0;
const uint LAYER_ADDS = 1;
const uint LAYER_IN_MODEL_SPACE = 2;       // it overwrites, and turns other joints in the model's space
const uint LAYER_TURNS_IN_MODEL_SPACE = 3; // it turns this one so

// One track under one blending. Those of blending 0 are the rest pose, and those of an additive one what
// it is measured from. Under a model-space one, rotation is that of the still joints in the track's link.
struct Reference {
    vec3 translation;
    float mask; // multiplies the layer's weight
    vec4 rotation;
    vec3 scale;
    uint kind;
};

// A constant transform that hangs from a moving joint. There is one for each moving joint (the
// still joints above it, folded together), and then one for each bone (its inverse bind matrix).
struct Link {
    mat3x4 transform;
    int parent; // -1: the character itself
    uint isIdentity;
};

// Directions are octahedral in 31 bits. The last bit is a flag.
const uint DIRECTION_FLAG = 0x80000000;

struct Vertex {
    vec3 position;
    uint normal;      // flag: mirrored at rest, so its triangles were turned over at load
    uvec4 influences; // four bones and their weights, in 16 bits each, heaviest first
};

// What only some models' vertices have.
struct VertexDetail {
    uint tangent; // flag: left-handed
    uint firstExtra;
    uint influenceSets; // one extra each, laid out as Vertex.influences
    uint morphs;        // two extras each: position and weight's index; normal and tangent in halves
};

// How one level's characters are drawn this frame. The first `skinned` of them fit the budget.
struct LevelPlan {
    uint firstRank;
    uint skinned;
    uint count; // those in view, and then those who only cast shadows
};

struct DrawCommand {
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    int vertexOffset;
    uint firstInstance;
};

// Where one call draws all levels, a command has its level in the high bits of its first instance.
// The low bits have its first rank, or its first member's place in a list.
const uint LEVEL_SHIFT = 24;

// The start of a chunk's plan buffer. Its dispatches hold their work-group counts, then their number of
// invocations. The buffer goes on with the commands that plan.comp lists, and the model's bone map.
// It ends with what list.comp writes.
struct Plan {
    LevelPlan levels[MAX_LEVELS];
    uvec4 pose;
    uvec4 palette;
    uvec4 characters;
    uvec4 drawCounts; // the levels up to the last that has anyone: within the budget, past it, and casting
};

// For list.comp: what a test leaves open, and the kinds of use that a list has.
const uint ANY = 0xFFFFFFFF;
const uint USE_FORWARD = 0, USE_SHADOW = 1, USE_OUTLINE = 2, USE_SKIN = 3;

// A list starts with two words for each level: where its members' ranks are, and how many of them fit the budget.
const uint LIST_HEADER = 2 * MAX_LEVELS;

// The sums over all chunks so far this frame.
struct Totals {
    uint impostors;
    uint impostorCasters; // over all cascades
    uint visible;
    uint computeSkinned;
    uint posed;
    uint trianglesLow;
    uint trianglesHigh;
    uint skinnedVertices;
    uint castLow; // triangles, over all cascades
    uint castHigh;
    uint far;
    uint occluded;
    int occlusionBalance; // their triangles less those of the tested who show, in units of WORK_TRIANGLES
};
