package render_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// packed scatters characters so closely over a square of 3 metres that most hide others.
func packed(t *testing.T, random *rand.Rand, count int) *scene.Scene {
	t.Helper()
	crowd := must(scene.NewCrowd(figure(), must(graph.Compile(graph.Blend("speed", "Idle", "Walk", "Run", "Swing"))), graph.Options{}))
	for range count {
		at := mgl32.Translate3D(3*random.Float32()-1.5, 0, 3*random.Float32()-1.5).Mul4(mgl32.HomogRotate3DY(7 * random.Float32()))
		character := must(crowd.Add(scene.Spawn{Transform: at, CycleOffset: random.Float32(), Tint: grey(uint8(100 + random.IntN(156)))}))
		check(t, crowd.Set(character, "speed", 3*random.Float32()))
	}
	check(t, crowd.Step(0.1))
	return &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 1.2, 4}, Target: mgl32.Vec3{0, 1, 0}}}
}

// disguise gives some of a scene's characters each thing that moves their surface or lets others show through it.
func disguise(t *testing.T, random *rand.Rand, s *scene.Scene) {
	t.Helper()
	crowd := s.Crowds[0]
	head, hips := must(crowd.Model().FindJoint("Head")), must(crowd.Model().FindJoint("Hips"))
	// The banner is a cut-out, and its morph raises it far above its joint.
	banners := crowdOf(card{
		material: unlit(object{"baseColorFactor": list{1, 1, 0, 0.6}}, object{"alphaMode": "MASK", "doubleSided": true}),
		morph:    map[string][]float32{"POSITION": each(0, 9, 0)},
	}.model())
	s.Crowds = append(s.Crowds, banners)
	for i := range 35 {
		character := characterAt(crowd, i)
		at := must(crowd.Transform(character))
		switch i % 7 {
		case 0:
			check(t, crowd.SetLook(character, scene.Look{Fade: 0.5}))
		case 1:
			check(t, crowd.SetLook(character, scene.Look{Outline: 3, OutlineColor: rgb(255, 0, 255)}))
		case 2:
			check(t, crowd.SetTransform(character, at.Mul4(mgl32.Scale3D(-1.2, 0.9, 1))))
		case 3:
			check(t, crowd.SetOverride(character, scene.Override{Joint: head, Translation: &mgl32.Vec3{0, random.Float32(), 0}, Weight: 1}))
		case 4:
			thrown := mgl32.Translate3D(4*random.Float32()-2, 1+random.Float32(), 4*random.Float32()-2).Mul4(mgl32.HomogRotate3DX(2))
			check(t, crowd.SetJointTransforms(character, []graph.JointID{hips}, []mgl32.Mat4{thrown}, 1))
		case 5:
			mount := scene.Mount{Crowd: crowd, Character: character, Joint: head, Offset: mgl32.Scale3D(0.1, 0.1, 0.1)}
			check(t, banners.Attach(must(banners.Add(scene.Spawn{})), mount))
		case 6:
			check(t, crowd.SetTransform(character, at.Mul4(mgl32.Scale3D(0.4, 0.4, 0.4))))
		}
	}
}

// cutTo puts the camera anywhere around or within a packed crowd, and the sun anywhere in the sky.
func cutTo(random *rand.Rand, s *scene.Scene) {
	around := func(distance, height float32) mgl32.Vec3 {
		return mgl32.Rotate3DY(7 * random.Float32()).Mul3x1(mgl32.Vec3{0, height, distance})
	}
	s.Camera = scene.Camera{Eye: around(1+5*random.Float32(), 0.3+1.7*random.Float32()), Target: around(1, 1), FieldOfView: 0.4 + random.Float32()/2}
	if s.Camera.Up = around(0.4, 1); random.IntN(4) == 0 {
		s.Camera.ProjectionMatrix = toVulkan(mgl32.Ortho(-2, 2, -2, 2, 0, 20), true)
	}
	s.Sun.From = around(1, 0.1+2*random.Float32())
}

