#version 450
#extension GL_GOOGLE_include_directive : require

#include "layout.glsl"
#include "maths.glsl"
#include "drawn.glsl"
#include "frame.glsl"

layout(constant_id = 4) const uint MAPS = 0;
layout(constant_id = 8) const bool VERTEX_COLORS = false;

layout(location = 0) in vec4 uvs;
layout(location = 1) in vec4 color;
layout(location = 2) in float tintShare;

layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec4 outNormal; // w is 1 where triangles are turned over
layout(location = 2) out vec4 outColor;
layout(location = 3) out vec4 outUVs;
layout(location = 4) out vec4 outTangent;

// A blended material's two passes must land on the same depths.
invariant gl_Position;

void main() {
    Skinned vertex = drawnVertex();
    gl_Position = frame.viewProjection * vec4(vertex.position, 1);
    outPosition = vertex.position;
    outNormal = vec4(safeNormalize(vertex.normal), vertex.turnedOver);
    outColor = VERTEX_COLORS ? mix(vec4(1), drawnTint(), tintShare) * color : drawnTint();
    outUVs = MAPS != 0 ? uvs : vec4(0);
    outTangent = TANGENTS ? vec4(safeNormalize(vertex.tangent.xyz), vertex.tangent.w) : vec4(0);
}
