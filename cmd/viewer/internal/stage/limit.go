package stage

import (
	"fmt"
	"runtime"

	"github.com/throng/throng/cmd/viewer/internal/memory"
	"github.com/throng/throng/vk"
)

// MaxCount is the largest crowd that the viewer makes, however much memory there is.
const MaxCount = 8_000_000

const (
	// A character's size depends on its graph, so it is measured on a sample of this many.
	sampleCount = 1024
	// Crowds up to this size are made without that measurement, which would cost about as much.
	uncheckedCount = 4 * sampleCount
	// While a crowd's tables grow, their old copies wait for the collector, so the peak is up to this many times the final size.
	peakFactor = 2
)

// A sizeError refuses a crowd for its size. It is a [vk.ErrOutOfMemory], so that a sweep of crowd
// sizes ends at it as it does when the device is full.
type sizeError struct{ error }

func (sizeError) Unwrap() error { return vk.ErrOutOfMemory }

// checkCount refuses a crowd that is past the limit or would not fit in memory, without making it.
func checkCount(cast *Cast, count int) error {
	if count > MaxCount {
		return sizeError{fmt.Errorf("a crowd of %d is past the limit of %d characters", count, MaxCount)}
	}
	if count <= uncheckedCount {
		return nil
	}
	before, room := memory.Usage()
	sample, err := New(cast, sampleCount)
	if err != nil {
		return err
	}
	after, _ := memory.Usage()
	runtime.KeepAlive(sample)
	each := max(peakFactor*(after-before)/sampleCount, 1)
	if most := room / each; int64(count) > most {
		return sizeError{fmt.Errorf("a crowd of %d needs about %s of memory and there is room for %s, so the limit here is about %d characters",
			count, memory.Format(each*int64(count)), memory.Format(room), most)}
	}
	return nil
}
