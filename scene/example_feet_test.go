package scene_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func ExampleCrowd_PlantFeet() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Play("Idle"))), graph.Options{}))
	hero := must(crowd.Add(scene.Spawn{}))

	// The hill rises to the hero's left.
	ground := scene.Surface{Point: mgl32.Vec3{2, 5, 0}, Normal: mgl32.Vec3{-0.4, 1, 0}}
	try(crowd.SetTransform(hero, mgl32.Translate3D(ground.Point.Elem())))
	try(crowd.PlantFeet(hero, ground, 1))

	left := must(crowd.JointTransform(hero, must(model.FindJoint("leftFoot"))))
	right := must(crowd.JointTransform(hero, must(model.FindJoint("rightFoot"))))
	fmt.Printf("the left foot is %.2f higher\n", left.At(1, 3)-right.At(1, 3))
	// Output: the left foot is 0.09 higher
}
