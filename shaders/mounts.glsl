// What the two attach passes share. The includer has maths.glsl.

#include "constraints.glsl"
#include "rotation.glsl"

struct Mount {
    mat3x4 transform;
    int parent; // the carrier's moving joint that it hangs from
    uint carrierChunk; // 0 if it rides nothing
    uint carrier;      // its slot there
    uint ignoresScale; // parent is then the very joint that it rides
};

// What hangs from a mount's parent.
mat3x4 hanging(Mount mount) {
    return mount.ignoresScale != 0 ? mat3x4(1) : mount.transform;
}

// A rider's transform in its carrier's space, given where that puts what hangs.
mat3x4 seated(Mount mount, mat3x4 hung) {
    mat4x3 joint = transpose(hung);
    return mount.ignoresScale != 0 ? compose(affine(joint[3], rotationOf(joint), vec3(1)), mount.transform) : hung;
}
