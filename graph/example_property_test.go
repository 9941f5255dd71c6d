package graph_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func Example_property() {
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
	try(err)
	for name, noise := range map[string]float32{"Walk": 2, "Run": 10} {
		clip, err := model.FindClip(name)
		try(err)
		model, err = model.WithCurves(scene.Curve{Clip: clip, Property: "noise", Keys: []scene.Key{{Value: mgl32.Vec4{noise}}}})
		try(err)
	}
	g, err := graph.Compile(graph.Blend("speed", "Walk", "Run"))
	try(err)
	crowd, err := scene.NewCrowd(model, g, graph.Options{})
	try(err)
	c, err := crowd.Add(scene.Spawn{})
	try(err)
	try(crowd.Set(c, "speed", 0.25))
	try(crowd.Step(0.1))

	noise, err := model.FindProperty("noise")
	try(err)
	value, err := crowd.Property(c, noise)
	try(err)
	fmt.Println(value[0])
	// Output: 4
}
