package scene_test

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func ExampleCrowd_JointTransforms() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Play("Idle"))), graph.Options{}))
	for i := range 3 {
		must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(float32(10*i+10), 0, 0)}))
	}
	targets := slices.Collect(crowd.All())

	hitboxes := []graph.JointID{must(model.FindJoint("Head")), must(model.FindJoint("Chest"))}
	world := make([]mgl32.Mat4, len(targets)*len(hitboxes))
	try(crowd.JointTransforms(targets, hitboxes, world))

	for i := range targets {
		fmt.Printf("a head at x = %.0f\n", world[i*len(hitboxes)].Col(3).X())
	}
	// Output:
	// a head at x = 10
	// a head at x = 20
	// a head at x = 30
}

func ExampleCrowd_SetJointTransforms() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Play("Idle"))), graph.Options{}))
	hero := must(crowd.Add(scene.Spawn{}))
	bodies := []graph.JointID{must(model.FindJoint("Hips")), must(model.FindJoint("Chest")), must(model.FindJoint("Head"))}
	simulate := func(world []mgl32.Mat4) { // in place of a physics engine
		for i := range world {
			world[i] = mgl32.Translate3D(4, 0, 0).Mul4(world[i])
		}
	}

	world := make([]mgl32.Mat4, len(bodies))
	try(crowd.JointTransforms([]graph.Character{hero}, bodies, world)) // once, to start the ragdoll
	simulate(world)
	try(crowd.SetJointTransforms(hero, bodies, world, 1)) // after each step of the physics

	fmt.Printf("thrown to x = %.0f\n", must(crowd.JointTransform(hero, bodies[2])).Col(3).X())
	try(crowd.SetJointTransforms(hero, bodies, world, 0.25))
	fmt.Printf("blended back to x = %.0f\n", must(crowd.JointTransform(hero, bodies[2])).Col(3).X())
	// Output:
	// thrown to x = 4
	// blended back to x = 1
}