func TestOcclusionNeverChangesThePicture(t *testing.T) {
	cuts := 4
	if testing.Short() {
		cuts = 1
	}
	for i, c := range []struct {
		name      string
		force     gpu.Force
		options   render.Options
		disguised bool
	}{
		{"plain", gpu.Force{DirtyMemory: true}, render.Options{Samples: 1}, false},
		{"multisampled, past the budget", gpu.Force{DirtyMemory: true}, render.Options{Samples: 4, SkinBudget: 200_000}, false},
		{"disguised, with no optional features", gpu.Force{DirtyMemory: true, Features: gpu.NoFeatures}, render.Options{Samples: 1}, true},
	} {
		if testing.Short() && i == 0 {
			continue // the others cover all that it does
		}
		t.Run(c.name, func(t *testing.T) {
			device, random := gputest.OpenForced(t, c.force), rand.New(rand.NewPCG(7, uint64(i)))
			s := packed(t, random, 120)
			if c.disguised {
				disguise(t, random, s)
			}
			c.options.LODError = 2
			culling := newOffscreen(t, device, 98, c.options)
			c.options.NoCulling = true
			reference := newOffscreen(t, device, 98, c.options)
			occluded := 0
			for frame := range 1 + 2*cuts {
				if frame%2 == 1 {
					cutTo(random, s)
				}
				check(t, s.Crowds[0].Step(0.15))
				if count := differing(shoot(t, culling, s), shoot(t, reference, s), 0); count > 0 {
					t.Errorf("frame %d: %d pixels differ", frame, count)
				}
				occluded += culling.Stats().Occluded
			}
			if occluded < 20*cuts {
				t.Errorf("only %d characters were occluded in %d frames", occluded, 1+2*cuts)
			}
		})
	}
}

func TestOcclusionInAHostsPass(t *testing.T) {
	for _, target := range []render.Target{{Samples: 4}, {ReversedDepth: true, FlipY: true}} {
		t.Run(fmt.Sprintf("%d samples, reversed=%v", target.Samples, target.ReversedDepth), func(t *testing.T) {
			target.ColorFormat = vk.Format(gpu.RGBA8)
			e, s := newEngine(t, false, false, target), packed(t, rand.New(rand.NewPCG(3, 4)), 60)
			occluded := 0
			draw := func(r *render.Renderer, _ *gpu.Recorder, cmd vk.CommandBuffer) {
				check(t, r.Draw(cmd))
				occluded += r.Stats().Occluded
			}
			viewport := image.Rect(7, 3, side-2, side)
			culled := e.shoot(s, viewport, draw)
			if occluded < 5 {
				t.Errorf("only %d characters were occluded", occluded)
			}
			if e.noCulling = true; !bytes.Equal(culled, e.shoot(s, viewport, draw)) {
				t.Error("the picture differs from that with no culling")
			}
		})
	}
}

// ranks is a queue of cards along -Z, each behind the last. They have many triangles, so that culling them is
// worth while, and a morph that moves them to the right.
func ranks(material object, count int) *scene.Crowd {
	const vertices = 400
	var positions, uvs, shifts []float32
	for i := range vertices {
		positions, uvs = append(positions, float32(i%2*2-1), float32(i/2)/(vertices/2-1)*2-1, 0), append(uvs, 0, 0)
		shifts = append(shifts, 0.1, 0, 0)
	}
	crowd := crowdOf(card{
		material: material, vertices: vertices, attributes: map[string][]float32{"POSITION": positions, "TEXCOORD_0": uvs, "NORMAL": nil},
		morph: map[string][]float32{"POSITION": shifts},
		edit:  func(document object) { delete(document["meshes"].(list)[0].(object), "weights") },
	}.model())
	for i := range count {
		must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(0, 0, -float32(i+1))}))
	}
	return crowd
}

func TestTheHiddenAreNeitherSkinnedNorDrawnNorCast(t *testing.T) {
	const count = 20
	crowd := ranks(matt(nil, nil), count)
	offscreen, s := newOffscreen(t, gputest.Open(t), side, render.Options{Samples: 1, FullDetail: true, NoGround: true}), studio(crowd)
	s.Sun.From = mgl32.Vec3{1, 0.2, 0.1} // so that the back of the queue shades nobody
	shoot(t, offscreen, s)
	shoot(t, offscreen, s)
	stats := offscreen.Stats()
	if stats.Visible != count || stats.Occluded != count-1 || stats.Triangles != 398 || stats.SkinnedVertices != 400 {
		t.Errorf("only the first of %d should be skinned and drawn: %+v", count, stats)
	}
	if stats.ShadowTriangles == 0 || stats.ShadowTriangles > 4*398 {
		t.Errorf("only the first few should cast, but their shadows have %d triangles", stats.ShadowTriangles)
	}

	offscreen.FinishCompiling()
	if allocations := testing.AllocsPerRun(5, func() { check(t, offscreen.Draw(s)) }); allocations > 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}

	// The second shows at once, though it is no occluder. In the next frame it is one.
	check(t, crowd.Remove(characterAt(crowd, 0)))
	for _, want := range []int{0, count - 2} {
		shoot(t, offscreen, s)
		if got := offscreen.Stats().Occluded; got != want {
			t.Errorf("without the first, %d are occluded, want %d", got, want)
		}
	}
}

