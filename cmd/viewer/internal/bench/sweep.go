package bench

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/throng/throng/cmd/viewer/internal/chart"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/vk"
)

const (
	budgetMs    = 1000.0 / 60
	refinements = 4
	// A size is measured for no longer than this, once it has had two frames.
	patience = time.Second

	// SweepMethod says how a sweep's frames are timed.
	SweepMethod = "mean time a frame, with two frames in flight as in a game, and no vsync"
)

// The reasons for which a sweep ends.
const (
	endedSlow   = "slow"
	endedLimit  = "limit"
	endedMemory = "memory"
)

// A Sweep is the frame time of one case over crowd sizes.
type Sweep struct {
	Settings
	Method      string  `json:"method"`
	Points      []Point `json:"points"` // smallest first
	LargestAt60 int     `json:"largestAt60"`
	Ended       string  `json:"ended"`
	Baseline    *Sweep  `json:"baseline,omitempty"`
}

// A Point is one size of a sweep.
type Point struct {
	Characters int     `json:"characters"`
	Visible    int     `json:"visible"`
	FrameMs    float64 `json:"frameMs"`
	HostMs     float64 `json:"hostMs"`
}

// Sweep measures ever larger crowds, up to the case's count, until frames are slow or memory runs out.
func (b *Bench) Sweep(c Case) (*Sweep, error) {
	s, err := b.open(c, false)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	sweep := &Sweep{Settings: s.settings, Method: SweepMethod}
	return sweep, sweep.search(c.Count, func(count int) (Point, error) {
		p, err := s.pipelined(c.scaledTo(count), b.Frames)
		if err == nil {
			b.Say("sweep (%s): a crowd of %s takes %.2f ms a frame", sweep.Label(), Commas(count), p.FrameMs)
		}
		return p, err
	})
}

func (s session) pipelined(c Case, frames int) (Point, error) {
	w, err := c.workload(s.cast)
	if err != nil {
		return Point{}, err
	}
	runtime.GC()
	if _, err := s.play(w, min(frames, longestWarmUp)); err != nil {
		return Point{}, err
	}
	return s.play(w, frames)
}

// play lets the CPU prepare each frame while the GPU draws the one before.
func (s session) play(w *workload, frames int) (Point, error) {
	var host time.Duration
	start, drawn := clock.Now(), 0
	for ; drawn < frames && (drawn < 2 || clock.Since(start) < patience); drawn++ {
		began := clock.Now()
		if err := w.step(); err != nil {
			return Point{}, err
		}
		host += clock.Since(began)
		if err := s.Draw(&w.stage.Scene); err != nil {
			return Point{}, err
		}
		host += s.Stats().Pack
	}
	err := s.Wait()
	mean := func(total time.Duration) float64 { return float64(total) / 1e6 / float64(drawn) }
	return Point{w.stage.Crowd.Len(), s.Stats().Visible, mean(clock.Since(start)), mean(host)}, err
}

// search climbs through 1, 3, 10, 30 and so on, then closes in on the largest size that is held.
func (s *Sweep) search(limit int, measure func(count int) (Point, error)) error {
	try := func(count int) (held bool, err error) {
		p, err := measure(count)
		if err != nil {
			return false, err
		}
		s.Points = append(s.Points, p)
		if held = p.FrameMs <= budgetMs; held {
			s.LargestAt60 = count
		}
		return held, nil
	}
	missed, err := s.climb(limit, try)
	if err == nil && missed > 0 {
		s.Ended, err = endedSlow, s.refine(missed, try)
	}
	slices.SortFunc(s.Points, func(a, b Point) int { return cmp.Compare(a.Characters, b.Characters) })
	if errors.Is(err, vk.ErrOutOfMemory) && len(s.Points) > 0 {
		s.Ended, err = endedMemory, nil
	}
	return err
}

// climb returns the size after the last that was held. It takes two misses in a row to stop it, so
// that a hiccup does not, or one so slow that the next size could meet the driver's watchdog.
func (s *Sweep) climb(limit int, try func(int) (bool, error)) (missed int, err error) {
	s.Ended = endedLimit
	for rung := 0; ; rung++ {
		count := min(int(math.Pow10(rung/2))*(1+2*(rung%2)), limit)
		if missed > 0 && !s.Software {
			took := time.Duration(s.Points[len(s.Points)-1].FrameMs * float64(time.Millisecond))
			if float64(count) > safeCount(missed, took) {
				return missed, nil
			}
		}
		switch held, err := try(count); {
		case err != nil:
			return 0, err
		case held:
			missed = 0
		case missed > 0:
			return missed, nil
		default:
			missed = count
		}
		if count == limit {
			return missed, nil
		}
	}
}

func (s *Sweep) refine(missed int, try func(int) (bool, error)) error {
	for range refinements {
		middle := math.Sqrt(float64(s.LargestAt60) * float64(missed))
		// Two digits are all that the timing can tell.
		unit := max(math.Pow(10, math.Floor(math.Log10(middle))-1), 1)
		count := int(math.Round(middle/unit) * unit)
		if count <= s.LargestAt60 || count >= missed {
			break
		}
		held, err := try(count)
		if err != nil {
			return err
		}
		if !held {
			missed = count
		}
	}
	return nil
}

// Verdict gives the largest crowd that was held.
func (s *Sweep) Verdict() string {
	switch largest := Commas(s.LargestAt60); {
	case s.LargestAt60 == 0:
		return "none"
	case s.Ended == endedLimit:
		return largest + ", the largest tried"
	case s.Ended == endedMemory:
		return largest + ", before memory ran out"
	default:
		return largest
	}
}

// WriteTable prints the sweep for people, and its baseline after it.
func (s *Sweep) WriteTable(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%s\nThe %s; up to %d frames a size\n", s.Machine(), s.Describe(), s.Method, s.Frames)
	for each := s; each != nil; each = each.Baseline {
		fmt.Fprintf(&text, "\n%s\n%12s%12s%12s%12s\n", each.Label(), "Characters", "Visible", "Frame, ms", "Host, ms")
		for _, p := range each.Points {
			fmt.Fprintf(&text, "%12s%12s%12.3f%12.3f\n", Commas(p.Characters), Commas(p.Visible), p.FrameMs, p.HostMs)
		}
		fmt.Fprintf(&text, "Largest crowd at 60 frames a second: %s\n", each.Verdict())
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// Chart draws sweeps of one device, under the first one's settings.
func Chart(sweeps ...*Sweep) (*image.RGBA, error) {
	c := chart.Chart{
		Title: "Frame time by size of crowd", Notes: []string{sweeps[0].Machine(), sweeps[0].Describe()},
		XLabel: "Characters", YLabel: "Milliseconds: " + SweepMethod, Limit: budgetMs, LimitLabel: "60 frames a second",
	}
	for _, s := range sweeps {
		series := chart.Series{Label: s.Label(), Note: "At 60 a second: " + s.Verdict(), Marked: float64(s.LargestAt60)}
		for _, p := range s.Points {
			series.Points = append(series.Points, chart.Point{X: float64(p.Characters), Y: p.FrameMs})
		}
		c.Series = append(c.Series, series)
	}
	return c.Draw()
}
