#version 450
#extension GL_GOOGLE_include_directive : require
// Lists, level by level, the characters that one view draws and whose looks pass a test. It writes the
// commands that skin and draw ranges of the mesh for those alone. One work group a list.
//
// Each level keeps the order of ranks. So those that fit the skinning budget come first in the camera's
// lists, and the order is the same on every run.

#include "layout.glsl"
#include "dispatch.glsl"
#include "maths.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

// Who belongs in a list, and which ranges it is for.
struct ListTest {
    uint view;     // a cascade, or CAMERA
    uint traits;   // all of these
    uint part;     // it is shown, unless this is ANY
    uint material; // ...in this, unless it is ANY
    uint firstUse;
    uint uses;
};

// One use of a list at one level. It has two commands: for those who fit the budget, and for the rest.
// Casters are all in the first.
struct ListUse {
    uint kind;
    uint first; // indices, or vertices to skin
    uint count;
    uint copies; // instances for each character
};

layout(binding = 0) buffer Planned {
    Plan plan;
    uint planWords[];
};
layout(binding = 1) readonly buffer DrawnList { Drawn drawn[]; };
layout(binding = 2) readonly buffer Instances { Instance instances[]; };
layout(binding = 3) readonly buffer LookIndices { uint lookIndices[]; };
layout(binding = 4) readonly buffer Looks { uvec4 looks[]; };
layout(binding = 5) readonly buffer ListTests { ListTest tests[]; };
layout(binding = 6) readonly buffer ListUses { ListUse uses[]; };
layout(binding = 7) buffer Summed { Totals totals; };

layout(push_constant) uniform ListConstants {
    vec4 restCentre; // of the rest pose's box
    vec4 restExtent;
    uint firstTest;
    uint levelCount;
    uint maxGroups;
    uint cascadeCount;
    uint hasLooks;
    uint mergedLevels; // one call draws all levels
    // These count planWords. A list is its header, and then room for each rank.
    uint firstCommand;
    uint firstWearer;
    uint firstList;
    uint listStride;
    uint listRound;
};

#include "looks.glsl"

// Few lanes share a short list, since adding up their counts would take longer than making it.
const uint LEAST_SPAN = 16;

// A tally has the members in its low half, and in its high half those of them within the budget.
shared uint laneTallies[MAX_LEVELS][CULL_GROUP_SIZE];
shared uint levelTallies[MAX_LEVELS];

bool isLastRound() {
    return listRound == ROUND_SHOWN || listRound == ROUND_ONLY;
}

uint slotAt(uint rank) {
    return drawn[rank].slotAndCount & 0xFFFF;
}

bool passes(ListTest test, uint rank) {
    uint look = lookIndices[slotAt(rank)];
    if ((traitsOf(look) & test.traits) != test.traits) {
        return false;
    }
    if (test.part == ANY) {
        return true;
    }
    uint material = partMaterial(look, test.part);
    return test.material == ANY ? material != NO_MATERIAL : material == test.material;
}

// Returns the level at which a list holds a rank, or NO_LEVEL.
uint levelIn(ListTest test, uint rank) {
    uint level = (test.view == CAMERA ? drawn[rank].levels.y >> 8 * (listRound % 4) : drawn[rank].levels.x >> 8 * test.view) & 0xFF;
    return level != NO_LEVEL && (hasLooks == 0 || passes(test, rank)) ? level : NO_LEVEL;
}

void writeWearer(uint rank) {
    uint slot = slotAt(rank), at = firstWearer + WEARER_WORDS * rank;
    mat3x4 transform = instances[slot].transform;
    planWords[at] = lookIndices[slot];
    planWords[at + 1] = floatBitsToUint(dot(transform[1], restCentre) - dot(abs(transform[1]), restExtent));
    planWords[at + 2] = floatBitsToUint(largestScale(transform));
}

void writeCommand(uint index, uvec3 words, uint firstInstance) {
    uint at = firstCommand + 5 * index;
    planWords[at] = words.x;
    planWords[at + 1] = words.y;
    planWords[at + 2] = words.z;
    planWords[at + 3] = 0;
    planWords[at + 4] = mergedLevels * firstInstance;
}

void countTriangles(uint triangles, uint characters) {
    uint high, low;
    umulExtended(triangles, characters, high, low);
    uint before = atomicAdd(totals.trianglesLow, low);
    atomicAdd(totals.trianglesHigh, high + uint(before + low < before));
}

