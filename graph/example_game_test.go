package graph_test

import (
	"fmt"

	"github.com/throng/throng/graph"
)

func ExampleAnimator_RootDelta() {
	animator, c := start(&graph.Definition{Layers: []graph.Layer{{
		States: []graph.State{{Name: "Walk", RootMotion: graph.Travel}},
	}}})
	try(animator.Step(3.5))
	delta, err := animator.RootDelta(c)
	try(err)
	fmt.Println(delta.X, delta.Z, delta.Turn)
	// Output: 0 7 0
}

func ExampleSnapshot_MarshalBinary() {
	animator, c := start(graph.Blend("speed", "Walk", "Run"))
	try(animator.Step(0.25))

	var snapshot graph.Snapshot
	try(animator.Snapshot(c, &snapshot))
	saved, err := snapshot.MarshalBinary()
	try(err)

	try(animator.Step(0.5))

	var loaded graph.Snapshot
	try(loaded.UnmarshalBinary(saved))
	try(animator.Restore(c, &loaded))
	show(animator, c)
	// Output: layer 0 at 1.00: 1.00 Walk (0.25 s)
}
