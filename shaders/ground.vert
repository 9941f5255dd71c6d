#version 450
#extension GL_GOOGLE_include_directive : require
// The ground is a square around the point that the camera looks at, as two triangles.

#include "frame.glsl"

layout(location = 0) out vec3 outPosition;

void main() {
    vec2 corner = vec2(0x34 >> gl_VertexIndex & 1, 0x1A >> gl_VertexIndex & 1) * 2 - 1;
    outPosition = frame.groundCentre + vec3(corner.x, 0, corner.y) * frame.groundReach;
    gl_Position = frame.viewProjection * vec4(outPosition, 1);
}
