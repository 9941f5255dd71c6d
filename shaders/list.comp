#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the characters of a level whose looks pass a test, and writes the commands that skin and draw
// ranges of the mesh for those alone. One work group a list and level.
//
// A list keeps the order of ranks. So those in view come first, as do those that fit the skinning
// budget, and the order is the same on every run.

#include "layout.glsl"
#include "dispatch.glsl"
#include "maths.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

// Who belongs in a list, and which ranges it is for.
struct ListTest {
    uint traits;   // all of these
    uint part;     // it is shown, unless this is ANY
    uint material; // ...in this, unless it is ANY
    uint firstUse;
    uint uses;
};

// One use of a list at one level. It has two commands: for those who fit the budget, and for the rest.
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
    // These count planWords. A list is its number within the budget at each level, and then room for
    // each rank. A level's members start at its first rank, and are counted from that.
    uint firstCommand;
    uint firstWearer;
    uint firstList;
    uint listStride;
};

#include "looks.glsl"

// Members in all, in view, and within the budget.
shared uvec3 laneCounts[CULL_GROUP_SIZE];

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

void writeWearer(uint rank) {
    uint slot = slotAt(rank), at = firstWearer + WEARER_WORDS * rank;
    mat3x4 transform = instances[slot].transform;
    planWords[at] = lookIndices[slot];
    planWords[at + 1] = floatBitsToUint(dot(transform[1], restCentre) - dot(abs(transform[1]), restExtent));
    planWords[at + 2] = floatBitsToUint(largestScale(transform));
}

void writeCommand(uint index, uvec3 words) {
    uint at = firstCommand + 5 * index;
    planWords[at] = words.x;
    planWords[at + 1] = words.y;
    planWords[at + 2] = words.z;
    planWords[at + 3] = 0;
    planWords[at + 4] = 0;
}

void countTriangles(uint triangles, uint characters) {
    uint high, low;
    umulExtended(triangles, characters, high, low);
    uint before = atomicAdd(totals.trianglesLow, low);
    atomicAdd(totals.trianglesHigh, high + uint(before + low < before));
}

void writeCommands(uint index, uvec3 members) {
    ListUse use = uses[index];
    if (use.kind == USE_SKIN) {
        writeCommand(2 * index, dispatchOf(members.z * use.count, maxGroups).xyz);
        atomicAdd(totals.skinnedVertices, members.z * use.count);
        return;
    }
    uint count = use.kind == USE_SHADOW ? members.x : members.y, skinned = min(count, members.z);
    writeCommand(2 * index, uvec3(use.count, skinned * use.copies, use.first));
    writeCommand(2 * index + 1, uvec3(use.count, (count - skinned) * use.copies, use.first));
    if (use.kind != USE_SHADOW) {
        countTriangles(use.count / 3, count * use.copies);
    }
}

void main() {
    uint lane = gl_LocalInvocationIndex, level = gl_WorkGroupID.x, list = firstTest + gl_WorkGroupID.y;
    ListTest test = tests[list];
    LevelPlan planned = plan.levels[level];
    // Each lane adds up the counts of all that have work, so a short level is left to a few.
    uint span = max((planned.count + CULL_GROUP_SIZE - 1) / CULL_GROUP_SIZE, 16);
    uint first = lane * span, end = min(first + span, planned.count);

    uvec3 own = uvec3(0);
    for (uint character = first; character < end; character++) {
        if (passes(test, planned.firstRank + character)) {
            own += uvec3(1, character < planned.visible, character < planned.skinned);
        }
    }
    laneCounts[lane] = own;
    barrier();

    uvec3 members = uvec3(0);
    uint start = firstList + list * listStride, at = start + MAX_LEVELS + planned.firstRank;
    for (uint other = 0; other * span < planned.count; other++) {
        members += laneCounts[other];
        at += other < lane ? laneCounts[other].x : 0;
    }
    for (uint character = first; character < end; character++) {
        if (passes(test, planned.firstRank + character)) {
            planWords[at++] = character;
        }
        if (list == 0) {
            writeWearer(planned.firstRank + character);
        }
    }
    if (lane == 0) {
        planWords[start + level] = members.z;
    }
    for (uint use = lane; use < test.uses; use += CULL_GROUP_SIZE) {
        writeCommands((test.firstUse + use) * levelCount + level, members);
    }
}
