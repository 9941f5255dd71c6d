package render_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/vulkan"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

func drawFrames(t testing.TB, offscreen *render.Offscreen, s *scene.Scene, frames int) render.Stats {
	t.Helper()
	for range frames {
		check(t, offscreen.Draw(s))
	}
	check(t, offscreen.Wait())
	return offscreen.Stats()
}

func TestAShrunkenCrowdCostsWhatASmallOneDoes(t *testing.T) {
	const most = 40_000 // over one chunk
	model := card{material: unlit(nil, nil)}.model()
	for name, survives := range map[string]func(slot int) bool{
		"none":      func(int) bool { return false },
		"low":       func(slot int) bool { return slot < 3 },
		"high":      func(slot int) bool { return slot >= most-3 },
		"scattered": func(slot int) bool { return slot%401 == 0 },
	} {
		t.Run(name, func(t *testing.T) {
			large, small := crowdOf(model), crowdOf(model)
			for slot := range most {
				spawn := scene.Spawn{Transform: mgl32.Translate3D(0, 0, 100)}
				if survives(slot) {
					at := mgl32.Translate3D(float32(slot%19)/10-0.9, float32(slot%17)/10-0.8, 0)
					spawn = scene.Spawn{Transform: at.Mul4(mgl32.Scale3D(0.1, 0.1, 0.1)), Tint: grey(uint8(slot%200 + 50))}
					must(small.Add(spawn))
				}
				if character := must(large.Add(spawn)); !survives(slot) {
					check(t, large.SetOverride(character, scene.Override{Translation: &mgl32.Vec3{1, 0, 0}, Weight: 1}))
				}
			}
			fresh, used := newOffscreen(t, gputest.Open(t), 32, bare()), newOffscreen(t, gputest.Open(t), 32, bare())
			want, peak := drawFrames(t, fresh, studio(small), 4), drawFrames(t, used, studio(large), 4)
			for character := range large.All() {
				if !survives(character.Slot()) {
					check(t, large.Remove(character))
				}
			}
			if soon := drawFrames(t, used, studio(large), 30); soon.DeviceBytes < peak.DeviceBytes {
				t.Errorf("memory fell at once from %d to %d bytes, so a lull would thrash it", peak.DeviceBytes, soon.DeviceBytes)
			}
			got := drawFrames(t, used, studio(large), 300)
			if got.UploadBytes != want.UploadBytes || got.DeviceBytes > want.DeviceBytes+4<<20 || large.Slots() != most {
				t.Errorf("it uploads %d bytes and holds %d, where a small crowd takes %d and %d", got.UploadBytes, got.DeviceBytes, want.UploadBytes, want.DeviceBytes)
			}
			if count := differing(shoot(t, fresh, studio(small)), shoot(t, used, studio(large)), 0); count > 0 {
				t.Errorf("%d pixels differ", count)
			}
		})
	}
}

// A renderer that has followed every change must draw what a new one does. The chunks are small, and
// the crowds swell and dwindle, so that characters and their riders move between rows and chunks.
func TestChurnLeavesThePictureAsANewRendererDrawsIt(t *testing.T) {
	device := gputest.OpenForced(t, gpu.Force{DirtyMemory: true, Limits: func(l *gpu.Limits) { l.MaxWorkgroups[0] = 1 }})
	model, random := card{material: unlit(nil, nil)}.model(), rand.New(rand.NewPCG(5, 6))
	carriers, riders := crowdOf(model), crowdOf(model)
	used, s := newOffscreen(t, device, 64, bare()), studio(riders, carriers)
	place := func() mgl32.Mat4 {
		return mgl32.Translate3D(2*random.Float32()-1, 2*random.Float32()-1, random.Float32()).Mul4(mgl32.Scale3D(0.05, 0.05, 0.05))
	}
	resize := func(crowd *scene.Crowd, count int, added func(graph.Character)) {
		alive := slices.Collect(crowd.All())
		for _, i := range random.Perm(len(alive))[:max(len(alive)-count, len(alive)/8)] {
			check(t, crowd.Animator.Remove(alive[i]))
		}
		for crowd.Len() < count {
			added(must(crowd.Add(scene.Spawn{Transform: place(), Tint: grey(uint8(random.IntN(256)))})))
		}
	}
	for round, count := range []int{300, 20, 30, 200, 400, 140, 150, 0, 10} {
		resize(carriers, count, func(c graph.Character) {
			check(t, carriers.SetOverride(c, scene.Override{Translation: &mgl32.Vec3{3, 0, 0}, Weight: float32(random.IntN(2))}))
		})
		alive := slices.Collect(carriers.All())
		resize(riders, count/2, func(c graph.Character) {
			check(t, riders.Attach(c, scene.Mount{Crowd: carriers, Character: alive[random.IntN(len(alive))], Offset: mgl32.Translate3D(1, 1, random.Float32())}))
		})
		for _, frames := range []int{0, 125} {
			drawFrames(t, used, s, frames*(round%2))
			if count := differing(shoot(t, newOffscreen(t, device, 64, bare()), s), shoot(t, used, s), 0); count > 0 {
				t.Fatalf("round %d: %d pixels differ", round, count)
			}
		}
	}
}

