#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the corners of the triangles that are kept, as addresses in the skinned buffer. One invocation a run.

#include "layout.glsl"
#include "triangles.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) readonly buffer Indices { uint indices[]; };
layout(binding = 1) readonly buffer Runs {
    uint groupStarts[MAX_TRIANGLE_GROUPS];
    Run runs[];
};
layout(binding = 2) writeonly buffer Packed { uint corners[]; };

void main() {
    uint start = groupStarts[firstGroup + gl_WorkGroupID.x];
    Run run = runs[firstGroup * GROUP_SIZE + gl_GlobalInvocationID.x];
    uint to = firstPacked + 3 * (start + run.before);
    for (uint left = start == NO_ROOM ? 0 : run.kept; left != 0; left &= left - 1) {
        uint from = run.firstIndex + 3 * findLSB(left);
        for (uint corner = 0; corner < 3; corner++) {
            corners[to++] = run.origin + indices[from + corner] * vertexStride;
        }
    }
}
