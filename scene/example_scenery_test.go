package scene_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scene"
)

func ExampleScenery() {
	// These would usually come from scene.Load.
	level, _ := scene.NewModel("field", scene.Mesh{Positions: []mgl32.Vec3{{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}}})
	tree, _ := scene.NewModel("tree", scene.Mesh{Positions: []mgl32.Vec3{{-1, 0, 0}, {1, 0, 0}, {0, 6, 0}}})

	var town scene.Scenery
	if _, err := town.Add(level, mgl32.Ident4()); err != nil {
		log.Fatal(err)
	}
	for i := range 10 {
		if _, err := town.Add(tree, mgl32.Translate3D(float32(4*i), 0, -20)); err != nil {
			log.Fatal(err)
		}
	}
	s := &scene.Scene{Scenery: &town}

	lo, hi := s.Bounds()
	fmt.Println(town.Len(), lo, hi)
	// Output: 11 [-50 0 -50] [50 6 50]
}
