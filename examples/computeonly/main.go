// Computeonly draws a crowd with a host's own shaders, to computeonly.png. Throng poses and skins,
// and hands over a buffer. All the other Vulkan calls are the host's, in host.c.
package main

// #cgo !windows LDFLAGS: -lvulkan
// #cgo windows LDFLAGS: -lvulkan-1
// #include "host.h"
import "C"

import (
	_ "embed"
	"image"
	"image/png"
	"log"
	"os"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/compute"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

var (
	//go:embed toon.vert.spv
	vertexShader []byte
	//go:embed toon.frag.spv
	fragmentShader []byte
)

func main() {
	host, device := openHost()
	exporter := must(compute.NewExporter(device, compute.Options{FramesInFlight: C.FRAMES_IN_FLIGHT, ReadIn: vk.VertexShader}))
	crowd := newCrowd()

	// What does not move is the host's to upload, once. Here that is only colours and indices.
	mesh := must(exporter.Mesh(crowd.Model()))
	colors := make([]mgl32.Vec4, len(mesh.Vertices))
	for i, vertex := range mesh.Vertices {
		colors[i] = vertex.Color
	}
	C.load_mesh(host, (*C.float)(&colors[0][0]), C.size_t(len(colors)), (*C.uint32_t)(&mesh.Indices[0]), C.size_t(len(mesh.Indices)))

	constants := C.Batch{vertex_count: C.uint32_t(len(mesh.Vertices)), stride: C.uint32_t(mesh.Stride)}
	camera := scene.Camera{Eye: mgl32.Vec3{6, 4, 11}, Target: mgl32.Vec3{0, 0, 2}}
	for i, x := range camera.Projection(float32(C.WIDTH)/C.HEIGHT, true).Mul4(camera.View()) {
		constants.view_projection[i] = C.float(x)
	}

	for frame := range 6 {
		check(crowd.Step(1.0 / 30))
		slot := frame % C.FRAMES_IN_FLIGHT
		cmd := C.begin_frame(host, C.int(slot))
		// This records the compute passes, and the barriers on both sides of the host's reads.
		batches := must(exporter.Record(vk.CommandBuffer(unsafe.Pointer(cmd)), slot, crowd))
		C.begin_pass(host, cmd, 0.9, 0.45, 0.25)
		C.bind_mesh(host, cmd, C.int(slot), C.uint64_t(batches[0].Vertices)) // all batches share it
		for _, batch := range batches {
			constants.first = C.uint32_t(batch.First)
			C.draw_batch(host, cmd, constants, C.uint32_t(len(batch.Characters)))
		}
		C.end_pass(host, cmd)
		C.end_frame(host, C.int(slot))
	}
	save("computeonly.png", C.wait_picture(host))

	// The host has waited, so Throng may free what is its own. The device goes last.
	exporter.Close()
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
