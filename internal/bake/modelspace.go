package bake

import (
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/precision"
)

// ModelSpaceUses returns the joints that some blendings turn to make up for the joints above them. Like
// a constrained joint, each needs a track and room in the bounds, even if no clip turns it.
func (m *Model) ModelSpaceUses(blendings []graph.Blending) Uses {
	uses := Uses{}
	turnsAbove := make([]bool, len(m.Asset.Joints))
	for i, joint := range m.Asset.Joints {
		turnsAbove[i] = joint.Parent != asset.None && (turnsAbove[joint.Parent] || m.reach.joints[joint.Parent].turns)
		for b := range blendings {
			if turnsAbove[i] && m.Posing.TurnsInModelSpace(&blendings[b], i) {
				uses[i] = crowdstate.JointUse{Constrained: true}
			}
		}
	}
	return uses
}

// Allowing returns the model with bounds that also hold what some uses do to its joints.
func (m *Model) Allowing(uses Uses) *Model {
	if len(uses) == 0 {
		return m
	}
	wider := *m
	wider.reach = m.reach.allowing(uses, nil)
	return &wider
}

// describeModelSpace adds what modelspace.glsl needs to a blending's references.
func (m *Model) describeModelSpace(tracks []layout.Reference, blending *graph.Blending) {
	moves := func(joint int) bool { return m.trackOf[joint] != asset.None }
	for joint, track := range m.trackOf {
		if track == asset.None {
			continue
		}
		tracks[track].Kind, tracks[track].Rotation = layout.LayerInModelSpace, precision.Narrow4(m.Posing.TurnAbove(joint, moves))
		if m.Posing.TurnsInModelSpace(blending, joint) {
			tracks[track].Kind = layout.LayerTurnsInModelSpace
		}
	}
}
