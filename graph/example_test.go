package graph_test

import (
	"fmt"
	"log"

	"github.com/throng/throng/graph"
)

func Example() {
	g, err := graph.Compile(&graph.Definition{
		Parameters: []graph.Parameter{{Name: "speed", Type: graph.Float}, {Name: "jump", Type: graph.Trigger}},
		Layers: []graph.Layer{{
			Name: "Base",
			States: []graph.State{
				{Name: "Move", Tree: &graph.Node{Type: graph.Tree1D, Parameter: "speed", Children: []graph.Node{
					{Name: "Idle", Point: []float64{0}},
					{Name: "Walk", Point: []float64{1}},
					{Name: "Run", Point: []float64{2}},
				}}},
				{Name: "Jump", Once: true},
			},
			Transitions: []graph.Transition{
				{From: graph.Start, To: "Move"},
				{From: "Move", To: "Jump", Time: 0.2, Conditions: []graph.Condition{{Parameter: "jump"}}},
				{From: "Jump", To: "Move", Time: 0.2, ExitTime: 0.9},
			},
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	rig := graph.Rig{Clips: []graph.Clip{
		{Name: "Idle", Duration: 3}, {Name: "Walk", Duration: 1.2}, {Name: "Run", Duration: 0.8}, {Name: "Jump", Duration: 1},
	}}
	animator, err := graph.NewAnimator(g, rig, graph.Options{})
	if err != nil {
		log.Fatal(err)
	}

	// The names and the handle are known to be good, so these calls cannot fail.
	speed, _ := g.FindFloat("speed")
	jump, _ := g.FindTrigger("jump")
	hero, _ := animator.Add(graph.CharacterOptions{})
	_ = animator.SetFloat(hero, speed, 1.5)
	_ = animator.Step(0.4)
	_ = animator.SetTrigger(hero, jump, true)
	_ = animator.Step(0.1)

	pose, _ := animator.Pose(hero)
	for _, s := range pose.Samples {
		fmt.Printf("%s at %.2f s weighs %.2f\n", rig.Clips[s.Clip].Name, s.Time, s.Weight)
	}
	// Output:
	// Walk at 0.60 s weighs 0.25
	// Run at 0.40 s weighs 0.25
	// Jump at 0.10 s weighs 0.50
}
