package scene_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func ExampleCrowd_SetLookAt() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Play("Idle"))), graph.Options{}))
	hero, target := must(crowd.Add(scene.Spawn{})), mgl32.Vec3{300, 200, 300}

	try(crowd.SetLookAt(hero, scene.LookAt{
		Joint:    must(model.FindJoint("Head")),
		From:     new(must(model.FindJoint("Spine"))),
		Target:   target,
		Up:       mgl32.Vec3{0, 1, 0},
		MaxAngle: mgl32.DegToRad(80),
		Weight:   1,
	}))

	head := must(crowd.JointTransform(hero, must(model.FindJoint("Head"))))
	fmt.Printf("it faces %.1f, and rolls by %.3f\n", head.Col(2).Vec3(), mgl32.Abs(head.Col(0).Y()))
	// Output: it faces [0.6 0.4 0.6], and rolls by 0.000
}

func ExampleCrowd_SetOverride_world() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Play("Run"))), graph.Options{}))
	hero, hand := must(crowd.Add(scene.Spawn{})), must(model.FindJoint("RightHand"))

	level := mgl32.QuatIdent()
	try(crowd.SetOverride(hero, scene.Override{Joint: hand, Rotation: &level, World: true, Weight: 1}))

	try(crowd.Step(0.3))
	fmt.Printf("its Y axis rises by %.2f\n", must(crowd.JointTransform(hero, hand)).Col(1).Y())
	// Output: its Y axis rises by 1.00
}

func ExampleMount_ignoreScale() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	soldiers, swords := must(scene.NewCrowd(model, nil, graph.Options{})), must(scene.NewCrowd(model, nil, graph.Options{}))
	soldier, sword, hand := must(soldiers.Add(scene.Spawn{})), must(swords.Add(scene.Spawn{})), must(model.FindJoint("RightHand"))
	try(soldiers.SetOverride(soldier, scene.Override{Joint: hand, Scale: &mgl32.Vec3{0.01, 0.01, 0.01}, Weight: 1}))

	try(swords.Attach(sword, scene.Mount{Crowd: soldiers, Character: soldier, Joint: hand, IgnoreScale: true}))

	fmt.Printf("its scale is %.2f\n", mgl32.ExtractMaxScale(must(swords.Transform(sword))))
	// Output: its scale is 1.00
}
