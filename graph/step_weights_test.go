package graph

import (
	"math"
	"testing"
)

func TestLinearWeights(t *testing.T) {
	r := tryState(t, State{Name: "S", Tree: along(at("Four", 3), at("One", -1), at("Two", 1))})
	r.set("x", 1.5).step(0).plays(sample(two, 0, 0.75), sample(four, 0, 0.25))
	r.set("x", 1).step(0).plays(sample(two, 0, 1))
	r.set("x", -9).step(0).plays(sample(one, 0, 1))
	r.set("x", 9).step(0).plays(sample(four, 0, 1))

	shared := tryState(t, State{Name: "S", Tree: along(at("One", 0), at("Two", 0.1), at("Four", 0.1))})
	shared.set("x", 0.05).step(0).plays(sample(one, 0, 0.5), sample(two, 0, 0.25), sample(four, 0, 0.25))
	shared.set("x", 0.1).step(0).plays(sample(two, 0, 0.5), sample(four, 0, 0.5))
}

func plane(kind TreeType, children ...Node) State {
	return State{Name: "S", Tree: &Node{Type: kind, Parameters: []string{"x", "y"}, Children: children}}
}

func TestLoneChildHasAllTheWeight(t *testing.T) {
	for _, s := range []State{
		{Name: "S", Tree: along(at("Two", 5))},
		{Name: "S", Tree: &Node{Type: TreeDirect, Parameter: "x", Children: []Node{at("Two")}}},
		plane(Tree2DCartesian, at("Two", 1, 1)), plane(Tree2DDirectional, at("Two", 1, 1)),
	} {
		tryState(t, s).set("x", -3).step(0.5).plays(sample(two, 0.5, 1))
	}
}

func TestDirectWeights(t *testing.T) {
	r := tryState(t, plane(TreeDirect, at("One"), at("Two")))
	r.step(0).plays(sample(one, 0, 0.5), sample(two, 0, 0.5))
	r.set("x", 2).set("y", -1).step(0).plays(sample(one, 0, 1))
	r.set("y", 6).step(0).plays(sample(one, 0, 0.25), sample(two, 0, 0.75))
	r.set("x", 0).set("y", -2).step(0).plays(sample(one, 0, 0.25), sample(two, 0, 0.75))
}

func TestCartesianWeights(t *testing.T) {
	r := tryState(t, plane(Tree2DCartesian, at("One", 0, 0), at("Two", 1, 0), at("Four", 0, 1)))
	// h = 0.5, 0.25, 0.5
	r.set("x", 0.25).set("y", 0.5).step(0).plays(sample(one, 0, 0.4), sample(two, 0, 0.2), sample(four, 0, 0.4))
	r.set("x", 1).set("y", 0).step(0).plays(sample(two, 0, 1))
	twins := tryState(t, plane(Tree2DCartesian, at("One", 1, 1), at("Two", 1, 1)))
	twins.step(0).plays(sample(one, 0, 0.5), sample(two, 0, 0.5))
}

func TestNearestChildPlaysWhenNoBandReaches(t *testing.T) {
	b := bands{points: []point{{0, 0}, {3, 0}}, children: []band{{point{0, 0}, []point{{1, 0}}}, {point{3, 0}, []point{{-1, 0}}}}}
	weights := make([]float64, 2)
	if b.weigh(weights, point{2, 0}, nil); weights[0] != 0 || weights[1] != 1 {
		t.Fatal(weights)
	}
}

func TestDirectionalWeights(t *testing.T) {
	r := tryState(t, plane(Tree2DDirectional, at("Still", 0, 0), at("One", 1, 0), at("Two", 0, 1), at("Four", -1, 0), at("Half", 0, -1)))
	r.step(0).plays(sample(still, 0, 1))
	r.set("x", -0.25).step(0).plays(sample(still, 0, 0.75), sample(four, 0, 0.25))
	r.set("x", 50).step(0).plays(sample(one, 0, 1))
	r.set("x", math.Sqrt(3)).set("y", 1).step(0).plays(sample(one, 0, 2.0/3), sample(two, 0, 1.0/3))

	opposite := tryState(t, plane(Tree2DDirectional, at("One", 1, 0), at("Two", -1, 0)))
	for _, y := range []float64{1, -1} {
		opposite.set("x", 1).set("y", y).step(0).plays(sample(one, 0, 0.75), sample(two, 0, 0.25))
	}
}

