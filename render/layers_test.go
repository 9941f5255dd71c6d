package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/scene"
)

// statue returns a crowd of one figure, whose only clip is a pose as the CPU blends it.
func statue(pose graph.Pose) *scene.Crowd {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	data := hidden.Of(model)
	posture, clip := must(posing.New(data).Pose(pose)), asset.Clip{Name: "Statue"}
	for path, targets := range []int{len(data.Joints), len(data.Joints), len(data.Joints), len(data.Morphs)} {
		for target := range targets {
			value := precision.Narrow4(posture.Value(asset.Path(path), target))
			clip.Channels = append(clip.Channels, asset.Channel{Path: asset.Path(path), Target: target, Times: []float32{0}, Values: [][4]float32{value}})
		}
	}
	data.Clips = []asset.Clip{clip}
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Play("Statue"))), graph.Options{}))
	must(crowd.Add(scene.Spawn{}))
	return crowd
}

func TestLayersAreDrawnAsTheCPUBlendsThem(t *testing.T) {
	options := bare()
	options.FullDetail = true
	offscreen, model := newOffscreen(t, gputest.Open(t), 2*side, options), must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	show := func(crowd *scene.Crowd) *scene.Scene {
		s := studio(crowd)
		s.Camera = scene.Camera{Eye: mgl32.Vec3{2, 1, 2}, Target: mgl32.Vec3{0, 0.8, 0}}
		return s
	}
	play := func(upper graph.Layer) (*scene.Crowd, graph.Pose) {
		legs := graph.Layer{Name: "Legs", States: []graph.State{{Name: "Fall", RootMotion: graph.Pinned}}}
		crowd := must(scene.NewCrowd(model, must(graph.Compile(&graph.Definition{Layers: []graph.Layer{legs, upper}})), graph.Options{}))
		c := must(crowd.Add(scene.Spawn{}))
		check(t, crowd.Step(0.7))
		return crowd, must(crowd.Pose(c))
	}
	plain := graph.Layer{Name: "Arms", Mask: graph.Mask{"Spine": {Children: true}}, States: []graph.State{{Name: "Wave"}}}
	fading, weighted, aiming := plain, plain, plain
	fading.States = []graph.State{{Name: "Rest", Empty: true}, {Name: "Wave"}}
	fading.Transitions = []graph.Transition{{From: graph.Start, To: "Rest"}, {From: "Rest", To: "Wave", Time: 2}}
	weighted.Mask = graph.Mask{"Spine": {Children: true, Weight: new(0.4)}}
	aiming.ModelSpace = true
	crowd, _ := play(plain)
	without := shoot(t, offscreen, show(crowd))
	for name, upper := range map[string]graph.Layer{"an empty state": fading, "mask weights": weighted, "model space": aiming} {
		crowd, pose := play(upper)
		got, want := shoot(t, offscreen, show(crowd)), shoot(t, offscreen, show(statue(pose)))
		if wrong, changed := differing(got, want, 8), differing(got, without, 8); wrong > 4 || changed < 100 {
			t.Errorf("%s changes %d pixels, and %d are not as the CPU's pose has them", name, changed, wrong)
		}
	}
}
