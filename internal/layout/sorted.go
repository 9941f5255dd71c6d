package layout

// How a vertex shader comes by its vertex, as drawn.glsl has it.
const (
	PathSkinned  = 0
	PathOverflow = 1
	PathSorted   = 2
	PathCaster   = 3
)

// A SortedPart is the record that sorted.glsl describes.
type SortedPart struct {
	Command      DrawCommand
	Rank, Level  uint32
	Slot, Ranges uint32
}

// SingleConstants are the single pass's push constants.
type SingleConstants struct {
	FirstRecord, Count uint32
}
