#version 450
// A host's own geometry: the half of the plane z = 0 where x is below 0.

layout(push_constant) uniform Camera { mat4 viewProjection; };

void main() {
    const vec2 CORNERS[3] = {{0, -50}, {0, 50}, {-50, 0}};
    gl_Position = viewProjection * vec4(CORNERS[gl_VertexIndex], 0, 1);
}
