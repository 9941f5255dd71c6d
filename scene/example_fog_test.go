package scene_test

import (
	"fmt"
	"image/color"

	"github.com/throng/throng/scene"
)

// A misty morning, in which nothing shows past 120 metres.
func ExampleFog() {
	world := &scene.Scene{
		Background:     color.NRGBA{R: 200, G: 205, B: 210, A: 255},
		Fog:            scene.Fog{Start: 20, End: 120},
		ContactShadows: 0.7,
	}
	world.Camera.Far = world.Fog.End // so that what the fog hides is not drawn
	fmt.Println(world.Camera.Far)
	// Output: 120
}
