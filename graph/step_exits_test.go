package graph

import "testing"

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
