package posing

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/precision"
)

// hipsChannel returns the translation of the named hips, or else of the topmost joint whose
// translation changes. It is nil when the clip has none.
func (m *Model) hipsChannel(clip *asset.Clip) *asset.Channel {
	if m.Hips != nil {
		if i := slices.IndexFunc(clip.Channels, func(c asset.Channel) bool { return c.Path == asset.Translation && c.Target == *m.Hips }); i >= 0 {
			return &clip.Channels[i]
		}
		return nil
	}
	var hips *asset.Channel
	restFrames := m.restFrames()
	for i := range clip.Channels {
		channel := &clip.Channels[i]
		if channel.Path != asset.Translation {
			continue
		}
		own := &restFrames[channel.Target]
		higher := hips == nil || cmp.Or(own.depth-restFrames[hips.Target].depth, channel.Target-hips.Target) < 0
		if higher && travels(channel, own.longestChild) {
			hips = channel
		}
	}
	return hips
}

// A restFrame is a joint's place in the skeleton, and its parent's space, in the rest pose.
type restFrame struct {
	depth        int
	longestChild float64    // the offset of its furthest child
	toModel      mgl64.Mat3 // from its parent's space
	origin       mgl64.Vec3 // of that space
}

// toModelSpace takes a point from the parent's space to the model's, and toParentSpace takes it back.
func (l *restFrame) toModelSpace(p mgl64.Vec3) mgl64.Vec3 { return l.toModel.Mul3x1(p).Add(l.origin) }

func (l *restFrame) toParentSpace(p mgl64.Vec3) mgl64.Vec3 {
	return maths.Solve(l.toModel, p.Sub(l.origin))
}

// up is the axis in the parent's space about which a turn is one about the model's +Y. It is zero if
// that space is flat.
func (l *restFrame) up() mgl64.Vec3 {
	up := maths.Solve(l.toModel, mgl64.Vec3{0, 1, 0})
	if up == (mgl64.Vec3{}) {
		return up
	}
	return up.Mul(math.Copysign(1/up.Len(), l.toModel.Det()))
}

// restFrames returns one for each joint. They are made once, so that no clip has to walk the skeleton.
func (m *Model) restFrames() []restFrame {
	if made := m.frames.Load(); made != nil {
		return *made
	}
	made := make([]restFrame, len(m.Joints))
	for i, joint := range m.Joints {
		if joint.Parent == asset.None {
			made[i].toModel = mgl64.Ident3()
			continue
		}
		parent := &made[joint.Parent]
		parent.longestChild = max(parent.longestChild, precision.Widen3(joint.Rest.Translation).Len())
		rest := RestMatrix(&m.Joints[joint.Parent])
		made[i] = restFrame{depth: parent.depth + 1, toModel: parent.toModel.Mul3(rest.Mat3()), origin: parent.toModelSpace(rest.Col(3).Vec3())}
	}
	m.frames.Store(&made)
	return made
}

// travels tells a translation that changes from one that only carries an exporter's rounding noise,
// which it measures against the joint's own offset and those of its children.
func travels(channel *asset.Channel, longestChild float64) bool {
	const noise = 1e-5
	first := mgl64.Vec4(At(channel, 0))
	still := noise * max(first.Len(), longestChild)
	for i, t := range channel.Times {
		between := (float64(t) + float64(channel.Times[max(i-1, 0)])) / 2
		if first.Sub(At(channel, float64(t))).Len() > still || first.Sub(At(channel, between)).Len() > still {
			return true
		}
	}
	return false
}
