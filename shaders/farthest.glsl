// Fills the first level of the depth pyramid from the occluders' depth. One invocation for 4 by 4 pixels.
// The includer declares the image at binding 0, as `depths`.

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 1) writeonly buffer Pyramid { float pyramid[]; };

layout(push_constant) uniform FarthestConstants {
    ivec4 viewport; // its first and last pixels
    uvec2 cells;
    uint samples;
    float away; // 1, or -1 where depth is reversed
};

void main() {
    uint index = invocationIndex();
    if (index >= cells.x * cells.y) {
        return;
    }
    ivec2 corner = viewport.xy + 4 * ivec2(index % cells.x, index / cells.x);
    float farthest = -1;
    for (int i = 0; i < 16; i++) {
        // Where there is one sample, its number is taken as the image's level.
        for (int number = 0; number < (MULTISAMPLED ? samples : 1); number++) {
            farthest = max(farthest, away * texelFetch(depths, min(corner + ivec2(i % 4, i / 4), viewport.zw), number).x);
        }
    }
    pyramid[index] = farthest;
}
