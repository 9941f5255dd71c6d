package render_test

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// amid stands in the middle of a crowd, so that most of it is out of view.
func amid(crowd *scene.Crowd) *scene.Scene {
	return &scene.Scene{
		Crowds: []*scene.Crowd{crowd}, Sun: scene.Sun{From: mgl32.Vec3{1, 0.5, 1}},
		Camera: scene.Camera{Eye: mgl32.Vec3{1, 2.5, 1}, Target: mgl32.Vec3{0, 1, -4}},
	}
}

func TestCullingNeverChangesThePicture(t *testing.T) {
	device, s := gputest.Open(t), amid(parade(t, 12))
	culled, whole := newOffscreen(t, device, 200, render.Options{}), newOffscreen(t, device, 200, render.Options{NoCulling: true})
	for _, target := range []mgl32.Vec3{{0, 1, -4}, {-3, 0, 2}} {
		s.Camera.Target = target
		if count := differing(shoot(t, culled, s), shoot(t, whole, s), 0); count > 0 {
			t.Errorf("%d pixels differ", count)
		}
		if some, all := culled.Stats(), whole.Stats(); some.Visible == 0 || some.Posed <= some.Visible || some.Posed >= 144 || all.Visible != 144 {
			t.Errorf("of 144, %d were visible and %d posed; without culling, %d", some.Visible, some.Posed, all.Visible)
		}
	}
}

func TestCharactersPastTheBudgetLookTheSame(t *testing.T) {
	device, s := gputest.Open(t), &scene.Scene{Crowds: []*scene.Crowd{parade(t, 4)}}
	want := shoot(t, newOffscreen(t, device, 200, render.Options{FullDetail: true}), s)
	for budget, skinned := range map[int]int{1: 0, 250_000: 6} {
		offscreen := newOffscreen(t, device, 200, render.Options{FullDetail: true, SkinBudget: budget})
		// The two paths round normals differently, and a driver may round positions differently.
		if count := differing(want, shoot(t, offscreen, s), 2); count > 5 {
			t.Errorf("with %d bytes, %d pixels differ", budget, count)
		}
		if stats := offscreen.Stats(); stats.ComputeSkinned != skinned || stats.Visible != 16 {
			t.Errorf("with %d bytes, %d of %d were skinned in compute, want %d of 16", budget, stats.ComputeSkinned, stats.Visible, skinned)
		}
	}
}

func TestTheLeastDeviceDrawsTheSamePictureInChunks(t *testing.T) {
	least := gputest.Strict()
	least.Limits = func(l *gpu.Limits) {
		gpu.Floors(l)
		l.MaxStorageBuffers, l.MaxWorkgroups[0], l.MaxStorageRange = 8, 7, 1<<19
	}
	s, options := &scene.Scene{Crowds: []*scene.Crowd{parade(t, 25)}}, render.Options{NoShadows: true, Samples: 4}
	draw := func() render.Stats {
		small := newOffscreen(t, gputest.OpenForced(t, least), 200, options)
		if count := differing(shoot(t, newOffscreen(t, gputest.Open(t), 200, options), s), shoot(t, small, s), 2); count > 20 {
			t.Errorf("%d pixels differ", count)
		}
		return small.Stats()
	}
	if stats := draw(); stats.Visible != 625 || stats.Impostors == 0 {
		t.Errorf("%d of %d were impostors", stats.Impostors, stats.Visible)
	}
	keepPosed(t, s.Crowds[0], everyone(s.Crowds[0])) // the least device has no far tier
	if stats := draw(); stats.Visible != 625 || stats.ComputeSkinned == 0 || stats.ComputeSkinned == 625 {
		t.Errorf("%d of %d were skinned in compute", stats.ComputeSkinned, stats.Visible)
	}
	if _, err := render.NewOffscreen(gputest.OpenForced(t, gputest.Strict()), 8, 8, options); !errors.Is(err, vk.ErrLimit) {
		t.Errorf("a device with four storage buffers gave %v", err)
	}
}

