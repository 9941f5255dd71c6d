package graph

import (
	"math"
	"math/cmplx"
)

// A RootDelta is how a character's root moved in one step, in the model's units and in the frame that the
// root had before it: first move by X and Z, then turn.
type RootDelta struct {
	X, Z float64
	Turn float64 // radians about +Y, so that a positive turn takes +Z toward +X
}

// RootDelta returns what the last step took out of the states that play with [Travel] or
// [TravelAndTurn], weighted as their samples are. It is zero until a character's first step, and
// after [Animator.Reset] and [Animator.Restore].
func (a *Animator) RootDelta(c Character) (RootDelta, error) {
	if !a.Has(c) {
		return RootDelta{}, ErrStale
	}
	if c.Slot() >= len(a.deltas) {
		return RootDelta{}, nil
	}
	return a.deltas[c.slot], nil
}

func (a *Animator) dropDelta(slot int) {
	if slot < len(a.deltas) {
		a.deltas[slot] = RootDelta{}
	}
}

// plus adds a share of another delta over the same time.
func (d RootDelta) plus(other RootDelta, weight float64) RootDelta {
	return RootDelta{d.X + other.X*weight, d.Z + other.Z*weight, d.Turn + other.Turn*weight}
}

// then adds the delta that follows.
func (d RootDelta) then(next RootDelta) RootDelta {
	if d.Turn != 0 {
		next = deltaOf(complex(next.Z, next.X)*cmplx.Rect(1, d.Turn), next.Turn)
	}
	return d.plus(next, 1)
}

// deltaOf takes a point of the ground as Z + iX, which a turn multiplies by e^(i·turn).
func deltaOf(travel complex128, turn float64) RootDelta {
	return RootDelta{imag(travel), real(travel), turn}
}

// longestStride keeps deltas finite at any speed and step.
const longestStride = 4 * math.MaxFloat32

// A stride is the way of a clip's root. At a phase it has that share of the travel and of the turn.
type stride struct {
	straight complex128 // the travel if the turn stays in the pose
	turning  complex128 // and if not: what leaves the hips where they began, in the root's frame
	turn     float64
}

func strideOf(clip Clip) stride {
	if clip.Duration == 0 {
		return stride{}
	}
	s := clip.Stride
	from, to := complex(s.From[1], s.From[0]), complex(s.To[1], s.To[0])
	return stride{to - from, to - from*cmplx.Rect(1, s.Turn), s.Turn}
}

// between returns the delta between two unwrapped phases of a clock.
func (s *stride) between(from, to float64, mode RootMotion, loop, backward bool) RootDelta {
	if !loop {
		from, to = min(from, 1), min(to, 1)
	}
	if backward {
		from, to = 1-from, 1-to
	}
	if mode == TravelAndTurn && s.turn != 0 {
		return s.turnBetween(from, to)
	}
	return RootDelta{X: imag(s.straight) * (to - from), Z: real(s.straight) * (to - from)}
}

func (s *stride) turnBetween(from, to float64) RootDelta {
	start := frac(from)
	way := complex(to-from, 0)
	if loops := math.Floor(to) - math.Floor(from); loops != 0 {
		// Each loop sets out turned from the one before, so their travels are a geometric series.
		turn, sum := math.Remainder(s.turn, 2*math.Pi), loops
		if turn != 0 {
			sum = math.Sin(loops*turn/2) / math.Sin(turn/2)
		}
		way = cmplx.Rect(sum, (loops-1)*turn/2) + cmplx.Rect(frac(to), loops*turn) - complex(start, 0)
	}
	return deltaOf(s.turning*way*cmplx.Rect(1, -start*s.turn), (to-from)*s.turn)
}

// sway returns the shares of a layer's own delta and of that beneath it. A layer that leaves the hips
// alone has no say.
func (a *Animator) sway(weight float64, blending uint16) (own, beneath float64) {
	if blending == 0 {
		return weight, 1 - weight
	}
	switch b := &a.blendings[blending]; {
	case len(b.Mask) > 0 && !b.Mask[a.rig.Hips]:
		return 0, 1
	case b.Additive:
		return weight, 1
	}
	return weight, 1 - weight
}

// lay puts a layer's delta over those beneath.
func (w *worker) lay(layer RootDelta, weight float64, blending uint16) {
	own, beneath := w.animator.sway(weight, blending)
	w.delta = RootDelta{}.plus(w.delta, beneath).plus(layer, own)
}
