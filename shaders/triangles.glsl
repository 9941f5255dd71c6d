// What the four passes that cull one section's triangles share. They turn its instanced draw at each level into
// one plain draw of the triangles that may cover a pixel's centre, in the same order. internal/layout mirrors it.

const uint RUN_TRIANGLES = 32;        // an invocation tests so many of one character, and keeps a bit for each
const uint MAX_TRIANGLE_GROUPS = 2048; // work groups of runs in a frame: 4 million triangles

// A level's runs fill whole work groups. It has none if it is left to its instanced draw.
struct TriangleLevel {
    uint firstGroup;
    uint endGroup;
    uint members;
    uint firstMember;
    uint firstIndex;
    uint triangles; // of one member
};

struct TrianglePlan {
    uvec4 groups; // to dispatch
    TriangleLevel levels[MAX_LEVELS];
};

struct Run {
    uint kept;
    uint before;     // how many its group keeps ahead of it
    uint firstIndex;
    uint origin;     // where its character's vertex 0 would lie in the skinned buffer
};

// In place of a group's start: its level keeps more than there is room for.
const uint NO_ROOM = 0xFFFFFFFF;

layout(push_constant) uniform TriangleConstants {
    mat3x4 toPixels; // x and y times w, and w. Pixels' centres are at whole numbers
    vec2 lastPixel;
    float snap;     // how far the rasteriser may move a vertex, in pixels
    float rounding; // and how far the vertex shader's arithmetic may, for each unit from the origin, where w is 1
    uint section;   // among those whose triangles the frame culls
    uint levelCount;
    uint backsShown;   // a bit for each level
    uint commands;     // the instanced ones, in planWords
    uint list;         // as in skinning.glsl, or 0
    uint skinRecords;  // likewise
    uint vertexStride; // likewise
    uint spans;        // the mesh's, in the level table
    uint firstGroup;
    uint groupRoom;
    uint firstPacked; // in the buffer of packed indices
    uint packedRoom;  // in triangles
};

// A level has two commands of five words, and the first is for those whom the skin pass skinned.
const uint LEVEL_WORDS = 10;

uint runsOf(uint triangles) {
    return (triangles + RUN_TRIANGLES - 1) / RUN_TRIANGLES;
}
