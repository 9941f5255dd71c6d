package graph_test

import (
	"fmt"
	"log"

	"github.com/throng/throng/graph"
)

// hero describes the model of the examples. A program takes this from scene.Model.Rig.
func hero() graph.Rig {
	return graph.Rig{
		Clips: []graph.Clip{
			{Name: "Idle", Duration: 2}, {Name: "Walk", Duration: 1, Stride: graph.Stride{To: [2]float64{0, 2}}},
			{Name: "Run", Duration: 0.5},
			{Name: "Jump", Duration: 1}, {Name: "Wave", Duration: 2}, {Name: "Swing", Duration: 1},
		},
		Joints: []graph.Joint{
			{Name: "Hips", Parent: -1}, {Name: "Leg", Parent: 0}, {Name: "Spine", Parent: 0}, {Name: "Arm", Parent: 2},
		},
	}
}

// start returns an animator of the graph, and its one character. It prints any warning, which fails the example.
func start(def *graph.Definition) (*graph.Animator, graph.Character) {
	_, warnings := graph.Check(def, hero(), graph.Options{})
	for _, warning := range warnings {
		fmt.Println("warning:", warning)
	}
	g, err := graph.Compile(def)
	try(err)
	animator, err := graph.NewAnimator(g, hero(), graph.Options{})
	try(err)
	c, err := animator.Add(graph.CharacterOptions{})
	try(err)
	return animator, c
}

// show prints what a character plays, a layer to a line.
func show(animator *graph.Animator, c graph.Character) {
	pose, err := animator.Pose(c)
	try(err)
	samples := pose.Samples
	for i, layer := range pose.Layers {
		fmt.Printf("layer %d at %.2f:", i, layer.Weight)
		for _, s := range samples[:layer.Count] {
			fmt.Printf(" %.2f %s (%.2f s)", s.Weight, hero().Clips[s.Clip].Name, s.Time)
		}
		fmt.Println()
		samples = samples[layer.Count:]
	}
}

func try(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
