package bench

import (
	"errors"
	"fmt"
	"time"
)

// Windows resets a GPU that spends two seconds on one piece of work, and other systems have watchdogs
// of their own. No frame is sent that is expected to take more than half of that.
const (
	longestFrame = time.Second
	mostGrowth   = 4 // from one size that is tried to the next
)

// ErrWatchdog means that a crowd was not drawn, because the driver might have reset the GPU.
var ErrWatchdog = errors.New("too near the two seconds after which a driver resets the GPU")

// safeCount is the largest crowd that may follow one whose frame took so long. It takes time to grow in
// proportion to the crowd, which errs on the safe side, as part of a frame's cost is fixed.
func safeCount(count int, took time.Duration) float64 {
	return float64(count) * float64(longestFrame) / float64(max(took, 1))
}

// approach draws ever larger crowds, until one shows that the case's own is safe to draw.
func (s session) approach(c Case) error {
	if s.settings.Software {
		return nil // the CPU has no watchdog
	}
	for count := 1; count < c.Count; {
		took, err := s.gpuTime(c.scaledTo(count))
		if err != nil {
			return err
		}
		next := int(min(safeCount(count, took), float64(mostGrowth*count), float64(c.Count)))
		// Steps of under a quarter would only creep up on the limit.
		if next < c.Count && next <= count+count/4 {
			return fmt.Errorf("a crowd of %s takes the GPU %.2f s a frame, so one of %s could come %w; try --count %d",
				Commas(count), took.Seconds(), Commas(c.Count), ErrWatchdog, max(min(count, next), 1))
		}
		count = next
	}
	return nil
}

// scaledTo returns the case for another size of crowd, with the same share of it in view.
func (c Case) scaledTo(count int) Case {
	c.Count, c.Visible = count, (c.Visible*count+c.Count-1)/c.Count
	return c
}

// gpuTime is the shorter wait for two frames, since the first also bears uploads and late compiling.
func (s session) gpuTime(c Case) (time.Duration, error) {
	w, err := c.workload(s.cast)
	if err != nil {
		return 0, err
	}
	var waits [2]time.Duration
	for i := range waits {
		if err := w.step(); err != nil {
			return 0, err
		}
		if err := s.Draw(&w.stage.Scene); err != nil {
			return 0, err
		}
		sent := time.Now()
		if err := s.Wait(); err != nil {
			return 0, err
		}
		waits[i] = time.Since(sent)
	}
	return min(waits[0], waits[1]), nil
}
