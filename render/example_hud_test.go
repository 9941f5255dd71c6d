package render_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// A health bar over the picture.
func ExampleOffscreen_SetOverlay() {
	device := must(vk.Open(vk.Options{Validate: true}))
	renderer := must(render.NewOffscreen(device, 640, 360, render.Options{NoGround: true}))
	world, health, red := &scene.Scene{}, 80, image.NewUniform(color.RGBA{R: 200, G: 30, B: 30, A: 255})

	hud := image.NewRGBA(image.Rect(0, 0, 640, 360))
	try(renderer.SetOverlay(hud))

	// Each frame:
	clear(hud.Pix)
	draw.Draw(hud, image.Rect(10, 10, 10+health, 20), red, image.Point{}, draw.Src)
	try(renderer.Draw(world))

	fmt.Println(must(renderer.Image()).At(15, 15), "from", renderer.Stats().OverlayBytes, "bytes")
	renderer.Close()
	try(device.Close())
	// Output: {200 30 30 255} from 12288 bytes
}

// A program's own draws, among the scene's. It makes its Vulkan calls through any binding.
func ExampleHooks() {
	var ( // the program's own
		device       *vk.Device
		renderer     *render.Window
		makePipeline func(vk.LogicalDevice, render.Target) uint64
		drawSparks   func(vk.CommandBuffer, uint64, [16]float32) error
	)
	_, logical := device.Handles()
	sparks := makePipeline(logical, renderer.Target())
	renderer.SetHooks(render.Hooks{InPass: func(f render.Frame) error {
		return drawSparks(f.Commands, sparks, f.ViewProjection)
	}})
}
