// Counts the members of a work group's bins, in the order of its lanes. The includer declares MEMBER_BINS.

const uint MEMBER_WORDS = CULL_GROUP_SIZE / 32;

shared uint members[MEMBER_BINS * MEMBER_WORDS];

void clearMembers(uint lane) {
    for (uint word = lane; word < MEMBER_BINS * MEMBER_WORDS; word += CULL_GROUP_SIZE) {
        members[word] = 0;
    }
}

void addMember(uint bin, uint lane) {
    atomicOr(members[bin * MEMBER_WORDS + lane / 32], 1u << (lane & 31));
}

uint membersBefore(uint bin, uint lane) {
    uint count = 0;
    for (uint word = 0; word * 32 < lane; word++) {
        uint earlier = lane - word * 32 >= 32 ? ~0u : (1u << (lane & 31)) - 1;
        count += bitCount(members[bin * MEMBER_WORDS + word] & earlier);
    }
    return count;
}
