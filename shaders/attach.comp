#version 450
#extension GL_GOOGLE_include_directive : require
// Places riders on their carriers' joints, before the riders are culled. One invocation a slot.

#include "layout.glsl"
#include "dispatch.glsl"
#include "marks.glsl"
#include "maths.glsl"
#include "mounts.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) readonly buffer Mounts { Mount mounts[]; };
layout(binding = 1) readonly buffer Marks { uint marks[]; };
layout(binding = 2) readonly buffer Carriers { Instance carriers[]; };
layout(binding = 3) readonly buffer Links { Link links[]; };
layout(binding = 4) readonly buffer Locals { mat3x4 locals[]; };
layout(binding = 5) writeonly buffer Riders { Instance riders[]; };
layout(binding = 6) buffer Starts { uint starts[]; };

layout(push_constant) uniform AttachConstants {
    uint joints;
    uint count;
    uint carrierChunk;
};

#include "chain.glsl"

void main() {
    uint index = invocationIndex();
    if (index >= count) {
        return;
    }
    Mount mount = mounts[index];
    if (mount.carrierChunk != carrierChunk || starts[index] >= FREE_SLOT) {
        return;
    }
    uint bits = marks[mount.carrier];
    if (isDrawnUnposed(bits)) {
        return; // attach_unposed.comp has placed it
    }
    // A carrier's bounds hold its riders, so if it is culled, so are they.
    if (markedBin(bits) == CULLED) {
        starts[index] |= FREE_SLOT;
        return;
    }
    riders[index].transform = compose(carriers[mount.carrier].transform, seated(mount, toModel(markedPlace(bits), mount.parent, hanging(mount))));
}
