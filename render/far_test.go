package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

const farAcross, farCount = 16, 16 * 16

func openFar(t *testing.T) *vk.Device {
	t.Helper()
	device := gputest.Open(t)
	if !hidden.Of(device).Features.MultiDraw {
		t.Skip("the device's indirect draws have no first instance")
	}
	return device
}

func everyone(crowd *scene.Crowd) (all []graph.Character) {
	for slot := range crowd.Len() {
		character, _ := crowd.At(slot)
		all = append(all, character)
	}
	return all
}

// farParade has characters who are turned, stretched and mirrored. The error that its options allow
// makes them far while they are still large enough to compare.
func farParade(t *testing.T) (*scene.Crowd, *scene.Scene, render.Options) {
	t.Helper()
	crowd := parade(t, farAcross)
	for i, character := range everyone(crowd) {
		place := must(crowd.Transform(character)).Mul4(mgl32.HomogRotate3DY(float32(i)))
		check(t, crowd.SetTransform(character, place.Mul4(mgl32.Scale3D(float32(1-i%2*2), 1+float32(i%3)/8, 1))))
	}
	camera := scene.Camera{Eye: mgl32.Vec3{0, 40, 100}, FieldOfView: 0.3}
	return crowd, &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: camera}, render.Options{NoImpostors: true, Samples: 4, LODError: 4}
}

// keepPosed gives characters a constraint that changes nothing, which keeps them off baked poses.
func keepPosed(t *testing.T, crowd *scene.Crowd, characters []graph.Character) {
	t.Helper()
	for _, character := range characters {
		check(t, crowd.SetOverride(character, scene.Override{Joint: must(crowd.Model().FindJoint("Hips")), Translation: &mgl32.Vec3{}, Additive: true, Weight: 1}))
	}
}

func shootFar(t *testing.T, offscreen *render.Offscreen, s *scene.Scene) (picture *image.RGBA, far int) {
	t.Helper()
	return shoot(t, offscreen, s), offscreen.Stats().Far
}

// expectAsPosed compares a picture of far characters with the same ones posed, and with another picture
// that shows what a mistake would.
func expectAsPosed(t *testing.T, offscreen *render.Offscreen, s *scene.Scene, other *image.RGBA) {
	t.Helper()
	got, far := shootFar(t, offscreen, s)
	stats := offscreen.Stats()
	keepPosed(t, s.Crowds[0], everyone(s.Crowds[0]))
	want, none := shootFar(t, offscreen, s)
	if far < stats.Posed/2 || none != 0 {
		t.Fatalf("%d of %d were far, and %d once they were constrained", far, stats.Posed, none)
	}
	if posed := offscreen.Stats(); posed.Visible != stats.Visible || posed.Posed != stats.Posed || stats.ComputeSkinned > stats.Posed-far {
		t.Errorf("the counts are %+v, and %+v with nobody far", stats, posed)
	}
	if mistaken, wrong := differing(other, want, 40), differing(got, want, 40); wrong > mistaken/40 {
		t.Errorf("%d pixels differ from the posed picture, where a mistake changes %d", wrong, mistaken)
	}
}

func TestFarCharactersLookAsPosedOnesDo(t *testing.T) {
	crowd, s, options := farParade(t)
	offscreen, all := newOffscreen(t, openFar(t), 320, options), everyone(crowd)
	for i, look := range []scene.Look{{Outline: 1, OutlineColor: color.NRGBA{R: 255, A: 255}}, {Glow: 0.5}, {NoShadow: true}, {Fade: 1}, {Fade: 0.5}} {
		for k := i; k < len(all); k += 9 {
			check(t, crowd.SetLook(all[k], look))
		}
	}
	before := shoot(t, offscreen, s)
	check(t, crowd.Step(0.21))
	expectAsPosed(t, offscreen, s, before)
}

func TestFarCharactersShowWhatWasBakedLater(t *testing.T) {
	crowd, s, options := farParade(t)
	s.Camera.Target[0] = 12 // so that some only cast shadows
	offscreen := newOffscreen(t, openFar(t), 256, options)
	before := shoot(t, offscreen, s)
	clip := func(name string, time, weight float32) graph.Sample {
		return graph.Sample{Clip: must(crowd.Model().FindClip(name)), Time: time, Weight: weight}
	}
	for i, character := range everyone(crowd) {
		time := float32(i%16) / 24
		samples := []graph.Sample{clip("Swing", time, 0.5), clip("Swing", time+0.01, 0.3), clip("Swing", time+0.02, 0.2)}
		if i%4 == 0 {
			samples = []graph.Sample{clip("Fall", time, 1)}
		}
		check(t, crowd.Hold(character, samples))
	}
	// Frames that show little are enough to have the two clips and the mix baked.
	aside := *s
	aside.Camera.Eye[0], aside.Camera.Target[0] = 1000, 1000
	drawFrames(t, offscreen, &aside, 30)
	expectAsPosed(t, offscreen, s, before)
	if offscreen.Stats().Visible == farCount {
		t.Error("nobody was out of view")
	}
}

