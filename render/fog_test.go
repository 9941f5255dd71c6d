package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func TestFogGoesByDistanceOnEveryMaterial(t *testing.T) {
	offscreen, green := newOffscreen(t, gputest.Open(t), side, bare()), rgb(0, 255, 0)
	light := func(c color.RGBA) mgl32.Vec3 { return srgb.Linear(color.NRGBA(c), color.NRGBA{}) }
	red := object{"baseColorFactor": list{0.8, 0, 0, 0.5}}
	for name, material := range map[string]object{
		"lit": matt(red, nil), "unlit": unlit(red, nil), "blended": unlit(red, object{"alphaMode": "BLEND"}),
		"glass": glass(object{"transmissionFactor": 0.5}, object{"baseColorFactor": list{0.8, 0.5, 0.5, 1}}, nil),
	} {
		// A black wall just behind the card is as deep in the fog.
		s := studio(crowdOf(card{material: material}.model(), scene.Spawn{}), cardsOf(0, 0, 0, mgl32.Vec3{0, 0, -0.01}))
		for _, projection := range []mgl32.Mat4{{}, toVulkan(mgl32.Ortho(-1, 1, -1, 1, -5, 50), true)} {
			s.Fog, s.Camera.ProjectionMatrix = scene.Fog{}, projection
			plain := light(shoot(t, offscreen, s).RGBAAt(side/2, side/2))
			for fog, share := range map[scene.Fog]float32{{Start: 11, End: 20}: 0, {Start: 5, End: 15}: 0.5, {Start: 8, End: 16}: 5.0 / 32, {End: 9}: 1} {
				s.Fog, s.Fog.Color = fog, green
				expect(t, name, shoot(t, offscreen, s), side/2, side/2, srgb.Stored(plain.Mul(1-share).Add(mgl32.Vec3{0, share, 0})))
			}
		}
	}
	for _, fog := range []scene.Fog{{Start: 5}, {Start: 5, End: 5}, {End: float32(math.NaN())}} {
		if offscreen.Draw(&scene.Scene{Fog: fog}) == nil {
			t.Errorf("%+v was drawn", fog)
		}
	}
}

func TestAllVanishesIntoTheBackgroundInFog(t *testing.T) {
	device := openFar(t)
	_, far, farOptions := farParade(t)
	_, small := impostorParade(t)
	small.Scenery = &scene.Scenery{}
	must(small.Scenery.Add(slab(), mgl32.Translate3D(0, 0.5, 0).Mul4(mgl32.Scale3D(5, 1, 5))))
	farOptions.NoShadows = true
	for s, options := range map[*scene.Scene]render.Options{far: farOptions, small: {Samples: 1, NoShadows: true}} {
		offscreen := newOffscreen(t, device, 192, options)
		s.Background, s.Exposure, s.Fog = rgb(90, 120, 200), 2, scene.Fog{Start: 10, End: 50}
		picture := shoot(t, offscreen, s)
		if stats := offscreen.Stats(); stats.Far+stats.Impostors == 0 {
			t.Errorf("no quick tier was drawn: %+v", stats)
		}
		for i := range 192 * 192 {
			if got := picture.RGBAAt(i%192, i/192); apart(got, color.RGBA(s.Background)) > 1 {
				t.Fatalf("%v shows through the fog at %d, %d", got, i%192, i/192)
			}
		}
	}
}
