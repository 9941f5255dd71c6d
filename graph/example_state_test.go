package graph_test

import (
	"fmt"

	"github.com/throng/throng/graph"
)

func Example_transition() {
	animator, c := start(&graph.Definition{
		Parameters: []graph.Parameter{{Name: "jump", Type: graph.Trigger}},
		Layers: []graph.Layer{{
			States: []graph.State{{Name: "Idle"}, {Name: "Jump", Once: true}},
			Transitions: []graph.Transition{
				{From: graph.Start, To: "Idle"},
				{From: "Idle", To: "Jump", Time: 0.2, Conditions: []graph.Condition{{Parameter: "jump"}}},
				{From: "Jump", To: "Idle", Time: 0.2, ExitTime: 0.8},
			},
		}},
	})
	try(animator.Step(0.5))
	try(animator.Set(c, "jump", true))
	try(animator.Step(0.05))
	show(animator, c)
	try(animator.Step(1.25))
	show(animator, c)
	// Output:
	// layer 0 at 1.00: 0.75 Idle (0.55 s) 0.25 Jump (0.05 s)
	// layer 0 at 1.00: 1.00 Idle (0.50 s)
}

func Example_tree() {
	animator, c := start(graph.Blend("speed", "Idle", "Walk", "Run"))
	try(animator.Set(c, "speed", 1.5))
	try(animator.Step(0.3)) // Walk lasts 1 s and Run 0.5 s, so their even blend lasts 0.75 s
	show(animator, c)
	// Output:
	// layer 0 at 1.00: 0.50 Walk (0.40 s) 0.50 Run (0.20 s)
}

func Example_nodes() {
	animator, c := start(&graph.Definition{
		Parameters: []graph.Parameter{{Name: "gait", Type: graph.Int}},
		Layers: []graph.Layer{{States: []graph.State{{Name: "Move", Root: "Mix", Nodes: []graph.Node{
			{Name: "Mix", Type: graph.TreeBlend, Children: []graph.Node{{Ref: "Gait", Weight: new(4.0)}, {Name: "Idle"}}},
			{Name: "Gait", Type: graph.TreeByIndex, Parameter: "gait", Children: []graph.Node{
				{Name: "Walk"}, {Name: "Run", BlendTime: 0.4},
			}},
		}}}}},
	})
	try(animator.Step(0.1))
	try(animator.Set(c, "gait", 1))
	try(animator.Step(0.1))
	pose, err := animator.Pose(c)
	try(err)
	for _, s := range pose.Samples {
		fmt.Printf("%.2f %s\n", s.Weight, hero().Clips[s.Clip].Name)
	}
	// Output:
	// 0.60 Walk
	// 0.20 Run
	// 0.20 Idle
}

func Example_editing() {
	def := graph.Blend("speed", "Walk", "Run")
	undo := def.Clone()

	base := &def.Layers[0]
	base.States = append(base.States, graph.State{Name: "Idle"})
	base.Transitions = append(base.Transitions, graph.Transition{From: "Idle", To: "Blend", ExitTime: 1})
	try(base.SetEntry("Idle"))
	try(base.RenameState("Blend", "Move"))
	try(def.RenameParameter("speed", "pace"))

	fmt.Println(base.Entry(), base.Transitions[0].To, base.States[0].Tree.Parameter)
	fmt.Println(def.RemoveParameter("pace"))
	fmt.Println(undo.Layers[0].Entry())
	// Output:
	// Idle Move pace
	// layer "Base", state "Move": it still uses the parameter "pace"
	// Blend
}

func Example_layers() {
	animator, c := start(&graph.Definition{Layers: []graph.Layer{
		{Name: "Legs", States: []graph.State{{Name: "Walk"}}},
		{Name: "Arms", States: []graph.State{{Name: "Wave"}}, Weight: new(0.0), Mask: graph.Mask{"Spine": {Children: true}}},
		{Name: "Breath", States: []graph.State{{Name: "Idle"}}, Weight: new(0.3), BlendType: graph.Additive, ReferenceClip: "Idle"},
	}})
	arms, err := animator.Graph().FindLayer("Arms")
	try(err)
	try(animator.SetLayerWeight(c, arms, 1, 0.5))
	try(animator.Step(0.25))
	show(animator, c)
	// Output:
	// layer 0 at 1.00: 1.00 Walk (0.25 s)
	// layer 1 at 0.50: 1.00 Wave (0.25 s)
	// layer 2 at 0.30: 1.00 Idle (0.25 s)
}
