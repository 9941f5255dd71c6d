package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/crowdstate"
)

// A body is the box around the rest poses of one character or of many, with their model's measures.
type body struct {
	crowdstate.Extent
	modelSize  float32 // the diagonal of the model's rest pose
	modelReach float32 // how far that lies from the model's origin
}

// Beyond these limits 32-bit floats cannot draw a character: squares of lengths overflow or vanish,
// or its vertices are rounded onto each other.
const (
	longestLength, shortestLength = 1e12, 1e-12
	mostSizesFromOrigin           = 1 << 22
)

func (b *body) size() float32      { return b.modelSize * b.Scale() }
func (b *body) leastSize() float32 { return b.modelSize * b.LeastScale() }

// distanceFrom returns how far the box reaches from a point, along any one axis.
func (b *body) distanceFrom(point mgl32.Vec3) (distance float32) {
	lo, hi := b.Corners()
	for axis, x := range point {
		distance = max(distance, hi[axis]-x, x-lo[axis])
	}
	return distance
}

// drawable tells whether floats can hold all of the body's characters.
func (b *body) drawable() bool {
	return b.size() > 0 && b.size() <= longestLength && b.leastSize() >= shortestLength &&
		b.distanceFrom(mgl32.Vec3{}) <= min(longestLength, mostSizesFromOrigin*b.leastSize())
}

// typical describes the bulk of a scene's characters by medians, which a few strays cannot move.
type typical struct {
	centre mgl32.Vec3
	spread float32 // the median distance from the centre
	size   float32 // 0 if no character was sampled
	side   float32 // the longest side of the first character that has no freak size, or 1

	// These are kept between frames only for their memory.
	samples []sample
	values  []float32
}

type sample struct {
	centre                mgl32.Vec3
	size, modelSize, side float32
}

// sampleCount is enough for medians that only have to tell the bulk from what is many times further out.
const sampleCount = 31

// hiddenScale is the scale below which a character is taken to be shrunk out of sight. Games keep whole
// pools of those, which must not count as the bulk.
const hiddenScale = 1e-4

func (t *typical) measure(crowds []surveyedCrowd) {
	t.sample(crowds)
	if t.size, t.side = 0, 1; len(t.samples) == 0 {
		return
	}
	for axis := range t.centre {
		t.centre[axis] = t.median(0, func(s *sample) float32 { return s.centre[axis] })
	}
	t.spread = t.median(0, func(s *sample) float32 { return s.centre.Sub(t.centre).Len() })
	t.size = t.median(t.samples[0].modelSize, func(s *sample) float32 { return s.size })
	for _, s := range t.samples {
		if s.size >= min(t.size, s.modelSize)/4 && s.size <= 4*max(t.size, s.modelSize) && s.side > 0 {
			t.side = s.side
			break
		}
	}
}

// sample takes characters at even steps through the whole scene.
func (t *typical) sample(crowds []surveyedCrowd) {
	total := 0
	for i := range crowds {
		total += crowds[i].standing()
	}
	t.samples = t.samples[:0]
	stride, passed := total/sampleCount+1, 0
	for i := range crowds {
		crowd := &crowds[i]
		if crowd.standing() == 0 {
			continue
		}
		sides := crowd.restHi.Sub(crowd.restLo)
		for slot := range crowd.State.EveryNth(stride, (stride-passed%stride)%stride) {
			if b := crowd.character(slot); b.drawable() && b.Scale() >= hiddenScale {
				lo, hi := b.Corners()
				t.samples = append(t.samples, sample{lo.Add(hi).Mul(0.5), b.size(), b.modelSize, max(sides[0], sides[1], sides[2]) * b.Scale()})
			}
		}
		passed += crowd.standing()
	}
}

// median returns the middle value of the samples. Of two, it takes the one nearer to what is usual,
// so that in a scene of two characters the stray is the one with the stranger transform.
func (t *typical) median(usual float32, value func(*sample) float32) float32 {
	t.values = t.values[:0]
	for i := range t.samples {
		t.values = append(t.values, value(&t.samples[i]))
	}
	slices.Sort(t.values)
	return mgl32.Clamp(usual, t.values[(len(t.values)-1)/2], t.values[len(t.values)/2])
}

// widestSizeRatio is how many times larger or smaller than the bulk a character may be and still matter
// to it. A smaller one is under a pixel where they are in view. The shadow of a larger one would leave
// too few bits of depth for theirs.
const widestSizeRatio = 4096

// holds tells whether a body can be drawn, is no speck, and lies within some multiple of the bulk's reach.
// A large model, such as a level, is allowed its own reach as well.
func (t *typical) holds(b *body, multiple float32) bool {
	if t.size == 0 {
		return b.drawable()
	}
	reach := multiple*(t.spread+t.size) + 2*b.modelReach*min(b.LeastScale(), 1)
	return b.drawable() && b.leastSize() >= t.size/widestSizeRatio && b.distanceFrom(t.centre) <= reach
}
