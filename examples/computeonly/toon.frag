#version 450
// Two flat tones: a look that Throng's own renderer does not have.

layout(location = 0) in vec3 normal;
layout(location = 1) in vec3 color;
layout(location = 0) out vec4 result;

void main() {
    bool lit = dot(normalize(normal), vec3(-0.6, 0.6, 0.53)) > 0.3;
    result = vec4(color * (lit ? vec3(1.1, 1, 0.85) : vec3(0.25, 0.3, 0.55)), 1);
}
