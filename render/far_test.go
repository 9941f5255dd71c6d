package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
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

func TestFarCharactersLookAsPosedOnesDo(t *testing.T) {
	for name, change := range map[string]func(*scene.Crowd, *render.Options){
		"plain":           func(*scene.Crowd, *render.Options) {},
		"past the budget": func(_ *scene.Crowd, options *render.Options) { options.SkinBudget = 1 },
		"with looks": func(crowd *scene.Crowd, _ *render.Options) {
			for _, character := range everyone(crowd)[:farCount/2] {
				check(t, crowd.SetLook(character, scene.Look{Outline: 1, OutlineColor: color.NRGBA{R: 255, A: 255}, Glow: 0.2}))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			crowd, s, options := farParade(t)
			change(crowd, &options)
			offscreen := newOffscreen(t, openFar(t), 320, options)
			before := shoot(t, offscreen, s)
			check(t, crowd.Step(0.21))
			got, far := shootFar(t, offscreen, s)
			keepPosed(t, crowd, everyone(crowd))
			want, none := shootFar(t, offscreen, s)
			if far < farCount/4 || none != 0 {
				t.Fatalf("%d of %d were far, and %d once they were constrained", far, farCount, none)
			}
			moved, wrong := differing(before, want, 40), differing(got, want, 40)
			if wrong > moved/40 {
				t.Errorf("%d pixels differ from the posed picture, where a fifth of a second changes %d", wrong, moved)
			}
		})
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
	expectFar("carrying a rider", 0)
}

func TestALayerThatShowsIsNeverLeftOut(t *testing.T) {
	base, s, options := farParade(t)
	definition := graph.Blend("speed", "Idle", "Walk", "Run")
	definition.Layers = append(definition.Layers, graph.Layer{Name: "Upper", Mask: graph.Mask{"Spine": {Children: true}}, States: []graph.State{{Name: "Walk"}}})
	layered := must(scene.NewCrowd(base.Model(), must(graph.Compile(definition)), graph.Options{}))
	for range 9 {
		must(layered.Add(scene.Spawn{}))
	}
	check(t, layered.Step(0.1))
	s.Crowds, options.LODError = append(s.Crowds, layered), 100
	if _, far := shootFar(t, newOffscreen(t, openFar(t), 64, options), s); far != farCount {
		t.Errorf("%d were far, want only the %d who play one layer", far, farCount)
	}
}
