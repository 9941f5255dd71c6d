#version 450
// Leaves out the backs of occluders, where some may be mirrored. Others need no fragment shader.

layout(location = 0) centroid in float turnedOver;

void main() {
    if (gl_FrontFacing == turnedOver > 0.5) {
        discard;
    }
}
