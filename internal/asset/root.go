package asset

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
)

// A Root is what the root-motion modes need to know of one clip.
type Root struct {
	Joint    int        // the hips; None when the clip moves no joint's translation
	travel   mgl64.Vec3 // the horizontal travel over the whole clip, in the space of the hips' parent
	rest     mgl64.Vec3
	duration float64
}

// Root finds a clip's hips and their travel.
func (m *Model) Root(clip *Clip) Root {
	hips := m.hipsChannel(clip)
	if hips == nil {
		return Root{Joint: None}
	}
	joint := &m.Joints[hips.Target]
	rest := joint.Rest.Translation
	root := Root{
		Joint:    hips.Target,
		rest:     mgl64.Vec3{float64(rest[0]), float64(rest[1]), float64(rest[2])},
		duration: float64(clip.Duration),
	}
	toModel := m.lineages()[hips.Target].toModel
	start, end := hips.At(0), hips.At(root.duration)
	travel := toModel.Mul3x1(mgl64.Vec3(end[:3]).Sub(mgl64.Vec3(start[:3])))
	root.travel = solve(toModel, mgl64.Vec3{travel[0], 0, travel[2]})
	return root
}

// Apply returns the hips' translation under a mode, given the authored one at time t.
func (r *Root) Apply(mode graph.RootMotion, t float64, authored [4]float64) [4]float64 {
	switch {
	case mode == graph.Pinned:
		return r.rest.Vec4(0)
	case mode == graph.InPlace && r.duration > 0:
		return mgl64.Vec4(authored).Sub(r.travel.Mul(min(max(t/r.duration, 0), 1)).Vec4(0))
	}
	return authored
}

// hipsChannel returns the translation of the named hips, or else of the topmost joint whose
// translation changes. It is nil when the clip has none.
func (m *Model) hipsChannel(clip *Clip) *Channel {
	if m.Hips != nil {
		if i := slices.IndexFunc(clip.Channels, func(c Channel) bool { return c.Path == Translation && c.Target == *m.Hips }); i >= 0 {
			return &clip.Channels[i]
		}
		return nil
	}
	var hips *Channel
	lineages := m.lineages()
	for i := range clip.Channels {
		channel := &clip.Channels[i]
		if channel.Path != Translation {
			continue
		}
		own := &lineages[channel.Target]
		higher := hips == nil || cmp.Or(own.depth-lineages[hips.Target].depth, channel.Target-hips.Target) < 0
		if higher && travels(channel, own.longestChild) {
			hips = channel
		}
	}
	return hips
}

// A lineage is what the joints above and below one say about it, at rest.
type lineage struct {
	depth        int
	longestChild float64    // the offset of its furthest child
	toModel      mgl64.Mat3 // from its parent's space
}

// lineages is made on first use, so that no clip has to walk the skeleton.
func (m *Model) lineages() []lineage {
	if made, ok := m.lineage.Load().([]lineage); ok {
		return made
	}
	made := make([]lineage, len(m.Joints))
	for i, joint := range m.Joints {
		if joint.Parent == None {
			made[i].toModel = mgl64.Ident3()
			continue
		}
		parent := &made[joint.Parent]
		parent.longestChild = max(parent.longestChild, widen3(joint.Rest.Translation).Len())
		made[i] = lineage{depth: parent.depth + 1, toModel: parent.toModel.Mul3(m.Joints[joint.Parent].RestMatrix().Mat3())}
	}
	m.lineage.Store(made)
	return made
}

// travels tells a translation that changes from one that only carries an exporter's rounding noise,
// which it measures against the joint's own offset and those of its children.
func travels(channel *Channel, longestChild float64) bool {
	const noise = 1e-5
	first := mgl64.Vec4(channel.At(0))
	still := noise * max(first.Len(), longestChild)
	for i, t := range channel.Times {
		between := (float64(t) + float64(channel.Times[max(i-1, 0)])) / 2
		if first.Sub(channel.At(float64(t))).Len() > still || first.Sub(channel.At(between)).Len() > still {
			return true
		}
	}
	return false
}

// solve returns x such that m·x = v, or zero if m is singular. mgl64's inverse gives up on small scales.
func solve(m mgl64.Mat3, v mgl64.Vec3) mgl64.Vec3 {
	a, b, c := m.Cols()
	determinant := a.Dot(b.Cross(c))
	if determinant == 0 {
		return mgl64.Vec3{}
	}
	return mgl64.Vec3{v.Dot(b.Cross(c)), v.Dot(c.Cross(a)), v.Dot(a.Cross(b))}.Mul(1 / determinant)
}
