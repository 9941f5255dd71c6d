#version 450
#extension GL_GOOGLE_include_directive : require
// Places the riders of carriers that are far or impostors, and so have no local matrices. It blends
// only the joints above the one that is ridden. One invocation a slot.

#include "layout.glsl"
#include "dispatch.glsl"
#include "marks.glsl"
#include "maths.glsl"
#include "mounts.glsl"
#include "views.glsl"

layout(local_size_x = GROUP_SIZE) in;

// All but the mounts and the riders are the carriers'.
layout(binding = 0) uniform usampler2D clips;
layout(binding = 1) readonly buffer Mounts { Mount mounts[]; };
layout(binding = 2) readonly buffer Marks { uint marks[]; };
layout(binding = 3) readonly buffer Carriers { Instance carriers[]; };
layout(binding = 4) readonly buffer Starts { uint starts[]; };
layout(binding = 5) readonly buffer Samples { Sample samples[]; };
layout(binding = 6) readonly buffer References { Reference references[]; };
layout(binding = 7) readonly buffer Links { Link links[]; };
layout(binding = 8) writeonly buffer Riders { Instance riders[]; };
layout(binding = VIEWS + 6) uniform usamplerBuffer referenceTexels;
layout(binding = VIEWS + 7) uniform usamplerBuffer linkTexels;

layout(push_constant) uniform AttachUnposedConstants {
    uint tracks;
    uint joints;
    uint clipCount;
    uint clipTable;
    uint count;
    uint carrierChunk;
    uint carrierCount;
};

#define NO_CURSORS
#include "blend.glsl"

void main() {
    uint index = invocationIndex();
    if (index >= count) {
        return;
    }
    Mount mount = mounts[index];
    // A free slot keeps its last mount, whose carrier may have no row now.
    if (mount.carrierChunk != carrierChunk || mount.carrier >= carrierCount || !isDrawnUnposed(marks[mount.carrier])) {
        return;
    }
    uint first = starts[mount.carrier], end = starts[mount.carrier + 1] & ~FREE_SLOT;
    mat3x4 hung = hanging(mount);
    for (int joint = mount.parent; joint >= 0; joint = links[joint].parent) {
        hung = compose(localMatrix(joint, blendLayers(joint, first, end)), hung);
    }
    riders[index].transform = compose(carriers[mount.carrier].transform, seated(mount, hung));
}