void countCast(uint triangles, uint characters) {
    uint high, low;
    umulExtended(triangles, characters, high, low);
    uint before = atomicAdd(totals.castLow, low);
    atomicAdd(totals.castHigh, high + uint(before + low < before));
}

uint membersBefore(uint level) {
    uint sum = 0;
    for (uint finer = 0; finer < level; finer++) {
        sum += levelTallies[finer] & 0xFFFF;
    }
    return sum;
}

void writeCommands(uint index, uint level) {
    ListUse use = uses[index];
    uint members = levelTallies[level] & 0xFFFF, skinned = levelTallies[level] >> 16;
    uint first = level << LEVEL_SHIFT | membersBefore(level) * use.copies;
    if (use.kind == USE_SKIN) {
        writeCommand(2 * index, dispatchOf(skinned * use.count, maxGroups).xyz, 0);
        atomicAdd(totals.skinnedVertices, listRound == ROUND_SHOWN ? 0 : skinned * use.count);
    } else if (use.kind == USE_SHADOW) {
        writeCommand(2 * index, uvec3(use.count, members, use.first), first);
        countCast(use.count / 3, members);
    } else {
        writeCommand(2 * index, uvec3(use.count, skinned * use.copies, use.first), first);
        writeCommand(2 * index + 1, uvec3(use.count, (members - skinned) * use.copies, use.first), first + skinned * use.copies);
        countTriangles(use.count / 3, isLastRound() ? members * use.copies : 0);
    }
}

void tally(ListTest test, uint lane, uint first, uint end) {
    for (uint level = 0; level < levelCount; level++) {
        laneTallies[level][lane] = 0;
    }
    for (uint rank = first; rank < end; rank++) {
        uint level = levelIn(test, rank);
        if (level != NO_LEVEL) {
            bool skinned = test.view == CAMERA && rank - plan.levels[level].firstRank < plan.levels[level].skinned;
            laneTallies[level][lane] += skinned ? 0x10001 : 1;
        }
    }
}

// Replaces each lane's tally of a level with the number of members before its own.
void sumLanes(uint level, uint lanes) {
    uint sum = 0;
    for (uint lane = 0; lane < lanes; lane++) {
        uint own = laneTallies[level][lane];
        laneTallies[level][lane] = sum & 0xFFFF;
        sum += own;
    }
    levelTallies[level] = sum;
}

void place(ListTest test, uint start, uint lane, uint first, uint end) {
    uint at = start + LIST_HEADER;
    for (uint level = 0; level < levelCount; level++) {
        if (lane == 0) {
            planWords[start + 2 * level] = at;
            planWords[start + 2 * level + 1] = levelTallies[level] >> 16;
        }
        laneTallies[level][lane] += at;
        at += levelTallies[level] & 0xFFFF;
    }
    for (uint rank = first; rank < end; rank++) {
        uint level = levelIn(test, rank);
        if (level != NO_LEVEL) {
            planWords[laneTallies[level][lane]++] = rank;
        }
    }
}

void main() {
    uint lane = gl_LocalInvocationIndex, list = firstTest + gl_WorkGroupID.x;
    ListTest test = tests[list];
    bool needed = test.view == CAMERA || test.view < cascadeCount && isLastRound();
    uint ranks = needed ? plan.levels[levelCount - 1].firstRank + plan.levels[levelCount - 1].count : 0;
    uint span = max((ranks + CULL_GROUP_SIZE - 1) / CULL_GROUP_SIZE, LEAST_SPAN), lanes = max((ranks + span - 1) / span, 1);
    uint first = lane * span, end = min(first + span, ranks);

    if (lane < lanes) {
        tally(test, lane, first, end);
    }
    barrier();
    if (lane < levelCount) {
        sumLanes(lane, lanes);
    }
    barrier();
    if (lane < lanes) {
        place(test, firstList + list * listStride, lane, first, end);
    }
    for (uint rank = first; hasLooks != 0 && list == 0 && rank < end; rank++) {
        writeWearer(rank);
    }
    for (uint index = lane; needed && index < test.uses * levelCount; index += CULL_GROUP_SIZE) {
        writeCommands(test.firstUse * levelCount + index, index % levelCount);
    }
}
