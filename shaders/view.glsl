// What the passes that cull know of the view. It takes binding 0.

// No branch or loop goes by this block alone. Lavapipe would compile the shader anew for each value that it saw.
layout(binding = 0) uniform View {
    vec4 planes[6];    // of unit length, facing inward
    vec4 depth;        // gives a point's clip-space w
    vec4 shadowSweep;  // where a shadow goes for each unit of height; w is the lowest it can land
    mat2x4 sunAcross;  // gives a point's place across the sun's rays
    vec4 cascades[CAMERA]; // each one's centre there, its radius and its texel
    float unitsPerError; // the allowed error at w = 1, in world units
    float texelsPerError; // the error allowed to a caster
    uint cascadeCount;
    uint cullsCasters;
} view;

bool inView(vec4 centre, float radius) {
    bool shows = true;
    for (uint i = 0; i < 6; i++) {
        shows = shows && dot(view.planes[i], centre) >= -radius;
    }
    return shows;
}

// Limbs that still play may stretch between placed joints, and beyond them, as layout.Instance.Radius allows.
float boundingRadius(vec4 bounds, float stray) {
    return stray > 0 ? stray + 3 * (bounds.w + length(bounds.xyz)) : bounds.w;
}
