package asset

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"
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
		return unit(widen(c.Values[i]))
	}
	return widen(c.Values[i])
}

func (c *Channel) hermite(prev int, span, f float64) mgl64.Vec4 {
	leaving, arriving := widen(c.Values[3*prev+2]), widen(c.Values[3*prev+3])
	f2, f3 := f*f, f*f*f
	v := lerp(c.key(prev), c.key(prev+1), 3*f2-2*f3).
		Add(leaving.Mul(span * (f3 - 2*f2 + f))).
		Add(arriving.Mul(span * (f3 - f2)))
	if c.Path == Rotation {
		return unit(v)
	}
	return v
}

// noTurn is the identity rotation. Quaternions are held as x, y, z, w.
func noTurn() mgl64.Vec4 { return mgl64.Vec4{0, 0, 0, 1} }

func widen(v [4]float32) mgl64.Vec4 {
	return mgl64.Vec4{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])}
}

func lerp(a, b mgl64.Vec4, f float64) mgl64.Vec4 { return a.Add(b.Sub(a).Mul(f)) }

// unit normalises a quaternion. One of no length is no turn.
func unit(q mgl64.Vec4) mgl64.Vec4 {
	length := q.Len()
	if length == 0 {
		return noTurn()
	}
	return q.Mul(1 / length)
}

// beside returns q or -q, the same rotation, whichever lies in pivot's hemisphere.
func beside(q, pivot mgl64.Vec4) mgl64.Vec4 {
	if q.Dot(pivot) < 0 {
		return q.Mul(-1)
	}
	return q
}

func nlerp(a, b mgl64.Vec4, f float64) mgl64.Vec4 { return unit(lerp(a, beside(b, a), f)) }

func slerp(a, b mgl64.Vec4, f float64) mgl64.Vec4 {
	b = beside(b, a)
	// Unlike the arc cosine of the dot product, this keeps its precision at small angles.
	angle := 2 * math.Atan2(a.Sub(b).Len(), a.Add(b).Len())
	if angle == 0 {
		return a
	}
	return unit(a.Mul(math.Sin((1 - f) * angle)).Add(b.Mul(math.Sin(f * angle))))
}
