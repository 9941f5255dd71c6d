package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// cornering is a crowd whose one clip goes 2 ahead and turns a quarter to the left, each second.
func cornering(mode graph.RootMotion) *scene.Crowd {
	model, hips := figure(), int(figure().Rig().Hips)
	times := []float32{0, 1}
	hidden.Of(model).Clips = []asset.Clip{{Name: "Corner", Duration: 1, Channels: []asset.Channel{
		{Target: hips, Times: times, Values: [][4]float32{{0, 1, 0}, {0, 1, 2}}},
		{Path: asset.Rotation, Target: hips, Times: times, Values: [][4]float32{{0, 0, 0, 1}, {0, math.Sqrt2 / 2, 0, math.Sqrt2 / 2}}},
	}}}
	def := &graph.Definition{Layers: []graph.Layer{{States: []graph.State{{Name: "Corner", RootMotion: mode}}}}}
	return must(scene.NewCrowd(model, must(graph.Compile(def)), graph.Options{Threads: 1}))
}

func TestApplyRootMotionFollowsEachCharactersOwnFrame(t *testing.T) {
	crowd := cornering(graph.TravelAndTurn)
	plain := must(crowd.Add(scene.Spawn{}))
	large := must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(0, 5, 0).Mul4(mgl32.HomogRotate3DY(math.Pi / 2)).Mul4(mgl32.Scale3D(3, 3, 3))}))
	mirrored := must(crowd.Add(scene.Spawn{Transform: mgl32.Scale3D(-1, 1, 1)}))
	broad := must(crowd.Add(scene.Spawn{Transform: mgl32.Scale3D(2, 1, 1)}))
	succeeds(t, crowd.Step(1))
	travel, turn, err := crowd.WorldRootDelta(large)
	succeeds(t, err)
	within(t, "travel and turn", travel.Add(mgl32.Vec3{0, turn, 0}), mgl32.Vec3{6, math.Pi / 2, 0}, 1e-5)
	crowd.ApplyRootMotion()
	within(t, "a broad one's side", must(crowd.Transform(broad)).Col(0).Vec3(), mgl32.Vec3{0, 0, -2}, 1e-5)
	frame := func() {
		succeeds(t, crowd.Step(1.0/60))
		crowd.ApplyRootMotion()
	}
	if allocations := testing.AllocsPerRun(59, frame); allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
	for character, want := range map[graph.Character]mgl32.Vec3{plain: {2, 0, 2}, large: {6, 5, -6}, mirrored: {-2, 0, 2}} {
		within(t, "after two corners", must(crowd.Transform(character)).Col(3).Vec3(), want, 1e-4)
	}
	for range 240 * 900 {
		frame()
	}
	within(t, "facing after an hour", must(crowd.Transform(plain)).Col(2).Vec3(), mgl32.Vec3{0, 0, -1}, 1e-3)
}

func TestRootMotionLeavesARiderOnItsMount(t *testing.T) {
	riders, horses := cornering(graph.Travel), cornering(graph.Travel)
	rider := must(riders.Add(scene.Spawn{}))
	succeeds(t, riders.Attach(rider, scene.Mount{Crowd: horses, Character: must(horses.Add(scene.Spawn{}))}))
	seat := must(riders.Transform(rider)).Col(3).Vec3()
	succeeds(t, riders.Step(1))
	riders.ApplyRootMotion()
	within(t, "the rider", must(riders.Transform(rider)).Col(3).Vec3(), seat, 1e-6)
}

func BenchmarkApplyRootMotion(b *testing.B) {
	for name, mode := range map[string]graph.RootMotion{"travel": graph.Travel, "turn": graph.TravelAndTurn} {
		b.Run(name, func(b *testing.B) {
			crowd := cornering(mode)
			for range 100_000 {
				must(crowd.Add(scene.Spawn{}))
			}
			_ = crowd.Step(1.0 / 60)
			for b.Loop() {
				crowd.ApplyRootMotion()
			}
		})
	}
}
