// Fills the first two levels of the depth pyramid from the occluders' depth. One invocation for 4 by 4 pixels.
// The includer declares the image at binding 0, as `depths`.

layout(local_size_x = GROUP_SIZE) in;

layout(binding = 1) writeonly buffer Pyramid { float pyramid[]; };

layout(push_constant) uniform FarthestConstants {
    ivec4 viewport; // its first and last pixels
    uvec2 cells;    // of the second level
    uint start;     // likewise
    uint nearestStart;
    uint samples;
    float away; // 1, or -1 where depth is reversed
};

void main() {
    uint index = invocationIndex();
    if (index >= cells.x * cells.y) {
        return;
    }
    uvec2 corner = 4 * uvec2(index % cells.x, index / cells.x);
    float ofCell = -1;
    for (uint i = 0; i < 16; i++) {
        uvec2 pixel = corner + uvec2(i % 4, i / 4);
        float nearest = 1, farthest = -1;
        // Where there is one sample, its number is taken as the image's level.
        for (int number = 0; number < (MULTISAMPLED ? samples : 1); number++) {
            float depth = away * texelFetch(depths, min(viewport.xy + ivec2(pixel), viewport.zw), number).x;
            nearest = min(nearest, depth);
            farthest = max(farthest, depth);
        }
        uint at = pixel.y * 4 * cells.x + pixel.x;
        pyramid[at] = farthest;
        if (MULTISAMPLED) {
            pyramid[nearestStart + at] = nearest;
        }
        ofCell = max(ofCell, farthest);
    }
    pyramid[start + index] = ofCell;
}
