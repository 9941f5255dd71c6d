package bake

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/precision"
)

// A Skeleton is what the pose pass works on. Its tracks are the joints that move and that some
// vertex follows, then the morph weights. Joints that never move are folded into the links.
type Skeleton struct {
	Joints int           // how many of the tracks are joints
	Tracks int           // joints, morph weights and drawn properties
	Bones  int           // skinning matrices a character
	Links  []layout.Link // the joints', then the bones'

	trackOf   []int         // by the model's joint; None for one that has no track
	placed    []bool        // by the model's joint: all that move it have tracks
	anchors   []layout.Link // by the model's joint
	overflows bool          // a link is not finite
}

func foldSkeleton(model *asset.Model, bones *bones, reach *reach) Skeleton {
	followed := reach.followed()

	// An anchor says where a joint's children hang: from which track, by what constant transform.
	type anchor struct {
		track  int
		offset mgl64.Mat4
	}
	skeleton := Skeleton{Bones: len(bones.list), trackOf: slices.Repeat([]int{asset.None}, len(model.Joints))}
	link := func(from anchor) layout.Link {
		skeleton.overflows = skeleton.overflows || !fitsFloat32(from.offset[:])
		offset := precision.NarrowMatrix(from.offset)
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
			anchors[i] = anchor{above.track, above.offset.Mul4(posing.RestMatrix(&model.Joints[i]))}
			continue
		}
		skeleton.trackOf[i] = len(skeleton.Links)
		anchors[i] = anchor{len(skeleton.Links), mgl64.Ident4()}
		skeleton.Links = append(skeleton.Links, link(above))
	}
	for _, from := range anchors {
		offset := precision.NarrowMatrix(from.offset)
		skeleton.anchors = append(skeleton.anchors, layout.Link{Transform: layout.AffineOf(&offset), Parent: int32(from.track)})
	}
	skeleton.Joints = len(skeleton.Links)
	skeleton.Tracks = skeleton.Joints + len(model.Morphs) + tracksPerProperty*len(model.DrawnProperties)
	for _, b := range bones.list {
		from := anchors[b.joint]
		skeleton.Links = append(skeleton.Links, link(anchor{from.track, from.offset.Mul4(precision.WidenMatrix(b.inverseBind))}))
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

// track returns the number of a joint's or a morph's track, or None.
func (s *Skeleton) track(id trackID) int {
	if id.isMorph && id.index < 0 { // see propertyMorph
		return s.Tracks + id.index
	}
	if id.isMorph {
		return s.Joints + id.index
	}
	return s.trackOf[id.index]
}

func (s *Skeleton) has(id trackID) bool { return s.track(id) != asset.None }
