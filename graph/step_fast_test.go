package graph

import (
	"slices"
	"strconv"
	"testing"
)

func TestFastPathFiresWhatTheFullStepDoes(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		s := State{Name: "One", Speed: pick(m, nil, new(-1.0), new(2.0)), Once: m.IntN(4) == 0}
		if m.IntN(4) > 0 {
			s.Tree = pick(m, along(at("Two", 1), at("One", 0), at("Half", 2)), plane(Tree2DCartesian, at("Two", 1, 1), at("One", 0, 0), at("Still", 2, 0)).Tree)
			s.Tree.Children[m.IntN(3)].Speed = pick(m, nil, new(-1.0))
		}
		def := define([]State{s})
		def.Layers[0].FireEvents = pick(m, eventPolicies()...)
		for i := range 1 + m.IntN(6) {
			def.Events = append(def.Events, markAt(pick(m, "One", "Two", "Half", "Still"), pick(m, 0, 0.1, 0.5, 2, m.Float64()), strconv.Itoa(i)))
		}
		fast, full := try(t, def), try(t, def)
		clear(full.fastPlans)
		for range 100 {
			x, dt, seek := pick(m, -1, 0, 0.25, 0.5, 0.75, 1, 1.5, 3), pick(m, 0, 0.01, 0.1, 0.1, 0.1, 0.25, 3), m.IntN(20) == 0
			var fired [2][]string
			for i, r := range []trial{fast, full} {
				if seek {
					check(t, r.Seek(r.c, 0, dt))
				}
				for _, e := range r.set("x", x).step(dt).Events() {
					fired[i] = append(fired[i], e.Name)
				}
			}
			if fast.plays(full.samples()...); !slices.Equal(fired[0], fired[1]) {
				t.Fatalf("fired %v, want %v", fired[0], fired[1])
			}
		}
	})
}

func TestOnlyATieBetweenEventsNeedsTheFullStep(t *testing.T) {
	r := try(t, marked(Blend("x", "One", "Two"), markAt("One", 0.5, "heard"), markAt("Two", 0.5, "unheard"))).step(0)
	for c, want := range map[[2]float64]bool{{0.25, 0.1}: true, {0.25, 9}: true, {0.5, 0.25}: true, {0.5, 0.75}: false} {
		dt := c[1]
		r.set("x", c[0])
		inputs := make([]fastInput, 1)
		r.findFastInputs(inputs, 0)
		r.layerStates[0].progress = 0
		if got := r.pool.workers[0].stepSegment(&inputs[0], 0, dt); got != want {
			t.Errorf("a step of %v takes the fast path: %v", dt, got)
		}
	}
}
