package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

type (
	vec  = mgl64.Vec3
	quat = mgl64.Quat
)

func sin(degrees float64) float64 { return math.Sin(mgl64.DegToRad(degrees)) }
func cos(degrees float64) float64 { return math.Cos(mgl64.DegToRad(degrees)) }

func rotX(degrees float64) quat { return mgl64.QuatRotate(mgl64.DegToRad(degrees), vec{1, 0, 0}) }
func rotY(degrees float64) quat { return mgl64.QuatRotate(mgl64.DegToRad(degrees), vec{0, 1, 0}) }
func rotZ(degrees float64) quat { return mgl64.QuatRotate(mgl64.DegToRad(degrees), vec{0, 0, 1}) }

// mirror and mirrorRotation reflect left to right.
func mirror(v vec) vec           { return vec{-v[0], v[1], v[2]} }
func mirrorRotation(q quat) quat { return quat{W: q.W, V: vec{q.V[0], -q.V[1], -q.V[2]}} }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }
func mix(a, b vec, t float64) vec  { return a.Add(b.Sub(a).Mul(t)) }

// ease goes smoothly from 0 at x = from to 1 at x = to, in either direction.
func ease(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// wave is a cosine of period 1 that peaks at 0.
func wave(phase float64) float64 { return cos(360 * phase) }

// keys are the (time, value) pairs of an animation curve, in order of time.
type keys [][2]float64

// at interpolates with a cubic that never overshoots a key, so that a hold
// stays still. Outside the keys the first and last values hold.
func (k keys) at(t float64) float64 {
	if t <= k[0][0] {
		return k[0][1]
	}
	for i := 1; i < len(k); i++ {
		if t < k[i][0] {
			span := k[i][0] - k[i-1][0]
			u := (t - k[i-1][0]) / span
			bend := span * u * (1 - u) * ((1-u)*k.slope(i-1) - u*k.slope(i))
			return lerp(k[i-1][1], k[i][1], ease(0, 1, u)) + bend
		}
	}
	return k[len(k)-1][1]
}

func (k keys) slope(i int) float64 {
	if i == 0 || i == len(k)-1 {
		return 0
	}
	before := (k[i][1] - k[i-1][1]) / (k[i][0] - k[i-1][0])
	after := (k[i+1][1] - k[i][1]) / (k[i+1][0] - k[i][0])
	if before*after <= 0 {
		return 0
	}
	return 2 * before * after / (before + after)
}

// quantise rounds x·steps to an integer. Every number in the file passes through
// it, which hides last-bit differences between CPUs. The threshold is just off one
// half because symmetry puts many values exactly there.
func quantise(x, steps float64) int { return int(math.Floor(x*steps + 0.500137)) }

// snap rounds to a multiple of 2⁻¹⁶, which a float32 holds exactly.
func snap(x float64) float32 { return float32(quantise(x, 1<<16)) / (1 << 16) }

func snapVec(v vec) [3]float32 { return [3]float32{snap(v[0]), snap(v[1]), snap(v[2])} }
