#version 450
#extension GL_GOOGLE_include_directive : require
// Takes a character out of each cascade in which its shadow can fall on nothing that shows: no receiver, and
// no ground or scenery that the occluders leave open. One invocation a slot.

#include "layout.glsl"
#include "cascades.glsl"
#include "marks.glsl"
#include "occlusion.glsl"
#include "receivers.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

layout(binding = 2) readonly buffer Marks { uint marks[]; };
layout(binding = 3) readonly buffer Pyramid { float pyramid[]; };
layout(binding = 4) readonly buffer Bounds { PosedBounds posed[]; };
layout(binding = 5) readonly buffer Receivers { uint receivers[]; };
layout(binding = 6) buffer DrawnList { Drawn drawn[]; };

layout(push_constant) uniform CasterConstants {
    uint slots;
    uint hasScenery; // in view
};

#include "pyramid.glsl"

// The ground is judged by the pyramid alone.
uint searchPixel(ivec2 pixel, Footprint print) {
    return MAY_SHOW;
}

// The filter follows a receiver's slope, so a caster can shade one that is this many texels nearer the sun.
const float SLOPE_REACH = 11;

bool shadesCharacter(vec2 lo, vec2 hi, float from) {
    bool shades = widestSpan(receiverCells(0, lo, hi)) > 3 * RECEIVER_SPAN; // too many cells to search
    for (uint grid = 0; grid < RECEIVER_GRIDS; grid++) {
        ivec4 cells = receiverCells(grid, lo, hi);
        for (ivec2 cell = cells.xy; !shades && cell.y <= cells.w; cell = nextCell(cell, cells)) {
            shades = receivers[receiverIndex(grid, cell)] >= ordered(from);
        }
    }
    return shades;
}

// Returns the footprint of the ground that lies behind a rectangle of the sun's view.
Footprint groundBehind(vec2 lo, vec2 hi) {
    vec3 ray = occlusion.sun[2].xyz / occlusion.sun[2].y, centre = fromSunView(vec3(lo + hi, 0) / 2);
    vec3 a = occlusion.sun[0].xyz * (hi.x - lo.x) / 2, b = occlusion.sun[1].xyz * (hi.y - lo.y) / 2;
    centre -= ray * (centre.y - occlusion.ground.x);
    a -= ray * a.y;
    b -= ray * b.y;
    bool there = all(bvec2(occlusion.ground.y != 0, inView(vec4(centre, 1), max(length(a + b), length(a - b)))));
    Footprint print = there ? footprintOf(centre, mat3(a, b, vec3(0)), WHOLE_BOX) : NOWHERE;
    print.farthest = ENDLESS; // the ground is not in the pyramid
    return print;
}

// Returns the footprint of the space behind a rectangle of the sun's view, from a place along the rays down to
// the lowest scenery. If all of that is covered, so is any scenery that lies in it.
Footprint sceneryBehind(vec2 lo, vec2 hi, float from, float slack) {
    vec3 rise = vec3(occlusion.sun[0].y, occlusion.sun[1].y, occlusion.sun[2].y);
    vec2 highest = max(lo * rise.xy, hi * rise.xy);
    float to = (highest.x + highest.y + slack - occlusion.ground.z) / max(-rise.z, 1e-6);
    vec3 centre = fromSunView(vec3(lo + hi, from + to) / 2), sides = vec3(hi - lo, to - from) / 2;
    mat3 axes = mat3(occlusion.sun[0].xyz * sides.x, occlusion.sun[1].xyz * sides.y, occlusion.sun[2].xyz * sides.z);
    Footprint print = footprintOf(centre, axes, WHOLE_BOX);
    print = to >= from ? print : NOWHERE;
    print = rise.z > -1e-3 ? EVERYWHERE : print; // a low sun's shadows have no end
    print.farthest = ENDLESS;
    return print;
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= slots || markedBin(marks[slot]) == CULLED) {
        return;
    }
    uint rank = markedPlace(marks[slot]), levels = drawn[rank].levels.x;
    vec3 lo = posed[slot].sunLo, hi = posed[slot].sunHi;
    float depthInFiner = -1; // how far the box lies within what some finer cascade holds alone
    for (uint i = 0; i < CAMERA; i++) {
        vec4 cascade = view.cascades[i];
        float reach = FILTER_REACH * cascade.w;
        // Of the shadow, only what is inside the cascade's square counts.
        vec2 from = max(lo.xy - reach, cascade.xy - CASCADE_EDGE * cascade.z), to = min(hi.xy + reach, cascade.xy + CASCADE_EDGE * cascade.z);
        bool seen = (levels >> 8 * i & 0xFF) != NO_LEVEL && depthInFiner < reach && all(lessThanEqual(from, to));
        if (seen && !shadesCharacter(from, to, lo.z - SLOPE_REACH * cascade.w)) {
            seen = search(groundBehind(from, to)) != COVERED;
            // It is a loop, since a driver that flattens branches would otherwise search where there is no scenery.
            for (uint turn = 0; turn < hasScenery && !seen; turn++) {
                seen = search(sceneryBehind(from, to, lo.z - SLOPE_REACH * cascade.w, reach)) != COVERED;
            }
        }
        levels |= seen ? 0 : NO_LEVEL << 8 * i;
        vec2 offset = max(cascade.xy - lo.xy, hi.xy - cascade.xy);
        depthInFiner = max(depthInFiner, (CASCADE_EDGE - CASCADE_FADE) * cascade.z - max(offset.x, offset.y));
    }
    drawn[rank].levels.x = levels;
}
