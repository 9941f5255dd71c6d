package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func TestPunctualLights(t *testing.T) {
	draw, ahead := cardShooter(t), mgl32.Vec3{0, 0, 2}
	under := func(lights ...scene.Light) *image.RGBA {
		return draw(card{material: matt(nil, nil)}, func(s *scene.Scene) { s.Sun.Color, s.Lights = grey(0), lights })
	}
	expect(t, "none", under(), middle, middle, grey(0))
	expect(t, "directional", under(scene.Light{Type: scene.DirectionalLight, Direction: mgl32.Vec3{0, -0.8, -0.6}, Intensity: math.Pi}), middle, middle, lit(1, 0.6))
	point := scene.Light{Position: ahead, Intensity: math.Pi}
	expect(t, "the inverse square", under(point), middle, middle, shown(0.97/4))
	expect(t, "out of range", under(scene.Light{Position: ahead, Intensity: math.Pi, Range: 1.9}), middle, middle, grey(0))
	spot := under(scene.Light{Type: scene.SpotLight, Position: ahead, Direction: mgl32.Vec3{0, 0, -1}, Intensity: math.Pi, InnerAngle: 0.1, OuterAngle: 0.2})
	expect(t, "inside a cone", spot, middle, middle, shown(0.97/4))
	expect(t, "outside it", spot, near, near, grey(0))

	crowded := make([]scene.Light, 2*layout.MaxLights)
	for i := range crowded {
		crowded[i] = scene.Light{Position: mgl32.Vec3{0, 0, -50}, Intensity: 1}
	}
	expect(t, "the nearest of too many", under(append(crowded, point)...), middle, middle, shown(0.97/4))
}

func TestABlendedIntensityShowsInThePicture(t *testing.T) {
	figure := parade(t, 1).Model()
	model := must(figure.WithLight("Lamp", 0, scene.Light{Position: mgl32.Vec3{0, 0, 5}}))
	curve := func(clip string, intensity float32) scene.Curve {
		return scene.Curve{Clip: must(model.FindClip(clip)), Property: "Lamp.intensity", Keys: []scene.Key{{Value: mgl32.Vec4{intensity}}}}
	}
	model = must(model.WithCurves(curve("Idle", 5), curve("Walk", 10)))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Blend("speed", "Idle", "Walk"))), graph.Options{}))
	bearer := must(crowd.Add(scene.Spawn{}))
	check(t, crowd.Set(bearer, "speed", 0.8))
	check(t, crowd.Step(0))
	// The bearer hides behind the card, with its lamp 2 in front of it.
	lamp := must(crowd.AppendLights(nil, bearer))[0].Position
	check(t, crowd.SetTransform(bearer, mgl32.Translate3D(-lamp[0], -lamp[1], 2-lamp[2])))

	s := studio(crowdOf(card{material: matt(nil, nil)}.model(), scene.Spawn{}), crowd)
	s.Sun.Color = grey(0)
	device := gputest.Open(t)
	expect(t, "5 at 0.2 and 10 at 0.8", shoot(t, newOffscreen(t, device, side, bare()), s), middle, middle, shown(0.97*9/math.Pi/4))
	dark := bare()
	dark.NoLights = true
	expect(t, "turned off", shoot(t, newOffscreen(t, device, side, dark), s), middle, middle, grey(0))
}

func TestTheSkyLightsMetalAndOcclusionDimsIt(t *testing.T) {
	options := bare()
	options.NoSky = false
	offscreen := newOffscreen(t, gputest.Open(t), side, options)
	under := func(c card) *image.RGBA {
		s := studio(crowdOf(c.model(), scene.Spawn{}))
		s.Sun.Color, s.Sky = grey(0), scene.Sky{Color: grey(255), Bounce: grey(255), Intensity: 0.5}
		return shoot(t, offscreen, s)
	}
	// In even light a white surface neither gains nor loses any, whatever it is made of.
	expect(t, "metal", under(card{material: object{}}), middle, middle, shown(0.5))
	expect(t, "chalk", under(card{material: matt(nil, nil)}), middle, middle, shown(0.5))
	occluded := card{material: matt(nil, object{"occlusionTexture": object{"index": 0}}), pixels: quadrants()[1:], sampler: nearest()}
	expect(t, "half occluded", under(occluded), near, middle, shown(0.25))
}

