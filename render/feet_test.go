package render_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

// plantAll stands everyone on a slope of its own, which passes some way under it.
func plantAll(t *testing.T, crowd *scene.Crowd, slope, under float32) {
	t.Helper()
	for _, c := range everyone(crowd) {
		ground := scene.Surface{Point: must(crowd.Transform(c)).Col(3).Vec3().Sub(mgl32.Vec3{0, under, 0}), Normal: mgl32.Vec3{slope, 1, 0}}
		check(t, crowd.PlantFeet(c, ground, 1))
	}
}

func TestPlantedFeetLeaveATierOnlyWhileTheyShow(t *testing.T) {
	crowd, s := impostorParade(t)
	offscreen := newOffscreen(t, openFar(t), 192, render.Options{Samples: 1, NoGround: true})
	for _, tier := range []struct {
		name          string
		zoom          float32
		count         func(render.Stats) int
		hidden, shown float32 // slopes
	}{
		{"impostors", 0.1, func(s render.Stats) int { return s.Impostors }, 0.1, 0.7},
		{"far", 0.04, func(s render.Stats) int { return s.Far }, 0.02, 0.3},
	} {
		s.Camera.FieldOfView = tier.zoom
		plantAll(t, crowd, 0, 0)
		level := tier.count(drawFrames(t, offscreen, s, 5))
		want := shoot(t, offscreen, s)
		plantAll(t, crowd, tier.hidden, 0)
		if changed := differing(shoot(t, offscreen, s), want, 0); changed > 0 || level == 0 || tier.count(offscreen.Stats()) != level {
			t.Errorf("%d were %s on level ground, and %d on a slope too slight to show, which changed %d pixels", level, tier.name, tier.count(offscreen.Stats()), changed)
		}
		plantAll(t, crowd, tier.shown, 0)
		if stats := drawFrames(t, offscreen, s, 1); stats.Far+stats.Impostors > 0 {
			t.Errorf("on a slope that shows, %d were far and %d were impostors", stats.Far, stats.Impostors)
		}
	}
}

// Ground that is beneath a character lowers all of it, so the picture of its top tells how much of the placement is shown.
func TestPlantedFeetFadeWithinTheAllowedError(t *testing.T) {
	const drop, pixelsPerUnit = 0.4, 50
	device, crowd := gputest.Open(t), crowdOf(figure(), scene.Spawn{})
	s := &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 0.7, 10}, Target: mgl32.Vec3{0, 0.7, 0}}}
	const half = 64.0 / pixelsPerUnit
	s.Camera.ProjectionMatrix = mgl32.Scale3D(1, -1, 0.5).Mul4(mgl32.Translate3D(0, 0, 1)).Mul4(mgl32.Ortho(-half, half, -half, half, 20, 1))
	for allowed, want := range map[float32]int{9: 20, 13: 11, 16: 5, 21: 0} {
		options := bare()
		options.LODError = allowed
		offscreen := newOffscreen(t, device, 128, options)
		top := func() int {
			picture := shoot(t, offscreen, s)
			for i := range 128 * 128 {
				if apart(picture.RGBAAt(i%128, i/128), picture.RGBAAt(0, 0)) > 8 {
					return i / 128
				}
			}
			return 0
		}
		plantAll(t, crowd, 0, 0)
		before := top()
		plantAll(t, crowd, 0, drop)
		if got := top() - before; got < want-1 || got > want+1 {
			t.Errorf("with %v pixels allowed, a drop of 20 shows as %d, want %d", allowed, got, want)
		}
	}
}

// BenchmarkPlantFeet gives the host's time for each of 100,000 characters whose ground is set in every
// frame: that of the calls, and what they add to packing and recording a frame. Each is from the quickest frame.
func BenchmarkPlantFeet(b *testing.B) {
	crowd := parade(b, 317)
	all, offscreen := everyone(crowd), newOffscreen(b, gputest.Open(b), side, bare())
	s := &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 900, 0}, Target: mgl32.Vec3{0, 1000, 1}}}
	frame := func(weight float32) (calls, host time.Duration) {
		began := time.Now()
		for i, c := range all {
			if err := crowd.PlantFeet(c, scene.Surface{Point: mgl32.Vec3{float32(i), 0, 1}, Normal: mgl32.Vec3{0.1, 1, 0.2}}, weight); err != nil {
				b.Fatal(err)
			}
		}
		calls = time.Since(began)
		shoot(b, offscreen, s)
		return calls, offscreen.Stats().Pack + offscreen.Stats().Record
	}
	frame(1)
	calls, with, without := time.Hour, time.Hour, time.Hour
	for b.Loop() {
		_, plain := frame(0)
		set, planted := frame(1)
		calls, with, without = min(calls, set), min(with, planted), min(without, plain)
	}
	b.ReportMetric(float64(calls)/float64(len(all)), "call-ns/character")
	b.ReportMetric(float64(with-without)/float64(len(all)), "frame-ns/character")
}
