#version 450
// Reads the vertices that Throng skinned. Each instance is one character of a batch.

layout(binding = 0) readonly buffer Skinned { uvec4 skinned[]; };

layout(push_constant) uniform Batch {
    mat4 viewProjection;
    uint first;       // Batch.First
    uint vertexCount; // len(Mesh.Vertices)
    uint stride;      // Mesh.Stride
};

layout(location = 0) in vec4 color;

layout(location = 0) out vec3 outNormal;
layout(location = 1) out vec3 outColor;

vec3 unpackNormal(uint bits) {
    vec2 p = vec2(bits & 0xFFFF, bits >> 16 & 0x7FFF) / vec2(32767, 16383) - 1;
    float z = 1 - abs(p.x) - abs(p.y);
    return normalize(vec3(p - (2 * step(0, p) - 1) * max(-z, 0), z));
}

void main() {
    uvec4 vertex = skinned[first + (gl_InstanceIndex * vertexCount + gl_VertexIndex) * stride];
    gl_Position = viewProjection * vec4(uintBitsToFloat(vertex.xyz), 1);
    outNormal = unpackNormal(vertex.w);
    outColor = color.rgb;
}
