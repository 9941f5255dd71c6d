package graph

import (
	"math"
	"testing"
)

func TestEndFollowsTheStartOfLowestPriority(t *testing.T) {
	try(t, define(named("One", "Two", "Four"),
		Transition{From: Start, To: "One", Priority: 1, Offset: 0.5},
		Transition{From: Start, To: "Two", Conditions: when("a"), Offset: 0.5},
		Transition{From: "One", To: End, ExitTime: 0.75},
	)).step(0).in("One", 0.5).step(0.75).in("Two", 0.25)
}

func TestExitTimeDuringAFadeGoesByTheInterruptionSource(t *testing.T) {
	// One passes 0.25 a quarter of a second into a fade of half a second.
	for source, progress := range map[Interruption]float64{InterruptNone: 0.25, InterruptPrevious: 0.25, InterruptNext: 0.375} {
		try(t, machine(named("Four", "One", "Two"),
			Transition{From: "Four", To: "One", Time: 0.5, Interruption: source, Conditions: when("go")},
			Transition{From: "One", To: "Two", ExitTime: 0.25},
		)).step(0).set("go", true).step(1).in("Two", progress)
	}
}

func TestExitTimeThatAnOffsetJumpsWaitsForTheNextLoop(t *testing.T) {
	try(t, machine(named("Four", "One", "Two"),
		Transition{From: "Four", To: "One", Time: 0.1, Offset: 0.5, Conditions: when("go")},
		Transition{From: "One", To: "Two", ExitTime: 0.25},
	)).step(0).set("go", true).step(0.5).in("One", 1).step(0.75).in("Two", 0.25)
}

func TestExitTimeCountsSpeedOnce(t *testing.T) {
	for _, speed := range []float64{2, -2} {
		try(t, machine([]State{{Name: "S", Speed: &speed, Tree: along(at("Four", 0))}, {Name: "One"}},
			Transition{From: "S", To: "One", ExitTime: 0.5},
		)).step(0.9).in("S", 0.45).step(0.35).in("One", 0.25)
	}
}

func TestEveryCycle(t *testing.T) {
	for exitTime, due := range map[float64]float64{1: 3, 1.25: 2.25, 4.5: 4.5} {
		try(t, machine(named("One", "Four"), Transition{From: "One", To: "Four", ExitTime: exitTime, EveryCycle: true, Conditions: when("a")})).
			step(2.1).set("a", true).step(0.1, due-2.2+1).in("Four", 0.25)
	}
}

func TestSeventeenthExitIsTakenInTheNextStep(t *testing.T) {
	for name, c := range map[string]struct {
		once           bool
		exitTime, fade float64
	}{"loops": {false, 1, 0}, "once, early": {true, 0.5, 0}, "once, at the end": {true, 1, 0}, "shut out by fades": {true, 0.25, 0.5}} {
		r := tryWith(t, machine([]State{{Name: "A", Clip: "One", Once: c.once}, {Name: "B", Clip: "One", Once: c.once}},
			Transition{From: "A", To: "B", ExitTime: c.exitTime, Time: c.fade}, Transition{From: "B", To: "A", ExitTime: c.exitTime, Time: c.fade},
		), Options{}).step(1e6)
		if s := r.status(); s.State != "A" || s.Progress > 1 {
			t.Errorf("%s: after 16 exits it is in %s at %v", name, s.State, s.Progress)
		}
		if s := r.step(0.125).status(); s.State != "B" || math.Abs(s.Progress-0.125) > 1e-6 {
			t.Errorf("%s: the next step leaves it in %s at %v", name, s.State, s.Progress)
		}
	}
}