func TestToneMappingKeepsMidtonesAndRollsOffHighlights(t *testing.T) {
	options := bare()
	options.NoToneMapping = false
	offscreen := newOffscreen(t, gputest.Open(t), side, options)
	s := studio(crowdOf(card{material: matt(nil, object{"emissiveFactor": list{0.5, 0.5, 0.5}})}.model(), scene.Spawn{}))
	s.Sun.Color = grey(0)
	expect(t, "a midtone", shoot(t, offscreen, s), middle, middle, shown(0.46))
	s.Exposure = 2.4
	expect(t, "past white", shoot(t, offscreen, s), middle, middle, shown(0.91))
}

// awning looks down on the ground from just under a level card, which it cannot see. The sun is
// to one side, so that the card's shadow covers the left half of the picture.
func awning(material object) *scene.Scene {
	level := mgl32.Translate3D(1, 4, 0).Mul4(mgl32.HomogRotate3DX(-math.Pi / 2))
	return &scene.Scene{
		Crowds: []*scene.Crowd{crowdOf(card{material: material}.model(), scene.Spawn{Transform: level})},
		Camera: scene.Camera{Eye: mgl32.Vec3{0, 1, 0}, FieldOfView: 0.6},
		Sun:    scene.Sun{From: mgl32.Vec3{1, 2, 0}, Color: grey(255), Intensity: 2},
		Ground: scene.Ground{Color: grey(255), Grid: -1},
	}
}

func TestACasterOutOfViewThrowsASoftShadowIntoIt(t *testing.T) {
	device := gputest.Open(t)
	options := render.Options{Samples: 1, NoSky: true, NoToneMapping: true}
	offscreen, sunny := newOffscreen(t, device, side, options), shown(2/math.Pi*2/math.Sqrt(5))
	picture := shoot(t, offscreen, awning(matt(nil, nil)))
	expect(t, "in the shadow", picture, near, middle, grey(0))
	expect(t, "in the sun", picture, far, middle, sunny)
	if stats := offscreen.Stats(); stats.Visible != 0 || stats.Posed != 1 {
		t.Errorf("%d are visible and %d posed, want 0 and 1", stats.Visible, stats.Posed)
	}
	between := 0
	for x := range side {
		if r := picture.RGBAAt(x, middle).R; r > 10 && r < sunny.R-10 {
			between++
		}
	}
	if between < 3 {
		t.Errorf("the shadow's edge is %d pixels wide", between)
	}

	holed := matt(object{"baseColorFactor": list{1, 1, 1, 0.2}}, object{"alphaMode": "MASK"})
	expect(t, "under a hole", shoot(t, offscreen, awning(holed)), near, middle, sunny)
	options.NoShadows = true
	expect(t, "turned off", shoot(t, newOffscreen(t, device, side, options), awning(matt(nil, nil))), near, middle, sunny)
}

func TestShadowsHoldStillAndSurfacesDoNotShadeThemselves(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), side, render.Options{Samples: 1, NoSky: true, NoToneMapping: true})
	s := awning(matt(nil, nil))
	wanderer := must(s.Crowds[0].Add(scene.Spawn{Transform: mgl32.Translate3D(5, 1, 0)}))
	before := shoot(t, offscreen, s)
	check(t, s.Crowds[0].SetTransform(wanderer, mgl32.Translate3D(5.013, 1, 0.007)))
	if count := differing(before, shoot(t, offscreen, s), 1); count > 0 {
		t.Errorf("%d pixels of a shadow changed as another character moved", count)
	}

	s = studio(crowdOf(card{material: matt(nil, nil)}.model(), scene.Spawn{}))
	s.Ground.Height = -50
	for _, cosine := range []float64{1, 0.6, 0.25} {
		sine := float32(math.Sqrt(1 - cosine*cosine))
		s.Sun.From = mgl32.Vec3{0.6 * sine, 0.8 * sine, float32(cosine)}
		picture := shoot(t, offscreen, s)
		for x := near; x < far; x += 3 {
			expect(t, "a lone card", picture, x, x, lit(1, cosine))
		}
	}
}
