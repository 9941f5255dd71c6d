#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the slots that a view draws as impostors, in their order, and writes its command. One work group a view.

#include "layout.glsl"
#include "impostor.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 0) buffer Impostors { uint impostors[]; };
layout(binding = 1) buffer Summed { Totals totals; };

layout(push_constant) uniform ImpostorListConstants {
    uint slots;
    uint room; // of the choices, and of each list
};

shared uint counts[CULL_GROUP_SIZE];

void main() {
    uint list = gl_WorkGroupID.x, view = list == 0 ? CAMERA : list - 1, lane = gl_LocalInvocationIndex;
    uint span = (slots + CULL_GROUP_SIZE - 1) / CULL_GROUP_SIZE, first = lane * span, end = min(first + span, slots);
    uint count = 0;
    for (uint slot = first; slot < end; slot++) {
        count += impostors[IMPOSTOR_HEADER + slot] >> view & 1;
    }
    counts[lane] = count;
    barrier();

    uint place = 0;
    for (uint earlier = 0; earlier < lane; earlier++) {
        place += counts[earlier];
    }
    uint total = place + count, members = IMPOSTOR_HEADER + (1 + list) * room, slot = first;
    for (; place < total; slot++) {
        if ((impostors[IMPOSTOR_HEADER + slot] >> view & 1) != 0) {
            impostors[members + place++] = slot;
        }
    }
    uint later = 0;
    for (uint other = lane + 1; other < CULL_GROUP_SIZE && later == 0; other++) {
        later = counts[other];
    }
    for (; count > 0 && later == 0 && place % IMPOSTOR_BATCH != 0; place++) {
        impostors[members + place] = slot - 1 | IMPOSTOR_PADDING;
    }
    if (lane == CULL_GROUP_SIZE - 1) {
        impostors[4 * view] = 3 * IMPOSTOR_BATCH;
        impostors[4 * view + 1] = (total + IMPOSTOR_BATCH - 1) / IMPOSTOR_BATCH;
        impostors[4 * view + 2] = 0;
        impostors[4 * view + 3] = 0;
        atomicAdd(totals.impostors, view == CAMERA ? total : 0);
        atomicAdd(totals.impostorCasters, view == CAMERA ? 0 : total);
    }
}
