package bake

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
)

// A Skeleton is what the pose pass works on. Its tracks are the joints that move and that some
// vertex follows, then the morph weights. Joints that never move are folded into the links.
type Skeleton struct {
	Joints int           // how many of the tracks are joints
	Tracks int           // joints and morph weights
	Bones  int           // skinning matrices a character
	Links  []layout.Link // the joints', then the bones'

	trackOf   []int         // by the model's joint; None for one that has no track
	placed    []bool        // by the model's joint: all that move it have tracks
	anchors   []layout.Link // by the model's joint
	overflows bool          // a link is not finite
}

func foldSkeleton(model *asset.Model, bones *bones, reach *reach) Skeleton {
	followed := make([]bool, len(model.Joints))
	for start, flesh := range reach.flesh {
		for joint := start; flesh.radius >= 0 && joint != asset.None && !followed[joint]; joint = model.Joints[joint].Parent {
			followed[joint] = true
		}
	}

	// An anchor says where a joint's children hang: from which track, by what constant transform.
	type anchor struct {
		track  int
		offset mgl64.Mat4
	}
	skeleton := Skeleton{Bones: len(bones.list), trackOf: filled(len(model.Joints), asset.None)}
	link := func(from anchor) layout.Link {
		skeleton.overflows = skeleton.overflows || !fitsFloat32(from.offset[:])
		offset := narrowMatrix(&from.offset)
		return layout.Link{Transform: layout.AffineOf(&offset), Parent: int32(from.track), IsIdentity: layout.Flag(from.offset == mgl64.Ident4())}
	}
	anchors := make([]anchor, len(model.Joints))
	for i := range model.Joints {
		above, placedAbove := anchor{asset.None, mgl64.Ident4()}, true
		if parent := model.Joints[i].Parent; parent != asset.None {
			above, placedAbove = anchors[parent], skeleton.placed[parent]
		}
		skeleton.placed = append(skeleton.placed, placedAbove && (followed[i] || !reach.joints[i].moves()))
		if !followed[i] || !reach.joints[i].moves() {
			anchors[i] = anchor{above.track, above.offset.Mul4(model.Joints[i].RestMatrix())}
			continue
		}
		skeleton.trackOf[i] = len(skeleton.Links)
		anchors[i] = anchor{len(skeleton.Links), mgl64.Ident4()}
		skeleton.Links = append(skeleton.Links, link(above))
	}
	for _, from := range anchors {
		offset := narrowMatrix(&from.offset)
		skeleton.anchors = append(skeleton.anchors, layout.Link{Transform: layout.AffineOf(&offset), Parent: int32(from.track)})
	}
	skeleton.Joints = len(skeleton.Links)
	skeleton.Tracks = skeleton.Joints + len(model.Morphs)
	for _, b := range bones.list {
		from := anchors[b.joint]
		skeleton.Links = append(skeleton.Links, link(anchor{from.track, from.offset.Mul4(widenMatrix(&b.inverseBind))}))
	}
	return skeleton
}

// maxDepth is the longest chain of moving joints. The palette shader walks a bone's whole chain, and
// some drivers stop a loop after 65,535 turns.
const maxDepth = 4096

func (s *Skeleton) checkLinks(model *asset.Model) error {
	depths := make([]int, s.Joints)
	for joint, track := range s.trackOf {
		if track == asset.None {
			continue
		}
		if parent := s.Links[track].Parent; parent != asset.None {
			depths[track] = depths[parent] + 1
		}
		if depths[track] >= maxDepth {
			return fmt.Errorf("nodes[%d]: its chain of animated joints passes the limit of %d; shorten the chain", model.Joints[joint].Node, maxDepth)
		}
	}
	if s.overflows {
		return errors.New("its nodes' transforms multiply to beyond the range of a 32-bit float")
	}
	return nil
}

func fitsFloat32(values []float64) bool {
	for _, x := range values {
		if !(math.Abs(x) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}

// slotOf says which track a channel drives, and which of its translation, rotation and scale.
func (s *Skeleton) slotOf(channel *asset.Channel) (track int, path asset.Path) {
	switch channel.Path {
	case asset.Translation, asset.Rotation, asset.Scale:
		return s.trackOf[channel.Target], channel.Path
	case asset.MorphWeight:
		return s.Joints + channel.Target, asset.Translation
	}
	return asset.None, 0
}

// AppendReferences appends a blending's record for each track.
func (m *Model) AppendReferences(to []layout.Reference, blending graph.Blending) []layout.Reference {
	to = append(to, make([]layout.Reference, m.Tracks)...)
	tracks := to[len(to)-m.Tracks:]
	describe := func(track, joint int, rest asset.Transform) {
		tracks[track] = layout.Reference{
			Translation: rest.Translation,
			Rotation:    rest.Rotation.V.Vec4(rest.Rotation.W),
			Scale:       rest.Scale,
			Mask:        float32(layout.Flag(blending.Mask == nil || blending.Mask[joint])),
			Additive:    layout.Flag(blending.Additive),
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
	if blending.Additive && blending.Reference != nil {
		m.sampleInto(tracks, *blending.Reference)
	}
	return to
}

func (m *Model) sampleInto(tracks []layout.Reference, sample graph.Sample) {
	clip := &m.Asset.Clips[sample.Clip]
	root := m.Asset.Root(clip)
	for i := range clip.Channels {
		channel := &clip.Channels[i]
		track, path := m.slotOf(channel)
		if track == asset.None {
			continue
		}
		value := channel.At(float64(sample.Time))
		if isHips(channel, &root) {
			value = root.Apply(sample.Root, float64(sample.Time), value)
		}
		switch narrowed := narrow(value); path {
		case asset.Rotation:
			tracks[track].Rotation = narrowed
		case asset.Scale:
			tracks[track].Scale = [3]float32(narrowed[:3])
		default:
			tracks[track].Translation = [3]float32(narrowed[:3])
		}
	}
}

func isHips(channel *asset.Channel, root *asset.Root) bool {
	return channel.Path == asset.Translation && channel.Target == root.Joint
}
