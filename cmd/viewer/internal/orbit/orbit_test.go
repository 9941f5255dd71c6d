package orbit

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scene"
)

var front = scene.Camera{Eye: mgl32.Vec3{1, 2, 13}, Target: mgl32.Vec3{1, 2, 3}, FieldOfView: math.Pi / 3}

func near(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 1e-4 }

func TestTurn(t *testing.T) {
	if got := Turn(front, mgl32.Vec2{0.5, 0}); !near(got.Eye, mgl32.Vec3{-9, 2, 3}) {
		t.Errorf("dragging right puts the eye at %v, not a quarter turn to the left", got.Eye)
	}
	if back := Turn(front, mgl32.Vec2{0, 5}).Eye.Sub(front.Target); back.Y() < 9.9 || back.Z() <= 0 {
		t.Errorf("a long drag down leaves the eye at %v from the target, not just short of overhead", back)
	}
}

func TestPanKeepsTheTargetUnderThePointer(t *testing.T) {
	c := Pan(Turn(front, mgl32.Vec2{0.2, 0.1}), mgl32.Vec2{0.25, 0.1})
	got := mgl32.TransformCoordinate(front.Target, c.Projection(1, false).Mul4(c.View()))
	if want := (mgl32.Vec3{0.5, 0.2, got.Z()}); !near(got, want) {
		t.Errorf("the old target shows at %v, want %v", got, want)
	}
}

func TestZoom(t *testing.T) {
	for notches, want := range map[float32]float32{1: 10 / notch, 1e6: 1, -1e6: 100} {
		if got := Zoom(front, notches, 1, 100); !near(got.Eye, front.Target.Add(mgl32.Vec3{0, 0, want})) {
			t.Errorf("%g notches put the eye at %v, want it %g away", notches, got.Eye, want)
		}
	}
}

func TestFitFillsAndCentres(t *testing.T) {
	corners := []mgl32.Vec3{{90, 0, -5}, {110, 0, -5}, {90, 0, 5}, {110, 0, 5}, {100, 3, 0}}
	shape := func(along mgl32.Vec3) float32 {
		most := corners[0].Dot(along)
		for _, p := range corners {
			most = max(most, p.Dot(along))
		}
		return most
	}
	for _, aspect := range []float32{0.3, 1, 8} {
		c := Fit(Turn(front, mgl32.Vec2{0.1, 0.15}), shape, aspect)
		lo, hi := mgl32.Vec2{1, 1}, mgl32.Vec2{-1, -1}
		for _, p := range corners {
			p = mgl32.TransformCoordinate(p, c.Projection(aspect, false).Mul4(c.View()))
			for axis := range lo {
				lo[axis], hi[axis] = min(lo[axis], p[axis]), max(hi[axis], p[axis])
			}
		}
		if filled := max(hi[0], hi[1]); lo.Add(hi).Len() > 0.01 || filled < 0.9 || filled > 0.92 {
			t.Errorf("at aspect %g the shape runs from %v to %v", aspect, lo, hi)
		}
	}
}
