// A large dispatch is folded into rows, since one axis may hold only 65,535 work groups.
uint invocationIndex() {
    return gl_GlobalInvocationID.y * gl_NumWorkGroups.x * GROUP_SIZE + gl_GlobalInvocationID.x;
}

// The work-group counts of such a dispatch, and then its number of invocations.
uvec4 dispatchOf(uint invocations, uint maxGroups) {
    uint groups = (invocations + GROUP_SIZE - 1) / GROUP_SIZE;
    uint rows = max((groups + maxGroups - 1) / maxGroups, 1);
    return uvec4((groups + rows - 1) / rows, rows, 1, invocations);
}
