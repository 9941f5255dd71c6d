// Hostdevice draws a crowd among a host's pillars, to hostdevice.png. The host, in host.c, owns the
// instance, device, queue, command buffers, images and render pass. Throng only records.
package main

// #cgo !windows LDFLAGS: -lvulkan
// #cgo windows LDFLAGS: -lvulkan-1
// #include "host.h"
import "C"

import (
	_ "embed"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

var (
	//go:embed pillar.vert.spv
	vertexShader []byte
	//go:embed pillar.frag.spv
	fragmentShader []byte
)

func main() {
	host, device := openHost()
	renderer := must(render.New(device, render.Target{
		RenderPass:  vk.RenderPass(uintptr(unsafe.Pointer(host.pass))),
		ColorFormat: C.COLOR_FORMAT, ReversedDepth: true, FramesInFlight: C.FRAMES_IN_FLIGHT,
	}, render.Options{}))

	// Host and Throng use the same matrices, so their depths agree and each hides the other.
	view := mgl32.LookAtV(mgl32.Vec3{6, 4.5, 12}, mgl32.Vec3{0, 0.5, 2}, mgl32.Vec3{0, 1, 0})
	projection := scene.Camera{Near: 0.1}.Projection(float32(C.WIDTH)/C.HEIGHT, true)
	viewProjection := projection.Mul4(view)
	crowd := newCrowd()
	world := &scene.Scene{
		Crowds:     []*scene.Crowd{crowd},
		Camera:     scene.Camera{ViewMatrix: view, ProjectionMatrix: projection},
		Background: color.NRGBA{R: 188, G: 203, B: 231}, // the ground fades to it: the host's clear colour, in sRGB
	}

	for frame := range 6 {
		check(crowd.Step(1.0 / 30))
		slot := frame % C.FRAMES_IN_FLIGHT
		cmd := C.begin_frame(host, C.int(slot))
		handle := vk.CommandBuffer(unsafe.Pointer(cmd))
		check(renderer.Prepare(handle, slot, world, image.Rect(0, 0, C.WIDTH, C.HEIGHT))) // compute and shadows, outside the pass
		C.begin_pass(host, cmd, 0.5, 0.6, 0.8)
		C.draw_pillars(host, cmd, (*C.float)(&viewProjection[0]))
		check(renderer.Draw(handle))
		C.end_pass(host, cmd)
		C.end_frame(host, C.int(slot))
	}
	save("hostdevice.png", C.wait_picture(host))

	// The host has waited, so Throng may free what is its own. The device goes last.
	renderer.Close()
	check(device.Close())
	C.close_host(host)
}

// openHost makes the host's device to suit what Throng needs, and lends it to Throng.
func openHost() (*C.Host, *vk.Device) {
	var validate C.int
	if os.Getenv("THRONG_VALIDATE") == "1" {
		validate = 1
	}
	needs := vk.HostRequirements()
	host := C.open_host(C.uint32_t(needs.APIVersion), C.VkQueueFlags(needs.QueueFlags), validate)
	C.make_pipeline(host, unsafe.Pointer(&vertexShader[0]), C.size_t(len(vertexShader)), unsafe.Pointer(&fragmentShader[0]), C.size_t(len(fragmentShader)))
	return host, must(vk.Adopt(vk.Host{
		Instance:       vk.Instance(unsafe.Pointer(host.instance)),
		APIVersion:     needs.APIVersion,
		PhysicalDevice: vk.PhysicalDevice(unsafe.Pointer(host.physical)),
		Device:         vk.LogicalDevice(unsafe.Pointer(host.device)),
		QueueFamily:    uint32(host.family),
	}))
}

func newCrowd() *scene.Crowd {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Blend("speed", "Idle", "Walk", "Run"))), graph.Options{}))
	for i := range 64 {
		character := must(crowd.Add(scene.Spawn{
			Transform:   mgl32.Translate3D(float32(i%8)*1.5-5.25, 0, float32(i/8)*1.5-5.25),
			Tint:        color.NRGBA{R: 200, G: uint8(50 + i%8*20), B: 50},
			CycleOffset: float32(i) * 0.37,
		}))
		check(crowd.Set(character, "speed", float32(i%8)/3.5))
	}
	return crowd
}

func save(name string, pixels unsafe.Pointer) {
	picture := image.NewRGBA(image.Rect(0, 0, C.WIDTH, C.HEIGHT))
	copy(picture.Pix, unsafe.Slice((*byte)(pixels), len(picture.Pix)))
	file := must(os.Create(name))
	check(png.Encode(file, picture))
	check(file.Close())
	log.Println("wrote", name)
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
