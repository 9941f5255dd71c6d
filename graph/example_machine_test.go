package graph_test

import (
	"fmt"

	"github.com/throng/throng/graph"
)

func ExampleState_empty() {
	animator, c := start(&graph.Definition{
		Parameters: []graph.Parameter{{Name: "attack", Type: graph.Trigger}},
		Layers: []graph.Layer{{Name: "Legs", States: []graph.State{{Name: "Walk"}}}, {
			Name: "Arms", Mask: graph.Mask{"Spine": {Children: true}},
			States: []graph.State{{Name: "Rest", Empty: true}, {Name: "Swing", Once: true}},
			Transitions: []graph.Transition{
				{From: graph.Start, To: "Rest"},
				{From: "Rest", To: "Swing", Time: 0.2, Conditions: []graph.Condition{{Parameter: "attack"}}},
				{From: "Swing", To: "Rest", Time: 0.2, ExitTime: 0.8},
			},
		}},
	})
	try(animator.Step(0.5))
	try(animator.Set(c, "attack", true))
	try(animator.Step(0.05))
	show(animator, c)
	// Output:
	// layer 0 at 1.00: 1.00 Walk (0.55 s)
	// layer 1 at 1.00: 0.25 Swing (0.05 s)
}

func ExampleState_subMachine() {
	combo := graph.State{
		Name:   "Combo",
		States: []graph.State{{Name: "Swing", Once: true}, {Name: "Leap", Clip: "Jump", Once: true}},
		Transitions: []graph.Transition{
			{From: graph.Start, To: "Swing"},
			{From: "Swing", To: "Leap", Time: 0.1, ExitTime: 1},
			{From: "Leap", To: graph.End, Time: 0.2, ExitTime: 1},
		},
	}
	animator, c := start(&graph.Definition{
		Parameters: []graph.Parameter{{Name: "attack", Type: graph.Trigger}},
		Layers: []graph.Layer{{
			States: []graph.State{{Name: "Idle"}, combo},
			Transitions: []graph.Transition{
				{From: graph.Start, To: "Idle"},
				{From: "Idle", To: "Combo", Time: 0.1, Conditions: []graph.Condition{{Parameter: "attack"}}},
				{From: "Combo", To: "Idle", AtEnd: true},
			},
		}},
	})
	try(animator.Set(c, "attack", true))
	for range 4 {
		try(animator.Step(0.8))
		status, err := animator.Status(c, 0)
		try(err)
		fmt.Println(status.State)
	}
	// Output:
	// Idle
	// Combo/Swing
	// Combo/Leap
	// Idle
}

func ExampleSyncMarker() {
	def := graph.Blend("speed", "Walk", "Run")
	def.Layers[0].States[0].Tree.SyncMarkers = true
	def.Markers = []graph.SyncMarker{
		{Clip: "Walk", Time: 0, Name: "left"}, {Clip: "Walk", Time: 0.5, Name: "right"},
		{Clip: "Run", Time: 0.1, Name: "right"}, {Clip: "Run", Time: 0.3, Name: "left"},
	}
	animator, c := start(def)
	try(animator.Set(c, "speed", 0.5))
	try(animator.Step(0.4)) // from left to right takes Walk 0.5 s, and Run 0.3 s
	show(animator, c)
	// Output:
	// layer 0 at 1.00: 0.50 Walk (0.50 s) 0.50 Run (0.10 s)
}

func ExampleAnimator_Explain() {
	animator, c := start(&graph.Definition{
		Parameters: []graph.Parameter{{Name: "speed", Type: graph.Float}},
		Layers: []graph.Layer{{
			States: []graph.State{{Name: "Idle"}, {Name: "Walk"}},
			Transitions: []graph.Transition{
				{From: graph.Start, To: "Idle"},
				{From: "Idle", To: "Walk", ExitTime: 0.5, Conditions: []graph.Condition{{Parameter: "speed", Predicate: graph.Greater, Value: 0.1}}},
			},
		}},
	})
	try(animator.Step(0.5))
	explanations, err := animator.Explain(c, 0)
	try(err)
	for _, e := range explanations {
		for _, obstacle := range e.Obstacles {
			fmt.Printf("to %s: %s\n", e.To, obstacle.Message)
		}
	}
	// Output:
	// to Walk: speed > 0.1 is false: speed is 0
	// to Walk: its exit time is next due at 0.5, in 0.5 s: "Idle" is at 0.25
}
