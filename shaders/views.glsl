// A buffer that neighbouring invocations read at scattered places is also bound as texels, VIEWS bindings
// further on. A fetch takes four words at once, where some drivers load a storage buffer word by word.

const uint VIEWS = 16;

// internal/gpu sets this for every shader, unless the device's texel buffers are too short for a whole buffer.
layout(constant_id = 255) const bool TEXEL_VIEWS = false;

vec4 fetchFloats(usamplerBuffer view, uint texel) {
    return uintBitsToFloat(texelFetch(view, int(texel)));
}

mat3x4 fetchMatrix(usamplerBuffer view, uint texel) {
    return mat3x4(fetchFloats(view, texel), fetchFloats(view, texel + 1), fetchFloats(view, texel + 2));
}
