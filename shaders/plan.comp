#version 450
#extension GL_GOOGLE_include_directive : require
// Turns the cull pass's counts into ranks, shares out the skinning budget, and writes the chunk's
// indirect dispatches and draws. One work group.

#include "layout.glsl"
#include "dispatch.glsl"

const uint SEGMENTS = 5; // the cull pass's work groups are summed in this many runs at once

layout(local_size_x = BINS * SEGMENTS) in;

// Each work group's count for each bin is replaced by the rank of its first member.
layout(binding = 0) buffer Counts { uint counts[]; };
layout(binding = 1) readonly buffer Levels {
    uint vertexCounts[MAX_LEVELS];
    // A first and a count: of indices by material group and level, then of vertices by mesh and level.
    uvec2 ranges[];
};
layout(binding = 2) writeonly buffer Planned {
    Plan plan;
    // Draws by material group, level and path (skinned, overflow). Then the skin
    // pass's dispatches by mesh and level, each in the first three words of a record of the same size.
    // Its other two say where the skinned vertices lie, for skinnedAddress.
    DrawCommand commands[];
};
layout(binding = 3) buffer Summed {
    Totals totals;
    uint claims[]; // by chunk: what it would take of the whole budget
};

layout(push_constant) uniform PlanConstants {
    uint cullGroups;
    uint levelCount;
    uint materialGroups;
    uint meshes;
    uint tracks;
    uint bones;
    uint skinnedStride; // uvec4s a skinned vertex
    uint skinnedCapacity;
    uint maxGroups;
    uint mergedLevels; // one call draws all levels
    uint listed; // the list pass decides which parts are skinned and drawn, and counts them
    uint chunk;
    uint claiming; // this run only writes the chunk's claim
    uint last;     // the chunk makes no claim, and takes what is left
};

shared uint segmentCounts[SEGMENTS][BINS];
shared uint binStarts[BINS + 1];
shared uint skinnedCounts[MAX_LEVELS], skinnedStarts[MAX_LEVELS];

void placeBins() {
    uint rank = 0;
    for (uint bin = 0; bin < BINS; bin++) {
        binStarts[bin] = rank;
        for (uint segment = 0; segment < SEGMENTS; segment++) {
            rank += segmentCounts[segment][bin];
        }
    }
    binStarts[BINS] = rank;
    plan.pose = dispatchOf(rank * tracks, maxGroups);
    plan.characters = dispatchOf(rank, maxGroups);
    plan.palette = dispatchOf(rank * bones, maxGroups);
}

// Where the chunk's part of the budget starts and ends. Chunks take theirs in order, without waiting for one another.
uvec2 budget() {
    if (claiming != 0) {
        return uvec2(0, skinnedCapacity);
    }
    uint start = 0;
    for (uint earlier = 0; earlier < chunk; earlier++) {
        start = min(start + claims[earlier], skinnedCapacity);
    }
    return uvec2(start, last != 0 ? skinnedCapacity : min(start + claims[chunk], skinnedCapacity));
}

void addToTotals(Totals sums) {
    uint before = atomicAdd(totals.trianglesLow, sums.trianglesLow);
    atomicAdd(totals.trianglesHigh, sums.trianglesHigh + uint(before + sums.trianglesLow < before));
    atomicAdd(totals.skinnedVertices, sums.skinnedVertices);
    atomicAdd(totals.visible, sums.visible);
    atomicAdd(totals.computeSkinned, sums.computeSkinned);
    atomicAdd(totals.posed, sums.posed);
}

// The finest level takes from the budget first. Those who only cast shadows take none of it.
void shareBudget() {
    Totals sums = Totals(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    uvec2 room = budget();
    uvec4 drawCounts = uvec4(0);
    for (uint level = 0; level < levelCount; level++) {
        uint first = binStarts[2 * level];
        uint visible = binStarts[2 * level + 1] - first, count = binStarts[2 * level + 2] - first;
        uint size = max(vertexCounts[level] * skinnedStride, 1);
        uint skinned = min(visible, (room.y - room.x) / size);
        skinnedCounts[level] = skinned;
        skinnedStarts[level] = room.x - first * size; // where rank 0 would lie, which may wrap around
        plan.levels[level] = LevelPlan(first, skinned, count);
        drawCounts = max(drawCounts, uvec4(level + 1, level + 1, levelCount, 0) * min(uvec4(skinned, visible - skinned, count, 0), 1u));

        uint triangles = 0, high, low, carry;
        for (uint group = 0; listed == 0 && group < materialGroups; group++) {
            triangles += ranges[group * levelCount + level].y / 3;
        }
        umulExtended(triangles, visible, high, low);
        sums.trianglesLow = uaddCarry(sums.trianglesLow, low, carry);
        sums.trianglesHigh += high + carry;
        room.x += skinned * size;
        sums.skinnedVertices += listed == 0 ? skinned * vertexCounts[level] : 0;
        sums.visible += visible;
        sums.computeSkinned += skinned;
        sums.posed += count;
    }
    if (claiming != 0) {
        claims[chunk] = room.x;
    } else {
        plan.drawCounts = drawCounts;
        addToTotals(sums);
    }
}

void writeDraws(uint index) {
    uint level = index % levelCount;
    uvec2 range = ranges[index];
    uint visible = binStarts[2 * level + 1] - binStarts[2 * level], skinned = skinnedCounts[level];
    uint first = level << LEVEL_SHIFT | binStarts[2 * level];
    commands[2 * index] = DrawCommand(range.y, skinned, range.x, 0, mergedLevels * first);
    commands[2 * index + 1] = DrawCommand(range.y, visible - skinned, range.x, 0, mergedLevels * (first + skinned));
}

// In the skinned buffer a character is its meshes, one after another.
void writeSkinDispatch(uint index) {
    uint indexRanges = materialGroups * levelCount, level = index % levelCount, before = 0;
    for (uint earlier = level; earlier < index; earlier += levelCount) {
        before += ranges[indexRanges + earlier].y;
    }
    uvec2 span = ranges[indexRanges + index];
    uvec4 groups = dispatchOf(skinnedCounts[level] * span.y, maxGroups);
    uint origin = skinnedStarts[level] + (before - span.x) * skinnedStride;
    commands[2 * indexRanges + index] = DrawCommand(groups.x, groups.y, groups.z, int(origin), vertexCounts[level] * skinnedStride);
}

void main() {
    uint lane = gl_LocalInvocationIndex, bin = lane % BINS, segment = lane / BINS;
    uint span = (cullGroups + SEGMENTS - 1) / SEGMENTS;
    uint firstGroup = segment * span, endGroup = min(firstGroup + span, cullGroups);

    uint sum = 0;
    for (uint group = firstGroup; group < endGroup; group++) {
        sum += counts[group * BINS + bin];
    }
    segmentCounts[segment][bin] = sum;
    barrier();

    if (lane == 0) {
        placeBins();
        shareBudget();
    }
    barrier();
    if (claiming != 0) {
        return;
    }

    uint rank = binStarts[bin];
    for (uint earlier = 0; earlier < segment; earlier++) {
        rank += segmentCounts[earlier][bin];
    }
    for (uint group = firstGroup; group < endGroup; group++) {
        uint count = counts[group * BINS + bin];
        counts[group * BINS + bin] = rank;
        rank += count;
    }
    for (uint index = lane; index < materialGroups * levelCount; index += BINS * SEGMENTS) {
        writeDraws(index);
    }
    for (uint index = lane; index < meshes * levelCount; index += BINS * SEGMENTS) {
        writeSkinDispatch(index);
    }
}
