package passes

import "slices"

// rows says which slot each of a member's rows holds. Slots never change, so a crowd that has
// shrunk may have a few characters among many slots. Giving rows only to the slots that are in use lets
// it cost what a small crowd does.
//
// A slot keeps its row for a while after it is vacated, since the next character to be added takes that slot.
type rows struct {
	slots       []int32 // by row, in rising order, so that characters are drawn and exported by slot
	spare       []int32 // the memory for the next slots
	arrivals    uint64  // the state's count, when slots last had all the occupied ones
	waves       uint64  // the version of its waves then
	version     uint64  // counts the times that a slot has moved to another row
	spareFrames spareFrames
}

// cover gives a row to each of a member's slots that lacks one, and takes those of slots that are now in
// another wave. It returns the first row that now holds another slot, or the number of rows if none does.
func (m *member) cover() (firstChanged int) {
	r, state := &m.rows, m.state
	if r.arrivals == state.Arrivals() && r.waves == m.waves.version {
		return len(r.slots)
	}
	old, merged := r.slots, r.spare[:0]
	for slot := range state.Slots() {
		for len(old) > 0 && int(old[0]) <= slot {
			if int(old[0]) < slot {
				merged = append(merged, old[0])
			}
			old = old[1:]
		}
		if m.has(slot) {
			merged = append(merged, int32(slot))
		}
	}
	merged = append(merged, old...)
	for firstChanged < min(len(r.slots), len(merged)) && merged[firstChanged] == r.slots[firstChanged] {
		firstChanged++
	}
	if firstChanged < len(r.slots) {
		r.version++
	}
	// The spare is made as large now, so that a later frame with no more rows allocates nothing.
	r.slots, r.spare, r.arrivals = merged, slices.Grow(r.slots[:0], len(merged)), state.Arrivals()
	r.waves = m.waves.version
	return firstChanged
}

// forget takes away every row, so that the next cover gives them to the occupied slots alone.
func (r *rows) forget() { *r = rows{version: r.version + 1} }

// of returns the row of a slot that has one.
func (r *rows) of(slot int) int {
	if slot < len(r.slots) && int(r.slots[slot]) == slot {
		return slot
	}
	row, _ := slices.BinarySearch(r.slots, int32(slot))
	return row
}
