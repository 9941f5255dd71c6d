package graph

import (
	"math"
	"strconv"
	"testing"
)

func TestStart(t *testing.T) {
	try(t, define(named(Start, Any, "Two", "One"))).in(Start, 0).step(0.5).in("Two", 0.25)
	r := try(t, define(named("One", "Two"),
		Transition{From: Start, To: "One", Conditions: when("a")},
		Transition{From: Any, To: "Two", Conditions: when("b"), Time: 5, ExitTime: 0.9},
	))
	if pose := must(r.step(1).in(Start, 0).Pose(r.c)); len(pose.Layers) != 1 || len(pose.Samples) != 0 {
		t.Fatalf("START plays %v", pose)
	}
	r.set("b", true).step(0.5).plays(sample(two, 0.5, 1))
}

func TestCandidateOrder(t *testing.T) {
	r := try(t, machine(named("One", "Two", "Four", "Half"),
		Transition{From: Any, To: "Half", Priority: -9, Conditions: when("a")},
		Transition{From: "One", To: "Half", Priority: 1, Conditions: when("a")},
		Transition{From: "One", To: "One", Priority: -1},
		Transition{From: "One", To: "Two", Conditions: when("a")},
		Transition{From: "One", To: "Four", Conditions: when("a")},
	))
	r.set("a", true).step(0).in("One", 0).step(0).in("Two", 0).step(0).in("Half", 0).step(0.25).in("Half", 0.5)
}

func TestPredicatesAreExact(t *testing.T) {
	for predicate, want := range map[Predicate][3]bool{
		Greater: {false, false, true}, GreaterOrEqual: {false, true, true}, Less: {true, false, false},
		LessOrEqual: {true, true, false}, Equal: {false, true, false}, NotEqual: {true, false, true},
	} {
		for name, values := range map[string][3]any{
			"x": {math.Nextafter32(0.1, 0), 0.1, math.Nextafter32(0.1, 1)},
			"n": {1<<30 - 1, 1 << 30, 1<<30 + 1},
		} {
			for i, value := range values {
				r := try(t, define(named("One"), Transition{From: Start, To: "One", Conditions: []Condition{
					{Parameter: name, Predicate: predicate, Value: values[1]},
				}}))
				if got := r.set(name, value).step(0).status().State == "One"; got != want[i] {
					t.Errorf("%v %s %v is %v", value, predicate, values[1], got)
				}
			}
		}
	}
}

func TestInterruptionSources(t *testing.T) {
	// With the fade's own ends wanting to leave, and then with only ANY.
	for source, want := range map[Interruption][2]string{
		InterruptNone: {"Two", "Two"}, InterruptPrevious: {"Four", "Still"}, InterruptNext: {"Half", "Still"},
		InterruptPreviousThenNext: {"Four", "Still"}, InterruptNextThenPrevious: {"Half", "Still"},
	} {
		for i, want := range want {
			r := try(t, machine(named("One", "Two", "Four", "Half", "Still"),
				Transition{From: "One", To: "Two", Time: 1, Interruption: source, Conditions: when("go")},
				Transition{From: Any, To: "Still", Conditions: when("b")},
				Transition{From: "One", To: "Four", Conditions: when("a")},
				Transition{From: "Two", To: "Half", Conditions: when("a")},
			))
			r.step(0).set("go", true).step(0.1).set("a", i == 0).set("b", true).step(0.1)
			if got := r.status().State; got != want {
				t.Errorf("%s, case %d: in %s, want %s", source, i, got, want)
			}
		}
	}
}

func TestExitTimes(t *testing.T) {
	leave := func(once bool, exit float64) trial {
		return try(t, machine([]State{{Name: "Two", Once: once}, {Name: "One"}},
			Transition{From: "Two", To: "One", ExitTime: exit, Conditions: when("a")}))
	}
	leave(false, 0.5).step(1.5).set("a", true).step(1).in("Two", 1.25).step(0.75).in("One", 0.25)
	leave(false, 1.5).set("a", true).step(2).in("Two", 1).step(1.25).in("One", 0.25)
	leave(false, 1).step(2.5).set("a", true).step(17.5).in("Two", 10)
	leave(true, 0.5).set("a", true).step(1.25).in("One", 0.25)
	leave(true, 0.5).step(1.5).set("a", true).step(18.5).in("Two", 10)
	leave(true, 1.5).set("a", true).step(3.25).in("One", 0.25)
	leave(true, 1).step(9).set("a", true).step(0.25).in("One", 0.25)
	leave(true, 0.5).set("a", true).step(0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1).in("One", 0)
}

func TestEarliestExitWins(t *testing.T) {
	try(t, machine(named("One", "Two", "Four", "Half"),
		Transition{From: "One", To: "Half", ExitTime: 0.75, Priority: -1},
		Transition{From: Any, To: "Four", ExitTime: 0.5},
		Transition{From: "One", To: "Two", ExitTime: 0.5},
	)).step(1).in("Two", 0.25).step(1).in("Four", 0.125)
}

func TestExitTimeIsMeasuredOnItsOwnState(t *testing.T) {
	try(t, machine(named("One", "Four", "Two"),
		Transition{From: "One", To: "Four", Time: 2, ExitTime: 0.25, Interruption: InterruptPrevious},
		Transition{From: "One", To: "Two", ExitTime: 0.75},
	)).step(1).in("Two", 0.125)
}

