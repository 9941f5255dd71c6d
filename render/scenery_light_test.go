package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func TestATowerOutOfViewCastsIntoIt(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), side, render.Options{Samples: 1})
	for name, scenery := range map[string]*scene.Scenery{"the ground": {}, "a floor": sceneryOf(block(), at(0, -1, 0, 200, 1, 200))} {
		s := &scene.Scene{Scenery: scenery, Camera: scene.Camera{Eye: mgl32.Vec3{0, 8, 4}}, Sun: scene.Sun{From: mgl32.Vec3{1, 0.8, 0}}}
		tower := must(scenery.Add(block(), at(60, 40, 0, 1, 40, 1)))
		shaded := shoot(t, offscreen, s)
		check(t, scenery.SetShadow(tower, false))
		lit := shoot(t, offscreen, s)
		if middle, corner := apart(shaded.RGBAAt(32, 32), lit.RGBAAt(32, 32)), apart(shaded.RGBAAt(2, 2), lit.RGBAAt(2, 2)); middle < 30 || corner > 0 {
			t.Errorf("on %s, the tower darkens the middle by %d and a corner by %d", name, middle, corner)
		}
	}
}

func TestALargeLevelDoesNotBlurAHerosShadow(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), 128, render.Options{Samples: 1, NoGround: true})
	hero := crowdOf(figure(), scene.Spawn{})
	s := &scene.Scene{Crowds: []*scene.Crowd{hero}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 12, 26}, FieldOfView: 0.15}, Sun: scene.Sun{From: mgl32.Vec3{-1, 0.6, -1}}}
	s.Scenery = sceneryOf(block(), at(0, -1, 0, 2.5, 1, 2.5))
	small := shoot(t, offscreen, s)
	for name, transform := range map[string]mgl32.Mat4{"a large level": at(0, -1, 0, 3000, 1, 3000), "a stray prop": at(1e6, -1e6, 0, 1, 1, 1)} {
		must(s.Scenery.Add(block(), transform))
		large, count := shoot(t, offscreen, s), 0
		for i := range 70 * 26 {
			if x, y := 50+i%70, 60+i/70; apart(small.RGBAAt(x, y), large.RGBAAt(x, y)) > 12 {
				count++
			}
		}
		if count > 4 {
			t.Errorf("%s changed %d pixels around the hero", name, count)
		}
	}
}

func TestTheGroundCoversNoValley(t *testing.T) {
	device := gputest.Open(t)
	with, without := newOffscreen(t, device, side, render.Options{Samples: 1}), newOffscreen(t, device, side, render.Options{Samples: 1, NoGround: true})
	s := &scene.Scene{Scenery: sceneryOf(hills(20, 100), mgl32.Ident4()), Camera: scene.Camera{Eye: mgl32.Vec3{0, 60, 10}}}
	if count := differing(shoot(t, with, s), shoot(t, without, s), 2); count > 0 {
		t.Errorf("the ground changes %d pixels of the hills", count)
	}
	s.Ground.Height = -0.1
	if count := differing(shoot(t, with, s), shoot(t, without, s), 2); count < side*side/3 {
		t.Errorf("a ground with a height of its own covers only %d pixels", count)
	}
	// What is only set into the ground does not lower it.
	s = &scene.Scene{Scenery: sceneryOf(block(), at(0, 0, 0, 1, 1, 1)), Camera: scene.Camera{Eye: mgl32.Vec3{3, 2, 6}}}
	sunk := shoot(t, with, s)
	if s.Ground.Height = 1e-9; differing(sunk, shoot(t, with, s), 2) > 0 {
		t.Error("a half-buried block lowered the ground")
	}
}

func TestTheDefaultCameraFramesScenery(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), side, bare())
	picture := shoot(t, offscreen, &scene.Scene{Scenery: sceneryOf(block(), at(500, 20, -300, 9, 9, 9))})
	if count := differing(picture, shoot(t, offscreen, &scene.Scene{}), 2); count < side*side/3 || count > side*side*3/4 {
		t.Errorf("the block fills %d pixels", count)
	}
}

func TestCoarseSceneryLooksAsFullSceneryDoes(t *testing.T) {
	device, options := gputest.Open(t), render.Options{Samples: 1, NoShadows: true, NoGround: true}
	coarse := newOffscreen(t, device, 192, options)
	options.FullDetail = true
	full := newOffscreen(t, device, 192, options)
	s := &scene.Scene{Scenery: sceneryOf(hills(100, 200), mgl32.Ident4()), Background: rgb(255, 0, 255)}
	s.Camera = scene.Camera{Eye: mgl32.Vec3{0, 90, 70}, Target: mgl32.Vec3{0, 0, 15}}
	// The hills fill the picture, so a crack would show the background.
	if count := differing(shoot(t, coarse, s), shoot(t, full, s), 24); count > 0 {
		t.Errorf("%d pixels differ", count)
	}
	if some, all := coarse.Stats().SceneryTriangles, full.Stats().SceneryTriangles; 2*some > all {
		t.Errorf("levels left %d of %d triangles", some, all)
	}
}
