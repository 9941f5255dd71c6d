package derive

import (
	"fmt"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

// Trim returns the part of a clip between two times, moved to start at 0. An end of 0 is the clip's own.
func Trim(clip asset.Clip, start, end float32) (asset.Clip, error) {
	const rounding = 0.005 // of a duration that was printed to two places
	if end == 0 || end > clip.Duration && end <= clip.Duration+rounding {
		end = clip.Duration
	}
	if start == 0 && end == clip.Duration {
		return clip, nil
	}
	if !(0 <= start && start < end && end <= clip.Duration) {
		return clip, fmt.Errorf("it cannot be trimmed from %v to %v s: give a rising range between 0 and %v", start, end, clip.Duration)
	}
	channels := make([]asset.Channel, len(clip.Channels))
	for i := range channels {
		channels[i] = cut(&clip.Channels[i], start, end)
	}
	clip.Channels, clip.Duration = channels, end-start
	return clip, nil
}

// cut returns new keys for the part of a channel between two times, with one at each end.
func cut(c *asset.Channel, start, end float32) asset.Channel {
	out := asset.Channel{Path: c.Path, Target: c.Target, Interpolation: c.Interpolation}
	first := sort.Search(len(c.Times), func(i int) bool { return c.Times[i] > start })
	last := max(first, sort.Search(len(c.Times), func(i int) bool { return c.Times[i] >= end }))
	addEnd := func(time float32, value mgl64.Vec4, next int) {
		out.Times = append(out.Times, time-start)
		if c.Interpolation != asset.CubicSpline {
			out.Values = append(out.Values, precision.Narrow4(value))
			return
		}
		tangent := slope(c, next, time)
		out.Values = append(out.Values, tangent, precision.Narrow4(value), tangent)
	}
	addEnd(start, posing.At(c, float64(start)), first)
	for _, time := range c.Times[first:last] {
		out.Times = append(out.Times, time-start)
	}
	perKey := len(c.Values) / len(c.Times)
	out.Values = append(out.Values, c.Values[perKey*first:perKey*last]...)
	if c.Interpolation == asset.Step {
		addEnd(end, posing.At(c, float64(end)), last)
	} else {
		addEnd(end, posing.Before(c, float64(end)), last)
	}
	// A channel holds still outside its keys, so the tangents that it never used must not bend the new spans.
	if c.Interpolation == asset.CubicSpline && first < last {
		if first == 0 {
			out.Values[3] = [4]float32{}
		}
		if last == len(c.Times) {
			out.Values[len(out.Values)-4] = [4]float32{}
		}
	}
	return out
}

// slope returns the derivative of a cubic spline at a time between the key next and the one before it.
func slope(c *asset.Channel, next int, time float32) mgl32.Vec4 {
	if next == 0 || next == len(c.Times) {
		return mgl32.Vec4{}
	}
	span := c.Times[next] - c.Times[next-1]
	f, v := (time-c.Times[next-1])/span, c.Values[3*next-2:]
	from, leaving, arriving, to := mgl32.Vec4(v[0]), mgl32.Vec4(v[1]), mgl32.Vec4(v[2]), mgl32.Vec4(v[3])
	return to.Sub(from).Mul(6 * f * (1 - f) / span).Add(leaving.Mul(3*f*f - 4*f + 1)).Add(arriving.Mul(3*f*f - 2*f))
}