func TestCycleLength(t *testing.T) {
	fast, stopped := at("Four", 1), at("Four", 1)
	fast.Speed, stopped.Speed = new(-2.0), new(0.0)
	for name, c := range map[string]struct {
		state    State
		progress float64
		want     []Sample
	}{
		"clip":       {State{Name: "Four", Speed: new(2.0)}, 0.15, []Sample{sample(four, 0.6, 1)}},
		"backward":   {State{Name: "Two", Speed: new(-1.0)}, 0.15, []Sample{sample(two, 1.7, 1)}},
		"speed 0":    {State{Name: "Two", Speed: new(0.0)}, 0, []Sample{sample(two, 0, 1)}},
		"no length":  {State{Name: "Still", Speed: new(2.0)}, 0.6, []Sample{sample(still, 0, 1)}},
		"synced":     {State{Tree: along(at("One", 0), at("Two", 1))}, 0.2, []Sample{sample(one, 0.2, 0.5), sample(two, 0.4, 0.5)}},
		"tree speed": {State{Speed: new(2.0), Tree: along(at("One", 0), at("Two", 1))}, 0.4, []Sample{sample(one, 0.4, 0.5), sample(two, 0.8, 0.5)}},
		"two minuses": {
			State{Speed: new(-1.0), Tree: along(at("One", 0), fast)}, 0.2, []Sample{sample(one, 0.8, 0.5), sample(four, 0.8, 0.5)},
		},
		"still child":   {State{Tree: along(at("Two", 0), at("Still", 1))}, 0.15, []Sample{sample(two, 0.3, 0.5), sample(still, 0, 0.5)}},
		"stopped child": {State{Tree: along(at("Two", 0), stopped)}, 0.15, []Sample{sample(two, 0.3, 0.5), sample(four, 0, 0.5)}},
		"nothing left":  {State{Tree: along(at("Still", 0), stopped)}, 0.3, []Sample{sample(still, 0, 0.5), sample(four, 0, 0.5)}},
	} {
		t.Run(name, func(t *testing.T) {
			if c.state.Name == "" {
				c.state.Name = "S"
			}
			tryState(t, c.state).set("x", 0.5).step(0.1, 0.2).in(c.state.Name, c.progress).plays(c.want...)
		})
	}
}

func TestUnsyncedClocksRunAtWeightZero(t *testing.T) {
	inner := Node{Name: "In", Point: []float64{1}, Type: Tree1D, Parameter: "y", Children: []Node{at("Two", 0), at("Four", 1)}}
	tree := along(at("One", 0), inner)
	tree.Unsynced = true
	r := tryState(t, State{Name: "S", Speed: new(2.0), Tree: tree}).set("y", 0.5)
	r.step(0.15).in("S", 0.3).plays(sample(one, 0.3, 1))
	r.set("x", 0.5).step(0.15).in("S", 0.45).plays(sample(one, 0.6, 0.5), sample(two, 0.4, 0.25), sample(four, 0.8, 0.25))
}

func TestOnceHoldsAndEnds(t *testing.T) {
	tree := along(at("One", 0), at("Two", 1))
	tree.Unsynced = true
	r := tryState(t, State{Name: "S", Once: true, Tree: tree}).set("x", 0.5)
	if r.step(1.8).plays(sample(one, 1, 0.5), sample(two, 1.8, 0.5)).status().Ended {
		t.Error("ended before its longer clip")
	}
	if !r.step(0.2).status().Ended {
		t.Error("did not end")
	}
	clip := tryState(t, State{Name: "Two", Once: true, Speed: new(-1.0)})
	if clip.step(1).status().Ended || !clip.step(9).in("Two", 5).plays(sample(two, 0, 1)).status().Ended {
		t.Error("a clip ends at its end")
	}
}

