#version 450
#extension GL_GOOGLE_include_directive : require
// Makes the skinning matrices, in world space. One invocation for each bone of each drawn character.
// Each walks up its own chain, which needs no barrier and sets no limit on the number of joints.

#include "layout.glsl"
#include "dispatch.glsl"
#include "maths.glsl"
#include "views.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) readonly buffer Planned { Plan plan; };
layout(binding = 1) readonly buffer DrawnList { Drawn drawn[]; };
layout(binding = 2) readonly buffer Instances { Instance instances[]; };
layout(binding = 3) readonly buffer Links { Link links[]; };
layout(binding = 4) readonly buffer Locals { mat3x4 locals[]; };
layout(binding = 5) writeonly buffer Palettes { mat3x4 palettes[]; };
layout(binding = VIEWS + 2) uniform usamplerBuffer instanceTexels;
layout(binding = VIEWS + 3) uniform usamplerBuffer linkTexels;
layout(binding = VIEWS + 4) uniform usamplerBuffer localTexels;

layout(push_constant) uniform PaletteConstants {
    uint joints;
    uint bones;
};

int parentOf(uint link) {
    return TEXEL_VIEWS ? int(texelFetch(linkTexels, int(4 * link + 3)).x) : links[link].parent;
}

mat3x4 localAt(uint index) {
    return TEXEL_VIEWS ? fetchMatrix(localTexels, 3 * index) : locals[index];
}

void main() {
    uint index = invocationIndex();
    if (index >= plan.palette.w) {
        return;
    }
    uint rank = index / bones, bone = index - rank * bones;
    uint link = joints + bone, slot = drawn[rank].slotAndCount & 0xFFFF;
    mat3x4 matrix = TEXEL_VIEWS ? fetchMatrix(linkTexels, 4 * link) : links[link].transform;
    for (int joint = parentOf(link); joint >= 0; joint = parentOf(joint)) {
        matrix = compose(localAt(rank * joints + joint), matrix);
    }
    palettes[rank * bones + bone] = compose(TEXEL_VIEWS ? fetchMatrix(instanceTexels, 4 * slot) : instances[slot].transform, matrix);
}
