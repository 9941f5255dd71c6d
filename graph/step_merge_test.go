package graph

import (
	"math"
	"strconv"
	"testing"
)

// mix is where a joint is that each clip moves steadily from a place of its own.
func (r trial) mix() (x float64) {
	for _, s := range r.samples() {
		x += float64(s.Weight) * (10*float64(s.Clip) + float64(s.Time))
	}
	return x
}

func TestFullLayerMergesCopiesWithoutAPop(t *testing.T) {
	r := try(t, define(named("Four", "Two"))).step(0)
	for i := range 18 {
		before := r.step(0.1).mix()
		check(t, r.GoTo(r.c, 0, []string{"Two", "Four"}[i%2], 1, 0))
		if math.Abs(r.mix()-before) > 1e-5 || len(r.step(0).samples()) > maxPlaying {
			t.Fatalf("at %d, %v became %v in %v", i, before, r.mix(), r.samples())
		}
		same(t, []any{r.status().Progress, r.status().Dropped}, []any{0.0, max(i-6, 0)})
	}
}

func TestNinthStateMergesWithItsOwnOlderCopy(t *testing.T) {
	var states []State
	for i := range 8 {
		states = append(states, playing(strconv.Itoa(i), []string{"Four", "Two"}[i%2]))
	}
	def := define(states)
	for _, again := range []string{"0", "7"} {
		r := try(t, def).step(0)
		for _, s := range states[1:] {
			check(t, r.GoTo(r.c, 0, s.Name, 1, 0))
			r.step(0.1)
		}
		before := r.samples()
		check(t, r.GoTo(r.c, 0, again, 1, 0))
		r = across(t, r, def).plays(before...)
		same(t, []int{r.status().Dropped, len(r.step(0.5).samples()), len(r.step(0.5).samples())}, []int{1, 8, 1})
	}
}