// Each scene is a queue in which something of the second shows, though it stands behind the first.
func TestWhatShowsThroughOrPastAnOccluderIsDrawn(t *testing.T) {
	device, options := gputest.Open(t), bare()
	options.FullDetail = true
	white := unlit(nil, nil)
	for name, change := range map[string]func(first, second *scene.Crowd){
		"a fade": func(first, _ *scene.Crowd) { setLook(t, first, 0, scene.Look{Fade: 0.5}) },
		"an outline": func(_, second *scene.Crowd) {
			setLook(t, second, 0, scene.Look{Outline: 8, OutlineColor: rgb(255, 0, 0)})
		},
		"a back": func(first, _ *scene.Crowd) {
			check(t, first.SetTransform(characterAt(first, 0), mgl32.Scale3D(1, 1, -1)))
		},
		"a morph": func(_, second *scene.Crowd) {
			check(t, second.SetMorphWeight(characterAt(second, 0), 0, 5, 1))
		},
	} {
		first, second := ranks(white, 1), ranks(unlit(object{"baseColorFactor": list{1, 0, 0, 1}}, nil), 20)
		check(t, first.SetTransform(characterAt(first, 0), mgl32.Ident4()))
		s := studio(first, second)
		s.Camera.FieldOfView *= 1.5
		culling := newOffscreen(t, device, side, options)
		before := shoot(t, culling, s)
		change(first, second)
		reference := options
		reference.NoCulling = true
		want := shoot(t, newOffscreen(t, device, side, reference), s)
		if differing(before, want, 0) == 0 {
			t.Errorf("%s shows nothing", name)
		}
		for frame := range 2 {
			if count := differing(shoot(t, culling, s), want, 0); count > 0 {
				t.Errorf("with %s, %d pixels are wrong in frame %d", name, count, frame)
			}
		}
		if culling.Stats().Occluded == 0 {
			t.Errorf("with %s, nobody is occluded", name)
		}
	}
}

func characterAt(crowd *scene.Crowd, slot int) graph.Character {
	character, _ := crowd.At(slot)
	return character
}

func TestOcclusionRunsOnlyWhereItFindsSomething(t *testing.T) {
	device, options := gputest.Open(t), bare()
	options.FullDetail = true
	dispatches := func(offscreen *render.Offscreen, s *scene.Scene, frames int) int {
		for range frames {
			shoot(t, offscreen, s)
		}
		return offscreen.Stats().Dispatches
	}
	ghosts := studio(ranks(matt(nil, nil), 20))
	for slot := range 20 {
		setLook(t, ghosts.Crowds[0], slot, scene.Look{Fade: 0.5})
	}
	offscreen := newOffscreen(t, device, side, options)
	trying := dispatches(offscreen, ghosts, 2)
	if resting := dispatches(offscreen, ghosts, 12); resting >= trying {
		t.Errorf("where nobody hides another, a frame still takes %d dispatches, after %d", resting, trying)
	}

	fromAbove := &scene.Scene{Crowds: []*scene.Crowd{parade(t, 4)}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 15, 5}}}
	options.Samples = 4 // so that no dispatch culls triangles
	got := dispatches(newOffscreen(t, device, side, options), fromAbove, 1)
	options.NoCulling = true
	if want := dispatches(newOffscreen(t, device, side, options), fromAbove, 1); got != want {
		t.Errorf("a crowd seen from above takes %d dispatches, want %d", got, want)
	}
}

func TestOcclusionsBarriersDoNotGrowWithCrowds(t *testing.T) {
	device, options := gputest.Open(t), render.Options{Samples: 1, FullDetail: true}
	var barriers []int
	for _, models := range []int{2, 6} {
		offscreen, s := newOffscreen(t, device, side, options), studio()
		for range models {
			s.Crowds = append(s.Crowds, ranks(matt(nil, nil), 20))
		}
		shoot(t, offscreen, s)
		shoot(t, offscreen, s)
		if barriers = append(barriers, offscreen.Stats().Barriers); offscreen.Stats().Occluded == 0 {
			t.Fatal("nobody is occluded")
		}
	}
	if barriers[1] != barriers[0] {
		t.Errorf("two crowds of different models take %d barriers, and six %d", barriers[0], barriers[1])
	}
}
