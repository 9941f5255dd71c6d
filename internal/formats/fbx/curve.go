package fbx

import (
	"math"
	"sort"
)

type interpolation uint8

const (
	linear interpolation = iota
	cubic
	holdPrevious
	holdNext
)

// A key is a point of a curve. Its interpolation leads to the next key.
type key struct {
	time          float64 // in ticks
	value         float32
	in, out       tangent
	interpolation interpolation
}

// A tangent is a Bézier handle.
type tangent struct {
	slope  float32 // by the second
	weight float32 // its length, as a share of the time to the next key on its side
}

const plainWeight = float32(1.0 / 3)

// Extrapolation modes, by the letters that files give them. Any other holds the end's value.
const (
	keepSlope      = 'K'
	repeat         = 'R'
	mirrorRepeat   = 'M'
	relativeRepeat = 'A'
)

// An extrapolation says how a curve goes on past one of its ends.
type extrapolation struct {
	mode  byte
	count float64 // of repeats; negative for ever
}

func (e extrapolation) moves() bool {
	return e.mode == keepSlope || e.count != 0 && (e.mode == repeat || e.mode == mirrorRepeat || e.mode == relativeRepeat)
}

// A curve is one number over time. It has at least one key.
type curve struct {
	keys          []key
	before, after extrapolation
	second        float64 // in ticks
	last          int     // the answer of the latest search, since times are mostly asked for in order
}

// keysUpTo counts the keys that are not later than a time.
func (c *curve) keysUpTo(time float64) int {
	for n := c.last; n <= min(c.last+1, len(c.keys)); n++ {
		if (n == 0 || c.keys[n-1].time <= time) && (n == len(c.keys) || c.keys[n].time > time) {
			c.last = n
			return n
		}
	}
	c.last = sort.Search(len(c.keys), func(i int) bool { return c.keys[i].time > time })
	return c.last
}

func (c *curve) at(time float64) float64 {
	first, last := &c.keys[0], &c.keys[len(c.keys)-1]
	switch {
	case time < first.time:
		return c.beyond(time, first, last, c.before, first.out)
	case time > last.time:
		return c.beyond(time, last, first, c.after, last.in)
	}
	return c.within(time)
}

func (c *curve) within(time float64) float64 {
	n := max(c.keysUpTo(time), 1)
	from := &c.keys[n-1]
	if n == len(c.keys) || time <= from.time || from.interpolation == holdPrevious {
		return float64(from.value)
	}
	to := &c.keys[n]
	a, b, f := float64(from.value), float64(to.value), (time-from.time)/(to.time-from.time)
	switch from.interpolation {
	case holdNext:
		return b
	case linear:
		return a + (b-a)*f
	}
	out, in, seconds := float64(from.out.weight), float64(to.in.weight), (to.time-from.time)/c.second
	if from.out.weight != plainWeight || to.in.weight != plainWeight {
		f = bezierParameter(out, 1-in, f)
	}
	return a + bezier(out*seconds*float64(from.out.slope), b-a-in*seconds*float64(to.in.slope), b-a, f)
}

// bezier evaluates a cubic whose first control point is 0.
func bezier(b, c, d, f float64) float64 { return 3*(1-f)*f*((1-f)*b+f*c) + f*f*f*d }

// bezierParameter finds where the cubic 0, b, c, 1 reaches x. Halving is safe where long handles flatten it.
func bezierParameter(b, c, x float64) float64 {
	f := 0.5
	for step := 0.25; step > 1e-8; step /= 2 {
		f += math.Copysign(step, x-bezier(b, c, 1, f))
	}
	return f
}

// beyond returns the value at a time past the key near, which is at the other end of the curve from far.
func (c *curve) beyond(time float64, near, far *key, e extrapolation, slope tangent) float64 {
	span := near.time - far.time // negative before the curve
	switch {
	case span == 0 || !e.moves():
		return float64(near.value)
	case e.mode == keepSlope:
		return float64(near.value) + float64(slope.slope)*(time-near.time)/c.second
	}
	repeats, share := math.Modf((time - near.time) / span)
	if e.count > 0 && repeats >= e.count {
		repeats, share = e.count-1, 1
	}
	if e.mode == mirrorRepeat && math.Mod(repeats, 2) == 0 {
		share = 1 - share
	}
	result := c.within(math.Round(far.time + share*span))
	if e.mode == relativeRepeat {
		result += (repeats + 1) * float64(near.value-far.value)
	}
	return result
}

// movesAt tells whether the curve changes between the two keys around a time.
func (c *curve) movesAt(time float64) bool {
	n := c.keysUpTo(time)
	switch n {
	case 0:
		return c.before.moves()
	case len(c.keys):
		return c.after.moves()
	}
	from, to := &c.keys[n-1], &c.keys[n]
	switch from.interpolation {
	case linear:
		return from.value != to.value
	case cubic:
		return from.value != to.value || from.out.slope != 0 || to.in.slope != 0
	}
	return false
}

// jumpsAt tells whether the value jumps as a time is reached, and as it is left.
func (c *curve) jumpsAt(time float64) (arriving, leaving bool) {
	n := c.keysUpTo(time)
	if n == 0 || c.keys[n-1].time != time {
		return false, false
	}
	k := &c.keys[n-1]
	if n > 1 {
		previous := &c.keys[n-2]
		arriving = previous.value != k.value && (previous.interpolation == holdPrevious || previous.time == time)
	}
	return arriving, n < len(c.keys) && k.interpolation == holdNext && c.keys[n].value != k.value
}
