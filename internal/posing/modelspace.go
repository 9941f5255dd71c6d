package posing

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
)

// TurnsInModelSpace tells whether a blending gives a joint its rotation in the model's space.
// A root's own space is the model's already, and a joint that keeps its matrix cannot turn.
func (m *Model) TurnsInModelSpace(blending *graph.Blending, joint int) bool {
	if !blending.ModelSpace || blending.Mask == nil {
		return false
	}
	j := &m.Joints[joint]
	return blending.Mask[joint] && j.Parent != asset.None && !blending.Mask[j.Parent] && j.Matrix == nil
}

// parentFrames holds the rotation of a joint's parent in the model's space, as one layer sees it.
type parentFrames struct {
	below mgl64.Quat // under the layers beneath
	after mgl64.Quat // under those and the layer
	own   mgl64.Quat // under the layer's clips alone
}

// modelSpaceRotation is [Model.Blend] for a joint that some layer turns in the model's space.
// It allocates only for a pose with more such layers than a graph is likely to have.
func (m *Model) modelSpaceRotation(pose *graph.Pose, joint int) mgl64.Vec4 {
	frames, still := make([]parentFrames, 0, 32), mgl64.QuatIdent()
	for l := range layersOf(pose) {
		if l.ModelSpace {
			frames = append(frames, parentFrames{still, still, still})
		}
	}
	return m.descend(pose, joint, frames)
}

// descend blends each rotation from the root down to a joint, and returns the last. It carries each
// model-space layer's frames down with it.
func (m *Model) descend(pose *graph.Pose, joint int, frames []parentFrames) mgl64.Vec4 {
	if parent := m.Joints[joint].Parent; parent != asset.None {
		m.descend(pose, parent, frames)
	}
	rest, mirror := m.rest(asset.Rotation, joint), mirrorTurn(&m.Joints[joint])
	value, next := rest, 0
	for l := range layersOf(pose) {
		if !l.ModelSpace {
			value = m.layOver(value, &l, asset.Rotation, joint)
			continue
		}
		f := &frames[next]
		next++
		f.below = f.below.Mul(maths.ToQuat(value))
		f.own = f.own.Mul(maths.ToQuat(m.mix(l.samples, 0, asset.Rotation, joint, rest)))
		if m.TurnsInModelSpace(&l.Blending, joint) {
			below := maths.FromQuat(f.below)
			aim := maths.Nlerp(maths.FromQuat(f.own), below, float64(EmptyShare(l.samples)))
			aim = maths.Nlerp(below, aim, l.weight*float64(MaskWeight(&l.Blending, joint)))
			value = maths.FromQuat(f.after.Conjugate().Mul(maths.ToQuat(aim)))
		} else {
			value = m.layOver(value, &l, asset.Rotation, joint)
		}
		*f = parentFrames{f.below.Mul(mirror), f.after.Mul(maths.ToQuat(value)).Mul(mirror), f.own.Mul(mirror)}
	}
	return value
}

// mirrorTurn returns the half turn, if any, that the signs of a joint's rest scale amount to. A mirror is
// a half turn and a reflection through the origin, and no rotation notices that reflection.
func mirrorTurn(j *asset.Joint) mgl64.Quat {
	x, y, z := j.Rest.Scale[0] < 0, j.Rest.Scale[1] < 0, j.Rest.Scale[2] < 0
	switch {
	case x == y && y == z:
		return mgl64.QuatIdent()
	case y == z:
		return mgl64.Quat{V: mgl64.Vec3{1, 0, 0}}
	case x == z:
		return mgl64.Quat{V: mgl64.Vec3{0, 1, 0}}
	}
	return mgl64.Quat{V: mgl64.Vec3{0, 0, 1}}
}

// TurnAbove returns the rotation that lies between a joint's and that of the nearest moving joint above it.
func (m *Model) TurnAbove(joint int, moves func(joint int) bool) mgl64.Vec4 {
	turn := mgl64.QuatIdent()
	for above := m.Joints[joint].Parent; above != asset.None; above = m.Joints[above].Parent {
		if turn = mirrorTurn(&m.Joints[above]).Mul(turn); moves(above) {
			break
		}
		turn = maths.ToQuat(m.rest(asset.Rotation, above)).Mul(turn)
	}
	return maths.FromQuat(turn)
}
