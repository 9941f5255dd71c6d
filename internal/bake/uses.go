package bake

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/layout"
)

// Uses is what a crowd asks of joints beyond what the clips do, by the model's joint.
type Uses = map[int]crowdstate.JointUse

// Serves tells whether the skeleton has a track for each joint that is moved, and can place all the others.
func (s *Skeleton) Serves(uses Uses) bool {
	for joint, use := range uses {
		if !s.placed[joint] || (use.Constrained || use.Placed) && s.trackOf[joint] == asset.None {
			return false
		}
	}
	return true
}

// Serving returns the model with a skeleton for some uses. It shares the meshes and the clips' blocks.
func (m *Model) Serving(uses Uses) (*Model, error) {
	carried := map[int]float64{}
	for joint := range uses {
		if !m.placed[joint] {
			// No vertex follows the joint, and what it carries is not known yet. Its clips are kept as exactly as for a long prop.
			carried[joint] = float64(m.size) / 2 / max(m.reach.scale[joint], 1e-20)
		}
	}
	variant, wider := *m, m.reach.allowing(uses, carried)
	for joint, use := range uses {
		wider.joints[joint].turns = wider.joints[joint].turns || use.Placed
	}
	return &variant, variant.bakeMotion(wider)
}

// BoundsFor is [Model.Bounds] for a crowd that overrides joints, or carries things on them that
// reach the given distances in those joints' spaces.
func (m *Model) BoundsFor(additiveLayers int, state crowdstate.View, carried map[int]float64) [4]float32 {
	widened := Model{reach: m.reach.allowing(state.JointUses(), carried)}
	bounds := widened.Bounds(additiveLayers)
	for _, offset := range m.reach.morphOffset {
		bounds[3] += state.MorphWeight() * float32(offset)
	}
	if legs := state.Legs(); legs != nil {
		bounds[3] += layout.MostStep * legs.LegLength
	}
	return bounds
}

// allowing returns a copy of the reach that also covers what the uses do to joints, and what those carry.
func (r *reach) allowing(uses Uses, carried map[int]float64) *reach {
	wider := *r
	wider.joints, wider.vertexSpheres = slices.Clone(r.joints), slices.Clone(r.vertexSpheres)
	widen := func(b *box, by float32) {
		if margin := (mgl64.Vec3{1, 1, 1}).Mul(float64(by)); by > 0 {
			b.add(mgl64.Vec3{})
			b.lo, b.hi = b.lo.Sub(margin), b.hi.Add(margin)
		}
	}
	for joint, use := range uses {
		ranges := &wider.joints[joint]
		ranges.turns = ranges.turns || use.Constrained
		widen(&ranges.translation, use.LongestTranslation)
		widen(&ranges.scale, use.LargestScale)
		wider.vertexSpheres[joint] = wider.vertexSpheres[joint].union(sphere{radius: carried[joint]})
	}
	return &wider
}

// TrackOf returns the track of a joint that the skeleton moves.
func (s *Skeleton) TrackOf(joint int32) int32 { return int32(s.trackOf[joint]) }

// Anchor returns the moving joint that a joint hangs from or is, and the constant transform between them.
func (s *Skeleton) Anchor(joint int) layout.Link { return s.anchors[joint] }
