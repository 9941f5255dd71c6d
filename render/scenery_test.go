package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// walled is a thin crowd behind a wall, on hills. The sun is behind it, so its shadows fall beside the wall too.
func walled(t *testing.T) (*scene.Scene, scene.Prop) {
	t.Helper()
	s := village(t, 16, 60, 0, 5)
	s.Scenery = sceneryOf(hills(16, 60), mgl32.Ident4())
	s.Camera, s.Sun.From = scene.Camera{Eye: mgl32.Vec3{0, 2, 12}, Target: mgl32.Vec3{0, 1, 0}, FieldOfView: 1.3}, mgl32.Vec3{-1, 0.25, -0.2}
	return s, must(s.Scenery.Add(block(), at(-2, 0, 6, 4, 6, 0.2)))
}

func TestAWallHidesTheCrowdBehindIt(t *testing.T) {
	device := gputest.Open(t)
	s, wall := walled(t)
	options := render.Options{Samples: 1, LODError: 0.2, NoGround: true}
	culling := newOffscreen(t, device, 128, options)
	options.NoCulling = true
	reference := newOffscreen(t, device, 128, options)
	if !testing.Short() {
		check(t, culling.Load(s.Crowds[0].Model()))
		check(t, culling.LoadScenery(s.Scenery))
	}
	for name, transform := range map[string]mgl32.Mat4{"a wall": at(-2, 0, 6, 4, 6, 0.2), "a mirrored wall": at(-2, 0, 6, -4, 6, 0.2)} {
		check(t, s.Scenery.SetTransform(wall, transform))
		if count := differing(shoot(t, culling, s), shoot(t, reference, s), 0); count > 0 || culling.Stats().Occluded < 20 {
			t.Errorf("%s hid %d of 25, and changed %d pixels", name, culling.Stats().Occluded, count)
		}
	}
	if count := culling.AwaitedPipelines(); count > 0 && !testing.Short() {
		t.Errorf("frames waited for %d pipelines", count)
	}
	with := shoot(t, culling, s)
	for _, character := range everyone(s.Crowds[0]) {
		check(t, s.Crowds[0].SetLook(character, scene.Look{NoShadow: true}))
	}
	if count := differing(with, shoot(t, culling, s), 20); count < 10 {
		t.Errorf("the shadows of the hidden fall on only %d pixels", count)
	}
	check(t, s.Scenery.Remove(wall))
	if stats := drawFrames(t, culling, s, 10); stats.Occluded > 0 {
		t.Errorf("with no wall, %d are occluded", stats.Occluded)
	}
}

func TestCullingSceneryNeverChangesThePicture(t *testing.T) {
	cuts := 10
	if testing.Short() {
		cuts = 4
	}
	device, random := gputest.OpenForced(t, gpu.Force{DirtyMemory: true, Features: gpu.NoFeatures}), rand.New(rand.NewPCG(1, 9))
	s := village(t, 70, 200, 150, 4)
	culling, reference := newOffscreen(t, device, 96, render.Options{Samples: 1}), newOffscreen(t, device, 96, render.Options{Samples: 1, NoCulling: true})
	for cut := range cuts {
		around := func(distance, height float32) mgl32.Vec3 {
			return mgl32.Rotate3DY(7 * random.Float32()).Mul3x1(mgl32.Vec3{0, height, distance})
		}
		s.Camera, s.Sun.From = scene.Camera{Eye: around(40*random.Float32(), 4+20*random.Float32()), Target: around(10, 1)}, around(1, 0.1+random.Float32())
		if cut%4 == 3 {
			s.Camera.ProjectionMatrix = toVulkan(mgl32.Ortho(-20, 20, -20, 20, 0, 90), true)
		}
		if count := differing(shoot(t, culling, s), shoot(t, reference, s), 0); count > 0 {
			t.Errorf("cut %d: %d pixels differ", cut, count)
		}
		if some, all := culling.Stats(), reference.Stats(); 2*some.SceneryPieces > all.SceneryPieces || 2*some.SceneryShadowTriangles > all.SceneryShadowTriangles {
			t.Errorf("cut %d: culling left %d of %d pieces, and %d of %d casting triangles",
				cut, some.SceneryPieces, all.SceneryPieces, some.SceneryShadowTriangles, all.SceneryShadowTriangles)
		}
	}
}

