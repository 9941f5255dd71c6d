// What the far tier's passes and draws share. A far character is a weighted sum of a few baked frames.

const uint FAR_TAPS = 4;
const uint FAR_STEPS = 2047; // from the centre of the baked bounds to their edge

// A tap mixes one frame with the next. From its low bits up: the frame, how far along, and its weight.
const uint FAR_FRAME_BITS = 12;
const uint FAR_WHOLE = 4095; // the weights' sum

// Far characters are listed by view and level. The cascades come first, and the camera last.
const uint FAR_VIEWS = 5;
const uint FAR_LISTS = FAR_VIEWS * MAX_LEVELS;

// After the bins' counts, each of the cull pass's work groups has one for each list, and one for those who only
// cast. Its last word is an entry of the list that far_groups.comp makes.
const uint FAR_COUNTS = 62, FAR_GROUP = FAR_LISTS + 1;

// One member of a list, which its draws read as vertex attributes.
struct FarRecord {
    mat3x4 transform; // from the baked bounds to the world
    uvec4 taps;
    uvec2 tint; // four halves
    uint look;
    uint level;
};

// A far character's mark has the bin CULLED. Its place has this bit, the level that the camera draws
// or FAR_UNSEEN from bit 8 up, and its place among its work group's members of that list.
const uint FAR_PLACE = 0x8000;
const uint FAR_UNSEEN = 0xF;
// Before the far pass, this bit of a mark says that the character has to be posed.
const uint MUST_POSE = 0x40000000;

uint packTap(uint frame, float along, uint weight) {
    return frame | uint(along * 255 + 0.5) << FAR_FRAME_BITS | weight << FAR_FRAME_BITS + 8;
}
