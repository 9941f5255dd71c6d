package posing_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
)

type value = [4]float64

func near[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// aboutZ is a rotation by an angle in degrees.
func aboutZ(degrees float64) value {
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	return value{0, 0, sin, cos}
}

func times(f float64, v value) value { return value{f * v[0], f * v[1], f * v[2], f * v[3]} }

func keys(values ...value) (out [][4]float32) {
	for _, v := range values {
		out = append(out, [4]float32{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])})
	}
	return out
}

func TestChannelAtAndBeforeJumps(t *testing.T) {
	c := asset.Channel{Times: []float32{1, 1, 2, 2, 2, 4}, Values: keys(value{5}, value{10}, value{20}, value{99}, value{30}, value{50})}
	for _, want := range []struct{ t, linear, linearBefore, step, stepBefore float64 }{
		{0, 5, 5, 5, 5},
		{1, 10, 5, 10, 5},
		{1.5, 15, 15, 10, 10},
		{2, 30, 20, 30, 10},
		{4, 50, 50, 50, 30},
		{9, 50, 50, 50, 50},
	} {
		c.Interpolation = asset.Linear
		near(t, "linear", []float64{posing.At(&c, want.t)[0], posing.Before(&c, want.t)[0]}, []float64{want.linear, want.linearBefore})
		c.Interpolation = asset.Step
		near(t, "step", []float64{posing.At(&c, want.t)[0], posing.Before(&c, want.t)[0]}, []float64{want.step, want.stepBefore})
	}
}

func TestRotationsTurnEvenlyByTheShorterArc(t *testing.T) {
	c := asset.Channel{Path: asset.Rotation, Times: []float32{0, 1}, Values: keys(times(3, aboutZ(0)), times(-0.5, aboutZ(160)))}
	near(t, "a quarter of the way", posing.At(&c, 0.25), aboutZ(40))
	c.Values = keys(aboutZ(30), aboutZ(30))
	near(t, "between equal keys", posing.At(&c, 0.5), aboutZ(30))
	c.Values = keys(value{}, value{})
	near(t, "between keys of no length", posing.At(&c, 0.5), aboutZ(0))
}

func TestCubicSplineFollowsACubic(t *testing.T) {
	// t³ from 1 to 3, where its slopes are 3 and 27.
	c := asset.Channel{
		Interpolation: asset.CubicSpline, Times: []float32{1, 3},
		Values: keys(value{99}, value{1}, value{3}, value{27}, value{27}, value{99}),
	}
	near(t, "values", []float64{posing.At(&c, 0)[0], posing.At(&c, 1.5)[0], posing.At(&c, 2)[0], posing.At(&c, 4)[0]}, []float64{1, 3.375, 8, 27})
	c.Path, c.Values = asset.Rotation, keys(value{}, times(2, aboutZ(0)), value{}, value{}, aboutZ(90), value{})
	near(t, "rotation", posing.At(&c, 2), aboutZ(45))
}
