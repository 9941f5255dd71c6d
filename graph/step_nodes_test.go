package graph

import (
	"slices"
	"strconv"
	"testing"
)

func TestRuleTrees(t *testing.T) {
	a, b := Condition{Parameter: "a"}, Condition{Parameter: "b"}
	for want, rule := range map[string]Condition{ // for neither, a, b and both
		"0001": {And: []Condition{a, b}}, "0111": {Or: []Condition{a, b}}, "0110": {Xor: []Condition{a, b}},
		"1010": {Parameter: "a", Invert: true}, "1100": {Not: &b}, "1000": {Or: []Condition{a, b}, Invert: true},
		"0100": {And: []Condition{a, {Not: &b}}},
	} {
		for i := range 4 {
			r := try(t, machine(named("One", "Two"), Transition{From: "One", To: "Two", Conditions: []Condition{rule}}))
			if got := r.step(0).set("a", i&1).set("b", i>>1).step(0).status().State; (got == "Two") != (want[i] == '1') {
				t.Errorf("%s, case %d: in %s", want, i, got)
			}
		}
	}
	r := try(t, machine(named("One", "Two"), Transition{From: "One", To: "Two", Conditions: []Condition{{Or: when("a", "go")}}}))
	same(t, must(r.step(0).set("go", true).step(0).in("Two", 0).Get(r.c, "go")), false)
}

func TestClipHasEnded(t *testing.T) {
	leave := func(s State, exit float64, rule Condition) trial {
		return try(t, machine([]State{s, {Name: "Four"}}, Transition{From: s.Name, To: "Four", ExitTime: exit, Conditions: []Condition{rule}}))
	}
	once, ended := State{Name: "One", Once: true}, Condition{Ended: "One"}
	leave(once, 0, ended).step(0.5, 0.5).in("One", 1).step(1).in("Four", 0.25)
	leave(State{Name: "One"}, 0, ended).step(2, 1).in("One", 3)
	leave(once, 1, ended).step(2).in("Four", 0.25)
	leave(once, 1, Condition{Not: &ended}).step(2).in("One", 2)
	// One ends at 1 s of a cycle of 1.5 s.
	both := State{Name: "Both", Once: true, Tree: &Node{Type: TreeBlend, Unsynced: true, Children: []Node{{Name: "One"}, {Name: "Two"}}}}
	leave(both, 0.5, ended).step(3).in("Both", 2)
	leave(both, 0.8, ended).step(2.2).in("Four", 0.25)
}

func TestStartingElapsed(t *testing.T) {
	try(t, machine(named("One", "Two"), Transition{From: "One", To: "Two", Time: 1, Elapsed: 0.5, Conditions: when("a")})).
		step(0).set("a", true).step(0.25).plays(sample(one, 0.25, 0.25), sample(two, 0.25, 0.75))
}

func picker() *Node {
	return &Node{Name: "pick", Type: TreeByIndex, Parameter: "n", Children: []Node{
		{Name: "One", BlendTime: 4}, {Name: "Two", BlendTime: 1}, {Name: "Four", BlendTime: 0.5},
	}}
}

func TestBlendByIndex(t *testing.T) {
	tryState(t, State{Name: "S", Tree: picker()}).set("n", 7).step(0.25).plays(sample(four, 0.25, 1))
	tryState(t, State{Name: "S", Tree: picker()}).set("n", -1).step(0.25).plays(sample(one, 0.25, 1)).
		set("n", 1).step(0.25).plays(sample(one, 0.5, 0.75), sample(two, 0.5, 0.25)).
		set("n", 2).step(0).plays(sample(one, 0.5, 0.75), sample(two, 0.5, 0.25)).
		step(0.25).plays(sample(one, 0.75, 0.375), sample(two, 0.75, 0.125), sample(four, 0.75, 0.5)).
		step(2).plays(sample(four, 2.75, 1))
}

func chained() State {
	return State{Name: "S", Root: "mix", RootMotion: Pinned, Nodes: []Node{
		{Name: "spare", Clip: "Missing", Position: &Position{3, 4}},
		{Name: "walk", Clip: "One"},
		{Name: "line", Type: Tree1D, Parameter: "x", Children: []Node{{Ref: "walk", Point: []float64{0}}, at("Two", 1)}},
		{Name: "mix", Type: TreeBlend, Children: []Node{{Ref: "walk", Weight: new(3.0)}, {Ref: "line", WeightParameter: "y"}}},
	}}
}

