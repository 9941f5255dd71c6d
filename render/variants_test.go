package render_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

func figure() *scene.Model { return must(scene.Decode(assets.Figure(), scene.LoadOptions{})) }

// hat is a card on the head, with a texture of one colour that is a number of texels across.
func hat(colour color.NRGBA, texels int) *scene.Model {
	return card{
		material:   unlit(object{"baseColorTexture": object{"index": 0}}, object{"doubleSided": true}),
		node:       object{"name": "Head"},
		attributes: map[string][]float32{"POSITION": {-0.4, 0, 0.3, 0.4, 0, 0.3, -0.4, 0.5, 0.3, 0.4, 0.5, 0.3}},
		pixels:     slices.Repeat([][]color.NRGBA{slices.Repeat([]color.NRGBA{colour}, texels)}, texels),
		sampler:    object{},
	}.model()
}

// coat is the figure, broader and red.
func coat() *scene.Model {
	model := figure()
	data := hidden.Of(model)
	slices.Reverse(data.Parts)
	for _, part := range data.Parts {
		data.Materials[part.Mesh.Material].BaseColor = mgl32.Vec4{1, 0, 0, 1}
		for i := range part.Mesh.Positions {
			part.Mesh.Positions[i][0] *= 1.3
		}
	}
	return model
}

// runners shows a row of each model's characters in mid-stride.
func runners(models ...*scene.Model) *scene.Scene {
	s := &scene.Scene{Camera: scene.Camera{Eye: mgl32.Vec3{0, 1.5, 6}, Target: mgl32.Vec3{0, 1, 0}}}
	for row, model := range models {
		crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Play("Run"))), graph.Options{}))
		for i := range 3 {
			must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(1.5*float32(i-1), 0, -2*float32(row)), CycleOffset: float32(i) / 3}))
		}
		must(0, crowd.Step(0.1))
		s.Crowds = append(s.Crowds, crowd)
	}
	return s
}

// settled draws a scene until all that earlier frames released is freed, and returns the bytes in use then.
func settled(t *testing.T, device *vk.Device, offscreen *render.Offscreen, s *scene.Scene) int {
	t.Helper()
	for range 3 {
		check(t, offscreen.Draw(s))
		check(t, offscreen.Wait())
	}
	return hidden.Of(device).Stats().UsedBytes
}

func TestAVariantLooksAsItWouldInOneFile(t *testing.T) {
	dress := func() *scene.Model { return must(figure().WithMeshes(hat(color.NRGBA{G: 255, A: 255}, 1), coat())) }
	shared, whole := dress(), dress()
	hidden.Of(whole).Sources = nil
	// A small budget leaves some characters to be skinned as they are drawn.
	for _, budget := range []int{0, 300_000} {
		offscreen := newOffscreen(t, gputest.Open(t), 96, render.Options{FullDetail: true, SkinBudget: budget})
		want := shoot(t, offscreen, runners(whole))
		if count := differing(shoot(t, offscreen, runners(shared)), want, 2); count > 4 {
			t.Errorf("with a budget of %d, %d pixels differ", budget, count)
		}
		if differing(shoot(t, offscreen, runners(figure())), want, 2) < 200 {
			t.Error("the outfit does not show")
		}
	}
}

func TestAVariantHasCoarserLevels(t *testing.T) {
	s, device := runners(must(figure().WithMeshes(coat(), hat(grey(0), 1)))), gputest.Open(t)
	full, coarse := newOffscreen(t, device, 96, render.Options{FullDetail: true}), newOffscreen(t, device, 96, render.Options{})
	if count := differing(shoot(t, full, s), shoot(t, coarse, s), 100); count > 96*96/100 {
		t.Errorf("%d pixels differ starkly", count)
	}
	if coarse.Stats().Triangles > full.Stats().Triangles/2 {
		t.Errorf("%d triangles came down only to %d", full.Stats().Triangles, coarse.Stats().Triangles)
	}
}

