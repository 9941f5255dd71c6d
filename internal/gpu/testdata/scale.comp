#version 450
// values[i] = values[i] * factor + offset + addends[i]
layout(local_size_x = 64) in;
layout(constant_id = 0) const uint factor = 1;
layout(push_constant) uniform Push { uint count; uint offset; };
layout(binding = 0) buffer Values { uint values[]; };
layout(binding = 1) readonly buffer Addends { uint addends[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) values[i] = values[i] * factor + offset + addends[i];
}
