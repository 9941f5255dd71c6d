#version 450

layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(vec3(0.2, 0.3, 0.42) * (0.4 + max(dot(normal, vec3(-0.4, 0.73, 0.55)), 0)), 1);
}
