package bench

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/vk"
)

func TestSweepFindsTheLargestCrowd(t *testing.T) {
	for _, c := range []struct {
		name                  string
		holds, memory, hiccup int
		least, most, furthest int
		verdict               string
	}{
		{name: "a slow device", holds: 17, least: 16, most: 17, furthest: 100},
		{name: "a hiccup", holds: 230_000, hiccup: 30, least: 210_000, most: 230_000, furthest: 1e6},
		{name: "too slow for one", furthest: 3, verdict: "none"},
		{name: "a fast device", holds: 1e7, least: 1e6, most: 1e6, furthest: 1e6, verdict: "1,000,000, the largest tried"},
		{name: "little memory", holds: 1e7, memory: 5000, least: 3000, most: 3000, furthest: 3000, verdict: "3,000, before memory ran out"},
	} {
		var s Sweep
		err := s.search(1e6, func(count int) (Point, error) {
			switch {
			case c.memory > 0 && count > c.memory:
				return Point{}, fmt.Errorf("a buffer: %w", vk.ErrOutOfMemory)
			case count == c.hiccup:
				return Point{Characters: count, FrameMs: 100}, nil
			}
			return Point{Characters: count, FrameMs: budgetMs * float64(count) / (float64(c.holds) + 0.5)}, nil
		})
		sorted := slices.IsSortedFunc(s.Points, func(a, b Point) int { return a.Characters - b.Characters })
		if err != nil || s.LargestAt60 < c.least || s.LargestAt60 > c.most || !sorted || s.Points[len(s.Points)-1].Characters != c.furthest {
			t.Errorf("%s gives %+v, %v", c.name, s, err)
		}
		var table strings.Builder
		if err := s.WriteTable(&table); err != nil || !strings.Contains(table.String(), "60 frames a second: "+c.verdict) {
			t.Errorf("%s gives the table:\n%s", c.name, &table)
		}
	}
}

func TestSweepPassesOnOtherErrors(t *testing.T) {
	lost := errors.New("lost")
	if err := new(Sweep).search(10, func(int) (Point, error) { return Point{}, lost }); !errors.Is(err, lost) {
		t.Errorf("the error is %v", err)
	}
}
