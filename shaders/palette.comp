#version 450
#extension GL_GOOGLE_include_directive : require
// Makes the skinning matrices, in world space. One invocation for each bone of each drawn character.
// Each walks up its own chain, which needs no barrier and sets no limit on the number of joints.

#include "layout.glsl"
#include "dispatch.glsl"
#include "maths.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) readonly buffer Planned { Plan plan; };
layout(binding = 1) readonly buffer DrawnList { Drawn drawn[]; };
layout(binding = 2) readonly buffer Instances { Instance instances[]; };
layout(binding = 3) readonly buffer Links { Link links[]; };
layout(binding = 4) readonly buffer Locals { mat3x4 locals[]; };
layout(binding = 5) writeonly buffer Palettes { mat3x4 palettes[]; };
layout(binding = 6) readonly buffer Posed {
    uint posedCount;
    uint posedRanks[];
};

layout(push_constant) uniform PaletteConstants {
    uint joints;
    uint bones;
    uint someFar; // so only those whom far.comp listed are posed
};

#include "chain.glsl"

void main() {
    uint index = invocationIndex();
    if (index >= plan.palette.w) {
        return;
    }
    uint rank = index / bones, bone = index - rank * bones;
    if (someFar != 0) {
        rank = posedRanks[rank];
    }
    mat3x4 matrix = toModel(rank, links[joints + bone].parent, links[joints + bone].transform);
    palettes[rank * bones + bone] = compose(instances[drawn[rank].slotAndCount & 0xFFFF].transform, matrix);
}
