// Fog, which is laid over colours after tone mapping, so that it can match the background exactly.

layout(constant_id = 33) const bool FOG = false;

vec3 fogged(vec3 color, vec3 position, vec3 share) {
    if (!FOG) {
        return color;
    }
    vec3 toEye = frame.fogOrigin - position;
    float away = mix(dot(toEye, frame.eye.xyz), length(toEye), frame.eye.w);
    float along = clamp((away - frame.fogStart) * frame.fogPerUnit, 0, 1);
    return mix(color, frame.fogColor * share, along * along * (3 - 2 * along));
}

vec3 fogged(vec3 color, vec3 position) {
    return fogged(color, position, vec3(1));
}
