#version 450
// Nine square pillars, an instance each, with no vertex buffer: four sides and a top.

layout(push_constant) uniform Camera { mat4 viewProjection; };

layout(location = 0) out vec3 normal;

const vec3 NORMALS[5] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}};
const vec2 CORNERS[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

void main() {
    normal = NORMALS[gl_VertexIndex / 6];
    vec2 corner = CORNERS[gl_VertexIndex % 6];
    vec3 onCube = normal + corner.x * normal.yzx + corner.y * normal.zxy;
    vec3 centre = vec3(gl_InstanceIndex % 3 * 4.5 - 4.5, 1.4, gl_InstanceIndex / 3 * 4.5 - 4.5);
    gl_Position = viewProjection * vec4(centre + onCube * vec3(0.3, 1.4, 0.3), 1);
}
