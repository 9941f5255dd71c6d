// Offscreen draws an animated crowd to offscreen.png. Throng owns the device and hands back an image.
package main

import (
	"image/color"
	"image/png"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

func main() {
	// For a character of your own: scene.Load("hero.glb", scene.LoadOptions{}).
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	gaits := must(graph.Compile(graph.Blend("speed", "Idle", "Walk", "Run")))
	crowd := must(scene.NewCrowd(model, gaits, graph.Options{}))
	for i := range 100 {
		character := must(crowd.Add(scene.Spawn{
			Transform:   mgl32.Translate3D(float32(i%10)*1.5, 0, float32(i/10)*1.5),
			Tint:        color.NRGBA{R: uint8(40 + i%10*23), G: 110, B: uint8(250 - i%10*23)},
			CycleOffset: float32(i) * 0.37,
		}))
		check(crowd.Set(character, "speed", float32(i%10)/4.5))
	}
	check(crowd.Step(0.5)) // seconds

	device := must(vk.Open(vk.Options{Validate: os.Getenv("THRONG_VALIDATE") == "1"}))
	renderer := must(render.NewOffscreen(device, 960, 540, render.Options{Samples: 4}))
	check(renderer.Draw(&scene.Scene{Crowds: []*scene.Crowd{crowd}})) // with no camera, it frames everyone
	file := must(os.Create("offscreen.png"))
	check(png.Encode(file, must(renderer.Image())))
	check(file.Close())
	renderer.Close()
	check(device.Close())
	log.Println("wrote offscreen.png")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
