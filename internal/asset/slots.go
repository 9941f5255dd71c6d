package asset

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/precision"
)

// Everything that clips can animate has a slot: the translation, rotation and scale of each joint,
// then each morph, then each property.
const slotsPerJoint = int(MorphWeight)

func (m *Model) slot(path Path, target int) int {
	switch path {
	case MorphWeight:
		return slotsPerJoint*len(m.Joints) + target
	case PropertyValue:
		return slotsPerJoint*len(m.Joints) + len(m.Morphs) + target
	}
	return slotsPerJoint*target + int(path)
}

// owner returns the joint that a value belongs to, or None.
func (m *Model) owner(path Path, target int) int {
	switch path {
	case MorphWeight:
		return m.Morphs[target].Joint
	case PropertyValue:
		return m.Properties[target].Joint
	}
	return target
}

func (m *Model) rest(path Path, target int) mgl64.Vec4 {
	switch path {
	case MorphWeight:
		return mgl64.Vec4{float64(m.Morphs[target].Rest)}
	case PropertyValue:
		return precision.Widen4(m.Properties[target].Rest)
	}
	return m.Joints[target].Rest.value(path)
}

func (t *Transform) value(path Path) mgl64.Vec4 {
	switch path {
	case Translation:
		return precision.Widen3(t.Translation).Vec4(0)
	case Rotation:
		return unit(precision.Widen4(t.Rotation.V.Vec4(t.Rotation.W)))
	}
	return precision.Widen3(t.Scale).Vec4(0)
}

func (t *Transform) values() [slotsPerJoint]mgl64.Vec4 {
	return [...]mgl64.Vec4{t.value(Translation), t.value(Rotation), t.value(Scale)}
}

// An index is what sampling looks up. Only posing on the CPU needs it, so it is made on first use.
type index struct {
	channels map[channelKey]*Channel
	roots    []Root // by clip
}

type channelKey struct{ clip, slot int32 }

func (m *Model) indexed() *index {
	if made, ok := m.index.Load().(*index); ok {
		return made
	}
	made := &index{channels: map[channelKey]*Channel{}}
	for c := range m.Clips {
		made.roots = append(made.roots, m.Root(&m.Clips[c]))
		for i := range m.Clips[c].Channels {
			channel := &m.Clips[c].Channels[i]
			made.channels[channelKey{int32(c), int32(m.slot(channel.Path, channel.Target))}] = channel
		}
	}
	m.index.Store(made)
	return made
}
