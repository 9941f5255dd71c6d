package render_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

// changeEverything changes all that can show of two crowds, of which the second rides the first.
func changeEverything(t *testing.T, crowds []*scene.Crowd, random *rand.Rand) {
	head := must(crowds[0].Model().FindJoint("Head"))
	shade := func() color.NRGBA {
		return color.NRGBA{R: uint8(random.IntN(256)), G: uint8(random.IntN(256)), B: 90, A: 255}
	}
	place := func() mgl32.Mat4 { return mgl32.Translate3D(6*random.Float32()-3, 0, 6*random.Float32()-3) }
	for _, crowd := range crowds {
		model := crowd.Model()
		for range random.IntN(4) {
			must(crowd.Add(scene.Spawn{Transform: place(), Tint: shade()}))
		}
		for c := range crowd.All() {
			switch at := place(); random.IntN(10) {
			case 0:
				check(t, crowd.Animator.Remove(c))
			case 1:
				check(t, crowd.Detach(c))
				check(t, crowd.SetTransform(c, at))
			case 2:
				check(t, crowd.SetTint(c, shade()))
			case 3, 4:
				outfit := must(model.NewOutfit(scene.OutfitOptions{Colors: map[string]color.NRGBA{model.Parts()[0]: shade()}}))
				check(t, crowd.SetLook(c, scene.Look{Outfit: outfit, Glow: random.Float32(), GlowColor: shade(), Outline: float32(random.IntN(2))}))
			case 5:
				check(t, crowd.SetOverride(c, scene.Override{Joint: head, Scale: &mgl32.Vec3{3, 3, 3}, Weight: float32(random.IntN(2))}))
			case 6:
				check(t, crowd.SetJointTransforms(c, []graph.JointID{must(model.FindJoint("Hips"))}, []mgl32.Mat4{at}, float32(random.IntN(2))))
			case 7:
				check(t, crowd.Hold(c, []graph.Sample{{Clip: 2, Time: random.Float32(), Weight: 1}}))
			case 8:
				check(t, crowd.PlantFeet(c, scene.Surface{Point: mgl32.Vec3{0, -0.3, 0}}, float32(random.IntN(2))))
			}
		}
		check(t, crowd.Step(0.2))
	}
	carriers := slices.Collect(crowds[0].All())
	for rider := range crowds[1].All() {
		if random.IntN(3) == 0 {
			check(t, crowds[1].Attach(rider, scene.Mount{Crowd: crowds[0], Character: carriers[random.IntN(len(carriers))], Joint: head}))
		}
	}
}

func rollbackScene(t *testing.T) *scene.Scene {
	s := studio(parade(t, 3), parade(t, 2))
	s.Camera = scene.Camera{Eye: mgl32.Vec3{0, 5, 9}, Target: mgl32.Vec3{0, 1, 0}}
	return s
}

func TestARendererThatSawTheFutureShowsACheckpointAsItWas(t *testing.T) {
	options := bare()
	options.FullDetail = true // a level of detail lingers, whatever has moved the character
	offscreen, random := newOffscreen(t, gputest.Open(t), 128, options), rand.New(rand.NewPCG(3, 4))
	s := rollbackScene(t)
	var checkpoints [5]scene.Checkpoint
	var pictures [5]*image.RGBA
	for i := range checkpoints {
		changeEverything(t, s.Crowds, random)
		check(t, checkpoints[i].Save(s.Crowds...))
		if pictures[i] = shoot(t, offscreen, s); i > 0 && differing(pictures[i], pictures[i-1], 0) < 100 {
			t.Fatalf("picture %d is hardly changed", i)
		}
	}
	for _, onto := range []*scene.Scene{s, rollbackScene(t)} {
		for turn, i := range []int{0, 4, 1, 1, 3, 2, 0} {
			check(t, checkpoints[i].Restore(onto.Crowds...))
			if count := differing(shoot(t, offscreen, onto), pictures[i], 0); count > 0 {
				t.Errorf("on turn %d, %d pixels differ from checkpoint %d", turn, count, i)
			}
			if turn%2 == 0 {
				changeEverything(t, onto.Crowds, random)
				shoot(t, offscreen, onto)
			}
		}
	}
}

func TestARiderShowsAgainWhenItsCarrierComesBack(t *testing.T) {
	model, offscreen := card{material: unlit(nil, nil)}.model(), newOffscreen(t, gputest.Open(t), 16, bare())
	carriers, riders := crowdOf(model), crowdOf(model)
	s := studio(carriers, riders)
	var before, after scene.Checkpoint
	check(t, before.Save(carriers))
	addCarrier := func() graph.Character { return must(carriers.Add(scene.Spawn{Transform: mgl32.Translate3D(50, 0, 0)})) }
	carrier := addCarrier()
	check(t, riders.Attach(must(riders.Add(scene.Spawn{})), scene.Mount{Crowd: carriers, Character: carrier, Offset: mgl32.Translate3D(-50, 0, 0)}))
	check(t, after.Save(carriers))
	expect(t, "at first", shoot(t, offscreen, s), 8, 8, grey(255))
	for what, bringBack := range map[string]func(){"revived": func() { check(t, after.Restore(carriers)) }, "replayed": func() { addCarrier() }} {
		check(t, before.Restore(carriers))
		expect(t, "with no carrier", shoot(t, offscreen, s), 8, 8, s.Background)
		bringBack()
		expect(t, what, shoot(t, offscreen, s), 8, 8, grey(255))
	}
}
