package derive

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

// An instant is a time, or the moment just before it, which differs where a clip jumps.
type instant struct {
	time   float32
	before bool
}

// instantsOf returns when a clip must be sampled to be made anew: at its keys, on both sides of each jump, and
// between keys that come less often than a rate. There is at least one.
func instantsOf(clip *asset.Clip, rate float64) []instant {
	const closest, mostPieces = 1.0 / 500, 256
	jumps := map[float32]bool{} // by the time of each key
	for i := range clip.Channels {
		c := &clip.Channels[i]
		if c.Path > asset.Scale || isConstant(c.Values) && c.Interpolation != asset.CubicSpline {
			continue
		}
		for k, time := range c.Times {
			mayJump := k > 0 && (c.Interpolation == asset.Step || time == c.Times[k-1])
			jumps[time] = jumps[time] || mayJump && posing.Before(c, float64(time)) != posing.At(c, float64(time))
		}
	}
	keys := make([]instant, 0, len(jumps))
	for time, jump := range jumps {
		keys = append(keys, instant{time, jump})
	}
	slices.SortFunc(keys, func(a, b instant) int { return cmp.Compare(a.time, b.time) })
	var instants []instant
	for i, key := range keys {
		if i > 0 {
			last := instants[len(instants)-1].time
			gap := key.time - last
			if gap < closest && !key.before && i < len(keys)-1 {
				continue
			}
			pieces := float32(min(math.Ceil(float64(gap)*rate-0.1), mostPieces))
			for piece := float32(1); piece < pieces; piece++ {
				instants = append(instants, instant{time: min(last+gap*piece/pieces, key.time)})
			}
		}
		if instants = append(instants, key); key.before {
			instants = append(instants, instant{time: key.time})
		}
	}
	if instants == nil {
		return []instant{{time: clip.Duration}}
	}
	return instants
}

// isConstant tells whether values differ by no more than rounding.
func isConstant(values [][4]float32) bool {
	return !slices.ContainsFunc(values, func(v [4]float32) bool { return !alike(precision.Widen4(v), precision.Widen4(values[0])) })
}

func alike(a, b mgl64.Vec4) bool { return a.Sub(b).Len() <= 1e-6*max(a.Len(), b.Len()) }

// A recording gathers poses into channels.
type recording []asset.Channel

// newRecording starts the given channels, whose keys will be at the instants.
func newRecording(channels []asset.Channel, instants []instant) recording {
	times := make([]float32, len(instants))
	for i, at := range instants {
		times[i] = at.time
	}
	r := slices.Clone(channels)
	for i := range r {
		r[i].Times, r[i].Values = times, make([][4]float32, 0, len(times))
	}
	return r
}

func (r recording) add(f *posing.Frame) {
	for i := range r {
		c := &r[i]
		value := f.Local[c.Target][c.Path]
		if c.Path == asset.Rotation && len(c.Values) > 0 {
			value = maths.Beside(value, precision.Widen4(c.Values[len(c.Values)-1]))
		}
		c.Values = append(c.Values, precision.Narrow4(value))
	}
}

// finish returns the channels, with one key for each that holds still.
func (r recording) finish() ([]asset.Channel, error) {
	for i := range r {
		c := &r[i]
		if err := asset.CheckFinite(c.Values); err != nil {
			return nil, err
		}
		if isConstant(c.Values) {
			c.Times, c.Values = c.Times[:1], [][4]float32{c.Values[0]}
		}
	}
	return r, nil
}

// differs tells whether two translations, rotations or scales are more than a file's rounding apart.
func differs(path asset.Path, a, b mgl64.Vec4) bool {
	if path == asset.Rotation {
		a = maths.Beside(a, b)
	}
	return a.Sub(b).Len() > 1e-4*max(a.Len(), b.Len())+1e-6
}
