package posing

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/precision"
)

// At returns the channel's value at time t. Where the value jumps, it is the one after the jump.
func At(c *asset.Channel, t float64) [4]float64 {
	return evaluate(c, sort.Search(len(c.Times), func(i int) bool { return float64(c.Times[i]) > t }), t)
}

// Before returns the value that the channel approaches as time rises to t.
// It differs from At only where the value jumps.
func Before(c *asset.Channel, t float64) [4]float64 {
	return evaluate(c, sort.Search(len(c.Times), func(i int) bool { return float64(c.Times[i]) >= t }), t)
}

// evaluate returns the value at t, which lies between the key next and the one before it, if any.
func evaluate(c *asset.Channel, next int, t float64) mgl64.Vec4 {
	if next == 0 {
		return key(c, 0)
	}
	prev := next - 1
	if next == len(c.Times) || c.Interpolation == asset.Step {
		return key(c, prev)
	}
	span := float64(c.Times[next]) - float64(c.Times[prev])
	f := (t - float64(c.Times[prev])) / span
	switch {
	case f == 0:
		return key(c, prev)
	case f == 1:
		return key(c, next)
	case c.Interpolation == asset.CubicSpline:
		return hermite(c, prev, span, f)
	case c.Path == asset.Rotation:
		return maths.Slerp(key(c, prev), key(c, next), f)
	}
	return maths.Lerp(key(c, prev), key(c, next), f)
}

func key(c *asset.Channel, i int) mgl64.Vec4 {
	if c.Interpolation == asset.CubicSpline {
		i = 3*i + 1
	}
	if c.Path == asset.Rotation {
		return maths.Unit(precision.Widen4(c.Values[i]))
	}
	return precision.Widen4(c.Values[i])
}

func hermite(c *asset.Channel, prev int, span, f float64) mgl64.Vec4 {
	leaving, arriving := precision.Widen4(c.Values[3*prev+2]), precision.Widen4(c.Values[3*prev+3])
	f2, f3 := f*f, f*f*f
	v := maths.Lerp(key(c, prev), key(c, prev+1), 3*f2-2*f3).
		Add(leaving.Mul(span * (f3 - 2*f2 + f))).
		Add(arriving.Mul(span * (f3 - f2)))
	if c.Path == asset.Rotation {
		return maths.Unit(v)
	}
	return v
}
