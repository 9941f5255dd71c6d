package asset

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/precision"
)

// At returns the channel's value at time t. Where the value jumps, it is the one after the jump.
func (c *Channel) At(t float64) [4]float64 {
	return c.upTo(sort.Search(len(c.Times), func(i int) bool { return float64(c.Times[i]) > t }), t)
}

// Before returns the value that the channel approaches as time rises to t.
// It differs from At only where the value jumps.
func (c *Channel) Before(t float64) [4]float64 {
	return c.upTo(sort.Search(len(c.Times), func(i int) bool { return float64(c.Times[i]) >= t }), t)
}

// upTo evaluates the interval that ends at key next, which is never empty.
func (c *Channel) upTo(next int, t float64) mgl64.Vec4 {
	if next == 0 {
		return c.key(0)
	}
	prev := next - 1
	if next == len(c.Times) || c.Interpolation == Step {
		return c.key(prev)
	}
	span := float64(c.Times[next]) - float64(c.Times[prev])
	f := (t - float64(c.Times[prev])) / span
	switch {
	case f == 0:
		return c.key(prev)
	case f == 1:
		return c.key(next)
	case c.Interpolation == CubicSpline:
		return c.hermite(prev, span, f)
	case c.Path == Rotation:
		return slerp(c.key(prev), c.key(next), f)
	}
	return lerp(c.key(prev), c.key(next), f)
}

func (c *Channel) key(i int) mgl64.Vec4 {
	if c.Interpolation == CubicSpline {
		i = 3*i + 1
	}
	if c.Path == Rotation {
		return unit(precision.Widen4(c.Values[i]))
	}
	return precision.Widen4(c.Values[i])
}

func (c *Channel) hermite(prev int, span, f float64) mgl64.Vec4 {
	leaving, arriving := precision.Widen4(c.Values[3*prev+2]), precision.Widen4(c.Values[3*prev+3])
	f2, f3 := f*f, f*f*f
	v := lerp(c.key(prev), c.key(prev+1), 3*f2-2*f3).
		Add(leaving.Mul(span * (f3 - 2*f2 + f))).
		Add(arriving.Mul(span * (f3 - f2)))
	if c.Path == Rotation {
		return unit(v)
	}
	return v
}
