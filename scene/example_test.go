package scene_test

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func try(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	try(err)
	return value
}

// A character walks for two seconds, moved by its clip. Must and try stop on an error.
func Example() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{})) // or scene.Load("hero.glb", …)
	walk := graph.Play("Walk")
	walk.Layers[0].States[0].RootMotion = graph.Travel
	crowd := must(scene.NewCrowd(model, must(graph.Compile(walk)), graph.Options{}))
	walker := must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(5, 0, 0)}))
	for range 120 {
		try(crowd.Step(1.0 / 60))
		crowd.ApplyRootMotion()
	}
	fmt.Printf("%.2f\n", must(crowd.Transform(walker)).Col(3).Vec3())
	// Output: [5.00 0.00 2.56]
}

func ExampleCrowd_Attach() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	soldiers := must(scene.NewCrowd(model, must(graph.Compile(graph.Play("Swing"))), graph.Options{}))
	soldier := must(soldiers.Add(scene.Spawn{}))
	swords := must(scene.NewCrowd(model, nil, graph.Options{})) // any model will do
	sword, grip := must(swords.Add(scene.Spawn{})), mgl32.Translate3D(0, -0.1, 0)

	hand := must(model.FindJoint("RightHand"))
	try(swords.Attach(sword, scene.Mount{Crowd: soldiers, Character: soldier, Joint: hand, Offset: grip}))

	try(soldiers.Step(0.46))
	gap := must(swords.Transform(sword)).Col(3).Sub(must(soldiers.JointTransform(soldier, hand)).Col(3))
	fmt.Printf("%.2f m from the wrist\n", gap.Len())
	// Output: 0.10 m from the wrist
}

func ExampleCrowd_SetTwoBoneIK() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Play("Idle"))), graph.Options{}))
	hero := must(crowd.Add(scene.Spawn{}))

	arm := scene.TwoBoneIK{
		Root:   must(model.FindJoint("LeftUpperArm")),
		Middle: must(model.FindJoint("LeftLowerArm")),
		End:    must(model.FindJoint("LeftHand")),
		Target: mgl32.Vec3{0.3, 1.3, 0.4},
		Weight: 1,
	}
	try(crowd.SetTwoBoneIK(hero, arm))
	fmt.Printf("%.2f\n", must(crowd.JointTransform(hero, arm.End)).Col(3).Vec3())
	// Output: [0.30 1.30 0.40]
}

func ExampleModel_WithMeshes() {
	load := func() *scene.Model { return must(scene.Decode(assets.Figure(), scene.LoadOptions{})) }
	body, helmet, cape := load(), load(), load() // files that share joint names

	armoured := must(body.WithMeshes(helmet, cape))
	fmt.Println(len(armoured.Primitives()), "primitives, with", len(armoured.Rig().Joints)-len(body.Rig().Joints), "more joints")
	// Output: 3 primitives, with 0 more joints
}

func ExampleLoad() {
	model, err := scene.Load("hero.glb", scene.LoadOptions{})
	if err != nil {
		fmt.Println("missing:", errors.Is(err, fs.ErrNotExist))
		return
	}
	fmt.Println(model.Warnings())
	// Output: missing: true
}