func TestChainsOfNamedNodes(t *testing.T) {
	r := tryState(t, chained()).set("x", 0.5).set("y", 1)
	same(t, must(r.Weights(r.c, 0, nil)), []NodeWeight{
		{"mix", "S", -1, 1, 1, 0}, {"walk", "S.walk", 0, 0.75, 0.75, 0}, {"line", "S.line", 0, 0.25, 0.25, 0},
		{"walk", "S.line.walk", 2, 0.5, 0.125, 0}, {"Two", "S.line.Two", 2, 0.5, 0.125, 0},
	})
	r.step(0.5625).plays(sample(one, 0.5, 0.75), sample(one, 0.5, 0.125), sample(two, 1, 0.125))
	same(t, r.samples()[0].RootMotion, Pinned)
	same(t, tryState(t, State{Name: "One", RootMotion: InPlace}).step(0, 0).samples()[0].RootMotion, InPlace)

	for want, spoil := range map[string]func(*State){
		`cycle: "line" plays "mix" plays "line"`: func(s *State) { s.Nodes[2].Children[0].Ref = "mix" },
		`no node "mixx"; did you mean "mix"?`:    func(s *State) { s.Root = "mixx" },
		`node "walk": the model has no clip`:     func(s *State) { s.Nodes[1].Clip = "Gone" },
		`no "root"`:                              func(s *State) { s.Root = "" },
		"counting each use": func(s *State) {
			for i := range 60 {
				s.Nodes = append(s.Nodes, Node{Name: strconv.Itoa(i), Type: TreeBlend, Children: []Node{{Ref: s.Root}, {Ref: s.Root}}})
				s.Root = strconv.Itoa(i)
			}
		},
	} {
		s := chained()
		spoil(&s)
		refused(t, define([]State{s}), want)
	}
}

func (r trial) goTo(state string) trial {
	check(r.t, r.GoTo(r.c, 0, state, 0, 0))
	return r
}

func TestResumeAndActions(t *testing.T) {
	away := func(s State) trial {
		return try(t, define([]State{s, {Name: "One"}})).step(0.5).goTo("One").step(0.25).goTo(s.Name).step(0.5)
	}
	do := func(kind ActionType, clip string) []Action { return []Action{{Type: kind, Clip: clip}} }
	away(State{Name: "Two"}).plays(sample(two, 0.5, 1))
	away(State{Name: "Two", Resume: true}).plays(sample(two, 1, 1))
	away(State{Name: "Two", Resume: true, OnEnter: do(Rewind, "Two")}).plays(sample(two, 0.5, 1)).in("Two", 0.25)
	away(State{Name: "Two", Resume: true, OnLeave: do(Rewind, "two")}).plays(sample(two, 0.5, 1))
	away(State{Name: "Two", Resume: true, OnLeave: do(Disable, "Two")}).plays(sample(two, 0.5, 1))
	away(State{Name: "S", Tree: along(at("Two", 0), at("Four", 0)), OnLeave: do(Disable, "Four")}).plays(sample(two, 1.0/3, 0.5), sample(four, 0, 0.5))
	// Leaving comes first, so the clip ends up enabled.
	try(t, define([]State{{Name: "One", OnLeave: do(Disable, "Two")}, {Name: "Two", OnEnter: do(Enable, "Two")}})).
		step(0).goTo("Two").step(0.5).plays(sample(two, 0.5, 1))
	refused(t, define([]State{{Name: "One", OnEnter: do(Enable, "Two")}}), `plays no clip "Two"`)
}

func TestRandomActionIsReproducible(t *testing.T) {
	clips := []string{"One", "Two", "Four"}
	def := define([]State{{Name: "S", Tree: along(at("One", 0), at("Two", 0), at("Four", 0)), OnEnter: []Action{
		{Type: Disable, Clips: clips}, {Type: EnableRandom, Clips: clips},
	}}})
	picks := func(seed uint32) (clips []ClipID) {
		r := try(t, def)
		r.c = must(r.Add(CharacterOptions{Seed: seed}))
		for range 30 {
			running := slices.DeleteFunc(r.goTo("S").step(0.1).samples(), func(s Sample) bool { return s.Time == 0 })
			same(t, len(running), 1)
			clips = append(clips, running[0].Clip)
		}
		return clips
	}
	same(t, picks(7), picks(7))
	same(t, slices.Compact(slices.Sorted(slices.Values(picks(7)))), []ClipID{one, two, four})
	same(t, slices.Equal(picks(7), picks(8)), false)
}
