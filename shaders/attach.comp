#version 450
#extension GL_GOOGLE_include_directive : require
// Places riders on their carriers' joints, before the riders are culled. One invocation a slot.

#include "layout.glsl"
#include "constraints.glsl"
#include "dispatch.glsl"
#include "marks.glsl"
#include "maths.glsl"
#include "rotation.glsl"

layout(local_size_x = GROUP_SIZE) in;

struct Mount {
    mat3x4 transform;
    int parent; // the carrier's moving joint that it hangs from
    uint carrierChunk; // 0 if it rides nothing
    uint carrier;      // its slot there
    uint ignoresScale; // parent is then the very joint that it rides
};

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
    // A carrier's bounds hold its riders, so if it is culled, so are they.
    if (markedBin(bits) == CULLED) {
        starts[index] |= FREE_SLOT;
        return;
    }
    mat3x4 rider = toModel(markedPlace(bits), mount.parent, mount.ignoresScale != 0 ? mat3x4(1) : mount.transform);
    if (mount.ignoresScale != 0) {
        mat4x3 joint = transpose(rider);
        rider = compose(affine(joint[3], rotationOf(joint), vec3(1)), mount.transform);
    }
    riders[index].transform = compose(carriers[mount.carrier].transform, rider);
}
