package render_test

import (
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

type gameEvent struct {
	name   string
	happen func() error
}

// gameEvents are the things that a game does for the first time in mid-play. Each stays on for the next.
func gameEvents(s *scene.Scene) []gameEvent {
	crowd := s.Crowds[0]
	hero, _ := crowd.At(0)
	riders := crowdOf(crowd.Model())
	look := func(look scene.Look) func() error { return func() error { return crowd.SetLook(hero, look) } }
	return []gameEvent{
		{"the first frame", func() error { return nil }},
		{"a tint", func() error { return crowd.SetTint(hero, rgb(255, 80, 40)) }},
		{"a look-at", func() error {
			return crowd.SetLookAt(hero, scene.LookAt{Axis: mgl32.Vec3{0, 0, 1}, Target: mgl32.Vec3{1, 1, 5}, Weight: 0.3})
		}},
		{"a ragdoll", func() error {
			return crowd.SetJointTransforms(hero, []graph.JointID{0}, []mgl32.Mat4{mgl32.Ident4()}, 0.2)
		}},
		{"a lamp", func() error {
			s.Lights = []scene.Light{{Position: mgl32.Vec3{0, 2, 2}, Intensity: 5}}
			return nil
		}},
		{"fog and contact shadows", func() error {
			s.Fog, s.ContactShadows = scene.Fog{Start: 2, End: 20}, 0.7
			return nil
		}},
		{"a mirror", func() error { return crowd.SetTransform(hero, mgl32.Scale3D(-1, 1, 1)) }},
		{"a rider", func() error {
			s.Crowds = append(s.Crowds, riders)
			return riders.Attach(must(riders.Add(scene.Spawn{})), scene.Mount{Crowd: crowd, Character: hero, Offset: mgl32.Translate3D(1, 0, -1)})
		}},
		{"a glow", look(scene.Look{Glow: 0.3, GlowColor: rgb(0, 255, 0)})},
		{"a fade and an outline", look(scene.Look{Fade: 0.4, Outline: 2, OutlineColor: rgb(255, 0, 255)})},
		{"more than the skinning budget", func() error {
			for i := range 6 {
				must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(float32(i-3), 0, -3)}))
			}
			return nil
		}},
		{"night", func() error {
			s.Sun.Color = color.NRGBA{A: 255}
			return nil
		}},
	}
}

func TestNoFrameWaitsForAPipelineAfterLoad(t *testing.T) {
	device := gputest.Open(t)
	models := map[string]*scene.Model{"the figure": figure()}
	if !testing.Short() {
		models["a veil"] = card{material: matt(object{"baseColorFactor": list{1, 0, 0, 0.5}}, object{"alphaMode": "BLEND", "doubleSided": true})}.model()
	}
	for name, model := range models {
		offscreen := newOffscreen(t, device, side, render.Options{Samples: 1, SkinBudget: 3 * 16 * model.Primitives()[0].Vertices})
		check(t, offscreen.Load(model))
		s := &scene.Scene{Crowds: []*scene.Crowd{crowdOf(model, scene.Spawn{})}, Camera: scene.Camera{Eye: mgl32.Vec3{1, 2, 5}, Target: mgl32.Vec3{0, 1, 0}}}
		for _, event := range gameEvents(s) {
			check(t, event.happen())
			general := shoot(t, offscreen, s)
			if count := offscreen.AwaitedPipelines(); count > 0 {
				t.Fatalf("%s: %s made a frame wait for %d pipelines", name, event.name, count)
			}
			offscreen.FinishCompiling()
			if count := differing(general, shoot(t, offscreen, s), 0); count > 0 {
				t.Errorf("%s: after %s, %d pixels changed when the exact pipelines took over", name, event.name, count)
			}
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	device := gputest.Open(b)
	for b.Loop() {
		offscreen := newOffscreen(b, device, side, render.Options{FullDetail: true})
		check(b, offscreen.Load(figure()))
		offscreen.Close()
	}
}

// The quicker tiers start only when a crowd grows, or the camera moves.
func TestNoTierWaitsForAPipelineAfterLoad(t *testing.T) {
	offscreen, crowd := newOffscreen(t, openFar(t), 96, render.Options{LODError: 2}), parade(t, 24)
	check(t, offscreen.Load(crowd.Model()))
	s := &scene.Scene{Crowds: []*scene.Crowd{crowd}}
	var far, impostors int
	plantAll(t, crowd, 0.01, 0)
	for _, eye := range []mgl32.Vec3{{0, 1, 22.6}, {0, 100, 200}} {
		s.Camera = scene.Camera{Eye: eye, Target: mgl32.Vec3{0, 1, 0}}
		stats := drawFrames(t, offscreen, s, 1)
		far, impostors = far+stats.Far, impostors+stats.Impostors
	}
	s = packed(t, rand.New(rand.NewPCG(1, 2)), 200)
	check(t, offscreen.Load(s.Crowds[0].Model()))
	occluded := drawFrames(t, offscreen, s, 1).Occluded
	if count := offscreen.AwaitedPipelines(); count > 0 || far == 0 || impostors == 0 || occluded == 0 {
		t.Errorf("frames waited for %d pipelines, with %d far, %d impostors and %d occluded", count, far, impostors, occluded)
	}
}
