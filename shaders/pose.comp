#version 450
#extension GL_GOOGLE_include_directive : require
// Samples and blends every layer. One invocation for each track of each drawn character.
// A track is a moving joint or, after those, a morph weight, which rides in a translation's x.

#include "layout.glsl"
#include "dispatch.glsl"
#include "maths.glsl"
#include "views.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) uniform usampler2D clips;
layout(binding = 1) readonly buffer Planned { Plan plan; };
layout(binding = 2) readonly buffer DrawnList { Drawn drawn[]; };
layout(binding = 3) readonly buffer Cursors { Cursor cursors[]; };
layout(binding = 4) readonly buffer References { Reference references[]; };
layout(binding = 5) readonly buffer Links { Link links[]; };
layout(binding = 6) writeonly buffer Locals { mat3x4 locals[]; };
layout(binding = 7) writeonly buffer MorphWeights { float morphWeights[]; };
layout(binding = VIEWS + 3) uniform usamplerBuffer cursorTexels;
layout(binding = VIEWS + 4) uniform usamplerBuffer referenceTexels;
layout(binding = VIEWS + 5) uniform usamplerBuffer linkTexels;

layout(push_constant) uniform PoseConstants {
    uint tracks;
    uint joints;
    uint clipCount;
    uint clipTable;
};

#include "blend.glsl"

void main() {
    uint index = invocationIndex();
    if (index >= plan.pose.w) {
        return;
    }
    uint rank = index / tracks, track = index - rank * tracks;
    uint first = drawn[rank].firstSample;
    Local pose = blendLayers(track, first, first + (drawn[rank].slotAndCount >> 16));

    if (track >= joints) {
        morphWeights[rank * (tracks - joints) + track - joints] = pose.translation.x;
        return;
    }
    locals[rank * joints + track] = localMatrix(track, pose);
}
