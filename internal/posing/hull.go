package posing

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/precision"
)

// Rounding is the relative difference that storing a value as float32 a few times can make.
const Rounding = 5e-7

// Turns tells whether a channel of rotations takes a joint from its rest.
func Turns(channel *asset.Channel, joint *asset.Joint) bool {
	rest := precision.Widen3(joint.Rest.Rotation.V).Vec4(float64(joint.Rest.Rotation.W))
	for value := range Hull(channel) {
		if min(value.Sub(rest).Len(), value.Add(rest).Len()) > Rounding {
			return true
		}
	}
	return false
}

// Hull yields points whose convex hull holds the channel's whole curve.
func Hull(channel *asset.Channel) iter.Seq[mgl64.Vec4] {
	value := func(i int) mgl64.Vec4 { return precision.Widen4(channel.Values[i]) }
	return func(yield func(mgl64.Vec4) bool) {
		for key, time := range channel.Times {
			if channel.Interpolation != asset.CubicSpline {
				if !yield(value(key)) {
					return
				}
				continue
			}
			// These are the Bézier control points on both sides of the key.
			here := value(3*key + 1)
			before, after := channel.Times[max(key-1, 0)], channel.Times[min(key+1, len(channel.Times)-1)]
			if !yield(here) || !yield(here.Add(value(3*key).Mul((float64(before)-float64(time))/3))) ||
				!yield(here.Add(value(3*key+2).Mul((float64(after)-float64(time))/3))) {
				return
			}
		}
	}
}
