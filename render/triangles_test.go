package render_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// compareTriangleCulling draws scenes with and without culling, and wants the same pictures of them.
func compareTriangleCulling(t *testing.T, device *vk.Device, options render.Options) func(string, *scene.Scene) {
	t.Helper()
	culling := newOffscreen(t, device, 150, options)
	options.NoCulling = true
	plain := newOffscreen(t, device, 150, options)
	return func(name string, s *scene.Scene) {
		t.Helper()
		got, want := shoot(t, culling, s), shoot(t, plain, s)
		if wrong := differing(got, want, 2); wrong > 0 {
			t.Errorf("%s: culling changed %d pixels", name, wrong)
		}
		if more := culling.Stats().DrawCalls > plain.Stats().DrawCalls; hidden.Of(device).Features.MultiDraw && !more {
			t.Errorf("%s: no draw was packed", name)
		}
	}
}

func TestCullingTrianglesLeavesThePictureAlone(t *testing.T) {
	compare, crowd := compareTriangleCulling(t, gputest.Open(t), bare()), parade(t, 4)
	s := &scene.Scene{Crowds: []*scene.Crowd{crowd}}
	for name, camera := range map[string]scene.Camera{
		"from afar":       {Eye: mgl32.Vec3{3, 9, 14}},
		"from among them": {Eye: mgl32.Vec3{0.1, 1.4, 0.12}, Target: mgl32.Vec3{-2, 1, -4}},
	} {
		s.Camera = camera
		compare(name, s)
	}
	s.Camera = scene.Camera{Eye: mgl32.Vec3{3, 5, 8}}
	setLook(t, crowd, 5, scene.Look{Glow: 1})
	compare("with looks", s)
	must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(1, 0, 3).Mul4(mgl32.Scale3D(-1, 1, 1))}))
	compare("with a mirror", s)
}

// The cards are of all sizes down to a fraction of a pixel, and show both their sides.
func TestCullingTrianglesKeepsBacksAndAttributes(t *testing.T) {
	const cards, strip = 30, 2002
	var positions, uvs, normals, tangents []float32
	for i := range strip {
		x, y := float32(i/2)/(strip/2-1), float32(i%2)
		positions, uvs = append(positions, 2*x*x-1, 0.2*y-0.1, 0), append(uvs, x, y)
		normals, tangents = append(normals, 0, 0, 1), append(tangents, 1, 0, 0, 1)
	}
	model := card{
		material:   matt(object{"baseColorTexture": object{"index": 0}}, object{"doubleSided": true, "normalTexture": object{"index": 0}}),
		attributes: map[string][]float32{"POSITION": positions, "TEXCOORD_0": uvs, "NORMAL": normals, "TANGENT": tangents},
		pixels:     [][]color.NRGBA{{{R: 200, G: 120, B: 250, A: 255}, {R: 60, G: 160, B: 220, A: 255}}}, sampler: object{}, vertices: strip,
	}.model()
	var spawns []scene.Spawn
	for i := range cards {
		turn, size := float32(i), 0.02+float32(i)/cards
		spawns = append(spawns, scene.Spawn{Transform: mgl32.Translate3D(0, 1-2*turn/cards, -turn/100).
			Mul4(mgl32.HomogRotate3DZ(turn / 9)).Mul4(mgl32.HomogRotate3DY(turn)).Mul4(mgl32.Scale3D(size, size, size))})
	}
	options := bare()
	options.FullDetail = true
	compareTriangleCulling(t, gputest.Open(t), options)("cards", studio(crowdOf(model, spawns...)))
}

func TestALevelWithoutRoomToCullItsTrianglesIsStillDrawn(t *testing.T) {
	device := gputest.OpenForced(t, gpu.Force{Limits: func(l *gpu.Limits) { l.MaxWorkgroups[0] = 8 }})
	s := &scene.Scene{Crowds: []*scene.Crowd{parade(t, 4)}, Camera: scene.Camera{Eye: mgl32.Vec3{1, 2, 4}}}
	compareTriangleCulling(t, device, bare())("eight work groups", s)
}