func TestThePretendCardDrawsTheSamePictureAndTimesIt(t *testing.T) {
	s, options := &scene.Scene{Crowds: []*scene.Crowd{parade(t, 4)}}, render.Options{Samples: 4, Timing: true}
	want := shoot(t, newOffscreen(t, gputest.Open(t), 200, options), s)
	gputest.UsePretendCard(t)
	card := newOffscreen(t, gputest.Open(t), 200, options)
	// Its shadow map has 16 bits, which moves the edge of a shadow here and there.
	if count := differing(want, shoot(t, card, s), 2); count > 20 {
		t.Errorf("%d pixels differ", count)
	}
	stats := card.Stats()
	for _, pass := range []time.Duration{stats.Cull, stats.Pose, stats.Skin, stats.Shadow, stats.Draw} {
		if pass != gputest.CardStep {
			t.Fatalf("each pass took %v, yet the stats are %+v", gputest.CardStep, stats)
		}
	}
}

func TestFramesInFlightShowTheLatestChanges(t *testing.T) {
	device, crowd := gputest.Open(t), parade(t, 3)
	s := amid(crowd)
	busy := newOffscreen(t, device, 100, render.Options{FullDetail: true})
	for frame := range 7 {
		character := must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(float32(frame)-3, 0, -3)}))
		if frame%3 == 0 {
			check(t, crowd.Remove(character))
		}
		first, _ := crowd.At(0)
		check(t, crowd.SetTransform(first, mgl32.Translate3D(0, 0, -float32(frame))))
		check(t, crowd.Step(0.05))
		if frame == 4 {
			busy.Unload(crowd.Model())
		}
		check(t, busy.Draw(s))
	}
	if count := differing(must(busy.Image()), shoot(t, newOffscreen(t, device, 100, render.Options{FullDetail: true}), s), 0); count > 0 {
		t.Errorf("%d pixels differ from what a fresh renderer draws", count)
	}
}

func TestAStandingCrowdUploadsOnlySamplesAndAllocatesNothing(t *testing.T) {
	crowd := parade(t, 10)
	offscreen, s := newOffscreen(t, gputest.Open(t), 16, render.Options{}), amid(crowd)
	s.Camera.Eye, s.Camera.Target = mgl32.Vec3{0, 30, 100}, mgl32.Vec3{0, 30, 200}
	frame := func() {
		check(t, crowd.Step(0.01))
		check(t, offscreen.Draw(s))
	}
	for range 4 {
		frame()
	}
	if allocations := testing.AllocsPerRun(5, frame); allocations > 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
	if bytes := offscreen.Stats().UploadBytes; bytes == 0 || bytes > 28*100 {
		t.Errorf("a frame uploads %d bytes for 100 characters", bytes)
	}
}

func TestBadScenesAreRefusedAndTheNextFrameDraws(t *testing.T) {
	offscreen, crowd := newOffscreen(t, gputest.Open(t), side, render.Options{}), parade(t, 1)
	crowds, nan := []*scene.Crowd{crowd}, float32(math.NaN())
	for name, s := range map[string]*scene.Scene{
		"no scene": nil, "a nil crowd": {Crowds: []*scene.Crowd{nil}}, "a blank crowd": {Crowds: []*scene.Crowd{{}}},
		"a crowd twice": {Crowds: []*scene.Crowd{crowd, crowd}}, "degrees": {Crowds: crowds, Camera: scene.Camera{FieldOfView: 45}},
		"a lost camera": {Crowds: crowds, Camera: scene.Camera{Eye: mgl32.Vec3{nan}}}, "a lost sun": {Crowds: crowds, Sun: scene.Sun{Intensity: nan}},
	} {
		if offscreen.Draw(s) == nil {
			t.Errorf("%s was drawn", name)
		}
	}
	if differing(shoot(t, offscreen, &scene.Scene{}), shoot(t, offscreen, &scene.Scene{Crowds: crowds}), 3) < 100 {
		t.Error("nobody shows afterwards")
	}
	offscreen.Close()
	if err := offscreen.Draw(&scene.Scene{}); !errors.Is(err, vk.ErrClosed) {
		t.Errorf("drawing after Close gave %v", err)
	}
}