func TestTransitionOffset(t *testing.T) {
	back := at("Four", 1)
	back.Speed = new(-1.0)
	tree := along(at("Two", 0), back)
	tree.Unsynced = true
	enter := func(s State, offset float64) trial {
		return try(t, define([]State{s}, Transition{From: Start, To: s.Name, Offset: offset})).set("x", 0.5).step(0)
	}
	enter(State{Name: "S", Tree: tree}, 0.25).in("S", 0.25).plays(sample(two, 0.5, 0.5), sample(four, 3, 0.5))
	enter(State{Name: "Two", Speed: new(-1.0)}, 0.25).in("Two", 0.75).plays(sample(two, 0.5, 1))
	enter(State{Name: "Two"}, 1).in("Two", 0)
	enter(State{Name: "Two"}, -0.5).in("Two", 0)
}

func TestSpeedParameterTurnsAroundWithoutAJump(t *testing.T) {
	r := tryState(t, State{Name: "Four", Speed: new(2.0), SpeedParameter: "x"})
	r.set("x", 1.5).step(0.5).plays(sample(four, 1.5, 1))
	r.set("x", 0).step(1).plays(sample(four, 1.5, 1))
	r.set("x", -1).step(0.25).plays(sample(four, 1, 1))
	r.set("x", 1).step(1).plays(sample(four, 3, 1))
}

func TestCycleOffsetShiftsOnlyLoops(t *testing.T) {
	r := try(t, machine([]State{{Name: "Two"}, {Name: "One", Once: true}}, Transition{From: "Two", To: "One", Conditions: when("a")}))
	r.c = must(r.Add(CharacterOptions{CycleOffset: 1.25}))
	r.plays(sample(two, 0.5, 1)).step(0.5).plays(sample(two, 1, 1))
	r.set("a", true).step(0.5).plays(sample(one, 0.5, 1))
}

func TestClocksKeepTimeForHours(t *testing.T) {
	r := tryState(t, State{Name: "Two"})
	for range 10 * 3600 * 60 {
		_ = r.Step(1.0 / 60)
	}
	r.step(0.5).plays(sample(two, 0.5, 1))
}

// The weights must be those of the rule, which tries every other child.
func TestHullsAndGridLoseNoBand(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		directional, points := m.IntN(2) == 0, make([]point, 1+m.IntN(40))
		for i := range points {
			points[i] = pick(m, point{float64(m.IntN(7) - 3), float64(m.IntN(7) - 3)}, point{m.NormFloat64(), m.NormFloat64()})
		}
		hull := newBands(points, directional)
		if m.IntN(4) > 0 {
			hull.grid = newBandGrid(&hull)
		}
		all := newBands(points, directional)
		for i, p := range points {
			all.children[i].slopes = nil
			for _, q := range points {
				if directional {
					all.children[i].slopes = appendPolarSlopes(all.children[i].slopes, p, q)
				} else {
					all.children[i].slopes = append(all.children[i].slopes, slopeAlong(q[0]-p[0], q[1]-p[1]))
				}
			}
		}
		got, want := make([]float64, len(points)), make([]float64, len(points))
		for range 200 {
			input := pick(m, pick(m, points...), point{float64(m.IntN(9)-4) / 2, float64(m.IntN(9)-4) / 2}, point{2 * m.NormFloat64(), 2 * m.NormFloat64()})
			hull.weigh(got, input, nil)
			all.weigh(want, input, nil)
			for i := range got {
				if math.Abs(got[i]-want[i]) > 1e-9 {
					t.Fatalf("at %v: got %v, want %v", input, got, want)
				}
			}
		}
	})
}

func TestBearingIsTheArctangent(t *testing.T) {
	eachSeed(t, func(t *testing.T, m maker) {
		number := func() float64 { return pick(m, 1.0, -1) * pick(m, 0, 1, m.Float64(), m.Float64(), 1e-45, 3e38) }
		for range 100 {
			if x, y := number(), number(); !(math.Abs(bearing(x, y)-math.Atan2(y, x)) < 1e-15) {
				t.Fatalf("of %v, %v: got %v, want %v", x, y, bearing(x, y), math.Atan2(y, x))
			}
		}
	})
}
