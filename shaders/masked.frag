#version 450
#extension GL_GOOGLE_include_directive : require
// The forward pass for cut-outs and fades, which may cover only some of a pixel's samples. It is a
// shader of its own, since one that writes a sample mask gives up early depth writes.

#include "forward.glsl"

void main() {
    gl_SampleMask[0] = int(drawFragment());
}