func TestExitTimeShutOutByAFadeIsTriedOnce(t *testing.T) {
	def := machine([]State{{Name: "Four"}, {Name: "One", Once: true}, {Name: "Two"}},
		Transition{From: "Four", To: "One", Time: 0.75, Conditions: when("go")},
		Transition{From: "One", To: "Two", ExitTime: 0.5, Conditions: when("a")},
	)
	try(t, def).step(0).set("go", true).step(0.6).set("a", true).step(0.1).in("One", 0.7).step(0.55).in("Two", 0.25)
	try(t, def).step(0).set("go", true).step(0.8).set("a", true).step(1.2).in("One", 2)
}

func TestLongStepFollowsSixteenExits(t *testing.T) {
	r := try(t, machine(named("One", "Two"),
		Transition{From: "One", To: "Two", ExitTime: 1}, Transition{From: "Two", To: "One", ExitTime: 1}))
	r.step(3600).in("One", 1).step(0.5).in("Two", 0.25)
}

func TestEndRestartsEveryTime(t *testing.T) {
	r := try(t, machine([]State{{Name: "Two", Once: true}}, Transition{From: "Two", To: End, ExitTime: 1, Time: 0.5, Offset: 0.25}))
	r.step(2.25).plays(sample(two, 2, 0.5), sample(two, 0.75, 0.5))
	r.step(1.5).plays(sample(two, 2, 0.5), sample(two, 0.75, 0.5))
}

func TestTriggers(t *testing.T) {
	def := machine(named("One", "Two", "Four"),
		Transition{From: "One", To: "Two", Conditions: when("go", "a")},
		Transition{From: "Two", To: "Four", Conditions: when("go"), ExitTime: 0.1},
	)
	def.Layers = append(def.Layers, def.Layers[0])
	r := try(t, def)
	id := must(r.Graph().FindTrigger("go"))
	isSet := func(want bool) {
		t.Helper()
		if got := must(r.Trigger(r.c, id)); got != want {
			t.Fatalf("trigger is %v", got)
		}
	}
	check(t, r.PulseTrigger(r.c, id))
	isSet(true)
	r.step(0)
	isSet(false)
	check(t, r.PulseTrigger(r.c, id))
	check(t, r.SetTrigger(r.c, id, true))
	r.step(1, 1)
	isSet(true)
	r.set("a", true).step(1).plays(sample(two, 1, 1), sample(two, 1, 1))
	isSet(false)
	check(t, r.PulseTrigger(r.c, id))
	r.step(1.5).in("Four", 0.075)
}

func TestInterruptedFadeKeepsClocksAndTrees(t *testing.T) {
	r := try(t, machine([]State{{Name: "S", Tree: along(at("One", 0), at("Half", 1))}, {Name: "Two"}, {Name: "Four"}},
		Transition{From: "S", To: "Two", Time: 1, Interruption: InterruptNext, Conditions: when("a")},
		Transition{From: "Two", To: "Four", Time: 0.5, Conditions: when("b")},
	))
	r.step(0).set("a", true).step(0.25).plays(sample(one, 0.25, 0.75), sample(two, 0.25, 0.25))
	r.set("b", true).set("x", 1).step(0.25).plays(sample(half, 0.375, 0.375), sample(two, 0.5, 0.125), sample(four, 0.25, 0.5))
	if s := r.status(); s.Previous != "Two" || s.Fade != 0.5 {
		t.Errorf("status is %+v", s)
	}
	r.step(0.25).plays(sample(four, 0.5, 1))
}

func TestLightestOfNineStatesIsDropped(t *testing.T) {
	// Each fade is cut at f; the lightest is then the oldest state or the newest.
	for f, want := range map[float64][2]float64{
		0.5:  {(1.0 / 128) / (1 - 1.0/128), 0.5 / (1 - 1.0/128)},
		0.01: {math.Pow(0.99, 7) / (1 - 0.01*math.Pow(0.99, 6)), 0.01 / (1 - 0.01*math.Pow(0.99, 6))},
	} {
		var states []State
		for i := range 9 {
			states = append(states, State{Name: strconv.Itoa(i), Clip: "Four"})
		}
		r := try(t, define(states)).step(0)
		for i := 1; i < 8; i++ {
			check(t, r.GoTo(r.c, 0, strconv.Itoa(i), 1, 0))
			r.step(f)
		}
		check(t, r.GoTo(r.c, 0, "8", 1, 0))
		got := r.samples()
		if len(got) != 7 || math.Abs(float64(got[0].Weight)-want[0]) > 1e-6 || math.Abs(float64(got[6].Weight)-want[1]) > 1e-6 {
			t.Errorf("at %v: plays %v, want ends %v", f, got, want)
		}
		if len(r.step(0.1).samples()) != maxPlaying || r.status().Dropped != 1 {
			t.Errorf("plays %v with %+v", r.samples(), r.status())
		}
	}
}

func TestSelfTransition(t *testing.T) {
	r := try(t, machine(named("Two"), Transition{From: Any, To: "Two", Self: true, Time: 1, Conditions: when("go")}))
	r.step(1).set("go", true).step(0.25).plays(sample(two, 1.25, 0.75), sample(two, 0.25, 0.25))
}

func TestSyncedTransitionKeepsOneCycle(t *testing.T) {
	r := try(t, machine(named("One", "Two"), Transition{From: "One", To: "Two", Sync: true, Time: 1, Conditions: when("a")}))
	phase := float32(0.25 + math.Log(1.5)) // the cycle grows from 1 s to 1.5 s
	r.step(1.25).set("a", true).step(0.2, 0.3).plays(sample(one, phase, 0.5), sample(two, 2*phase, 0.5))
	r.step(1.5).in("Two", 0.25+math.Ln2+0.5)
}
