package bench

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/scene"
)

// A timedGPU draws nothing, and takes a known time over it.
type timedGPU struct {
	renderer
	first, fixed, each time.Duration
	frame, longest     time.Duration
	frames             int
}

func (g *timedGPU) Draw(s *scene.Scene) error {
	g.frame = g.fixed + g.each*time.Duration(s.Crowds[0].Len())
	g.longest, g.frames = max(g.longest, g.frame), g.frames+1
	return nil
}

func (g *timedGPU) Wait() error {
	time.Sleep(g.first + g.frame)
	g.first = 0
	return nil
}

func TestNoFrameComesNearTheWatchdog(t *testing.T) {
	const ms = time.Millisecond
	cast := blendCast(t, "Idle", "Walk", "Run")
	cast.Options.Threads = 1
	for _, c := range []struct {
		name     string
		gpu      timedGPU
		software bool
		advice   string // empty if 1,000 may be drawn
	}{
		{name: "a fast card", gpu: timedGPU{each: time.Microsecond}},
		{name: "no measurable time"},
		{name: "just fast enough", gpu: timedGPU{fixed: 50 * ms, each: 9 * ms / 10}},
		{name: "a slow first frame", gpu: timedGPU{first: 1500 * ms, each: ms / 10}},
		{name: "a slow card", gpu: timedGPU{each: 5 * ms}, advice: "--count 200"},
		{name: "a huge model", gpu: timedGPU{each: 700 * ms}, advice: "--count 1"},
		{name: "a software driver", gpu: timedGPU{each: time.Second}, software: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			err := session{&c.gpu, cast, Settings{Software: c.software}}.approach(Case{Count: 1000})
			if c.advice == "" && err != nil || c.advice != "" && (!errors.Is(err, ErrWatchdog) || !strings.HasSuffix(err.Error(), c.advice)) {
				t.Errorf("%s gives %v", c.name, err)
			}
			if c.gpu.longest > longestFrame || c.gpu.frames > 20 || c.software != (c.gpu.frames == 0) {
				t.Errorf("%s drew %d frames, of up to %v", c.name, c.gpu.frames, c.gpu.longest)
			}
		})
	}
}

func TestASmallerCaseKeepsItsShareInView(t *testing.T) {
	for visible, want := range map[int]int{0: 0, 1: 1, 500: 8, 1000: 16} {
		if got := (Case{Count: 1000, Visible: visible}).scaledTo(16); got.Count != 16 || got.Visible != want {
			t.Errorf("with %d of 1,000 in view, got %+v", visible, got)
		}
	}
}

func TestASweepStopsShortOfTheWatchdog(t *testing.T) {
	for software, furthest := range map[bool]int{false: 1000, true: 3000} {
		s := Sweep{Settings: Settings{Software: software}}
		err := s.search(1e6, func(count int) (Point, error) {
			if count > 500 { // as when memory spills over the bus
				return Point{Characters: count, FrameMs: 0.8 * float64(count)}, nil
			}
			return Point{Characters: count, FrameMs: 1}, nil
		})
		if err != nil || s.Points[len(s.Points)-1].Characters != furthest || s.Ended != endedSlow || s.LargestAt60 < 450 {
			t.Errorf("software: %v gives %+v, %v", software, s, err)
		}
	}
}
