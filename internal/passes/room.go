package passes

import "github.com/throng/throng/internal/gpu"

// roomFor returns a capacity with room to grow, so that growing costs a constant for each item.
func roomFor(count, limit int) int {
	return min(count+count/4, limit)
}

// shrinkDelay is the number of frames in a row for which memory must be half unused before it is given
// back. A crowd that swells and dwindles faster than that keeps its buffers.
const shrinkDelay = 120

// This much always counts as used, since ordinary play would keep outgrowing anything less.
const (
	fewRows        = 4
	fewBytes       = 16 << 10
	samplesInAFade = 4 // for each row
)

// spareFrames counts the frames in a row for which some memory has been half unused.
type spareFrames int

// shouldShrink is asked once a frame about some memory, and tells when to replace it with less.
// After a frame has run out of memory it does not wait, so that removing characters helps at once.
func (p *Pipeline) shouldShrink(s *spareFrames, used, room int) bool {
	if 2*used > room || room == 0 {
		*s = 0
		return false
	}
	if *s++; *s < shrinkDelay && !p.starved {
		return false
	}
	*s = 0
	return true
}

func largestBuffer(device *gpu.Device) int {
	return min(device.LargestViewed(), device.Limits.MaxAllocation)
}
