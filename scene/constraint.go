package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
)

// An Override changes a joint's local transform after all layers. Parts that are nil are left alone.
type Override struct {
	Joint       graph.JointID
	Translation *mgl32.Vec3
	Rotation    *mgl32.Quat
	Scale       *mgl32.Vec3
	// Additive adds to what the layers give, as an additive layer would, where the default replaces it.
	// A scale of 1 then adds nothing.
	Additive bool
	Weight   float32 // from 0 to 1; 0 removes it
}

// A LookAt turns a joint so that one of its axes points at a target.
type LookAt struct {
	Joint    graph.JointID
	Axis     mgl32.Vec3 // in the joint's space; the default is +Z
	Target   mgl32.Vec3 // in the world
	MaxAngle float32    // the most that it turns from its animated pose, in radians; 0 is no limit
	Weight   float32    // from 0 to 1; 0 removes it
}

// A TwoBoneIK bends a limb so that its end reaches a target. One out of reach straightens it.
type TwoBoneIK struct {
	Root, Middle, End graph.JointID // such as shoulder, elbow and wrist; each is somewhere below the one before
	Target            mgl32.Vec3    // in the world
	// Pole is a point in the world that the middle joint bends toward. Nil keeps the bend that the clips give.
	Pole   *mgl32.Vec3
	Weight float32 // from 0 to 1; 0 removes it
}

// SetOverride sets a character's override of one joint, until it is set again.
//
// Overrides act first. Look-ats and IK chains follow, from the root of the skeleton down. All run on
// the GPU, and [Crowd.JointTransform] allows for them.
func (c *Crowd) SetOverride(character graph.Character, o Override) error {
	record := layout.Constraint{Kind: layout.Override, Joints: [3]int32{int32(o.Joint)}, Weight: o.Weight, Rotation: [4]float32{3: 1}}
	if o.Additive {
		record.Flags |= layout.Adds
	}
	if o.Translation != nil {
		if !finite(o.Translation.Len()) {
			return graph.ErrNotFinite
		}
		record.Flags, record.Target = record.Flags|layout.HasTranslation, *o.Translation
	}
	if o.Rotation != nil {
		if !finite(o.Rotation.Len()) {
			return fmt.Errorf("rotation: %w", graph.ErrNotFinite)
		}
		q := o.Rotation.Normalize()
		record.Flags, record.Rotation = record.Flags|layout.HasRotation, q.V.Vec4(q.W)
	}
	if o.Scale != nil {
		record.Flags, record.Vector = record.Flags|layout.HasScale, *o.Scale
	}
	return c.constrain(character, record, o.Joint)
}

// SetLookAt sets a character's look-at on one joint, until it is set again.
func (c *Crowd) SetLookAt(character graph.Character, l LookAt) error {
	if l.MaxAngle < 0 {
		return fmt.Errorf("the largest angle cannot be %v", l.MaxAngle)
	}
	sine, cosine := math.Sincos(float64(min(cmp.Or(l.MaxAngle, math.Pi), math.Pi)) / 2)
	return c.constrain(character, layout.Constraint{
		Kind: layout.LookAt, Joints: [3]int32{int32(l.Joint)}, Weight: l.Weight, Target: l.Target,
		Vector: cmp.Or(l.Axis, mgl32.Vec3{0, 0, 1}).Normalize(), Rotation: [4]float32{float32(sine), float32(cosine)},
	}, l.Joint)
}

// SetTwoBoneIK sets a character's IK on the chain that starts at one joint, until it is set again.
func (c *Crowd) SetTwoBoneIK(character graph.Character, ik TwoBoneIK) error {
	if err := cmp.Or(c.model.checkJoint(ik.Root), c.model.checkJoint(ik.Middle), c.model.checkJoint(ik.End)); err != nil {
		return err
	}
	if data := hidden.Of(c.model); !data.IsBelow(int(ik.Middle), int(ik.Root)) || !data.IsBelow(int(ik.End), int(ik.Middle)) {
		return errors.New("an IK chain's middle joint must be below its root, and its end below its middle")
	}
	record := layout.Constraint{Kind: layout.TwoBoneIK, Joints: [3]int32{int32(ik.Root), int32(ik.Middle), int32(ik.End)}, Weight: ik.Weight, Target: ik.Target}
	if ik.Pole != nil {
		record.Flags, record.Vector = layout.HasPole, *ik.Pole
	}
	return c.constrain(character, record, ik.Root, ik.Middle, ik.End)
}

func (c *Crowd) constrain(character graph.Character, record layout.Constraint, joints ...graph.JointID) error {
	if !c.Has(character) {
		return graph.ErrStale
	}
	if !finite(record.Weight) || !finite(record.Target[:]...) || !finite(record.Vector[:]...) || !finite(record.Rotation[:]...) {
		return graph.ErrNotFinite
	}
	for _, joint := range joints {
		if err := c.model.checkJoint(joint); err != nil {
			return err
		}
		if j := &hidden.Of(c.model).Joints[joint]; j.Matrix != nil {
			return fmt.Errorf("the joint %q is given by a matrix that shears, so it cannot be moved", j.Name)
		}
	}
	record.Weight = mgl32.Clamp(record.Weight, 0, 1)
	c.state().Constrain(c.slot(character), record)
	return nil
}
