package graph

import (
	"math"
	"math/cmplx"
)

// plus adds a share of another delta over the same time.
func (d RootDelta) plus(other RootDelta, weight float64) RootDelta {
	return RootDelta{X: d.X + other.X*weight, Z: d.Z + other.Z*weight, Turn: d.Turn + other.Turn*weight}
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
	return RootDelta{X: imag(travel), Z: real(travel), Turn: turn}
}

// longestStride keeps deltas finite at any speed and step.
const longestStride = 4 * math.MaxFloat32

// A stride is the way that a clip's root goes. At a phase it has that share of the travel and of the turn.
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

// between returns the delta between two phases of the clip, counted on through its loops.
func (s *stride) between(from, to float64, mode RootMotion) RootDelta {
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
