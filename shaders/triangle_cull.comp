#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the triangles that may cover a pixel's centre with a side that is drawn. One invocation a run.

#include "layout.glsl"
#include "triangles.glsl"
#include "views.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 0) readonly buffer Planned {
    Plan plan;
    uint planWords[];
};
layout(binding = 1) readonly buffer TrianglePlans { TrianglePlan plans[]; };
layout(binding = 2) readonly buffer Indices { uint indices[]; };
layout(binding = 3) readonly buffer SkinnedVertices { vec4 skinned[]; };
layout(binding = 4) writeonly buffer Runs {
    uint groupCounts[MAX_TRIANGLE_GROUPS];
    Run runs[];
};
layout(binding = VIEWS + 3) uniform usamplerBuffer skinnedTexels;

shared uint counts[GROUP_SIZE];

vec3 positionOf(uint origin, uint index) {
    uint at = origin + indices[index] * vertexStride;
    return TEXEL_VIEWS ? fetchFloats(skinnedTexels, at).xyz : skinned[at].xyz;
}

// How far inside an edge four points are, times its length, once it has moved out by a margin on both axes.
vec4 insideEdge(vec2 from, vec2 to, vec4 x, vec4 y, float side, float margin) {
    vec2 along = (to - from) * side;
    return along.y * (x - from.x) - along.x * (y - from.y) + margin * (abs(along.x) + abs(along.y));
}

// It errs toward yes, so that culling never changes the picture.
bool mayShow(vec3 p, vec3 q, vec3 r, bool backShown) {
    vec3 a = vec4(p, 1) * toPixels, b = vec4(q, 1) * toPixels, c = vec4(r, 1) * toPixels;
    vec3 w = vec3(a.z, b.z, c.z), scale = 1 / max(w, 1e-20), reach = abs(p);
    a.xy *= scale.x;
    b.xy *= scale.y;
    c.xy *= scale.z;
    float margin = snap + rounding * (reach.x + reach.y + reach.z) * max(scale.x, max(scale.y, scale.z));

    vec2 lo = min(a.xy, min(b.xy, c.xy)) - margin, hi = max(a.xy, max(b.xy, c.xy)) + margin;
    float area = (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y); // doubled, and positive from the front
    bool back = area < -2 * margin * (hi.x - lo.x + hi.y - lo.y);

    // A triangle that spans no more than two rows and columns is tested against their four centres.
    vec2 first = max(ceil(lo), 0), last = min(floor(hi), lastPixel);
    vec4 x = vec4(first.x, last.x, first.x, last.x), y = vec4(first.yy, last.yy);
    float side = area < 0 ? -1 : 1;
    vec4 inside = min(insideEdge(a.xy, b.xy, x, y, side, margin), min(insideEdge(b.xy, c.xy, x, y, side, margin), insideEdge(c.xy, a.xy, x, y, side, margin)));
    vec2 span = last - first;
    bool misses = any(bvec2(min(span.x, span.y) < 0, all(bvec2(max(span.x, span.y) < 2, max(max(inside.x, inside.y), max(inside.z, inside.w)) < 0))));

    bool projects = min(w.x, min(w.y, w.z)) > 1e-12;
    return !(projects && (misses || back && !backShown));
}

void main() {
    uint group = gl_WorkGroupID.x, lane = gl_LocalInvocationIndex, level = 0;
    while (plans[section].levels[level].endGroup <= group) {
        level++;
    }
    TriangleLevel own = plans[section].levels[level];
    uint index = (group - own.firstGroup) * GROUP_SIZE + lane, runsEach = runsOf(own.triangles);
    uint member = index / runsEach, firstTriangle = (index - member * runsEach) * RUN_TRIANGLES;

    Run run = Run(0, 0, own.firstIndex + 3 * firstTriangle, 0);
    if (member < own.members) {
        uint rank = list != 0 ? planWords[list + LIST_HEADER + own.firstMember + member] : own.firstMember + member;
        run.origin = planWords[skinRecords + 5 * level + 3] + rank * planWords[skinRecords + 5 * level + 4];
        bool backShown = (backsShown >> level & 1) != 0;
        uint count = min(own.triangles - firstTriangle, RUN_TRIANGLES);
        for (uint i = 0; i < count; i++) {
            uint at = run.firstIndex + 3 * i;
            run.kept |= uint(mayShow(positionOf(run.origin, at), positionOf(run.origin, at + 1), positionOf(run.origin, at + 2), backShown)) << i;
        }
    }
    counts[lane] = bitCount(run.kept);
    barrier();

    for (uint earlier = 0; earlier < lane; earlier++) {
        run.before += counts[earlier];
    }
    runs[(firstGroup + group) * GROUP_SIZE + lane] = run;
    if (lane == GROUP_SIZE - 1) {
        groupCounts[firstGroup + group] = run.before + counts[lane];
    }
}