func TestFarCharactersWearTheirOutfits(t *testing.T) {
	veiled := card{material: veil(1, 0), node: object{"name": "Hips"}}
	model := must(figure().WithMeshes(hat(rgb(0, 255, 0), 1), veiled.model()))
	s := midClip(t, model)
	offscreen := newOffscreen(t, openFar(t), 320, render.Options{NoImpostors: true, Samples: 4, LODError: 2})
	before := shoot(t, offscreen, s)
	for slot := 0; slot < farCount; slot += 2 {
		setLook(t, s.Crowds[0], slot, hiding(model, "Hips"))
		setLook(t, s.Crowds[0], slot+1, wearing(model, scene.OutfitOptions{Colors: map[string]color.NRGBA{"Head": grey(0)}}))
	}
	expectAsPosed(t, offscreen, s, before)
}

func TestWithoutFirstInstancesEveryoneIsPosed(t *testing.T) {
	_, s, options := farParade(t)
	options.LODError = 100
	device := gputest.OpenForced(t, gpu.Force{Features: func(f *gpu.Features) { f.MultiDraw = false }})
	if stats := drawFrames(t, newOffscreen(t, device, side, options), s, 1); stats.Far != 0 || stats.ComputeSkinned != farCount {
		t.Errorf("%d were far and %d skinned, want all %d skinned", stats.Far, stats.ComputeSkinned, farCount)
	}
}

func TestWhoBakedPosesCannotShowIsPosed(t *testing.T) {
	crowd, s, options := farParade(t)
	options.LODError = 100
	offscreen, all := newOffscreen(t, openFar(t), 64, options), everyone(crowd)
	expectFar := func(when string, want int) {
		t.Helper()
		if _, far := shootFar(t, offscreen, s); far != want {
			t.Errorf("%s, %d were far, want %d", when, far, want)
		}
	}
	expectFar("at first", farCount)
	keepPosed(t, crowd, []graph.Character{all[0], all[77], all[farCount-1]})
	expectFar("with three constrained", farCount-3)

	// A clip that was not played before is baked over the next frames.
	check(t, crowd.Hold(all[5], []graph.Sample{{Clip: must(crowd.Model().FindClip("Jump")), Time: 0.3, Weight: 1}}))
	expectFar("with a new clip", farCount-4)
	for range 20 {
		shoot(t, offscreen, s)
	}
	expectFar("once it is baked", farCount-3)

	rider := crowdOf(card{material: unlit(nil, nil)}.model(), scene.Spawn{})
	check(t, rider.Attach(everyone(rider)[0], scene.Mount{Crowd: crowd, Character: all[9], Joint: must(crowd.Model().FindJoint("Head"))}))
	s.Crowds = append(s.Crowds, rider)
	expectFar("carrying a rider", farCount-3)
}

func TestALayerIsLeftOutOnlyWhereItCannotShow(t *testing.T) {
	base, s, options := farParade(t)
	options.LODError = 0.5 // about a quarter of a unit
	offscreen := newOffscreen(t, openFar(t), side, options)
	for _, c := range []struct {
		layer graph.Layer
		far   int
	}{
		{graph.Layer{Name: "Breath", BlendType: graph.Additive, ReferenceClip: "Idle", Weight: new(0.3), States: []graph.State{{Name: "Idle"}}}, farCount + 9},
		{graph.Layer{Name: "Upper", Mask: graph.Mask{"Spine": {Children: true}}, States: []graph.State{{Name: "Wave"}}}, farCount},
		{graph.Layer{Name: "Faint", Mask: graph.Mask{"Spine": {Children: true}}, Weight: new(0.02), States: []graph.State{{Name: "Wave"}}}, farCount + 9},
	} {
		definition := graph.Blend("speed", "Idle", "Walk", "Run")
		definition.Layers = append(definition.Layers, c.layer)
		layered := must(scene.NewCrowd(base.Model(), must(graph.Compile(definition)), graph.Options{}))
		for range 9 {
			must(layered.Add(scene.Spawn{}))
		}
		check(t, layered.Step(0.1))
		s.Crowds = []*scene.Crowd{base, layered}
		if far := drawFrames(t, offscreen, s, 14).Far; far != c.far {
			t.Errorf("under the layer %s, %d were far, want %d", c.layer.Name, far, c.far)
		}
	}
}
