#version 450
#extension GL_GOOGLE_include_directive : require
// Fills a coarse level of the depth pyramid. Each is made from the first, so they need no barrier between them.
// One invocation a cell.

#include "layout.glsl"
#include "dispatch.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) buffer Pyramid { float pyramid[]; };

layout(push_constant) uniform ReduceConstants {
    uvec2 fromCells;
    uvec2 toCells;
    uint toStart;
    uint ratio; // of the sides of their cells
};

void main() {
    uint index = invocationIndex();
    if (index >= toCells.x * toCells.y) {
        return;
    }
    uvec2 first = ratio * uvec2(index % toCells.x, index / toCells.x), end = min(first + ratio, fromCells);
    float farthest = -1;
    for (uint y = first.y; y < end.y; y++) {
        for (uint x = first.x; x < end.x; x++) {
            farthest = max(farthest, pyramid[y * fromCells.x + x]);
        }
    }
    pyramid[toStart + index] = farthest;
}
