package render_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func strangeTransforms() map[string]mgl32.Mat4 {
	const most = math.MaxFloat32
	scaled := func(by float32) mgl32.Mat4 { return mgl32.Scale3D(by, by, by) }
	behind := func(m mgl32.Mat4) mgl32.Mat4 { return mgl32.Translate3D(0, 0, 1e9).Mul4(m) }
	return map[string]mgl32.Mat4{
		"fallen a long way":      mgl32.Translate3D(0, -2000, 0),
		"fallen for ever":        mgl32.Translate3D(0, -1e20, 0),
		"risen":                  mgl32.Translate3D(0, 1e5, 0),
		"far toward the sun":     mgl32.Translate3D(-0.55e6, 1e6, 0.75e6),
		"far ahead":              mgl32.Translate3D(0, 0, -1e5),
		"at the end of floats":   mgl32.Translate3D(most, -most, most),
		"tiny":                   scaled(1e-6),
		"denormal":               scaled(1e-42),
		"of no size":             scaled(0),
		"of no size, far away":   mgl32.Translate3D(1e30, 0, 0).Mul4(scaled(0)),
		"a line, behind":         mgl32.Translate3D(20, 0, 20).Mul4(mgl32.Scale3D(0, 1e6, 0)),
		"huge, behind":           behind(scaled(1e6)),
		"huge and flat, beneath": mgl32.Translate3D(0, -1e25, 0).Mul4(mgl32.Scale3D(1e20, 0, -1e20)),
	}
}

func TestAStrayLeavesTheOthersPictureAlone(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), 128, render.Options{FullDetail: true})
	cameras := map[string]scene.Camera{"default": {}, "set": {Eye: mgl32.Vec3{1, 3, 6}, Target: mgl32.Vec3{-1, 1, -1}}}
	for _, across := range []int{1, 2} {
		crowd := parade(t, across)
		apart := crowdOf(crowd.Model())
		for name, camera := range cameras {
			s := &scene.Scene{Crowds: []*scene.Crowd{apart, crowd}, Camera: camera}
			want := shoot(t, offscreen, s)
			for what, transform := range strangeTransforms() {
				home := s.Crowds[across-1] // beside the hero in a crowd of its own, or among the four
				stray := must(home.Add(scene.Spawn{Transform: transform}))
				if count := differing(want, shoot(t, offscreen, s), 2); count > 0 {
					t.Errorf("beside %d under the %s camera, one that is %s changed %d pixels", across*across, name, what, count)
				}
				check(t, home.Remove(stray))
			}
		}
	}
}

// Floats of every magnitude go in every place of the transform, of characters that also carry lights and riders.
func TestNoFiniteTransformFailsAFrame(t *testing.T) {
	offscreen, random := newOffscreen(t, gputest.Open(t), 16, render.Options{}), rand.New(rand.NewPCG(1, 2))
	strange := func() mgl32.Mat4 {
		m := mgl32.Ident4()
		magnitude := func() float32 {
			return float32(math.Copysign(math.Pow(10, 83*random.Float64()-44.5), random.NormFloat64()))
		}
		if random.IntN(2) == 0 {
			by := magnitude()
			m = mgl32.Scale3D(by, by, by)
		}
		for range random.IntN(5) {
			m.Set(random.IntN(3), random.IntN(4), magnitude())
		}
		return m
	}
	model := card{material: matt(nil, nil)}.model()
	for _, kind := range []scene.LightType{scene.SpotLight, scene.DirectionalLight} {
		model = must(model.WithLight(fmt.Sprint(kind), 0, scene.Light{Type: kind, Intensity: 1, Position: mgl32.Vec3{0, 0, 2}}))
	}
	for round := range 60 {
		carriers, riders := crowdOf(model, make([]scene.Spawn, round%3)...), crowdOf(model)
		carrier, rider := must(carriers.Add(scene.Spawn{Transform: strange()})), must(riders.Add(scene.Spawn{}))
		check(t, riders.Attach(rider, scene.Mount{Crowd: carriers, Character: carrier, Offset: strange()}))
		if round%2 == 0 {
			check(t, riders.Detach(rider))
		}
		s := &scene.Scene{Crowds: []*scene.Crowd{carriers, riders}}
		lo, hi := s.Bounds()
		for i, camera := range []scene.Camera{{}, studio().Camera, {ViewMatrix: mgl32.Translate3D(0, 0, -5)}, scene.Camera{}.Framing(lo, hi, 1)} {
			s.Camera = camera
			if err := offscreen.Draw(s); err != nil {
				t.Fatalf("round %d, camera %d, from %v to %v: %v", round, i, lo, hi, err)
			}
		}
	}
}

func TestAFarRiderOrLightLeavesTheOthersPictureAlone(t *testing.T) {
	offscreen, crowd := newOffscreen(t, gputest.Open(t), 128, render.Options{}), parade(t, 2)
	lamps := crowdOf(must(card{material: matt(nil, nil)}.model().WithLight("lamp", 0, scene.Light{Intensity: 1})))
	carrier, _ := crowd.At(0)
	lamp, s := must(lamps.Add(scene.Spawn{})), &scene.Scene{Crowds: []*scene.Crowd{crowd, lamps}}
	drawWith := func(x float32) *image.RGBA {
		check(t, lamps.Attach(lamp, scene.Mount{Crowd: crowd, Character: carrier, Offset: mgl32.Translate3D(x, 0, 0)}))
		return shoot(t, offscreen, s)
	}
	want := drawWith(1e4)
	for _, x := range []float32{1e20, math.MaxFloat32} {
		if count := differing(want, drawWith(x), 2); count > 0 {
			t.Errorf("at %v, it changed %d pixels", x, count)
		}
	}
}

func TestAScoutFarFromTheCrowdLooksAsIfAlone(t *testing.T) {
	offscreen, crowd := newOffscreen(t, gputest.Open(t), 128, render.Options{}), parade(t, 2)
	scout := crowdOf(crowd.Model(), scene.Spawn{Transform: mgl32.Translate3D(5000, 0, 0)})
	s := &scene.Scene{Crowds: []*scene.Crowd{scout}, Camera: scene.Camera{Eye: mgl32.Vec3{5000, 3, 4}, Target: mgl32.Vec3{5000, 0, 0}}}
	want := shoot(t, offscreen, s)
	s.Crowds = append(s.Crowds, crowd)
	if count := differing(want, shoot(t, offscreen, s), 2); count > 0 {
		t.Errorf("the distant crowd changed %d pixels", count)
	}
}

func TestAFrameWithStraysAllocatesNothing(t *testing.T) {
	offscreen, crowd := newOffscreen(t, gputest.Open(t), 16, render.Options{}), parade(t, 2)
	for _, transform := range strangeTransforms() {
		must(crowd.Add(scene.Spawn{Transform: transform}))
	}
	s := &scene.Scene{Crowds: []*scene.Crowd{crowd}}
	drawFrames(t, offscreen, s, 4)
	if allocations := testing.AllocsPerRun(3, func() { check(t, offscreen.Draw(s)) }); allocations > 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}
