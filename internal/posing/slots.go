package posing

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/precision"
)

// Everything that clips can animate has a slot: the translation, rotation and scale of each joint,
// then each morph, then each property.
const slotsPerJoint = int(asset.MorphWeight)

func (m *Model) slot(path asset.Path, target int) int {
	switch path {
	case asset.MorphWeight:
		return slotsPerJoint*len(m.Joints) + target
	case asset.PropertyValue:
		return slotsPerJoint*len(m.Joints) + len(m.Morphs) + target
	}
	return slotsPerJoint*target + int(path)
}

func (m *Model) rest(path asset.Path, target int) mgl64.Vec4 {
	switch path {
	case asset.MorphWeight:
		return mgl64.Vec4{float64(m.Morphs[target].Rest)}
	case asset.PropertyValue:
		return precision.Widen4(m.Properties[target].Rest)
	}
	return component(&m.Joints[target].Rest, path)
}

func component(t *asset.Transform, path asset.Path) mgl64.Vec4 {
	switch path {
	case asset.Translation:
		return precision.Widen3(t.Translation).Vec4(0)
	case asset.Rotation:
		return maths.Unit(precision.Widen4(t.Rotation.V.Vec4(t.Rotation.W)))
	}
	return precision.Widen3(t.Scale).Vec4(0)
}

func components(t *asset.Transform) [slotsPerJoint]mgl64.Vec4 {
	return [...]mgl64.Vec4{component(t, asset.Translation), component(t, asset.Rotation), component(t, asset.Scale)}
}

// An index is what sampling looks up. It is made on first use.
type index struct {
	channels map[channelKey]*asset.Channel
	roots    []Root // by clip
}

type channelKey struct{ clip, slot int32 }

func (m *Model) indexed() *index {
	if made := m.index.Load(); made != nil {
		return made
	}
	made := &index{channels: map[channelKey]*asset.Channel{}}
	for c := range m.Clips {
		made.roots = append(made.roots, m.Root(&m.Clips[c]))
		for i := range m.Clips[c].Channels {
			channel := &m.Clips[c].Channels[i]
			made.channels[channelKey{int32(c), int32(m.slot(channel.Path, channel.Target))}] = channel
		}
	}
	m.index.CompareAndSwap(nil, made) // all callers get the same one, so that rigs share their paths
	return m.index.Load()
}
