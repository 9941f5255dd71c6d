// A large dispatch is folded into rows, since one axis may hold only 65,535 work groups.
uint invocationIndex() {
    return gl_GlobalInvocationID.y * gl_NumWorkGroups.x * GROUP_SIZE + gl_GlobalInvocationID.x;
}
