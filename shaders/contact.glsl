// Contact shadows: a soft ellipse under each character, found through a grid that repeats over the world.
// internal/contact writes the table. It starts with a texel for each cell: where its blobs are, and how many.

layout(constant_id = 34) const bool CONTACT = false;

const uint CONTACT_WIDTH_BITS = 8;

layout(set = 1, binding = 2) uniform sampler2D contactTable;

vec4 contactTexel(int index) {
    return texelFetch(contactTable, ivec2(index & (1 << CONTACT_WIDTH_BITS) - 1, index >> CONTACT_WIDTH_BITS), 0);
}

// How much light the characters leave to a point of a surface beneath them.
float uncovered(vec3 position, vec3 normal) {
    if (!CONTACT) {
        return 1;
    }
    ivec2 at = ivec2(floor(position.xz * frame.contactCellsPerUnit)) & max(frame.contactSide - 1, 0);
    vec4 cell = contactTexel(at.y * frame.contactSide + at.x);
    float left = 1;
    for (int i = int(cell.x), end = i + 2 * int(cell.y) * min(frame.contactSide, 1); i < end; i += 2) {
        vec4 centre = contactTexel(i), shape = contactTexel(i + 1); // w: opacity, and 1 / the height at which it is gone
        vec3 offset = centre.xyz - position;
        float inside = max(1 - dot(shape.xyz, offset.xxz * offset.xzz), 0);
        // Height is taken from the surface's own plane, so a slope gets the whole blob, and a roof overhead none.
        float height = dot(offset, normal) * shape.w;
        float near = 1 - smoothstep(0, 1, max(height, -3 * height - 0.3));
        left *= 1 - centre.w * inside * inside * near;
    }
    return 1 - frame.contactStrength * (1 - left) * smoothstep(0.1, 0.5, normal.y);
}
