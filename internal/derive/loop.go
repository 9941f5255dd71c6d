package derive

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

// Over one cycle, a lesser turn, or a lesser rise as a share of the hips' height, is drift and not meant.
const (
	meantTurn = 15 * math.Pi / 180
	meantRise = 0.1
)

// CloseLoop returns a clip of m that ends in the pose in which it starts. The difference is spread evenly
// over its length. It keeps its travel over the ground, and a turn or a climb that is more than drift.
// Stepped channels, which jump anyway, are left alone.
func CloseLoop(m *asset.Model, clip asset.Clip) asset.Clip {
	if clip.Duration == 0 {
		return clip
	}
	ends := travellingEnds(m, &clip)
	clip.Channels = slices.Clone(clip.Channels)
	for i := range clip.Channels {
		c := &clip.Channels[i]
		want := mgl64.Vec4(posing.At(c, 0))
		if end, travels := ends[c.Target]; travels && c.Path <= asset.Rotation {
			want = end[c.Path]
		}
		if got := mgl64.Vec4(posing.Before(c, float64(clip.Duration))); got != want && c.Interpolation != asset.Step {
			*c = cut(c, 0, clip.Duration)
			spread(c, got, want)
		}
	}
	return clip
}

// travellingEnds returns the translation and rotation in which the joints that carry a clip's travel should end.
func travellingEnds(m *asset.Model, clip *asset.Clip) map[int][2]mgl64.Vec4 {
	root := posing.New(m).Root(clip)
	if root.Joint == asset.None {
		return nil
	}
	first, last := posing.NewFrame(m), posing.NewFrame(m)
	first.Play(clip, 0, false)
	last.Play(clip, float64(clip.Duration), true)
	from, to, turn := first.Position(root.Joint), last.Position(root.Joint), mgl64.QuatIdent()
	if math.Abs(root.Stride.Turn) > meantTurn {
		turn = mgl64.QuatRotate(root.Stride.Turn, mgl64.Vec3{0, 1, 0})
	}
	if math.Abs(to[1]-from[1]) <= meantRise*heightOfBody(first, root.Joint) {
		to[1] = from[1]
	}
	ends := map[int][2]mgl64.Vec4{}
	for joint := range m.Joints {
		if root.Of(joint) != nil && !m.IsBelow(joint, root.Joint) {
			last.SetPosition(joint, to.Add(turn.Rotate(first.Position(joint).Sub(from))))
			last.SetRotation(joint, turn.Mul(first.Rotation(joint)))
		} else if !m.IsBelow(root.Joint, joint) {
			continue
		}
		ends[joint] = [2]mgl64.Vec4(last.Local[joint][:2])
	}
	return ends
}

// heightOfBody returns half of how tall the joints from one down stand, which is about the height of the hips.
func heightOfBody(f *posing.Frame, top int) float64 {
	lo, hi := f.Position(top)[1], f.Position(top)[1]
	for joint := top + 1; joint < len(f.Model.Joints); joint++ {
		if f.Model.IsBelow(joint, top) {
			lo, hi = min(lo, f.Position(joint)[1]), max(hi, f.Position(joint)[1])
		}
	}
	return (hi - lo) / 2
}

// spread changes the keys of a channel, more and more from the first to the last, so that it ends on want.
func spread(c *asset.Channel, got, want mgl64.Vec4) {
	duration, perKey := float64(c.Times[len(c.Times)-1]), len(c.Values)/len(c.Times)
	turn := maths.FromQuat(maths.ToQuat(want).Mul(maths.ToQuat(got).Conjugate()))
	for i := range c.Values {
		share, value := float64(c.Times[i/perKey])/duration, precision.Widen4(c.Values[i])
		switch {
		case c.Path == asset.Rotation:
			value = maths.FromQuat(maths.ToQuat(maths.Slerp(maths.NoTurn(), turn, share)).Mul(maths.ToQuat(value)))
		case perKey == 3 && i%3 != 1: // a tangent
			value = value.Add(want.Sub(got).Mul(1 / duration))
		default:
			value = value.Add(want.Sub(got).Mul(share))
		}
		c.Values[i] = precision.Narrow4(value)
	}
}