func TestAPropLooksAsACrowdOfOneDoes(t *testing.T) {
	pixels := [][]color.NRGBA{{rgb(255, 128, 128), {R: 90, G: 200, B: 255, A: 40}}, {{R: 128, G: 40, B: 220, A: 160}, rgb(128, 128, 255)}}
	textured := object{"baseColorTexture": object{"index": 0}}
	models := map[string]*scene.Model{
		"the figure": figure(),
		"a cut-out":  card{material: matt(textured, object{"alphaMode": "MASK", "doubleSided": true}), pixels: pixels, sampler: object{}}.model(),
		"a veil": card{
			material: matt(textured, object{"alphaMode": "BLEND", "doubleSided": true}), pixels: pixels, sampler: object{},
			attributes: map[string][]float32{"COLOR_0": each(1, 0.5, 1, 1)}, morph: map[string][]float32{"POSITION": each(0.3, 0, 0)},
		}.model(),
	}
	if !testing.Short() {
		lamp := scene.Light{Position: mgl32.Vec3{0.5, 0, 1}, Color: rgb(255, 0, 0), Intensity: 3}
		models["a lamp"] = must(card{material: matt(nil, nil)}.model().WithLight("lamp", 0, lamp))
		models["a mirrored normal map"] = card{
			material: matt(nil, object{"normalTexture": object{"index": 0}}), pixels: pixels, sampler: object{},
			attributes: map[string][]float32{"TANGENT": each(1, 0, 0, 1)}, node: object{"scale": list{-1, 0.7, 1}},
		}.model()
		models["glass"] = card{material: matt(object{"baseColorFactor": list{0.3, 1, 0.5, 1}}, object{
			"extensions": object{"KHR_materials_transmission": object{"transmissionFactor": 0.9}},
		})}.model()
	}
	offscreen := newOffscreen(t, gputest.Open(t), side, render.Options{Samples: 1, FullDetail: true, NoShadows: true, NoGround: true})
	for name, model := range models {
		for _, transform := range []mgl32.Mat4{mgl32.HomogRotate3DY(0.4), mgl32.HomogRotate3DY(-0.3).Mul4(mgl32.Scale3D(-1, 0.8, 2))} {
			s := &scene.Scene{Camera: scene.Camera{Eye: mgl32.Vec3{0, 1, 4}, Target: mgl32.Vec3{0, 0.5, 0}}}
			empty := shoot(t, offscreen, s)
			s.Crowds = []*scene.Crowd{crowdOf(model, scene.Spawn{Transform: transform, Tint: rgb(255, 200, 100)})}
			want := shoot(t, offscreen, s)
			s.Crowds, s.Scenery = nil, &scene.Scenery{}
			check(t, s.Scenery.SetTint(must(s.Scenery.Add(model, transform)), rgb(255, 200, 100)))
			// Rounding may put an edge on the other side of a pixel's centre.
			if count, all := differing(want, shoot(t, offscreen, s), 2), differing(want, empty, 2); count > 2 || all < 100 {
				t.Errorf("%s: %d of its %d pixels differ", name, count, all)
			}
		}
	}
}

func TestTenThousandTreesTakeFewDraws(t *testing.T) {
	model, s := tree(), &scene.Scene{Scenery: &scene.Scenery{}, Camera: scene.Camera{Eye: mgl32.Vec3{-5, 10, -5}, Target: mgl32.Vec3{30, 0, 30}}}
	var door scene.Prop
	for i := range 10_000 {
		door = must(s.Scenery.Add(model, mgl32.Translate3D(float32(i%100*5), 0, float32(i/100*5))))
	}
	offscreen := newOffscreen(t, gputest.Open(t), side, render.Options{Samples: 1})
	check(t, offscreen.LoadScenery(s.Scenery))
	stats := drawFrames(t, offscreen, s, 2)
	if stats.DrawCalls > 40 || stats.SceneryPieces < 5000 || stats.SceneryPieces > 15_000 || stats.SceneryTriangles > 20*stats.SceneryPieces {
		t.Errorf("%d pieces took %d draws and %d triangles", stats.SceneryPieces, stats.DrawCalls, stats.SceneryTriangles)
	}
	offscreen.FinishCompiling()
	allocations := testing.AllocsPerRun(2, func() {
		check(t, s.Scenery.SetTransform(door, mgl32.Ident4()))
		check(t, offscreen.Draw(s))
	})
	if awaited := offscreen.AwaitedPipelines(); allocations > 0 || awaited > 0 {
		t.Errorf("a frame allocates %v times, and frames waited for %d pipelines", allocations, awaited)
	}
}

func TestNodesThatRepeatAMeshAreInstanced(t *testing.T) {
	town := card{material: unlit(nil, nil), edit: func(document object) {
		var nodes list
		for i := range 200 {
			nodes = append(nodes, object{"mesh": 0, "translation": list{3 * i, 0, 0}})
		}
		document["nodes"] = nodes
	}}.model()
	s := studio()
	s.Scenery, s.Camera.Eye = sceneryOf(town, mgl32.Ident4()), mgl32.Vec3{0, 0, 100}
	if stats := drawFrames(t, newOffscreen(t, gputest.Open(t), side, bare()), s, 1); stats.DrawCalls != 1 || stats.SceneryPieces != 4 {
		t.Errorf("%d pieces took %d draws, want the 4 in view and 1", stats.SceneryPieces, stats.DrawCalls)
	}
}

