package graph

import (
	"math"
	"slices"
	"testing"
)

// testRig has clips named for their lengths. One goes ahead at 2 m/s, Two aside at 3, and Four round a corner.
func testRig() Rig {
	return Rig{
		Clips: []Clip{
			{Name: "One", Duration: 1, Stride: Stride{To: [2]float64{0, 2}}},
			{Name: "Two", Duration: 2, Stride: Stride{From: [2]float64{1, 1}, To: [2]float64{7, 1}}},
			{Name: "Four", Duration: 4, Stride: Stride{To: [2]float64{1, 1}, Turn: math.Pi / 2}},
			{Name: "Half", Duration: 0.5}, {Name: "Still"},
		},
		Joints: []Joint{
			{"Hips", -1}, {"Spine", 0}, {"Left", 1}, {"Hand", 2}, {"Right", 1}, {"Hand", 4}, {"Leg", 0},
		},
	}
}

const one, two, four, half, still ClipID = 0, 1, 2, 3, 4

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// define makes a graph of one layer with the parameters that tests share.
func define(states []State, transitions ...Transition) *Definition {
	return &Definition{
		Parameters: []Parameter{
			{Name: "x", Type: Float}, {Name: "y", Type: Float}, {Name: "n", Type: Int},
			{Name: "a", Type: Bool}, {Name: "b", Type: Bool}, {Name: "go", Type: Trigger},
		},
		Layers: []Layer{{Name: "Base", States: states, Transitions: transitions}},
	}
}

// machine makes a graph that starts in its first state.
func machine(states []State, transitions ...Transition) *Definition {
	return define(states, append(transitions, Transition{From: Start, To: states[0].Name})...)
}

func named(names ...string) []State {
	var states []State
	for _, name := range names {
		states = append(states, State{Name: name})
	}
	return states
}

func when(names ...string) []Condition {
	var conditions []Condition
	for _, name := range names {
		conditions = append(conditions, Condition{Parameter: name})
	}
	return conditions
}

func at(clip string, point ...float64) Node { return Node{Name: clip, Point: point} }

func along(children ...Node) *Node { return &Node{Type: Tree1D, Parameter: "x", Children: children} }

// A trial is one character under test.
type trial struct {
	t testing.TB
	*Animator
	c Character
}

func try(t testing.TB, def *Definition) trial {
	t.Helper()
	g, err := Compile(def)
	check(t, err)
	a, err := NewAnimator(g, testRig(), Options{})
	check(t, err)
	return trial{t, a, must(a.Add(CharacterOptions{}))}
}

func tryState(t testing.TB, s State) trial {
	t.Helper()
	return try(t, define([]State{s}))
}

func (r trial) set(name string, value any) trial {
	r.t.Helper()
	check(r.t, r.Set(r.c, name, value))
	return r
}

func (r trial) step(steps ...float64) trial {
	r.t.Helper()
	for _, dt := range steps {
		check(r.t, r.Step(dt))
	}
	return r
}

func (r trial) status() Status { return must(r.Status(r.c, 0)) }

func (r trial) samples() []Sample { return slices.Clone(must(r.Pose(r.c)).Samples) }

func (r trial) in(state string, progress float64) trial {
	r.t.Helper()
	if s := r.status(); s.State != state || math.Abs(s.Progress-progress) > 1e-6 {
		r.t.Fatalf("in %s at %v, want %s at %v", s.State, s.Progress, state, progress)
	}
	return r
}

func sample(clip ClipID, time, weight float32) Sample {
	return Sample{Clip: clip, Time: time, Weight: weight}
}

func near(a, b Sample) bool {
	return a.Clip == b.Clip && math.Abs(float64(a.Time-b.Time)) < 1e-5 && math.Abs(float64(a.Weight-b.Weight)) < 1e-5
}

// matches tells whether two lists of samples are alike in some order.
func matches(got, want []Sample, alike func(got, want Sample) bool) bool {
	got = slices.Clone(got)
	for _, w := range want {
		i := slices.IndexFunc(got, func(g Sample) bool { return alike(g, w) })
		if i < 0 {
			return false
		}
		got = slices.Delete(got, i, i+1)
	}
	return len(got) == 0
}

func (r trial) plays(want ...Sample) trial {
	r.t.Helper()
	if got := r.samples(); !matches(got, want, near) {
		r.t.Fatalf("plays %v, want %v", got, want)
	}
	return r
}
