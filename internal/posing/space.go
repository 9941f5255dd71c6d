package posing

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
)

// A frame is the space of a joint's parent, at one instant.
type frame struct {
	toModel mgl64.Mat3
	origin  mgl64.Vec3
}

func (f *frame) times(local mgl64.Mat4) frame {
	return frame{f.toModel.Mul3(local.Mat3()), f.toModelSpace(local.Col(3).Vec3())}
}

func (f *frame) toModelSpace(p mgl64.Vec3) mgl64.Vec3 { return f.toModel.Mul3x1(p).Add(f.origin) }

func (f *frame) toParentSpace(p mgl64.Vec3) mgl64.Vec3 {
	return maths.Solve(f.toModel, p.Sub(f.origin))
}

// up is the axis in the parent's space about which a turn is one about the model's +Y. It is zero if
// that space is flat.
func (f *frame) up() mgl64.Vec3 {
	up := maths.Solve(f.toModel, mgl64.Vec3{0, 1, 0})
	if up == (mgl64.Vec3{}) {
		return up
	}
	return up.Mul(math.Copysign(1/up.Len(), f.toModel.Det()))
}

// collapsed tells whether a clip has shrunk the frame to next to nothing, so that it cannot be inverted.
func (f *frame) collapsed(usual *frame) bool {
	return !(math.Abs(f.toModel.Det()) > 1e-9*math.Abs(usual.toModel.Det()))
}

// jointChannels are a clip's channels for one joint, by path. Those that it lacks are nil.
type jointChannels [slotsPerJoint]*asset.Channel

// A keyedClip is a clip's channels by joint.
type keyedClip struct {
	*asset.Clip
	joints   []int // those that have any, in depth-first order
	channels map[int]jointChannels
}

func (m *Model) keyed(clip *asset.Clip) *keyedClip {
	k, frames := &keyedClip{Clip: clip, channels: map[int]jointChannels{}}, m.restFrames()
	for i := range clip.Channels {
		if c := &clip.Channels[i]; c.Path <= asset.Scale {
			channels, listed := k.channels[c.Target]
			if !listed {
				k.joints = append(k.joints, c.Target)
			}
			channels[c.Path] = c
			k.channels[c.Target] = channels
		}
	}
	slices.SortFunc(k.joints, func(a, b int) int { return frames[a].order - frames[b].order })
	return k
}

// An instant is a time, or what the values approach as time rises to it.
type instant struct {
	time   float64
	before bool
}

func (i instant) of(c *asset.Channel) mgl64.Vec4 {
	if i.before {
		return Before(c, i.time)
	}
	return At(c, i.time)
}

// A space is that of a joint's parent over a clip.
type space struct {
	usual frame       // as the clip starts, or at rest if the clip starts it from nothing
	links []spaceLink // from the top down; none if the space holds still
	last  mgl64.Mat4  // the still joints below the last link
}

// A spaceLink is an ancestor that the clip moves, with the still ones above it folded together.
type spaceLink struct {
	above    mgl64.Mat4
	joint    *asset.Joint
	channels jointChannels
}

func (l *spaceLink) local(at instant) mgl64.Mat4 {
	values := components(&l.joint.Rest)
	for path, channel := range l.channels {
		if channel != nil {
			values[path] = at.of(channel)
		}
	}
	return localMatrix(l.joint, values)
}

// mostLinks is how many moving ancestors count, from the top. Each costs time at every key of the others.
const mostLinks = 16

func (m *Model) spaceOf(clip *keyedClip, joint int) *space {
	frames := m.restFrames()
	s := &space{usual: frames[joint].frame, last: mgl64.Ident4()}
	var moving []int
	keyed := false
	for _, j := range clip.joints {
		if j == joint || !frames[j].holds(&frames[joint]) || len(moving) == mostLinks {
			continue
		}
		channels := clip.channels[j]
		if keyed = true; slices.ContainsFunc(channels[:], func(c *asset.Channel) bool { return changes(c, frames[j].longestChild) }) {
			moving = append(moving, j)
		}
	}
	if !keyed {
		return s
	}
	still := &s.last
	for j := m.Joints[joint].Parent; j != asset.None; j = m.Joints[j].Parent {
		link := spaceLink{mgl64.Ident4(), &m.Joints[j], clip.channels[j]}
		if slices.Contains(moving, j) {
			s.links = append(s.links, link)
			still = &s.links[len(s.links)-1].above
		} else {
			*still = link.local(instant{}).Mul4(*still)
		}
	}
	slices.Reverse(s.links)
	if start := s.compose(instant{}); !start.collapsed(&s.usual) {
		s.usual = start
	}
	return s
}

func (s *space) at(at instant) frame {
	if s.links == nil {
		return s.usual
	}
	return s.compose(at)
}

func (s *space) compose(at instant) frame {
	f := frame{toModel: mgl64.Ident3()}
	for i := range s.links {
		f = f.times(s.links[i].above.Mul4(s.links[i].local(at)))
	}
	return f.times(s.last)
}

// rotationOf returns how far a frame of this space is turned from the usual one, in the usual one's axes.
func (s *space) rotationOf(f *frame) mgl64.Quat {
	if s.links == nil || f.collapsed(&s.usual) {
		return mgl64.QuatIdent()
	}
	var axes [3]mgl64.Vec3
	for i := range axes {
		axes[i] = maths.Solve(s.usual.toModel, f.toModel.Col(i))
		if axes[i] == (mgl64.Vec3{}) {
			return mgl64.QuatIdent()
		}
		axes[i] = axes[i].Normalize()
	}
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4()).Normalize()
}

// appendChannels appends those that move the space.
func (s *space) appendChannels(to []*asset.Channel) []*asset.Channel {
	for i := range s.links {
		for _, channel := range s.links[i].channels {
			if channel != nil {
				to = append(to, channel)
			}
		}
	}
	return to
}

// changes tells a channel that changes from one that only carries an exporter's rounding noise. It measures
// a translation against the joint's own offset and those of its children.
func changes(channel *asset.Channel, longestChild float64) bool {
	if channel == nil {
		return false
	}
	const noise = 1e-5
	first := mgl64.Vec4(At(channel, 0))
	still := noise * first.Len()
	if channel.Path == asset.Translation {
		still = max(still, noise*longestChild)
	}
	for i, t := range channel.Times {
		for _, t := range [...]float64{float64(t), (float64(t) + float64(channel.Times[max(i-1, 0)])) / 2} {
			value := mgl64.Vec4(At(channel, t))
			if channel.Path == asset.Rotation {
				value = maths.Beside(value, first)
			}
			if first.Sub(value).Len() > still {
				return true
			}
		}
	}
	return false
}
