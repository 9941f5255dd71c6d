// Takes a transform that hangs from a moving joint up to its character's own space.
// The includer declares links, locals and joints.
mat3x4 toModel(uint rank, int joint, mat3x4 matrix) {
    for (; joint >= 0; joint = links[joint].parent) {
        matrix = compose(locals[rank * joints + joint], matrix);
    }
    return matrix;
}
