package scene_test

import (
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func ExampleScenery_Ground() {
	ramp := must(scene.NewModel("ramp", scene.Mesh{
		Positions: []mgl32.Vec3{{0, 0, 0}, {0, 0, 8}, {8, 2, 8}, {8, 2, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Material:  scene.Material{Color: color.NRGBA{R: 90, G: 140, B: 70}},
	}))
	level := &scene.Scenery{}
	must(level.Add(ramp, mgl32.Ident4()))

	feet := mgl32.Vec3{4, 0.8, 3}
	if ground, found := level.Ground(feet.Add(mgl32.Vec3{0, 0.5, 0})); found { // up to half a metre's step
		feet = ground.Point
	}
	fmt.Println(feet)
	// Output: [4 1 3]
}

func ExampleScene_Pick() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))
	must(crowd.Add(scene.Spawn{}))
	s := &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 1.65, 5}, Target: mgl32.Vec3{0, 1.65, 0}}}
	cursor := mgl32.Vec2{640, 360}

	view := must(s.Camera.Viewport(1280, 720))
	if hit, found := s.Pick(view.Ray(cursor), nil); found && hit.Crowd != nil {
		fmt.Println("a click on the", hit.Crowd.Model().Rig().Joints[hit.Joint].Name)
	}
	// Output: a click on the Head
}

func ExampleCrowd_Pick() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))
	archer := must(crowd.Add(scene.Spawn{}))
	must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(0, 0, 20)}))

	arrow := scene.Ray{Origin: mgl32.Vec3{0, 1.3, 0}, Direction: mgl32.Vec3{0, 0, 1}, Length: 50}
	hit, found := crowd.Pick(arrow, func(_ *scene.Crowd, c graph.Character) bool { return c == archer })
	fmt.Printf("%v, at %.0f m\n", found, hit.Distance)
	// Output: true, at 20 m
}

func ExampleCrowd_AppendInRectangle() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))
	for x := range 5 {
		must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(float32(2*x-4), 0, 0)}))
	}
	view := must(scene.Camera{Eye: mgl32.Vec3{0, 5, 10}}.Viewport(1280, 720))
	pressed, released := mgl32.Vec2{1200, 500}, mgl32.Vec2{730, 200}
	var selected []graph.Character

	selected = crowd.AppendInRectangle(selected[:0], view, pressed, released)
	for _, character := range selected {
		overhead := must(crowd.Transform(character)).Col(3).Vec3().Add(mgl32.Vec3{0, 2, 0})
		if pixel, ahead := view.Pixel(overhead); ahead {
			fmt.Printf("a health bar at %.0f, %.0f\n", pixel.X(), pixel.Y())
		}
	}
	// Output:
	// a health bar at 809, 209
	// a health bar at 978, 209
}