func TestASuccessorShowsNothingOfTheCharacterBefore(t *testing.T) {
	offscreen, model := newOffscreen(t, gputest.Open(t), 96, render.Options{FullDetail: true}), parade(t, 1).Model()
	head := must(model.FindJoint("Head"))
	horses := crowdOf(model, scene.Spawn{Transform: mgl32.Translate3D(1, 0, 0)})
	horse, _ := horses.At(0)
	want := shoot(t, offscreen, &scene.Scene{Crowds: []*scene.Crowd{horses, crowdOf(model, scene.Spawn{})}})

	crowd, hats := crowdOf(model), crowdOf(model)
	s := &scene.Scene{Crowds: []*scene.Crowd{horses, crowd, hats}}
	for _, rides := range []bool{false, true} {
		old := must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(-3, 0, 0).Mul4(mgl32.Scale3D(-2, 2, 2)), Tint: grey(30)}))
		check(t, crowd.Hold(old, []graph.Sample{{Clip: 1, Time: 0.3, Weight: 1}}))
		check(t, crowd.SetOverride(old, scene.Override{Joint: head, Scale: &mgl32.Vec3{3, 3, 3}, Weight: 1}))
		check(t, hats.Attach(must(hats.Add(scene.Spawn{})), scene.Mount{Crowd: crowd, Character: old, Joint: head}))
		if rides {
			check(t, crowd.Attach(old, scene.Mount{Crowd: horses, Character: horse, Joint: head}))
		}
		shoot(t, offscreen, s)

		// The crowd is told of neither change.
		check(t, crowd.Animator.Remove(old))
		next := must(crowd.Animator.Add(graph.CharacterOptions{}))
		if count := differing(want, shoot(t, offscreen, s), 2); count > 0 {
			t.Errorf("after one that rode (%v), %d pixels differ", rides, count)
		}
		check(t, crowd.Remove(next))
	}
}

func TestRemovingCharactersHelpsAtOnceAfterRunningOutOfMemory(t *testing.T) {
	var full bool
	device := gputest.OpenForced(t, gpu.Force{Fault: func(command string) vulkan.Result {
		if full && strings.HasSuffix(command, "AllocateMemory") {
			return vulkan.ErrorNoDeviceMemory
		}
		return 0
	}})
	offscreen, crowd := newOffscreen(t, device, 16, bare()), crowdOf(card{material: unlit(nil, nil)}.model(), scene.Spawn{})
	want := drawFrames(t, offscreen, studio(crowd), 4)
	var extra []graph.Character
	for range 30_000 {
		extra = append(extra, must(crowd.Add(scene.Spawn{})))
	}
	full = true
	if err := offscreen.Draw(studio(crowd)); !errors.Is(err, vk.ErrOutOfMemory) {
		t.Fatalf("a frame with no memory gave %v", err)
	}
	for _, character := range extra {
		check(t, crowd.Remove(character))
	}
	if got := drawFrames(t, offscreen, studio(crowd), 2); got.UploadBytes != want.UploadBytes || got.Visible != 1 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
