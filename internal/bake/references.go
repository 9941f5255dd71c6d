package bake

import (
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

// AppendReferences appends a blending's record for each track.
func (m *Model) AppendReferences(to []layout.Reference, blending graph.Blending) []layout.Reference {
	to = append(to, make([]layout.Reference, m.Tracks)...)
	tracks := to[len(to)-m.Tracks:]
	describe := func(track, joint int, rest asset.Transform) {
		tracks[track] = layout.Reference{
			Translation: rest.Translation,
			Rotation:    rest.Rotation.V.Vec4(rest.Rotation.W),
			Scale:       rest.Scale,
			Mask:        posing.MaskWeight(&blending, joint),
		}
		if blending.Additive {
			tracks[track].Kind = layout.LayerAdds
		}
	}
	for joint, track := range m.trackOf {
		if track != asset.None {
			describe(track, joint, m.Asset.Joints[joint].Rest)
		}
	}
	for i, morph := range m.Asset.Morphs {
		rest := asset.Transform{Translation: [3]float32{morph.Rest}}
		rest.Rotation.W = 1
		describe(m.Joints+i, morph.Joint, rest)
	}
	for drawn, index := range m.Asset.DrawnProperties {
		property := &m.Asset.Properties[index]
		for component, value := range property.Rest {
			rest := asset.Transform{Translation: [3]float32{value}}
			rest.Rotation.W = 1
			describe(m.Tracks+propertyMorph(drawn, component), max(property.Joint, 0), rest) // one of no joint is masked as the root is
		}
	}
	if blending.Additive && blending.Reference != nil {
		m.sampleInto(tracks, *blending.Reference)
	}
	if blending.ModelSpace {
		m.describeModelSpace(tracks, &blending)
	}
	return to
}

func (m *Model) sampleInto(tracks []layout.Reference, sample graph.Sample) {
	clip := &m.Asset.Clips[sample.Clip]
	root := &m.reach.roots[sample.Clip]
	set := func(channel *asset.Channel) {
		id, path, ok := trackOfChannel(channel)
		if !ok || !m.has(id) {
			return
		}
		track := m.track(id)
		value, changed := root.Corrected(channel.Path, channel.Target, sample.RootMotion, float64(sample.Time))
		if !changed {
			value = posing.At(channel, float64(sample.Time))
		}
		switch narrowed := precision.Narrow4(value); path {
		case asset.Rotation:
			tracks[track].Rotation = narrowed
		case asset.Scale:
			tracks[track].Scale = [3]float32(narrowed[:3])
		default:
			tracks[track].Translation = [3]float32(narrowed[:3])
		}
	}
	for channel := range bakedChannels(clip, m.Asset.DrawnProperties) {
		set(channel)
	}
	for i := range root.Joints { // root motion may act where the clip has no channel
		set(root.Joints[i].Channel(asset.Translation))
		set(root.Joints[i].Channel(asset.Rotation))
	}
}