func TestVariantsTakeMemoryOnlyForWhatIsTheirOwn(t *testing.T) {
	device, body, clothes, large := gputest.Open(t), figure(), coat(), hat(grey(9), 256)
	offscreen, empty := newOffscreen(t, device, 16, bare()), &scene.Scene{}
	load := func(model *scene.Model) int {
		before := settled(t, device, offscreen, empty)
		check(t, offscreen.Load(model))
		return settled(t, device, offscreen, empty) - before
	}
	dressed := must(body.WithMeshes(clothes, large))
	if first := load(dressed); first < 1<<20 {
		t.Fatalf("the first variant took only %d bytes", first)
	}
	// The first skeleton of another shape makes the clip texture grow, by a quarter and a row of 64 KiB.
	const little, newTable = 24 << 10, 256 << 10
	for _, variant := range []struct {
		name    string
		model   *scene.Model
		allowed int
	}{
		{"another order", must(body.WithMeshes(large, clothes)), little},
		{"an added curve", must(dressed.WithCurves(scene.Curve{Property: "glow", Keys: []scene.Key{{}}})), little},
		{"a variant's variant", must(dressed.WithMeshes(hat(grey(2), 1))), little},
		{"the hat alone", large, little},
		{"the bare body", body, newTable},
		{"another hat", must(body.WithMeshes(hat(grey(1), 1))), little},
		{"named hips", must(dressed.WithHips(body.Rig().Hips)), newTable},
	} {
		if bytes := load(variant.model); bytes > variant.allowed {
			t.Errorf("%s took %d bytes", variant.name, bytes)
		}
	}
}

func TestUnloadingAVariantLeavesTheOthersAndFreesTheRest(t *testing.T) {
	device, body, clothes := gputest.Open(t), figure(), coat()
	offscreen, empty := newOffscreen(t, device, 64, render.Options{}), &scene.Scene{}
	kept := must(body.WithMeshes(clothes, hat(grey(255), 1)))
	other := must(must(body.WithMeshes(hat(grey(9), 256), clothes)).WithClips(figure(), figure()))
	alone := runners(kept)
	want := shoot(t, offscreen, alone)
	settled(t, device, offscreen, alone) // every frame in flight takes its scratch memory
	withOne := settled(t, device, offscreen, empty)
	same := func(when string, got *image.RGBA) {
		t.Helper()
		if count := differing(got, want, 0); count > 0 {
			t.Errorf("%s, %d pixels differ", when, count)
		}
	}

	check(t, offscreen.Load(other))
	same("after loading another", shoot(t, offscreen, alone))
	if withTwo := settled(t, device, offscreen, empty); withTwo < withOne+800<<10 {
		t.Fatalf("a texture and two libraries took only %d bytes", withTwo-withOne)
	}
	same("before unloading", shoot(t, offscreen, alone))
	offscreen.Unload(other)
	same("after unloading", shoot(t, offscreen, alone))
	if now := settled(t, device, offscreen, empty); now != withOne {
		t.Errorf("%d bytes are in use, where one variant took %d", now, withOne)
	}
	offscreen.Unload(kept)
	if now := settled(t, device, offscreen, empty); now > withOne-1<<20 {
		t.Errorf("unloading the last variant freed only %d bytes", withOne-now)
	}
	same("after loading it again", shoot(t, offscreen, alone))
}

func TestCrowdsShareTheRigForAStillJointAndFindItWhenTheyComeBack(t *testing.T) {
	device, model := gputest.Open(t), must(figure().WithMeshes(hat(grey(255), 1)))
	still := must(model.WithLight("Lamp", must(model.FindJoint("Head")), scene.Light{}))
	offscreen, s, empty := newOffscreen(t, device, 16, bare()), runners(still, still, still, still), &scene.Scene{}
	for _, crowd := range s.Crowds {
		character, _ := crowd.At(0)
		check(t, crowd.SetOverride(character, scene.Override{Joint: must(still.FindJoint("Lamp")), Translation: &mgl32.Vec3{0.01}, Weight: 1}))
	}
	settled(t, device, offscreen, runners(still)) // every frame in flight takes its scratch memory
	plain := settled(t, device, offscreen, empty)
	settled(t, device, offscreen, &scene.Scene{Crowds: s.Crowds[:1]})
	one := settled(t, device, offscreen, empty)
	if one == plain || one > plain+256<<10 {
		t.Errorf("the rig that is kept takes %d bytes", one-plain)
	}
	settled(t, device, offscreen, s)
	if all := settled(t, device, offscreen, empty); all != one {
		t.Errorf("three more crowds left %d bytes behind", all-one)
	}

	settled(t, device, offscreen, s)
	if allocations := testing.AllocsPerRun(5, func() { check(t, offscreen.Draw(s)) }); allocations > 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}
