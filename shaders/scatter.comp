#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the records that have changed to their places in a table. One invocation a word.

#include "layout.glsl"
#include "dispatch.glsl"

layout(local_size_x = GROUP_SIZE) in;

// Each change is the index of a record, and then its words.
layout(binding = 0) readonly buffer Changes { uint changes[]; };
layout(binding = 1) writeonly buffer Table { uint table[]; };

layout(push_constant) uniform ScatterConstants {
    uint count;
    uint recordWords;
};

void main() {
    uint change = invocationIndex() / recordWords, word = invocationIndex() % recordWords;
    if (change < count) {
        uint at = change * (recordWords + 1);
        table[changes[at] * recordWords + word] = changes[at + 1 + word];
    }
}