func TestChangedSceneryLooksAsNewSceneryDoes(t *testing.T) {
	device, random := gputest.Open(t), rand.New(rand.NewPCG(2, 2))
	kept, fresh := newOffscreen(t, device, side, bare()), newOffscreen(t, device, side, bare())
	models := []*scene.Model{block(), card{material: matt(nil, nil)}.model()}
	s, other := studio(), studio()
	s.Scenery = &scene.Scenery{}
	var props []scene.Prop
	anywhere := func() mgl32.Mat4 {
		return at(4*random.Float32()-2, 4*random.Float32()-2, random.Float32(), 0.1, 0.1, 0.1)
	}
	for round := range 12 {
		for range 1 + random.IntN(60) {
			switch i, action := random.IntN(len(props)+1), random.IntN(4); {
			case i == len(props) || action < 2:
				props = append(props, must(s.Scenery.Add(models[random.IntN(2)], anywhere())))
			case action == 2:
				check(t, s.Scenery.SetTransform(props[i], anywhere()))
			default:
				check(t, s.Scenery.Remove(props[i]))
				props = append(props[:i], props[i+1:]...)
			}
		}
		if round == 6 {
			kept.Unload(models[0])
		}
		shoot(t, fresh, other)
		if count := differing(shoot(t, kept, s), shoot(t, fresh, s), 0); count > 0 || kept.Stats().SceneryPieces != fresh.Stats().SceneryPieces {
			t.Fatalf("round %d: %d pixels differ", round, count)
		}
	}
}

func TestUnloadedSceneryGivesItsMemoryBack(t *testing.T) {
	offscreen, model := newOffscreen(t, gputest.Open(t), side, bare()), hills(200, 50)
	before := drawFrames(t, offscreen, &scene.Scene{}, 3).DeviceBytes
	during := drawFrames(t, offscreen, &scene.Scene{Scenery: sceneryOf(model, mgl32.Ident4())}, 3).DeviceBytes
	offscreen.Unload(model)
	if after := drawFrames(t, offscreen, &scene.Scene{}, 3).DeviceBytes; during <= before || after > before {
		t.Errorf("the device held %d bytes, then %d, and at last %d", before, during, after)
	}
}

func TestSceneryInAHostsPass(t *testing.T) {
	for _, target := range []render.Target{{Samples: 4}, {ReversedDepth: true, FlipY: true}} {
		t.Run(fmt.Sprintf("%d samples, reversed=%v", target.Samples, target.ReversedDepth), func(t *testing.T) {
			target.ColorFormat = vk.Format(gpu.RGBA8)
			e, s := newEngine(t, false, false, target), packed(t, rand.New(rand.NewPCG(3, 4)), 20)
			// The wall stands well clear. With no culling, SwiftShader can put a sample of a sliver through a near one.
			s.Scenery = sceneryOf(block(), at(-1, 0, 3, 1.3, 3, 0.1), at(0, -1, 0, 9, 1, 9))
			var stats render.Stats
			draw := func(r *render.Renderer, _ *gpu.Recorder, cmd vk.CommandBuffer) {
				check(t, r.Draw(cmd))
				stats = r.Stats()
			}
			viewport := image.Rect(7, 3, side-2, side)
			culled := e.shoot(s, viewport, draw)
			if wall := asPicture(culled).RGBAAt(20, 20); stats.Occluded < 12 || wall.R <= wall.B {
				t.Errorf("%d characters were occluded, by a wall of %v", stats.Occluded, wall)
			}
			if e.noCulling = true; !bytes.Equal(culled, e.shoot(s, viewport, draw)) {
				t.Error("the picture differs from that with no culling")
			}
		})
	}
}

func BenchmarkScenery(b *testing.B) {
	device, s := gputest.Open(b), village(b, 224, 600, 10_000, 1)
	s.Camera = scene.Camera{Eye: mgl32.Vec3{10, 9, 30}, Target: mgl32.Vec3{0, 1, 0}}
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			offscreen := newOffscreen(b, device, side, render.Options{})
			check(b, offscreen.LoadScenery(s.Scenery))
			offscreen.Close()
		}
	})
	b.Run("frame", func(b *testing.B) {
		offscreen := newOffscreen(b, device, 512, render.Options{})
		least := drawFrames(b, offscreen, s, 1).Record
		for b.Loop() {
			least = min(least, drawFrames(b, offscreen, s, 1).Record)
		}
		b.ReportMetric(float64(least.Microseconds()), "record-µs")
	})
}
