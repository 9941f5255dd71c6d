// What the passes of occlusion culling share. It takes bindings 0 and 1.

#include "view.glsl"

// The depth pyramid's first level has a cell for 4 by 4 pixels, and each further one a cell for 4 by 4 of the last.
// A cell holds the farthest depth of any sample in it. Depths are negated where that makes them rise with distance.
const uint PYRAMID_LEVELS = 3;

const uint KNOWN_SAMPLES = 8; // the most in a pixel whose places are used

const uint WORK_TRIANGLES = 16;

// As with the view, no branch or loop goes by this block alone.
layout(binding = 1) uniform OcclusionView {
    mat4 across;  // gives x, y, x + y and x - y, in pixels from the viewport's corner, times w
    mat2x4 along; // gives depth times w, and w
    mat3x4 sun;   // gives a point's place across the sun's rays, and how far along them it is, in world units
    vec4 ground;  // its height; whether shadows show on it; the least height of the scenery in view
    uvec4 pyramidStarts;
    uvec4 pyramidWidths;
    vec4 samplePlaces[KNOWN_SAMPLES]; // from their pixel's centre, in the four directions of `across`
    vec2 size;          // the viewport's
    float sampleReach;  // how far a pixel's samples lie from its centre, along either axis
    float cellsPerUnit; // of the finest grid of receivers
    float sampleDoubt;  // how far they may lie from samplePlaces
    float depthStep;    // a few of the smallest differences that the depth attachments hold
    float away;         // 1, or -1 where depth is reversed
} occlusion;

// An octagon on the picture, as its least and greatest x, y, x + y and x - y, with the depths that lie within it.
struct Footprint {
    vec4 lo;
    vec4 hi;
    float nearest;
    float farthest;
};

// The bounds of a posed character. They are kept by slot, for the next frame's choice of occluders.
struct PosedBounds {
    vec4 lo;
    vec4 hi;
    vec3 sunLo; // its box in the sun's view, at the camera's level of detail or any coarser one
    float nearest;
    vec3 sunHi;
    float farthest;
    uint hidden;
};

const float ENDLESS = 1e30;
const Footprint NOWHERE = Footprint(vec4(ENDLESS), vec4(-ENDLESS), ENDLESS, -ENDLESS);
const Footprint EVERYWHERE = Footprint(vec4(-ENDLESS), vec4(ENDLESS), -ENDLESS, ENDLESS);

// A share of a number's size that covers the rounding of the few steps between a palette and a pixel.
const float ROUNDING = 1e-6;

// How far a shape reaches along four directions, given each of its axes along them. The shape is what a box has
// in common with an ellipsoid, whose axes are `bulge` times the box's.
vec4 reachOf(vec4 a, vec4 b, vec4 c, float bulge) {
    return min(abs(a) + abs(b) + abs(c), bulge * sqrt(a * a + b * b + c * c));
}

const float WHOLE_BOX = 2; // a bulge that cuts nothing off

// Returns the footprint of such a shape, or EVERYWHERE if it reaches behind the eye.
Footprint footprintOf(vec3 centre, mat3 axes, float bulge) {
    vec4 point = vec4(centre, 1);
    vec2 along = point * occlusion.along;
    vec4 middle = point * occlusion.across / along.y;
    float depth = along.x / along.y;

    // Measured from the centre's own ray, a point's offset on the picture is linear but for its w.
    vec3 w = occlusion.along[1].xyz * axes, z = occlusion.along[0].xyz * axes - depth * w;
    mat3x4 sides = transpose(mat4x3(occlusion.across)) * axes - outerProduct(middle, w);
    float leastW = along.y - dot(abs(w), vec3(1));
    vec2 sizes = ROUNDING * vec2(dot(abs(point), abs(occlusion.along[0])), dot(abs(point), abs(occlusion.along[1])));
    vec4 rounding = ROUNDING * vec4(
        dot(abs(point), abs(occlusion.across[0])), dot(abs(point), abs(occlusion.across[1])),
        dot(abs(point), abs(occlusion.across[2])), dot(abs(point), abs(occlusion.across[3])));
    vec4 reach = (reachOf(sides[0], sides[1], sides[2], bulge) + rounding + abs(middle) * sizes.y) / leastW;
    float thickness = (dot(abs(z), vec3(1)) + sizes.x + abs(depth) * sizes.y) / leastW;
    return leastW > sizes.y ? Footprint(middle - reach, middle + reach, depth - thickness, depth + thickness) : EVERYWHERE;
}

vec3 fromSunView(vec3 place) {
    return mat3(occlusion.sun) * place;
}
