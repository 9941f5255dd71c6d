// The clip texture, read as one long array of texels. internal/bake describes what it holds.
// The includer declares `usampler2D clips`, and `clipTable`, the address of its skeleton's table.

const uint CLIP_WIDTH_BITS = 12;
const uint CHANNEL_VARIES = 0x80000000;
const uint TRACK_HAS_MODES = 0x80000000;
const uint SIGN_BIT = 0x80000000;

uvec4 clipTexel(uint address) {
    return texelFetch(clips, ivec2(address & ((1 << CLIP_WIDTH_BITS) - 1), address >> CLIP_WIDTH_BITS), 0);
}

// Finds the last row at or before the sample's time.
Cursor seek(Sample wanted) {
    uvec4 header = clipTexel(clipTable + (wanted.key & KEY_CLIP_MASK));
    uint buckets = header.x, lastBucket = header.z, rows = header.w;
    float time = abs(wanted.time);
    float bucket = min(time * uintBitsToFloat(header.y), float(lastBucket));
    uvec2 range = clipTexel(buckets + uint(bucket)).xy;
    while (range.x < range.y) {
        uint middle = (range.x + range.y + 1) >> 1;
        if (uintBitsToFloat(clipTexel(rows + middle).x) <= time) {
            range.x = middle;
        } else {
            range.y = middle - 1;
        }
    }
    uvec4 row = clipTexel(rows + range.x);
    float along = clamp((time - uintBitsToFloat(row.x)) * uintBitsToFloat(row.y), 0, 1);
    along = uintBitsToFloat(floatBitsToUint(along) & ~SIGN_BIT | floatBitsToUint(wanted.time) & SIGN_BIT);
    return Cursor(wanted.key, range.x, along, wanted.weight);
}

// Returns the addresses of a track's translation, rotation and scale, and the length of a row.
uvec4 trackChannels(uint track, Cursor cursor, uint clipCount, uint tracks) {
    uvec4 channels = clipTexel(clipTable + clipCount + (cursor.key & KEY_CLIP_MASK) * tracks + track);
    if (channels.w >= TRACK_HAS_MODES) {
        uint modes = channels.x, mode = cursor.key >> KEY_ROOT_SHIFT & 3 | floatBitsToUint(cursor.along) >> 31 << 2;
        channels = clipTexel(modes + mode);
        channels.xyz += modes * uvec3(notEqual(channels.xyz, uvec3(0)));
    }
    return channels;
}

// Mixes two fetched texels, since a sampler's own filter may have just four bits of precision.
vec4 channelValue(uint address, uint rowLength, Cursor cursor, vec4 ifAbsent) {
    if (address == 0) {
        return ifAbsent;
    }
    bool varies = address >= CHANNEL_VARIES;
    address += varies ? cursor.row * rowLength - CHANNEL_VARIES : 0;
    vec4 value = uintBitsToFloat(clipTexel(address));
    if (varies) {
        value = mix(value, uintBitsToFloat(clipTexel(address + rowLength)), abs(cursor.along));
    }
    return value;
}
