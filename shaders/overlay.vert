#version 450
// A run of the overlay's tiles, as two triangles.

layout(location = 0) in vec4 corners; // top left and bottom right, in clip space
layout(location = 1) in vec4 texels;  // the same, in the overlay

layout(location = 0) out vec2 outTexel;

void main() {
    bvec2 far = bvec2(0x34 >> gl_VertexIndex & 1, 0x1A >> gl_VertexIndex & 1);
    outTexel = mix(texels.xy, texels.zw, far);
    gl_Position = vec4(mix(corners.xy, corners.zw, far), 0, 1);
}
