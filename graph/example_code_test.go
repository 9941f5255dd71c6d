package graph_test

import (
	"fmt"

	"github.com/throng/throng/graph"
)

func Example_blendSpace() {
	animator, c := start(&graph.Definition{Layers: []graph.Layer{{
		Name: "Move",
		Space: &graph.BlendSpace{Smoothing: 0.5, Samples: []graph.Node{
			{Clip: "Walk", Point: []float64{1}},
			{Clip: "Run", Point: []float64{2}},
		}},
	}}})
	try(animator.SetInput(c, 0, 1, 0))
	try(animator.Step(0.1))
	try(animator.SetInputFunc(0, func(graph.Character) (x, y float32) { return 2, 0 }))
	try(animator.Step(0.5)) // one time constant covers 63% of the way

	space, err := animator.Space(c, 0)
	try(err)
	fmt.Printf("input %.2f\n", space.X)
	for _, sample := range space.Samples {
		fmt.Printf("%s %.2f\n", sample.Name, sample.Weight)
	}
	// Output:
	// input 1.63
	// Move/Walk 0.37
	// Move/Run 0.63
}

func Example_weightFunctions() {
	shares := graph.LinearWeights([]float64{0, 1, 3}, 2)
	fmt.Println(shares, graph.LayeredWeights(shares, 1))
	fmt.Println(graph.GradientBandWeights([][2]float64{{0, 0}, {1, 0}}, 0.25, 0))
	// Output:
	// [0 0.5 0.5] [0 1 0.5]
	// [0.75 0.25]
}

func Example_codeDriven() {
	const idle, walk, run, swing = 0, 1, 2, 5 // from Rig.FindClip
	animator, c := start(&graph.Definition{}) // or give NewCrowd a nil graph
	try(animator.SetBaseClip(c, idle, graph.AsAuthored))

	gaits := []graph.AxisClip{{Clip: walk, At: 1}, {Clip: run, At: 3}}
	try(animator.BlendAlong(c, gaits, 2, 0.4, graph.StateOptions{RootMotion: graph.InPlace}))
	try(animator.SetState(c, swing, 1, 0.2, graph.StateOptions{Joint: "Spine", Once: true}))
	try(animator.Step(0.1))
	show(animator, c)

	try(animator.Step(1))
	ended, err := animator.StateEnded(c, swing, "")
	try(err)
	fmt.Println("swing ended:", ended)
	// Output:
	// layer 0 at 1.00: 0.50 Idle (0.10 s) 0.25 Walk (0.10 s) 0.25 Run (0.10 s)
	// layer 1 at 0.50: 1.00 Swing (0.10 s)
	// swing ended: true
}

func Example_clipEvents() {
	def := graph.Blend("speed", "Walk", "Run")
	def.Events = []graph.ClipEvent{
		{Clip: "Walk", Time: 0.2, Name: "footstep", Kind: graph.SoundEvent, Payload: "right"},
		{Clip: "Walk", Time: 0.7, Name: "footstep", Kind: graph.SoundEvent, Payload: "left"},
	}
	animator, _ := start(def)
	try(animator.Step(1.5))
	for _, e := range animator.Events() {
		if e.Type == graph.ClipFired {
			fmt.Println(e.Name, e.Payload)
		}
	}
	// Output:
	// footstep right
	// footstep left
	// footstep right
}

func Example_machineEvents() {
	g, err := graph.Compile(&graph.Definition{Layers: []graph.Layer{{
		States: []graph.State{{Name: "Jump", Once: true}, {Name: "Idle"}},
		Transitions: []graph.Transition{
			{From: graph.Start, To: "Jump"},
			{Name: "land", From: "Jump", To: "Idle", Time: 0.2, ExitTime: 1},
		},
	}}})
	try(err)
	animator, err := graph.NewAnimator(g, hero(), graph.Options{MachineEvents: true})
	try(err)
	_, err = animator.Add(graph.CharacterOptions{})
	try(err)
	try(animator.Step(0.5))
	try(animator.Step(1))
	for _, e := range animator.Events() {
		fmt.Printf("%v: %s\n", e.Type, e.Name)
	}
	// Output:
	// state left: Jump
	// state entered: Idle
	// transition began: land
	// transition finished: land
	// active state changed: land
}
