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
	"github.com/throng/throng/internal/precision"
)

// An Override changes a joint's transform after all layers. Parts that are nil are left alone.
type Override struct {
	Joint       graph.JointID
	Translation *mgl32.Vec3
	Rotation    *mgl32.Quat
	Scale       *mgl32.Vec3
	// Additive adds to what the layers give, as an additive layer would, where the default replaces it.
	// A scale of 1 then adds nothing.
	Additive bool
	Weight   float32 // from 0 to 1; 0 removes it
	// World takes Translation and Rotation in the world, where the default is the parent's space. The joint
	// is put there and turned so, or with Additive is moved and turned by that much. Scale stays the joint's own.
	World bool
}

// A LookAt turns a joint so that one of its axes points at a target.
type LookAt struct {
	Joint    graph.JointID
	Axis     mgl32.Vec3 // in the joint's space; the default is +Z
	Target   mgl32.Vec3 // in the world
	MaxAngle float32    // the most that it turns from its animated pose, in radians; 0 is no limit
	Weight   float32    // from 0 to 1; 0 removes it

	// Up, in the world, keeps the joint from rolling: it turns about Up, and nods. The default is the shortest turn.
	// With a MaxAngle, the joint then eases back to its animated pose as the target nears straight behind.
	Up mgl32.Vec3
	// UpAxis, in the joint's space, is what is kept toward Up. The default is what points up in the rest pose.
	UpAxis mgl32.Vec3
	// From spreads the turn over the joints from that one down to Joint, such as spine, neck and head.
	// Each takes more than the one before, and Joint still ends on the target. Nil turns Joint alone.
	From *graph.JointID
}

// A TwoBoneIK bends a limb so that its end reaches a target. One out of reach straightens it.
type TwoBoneIK struct {
	Root, Middle, End graph.JointID // such as shoulder, elbow and wrist; each is somewhere below the one before
	Target            mgl32.Vec3    // in the world
	// Pole is a point in the world that the middle joint bends toward. Nil keeps the bend that the clips give.
	Pole   *mgl32.Vec3
	Weight float32 // from 0 to 1; 0 removes it
	// Rotation is the end's, in the world. Nil leaves the end turned from the middle as the clips have it.
	Rotation *mgl32.Quat
}

// SetOverride sets a character's override of one joint, until it is set again.
//
// Local overrides act first. Those in the world, look-ats and IK chains follow, from the root of the skeleton
// down. All run on the GPU, and [Crowd.JointTransform] allows for them.
func (c *Crowd) SetOverride(character graph.Character, o Override) error {
	record := layout.Constraint{Kind: layout.Override, Joints: [3]int32{int32(o.Joint)}, Weight: o.Weight, Rotation: [4]float32{3: 1}}
	if o.Additive {
		record.Flags |= layout.Adds
	}
	if o.World {
		record.Flags |= layout.InWorld
	}
	if o.Translation != nil {
		if !finite(o.Translation.Len()) {
			return graph.ErrNotFinite
		}
		record.Flags, record.Target = record.Flags|layout.HasTranslation, *o.Translation
	}
	if err := setRotation(&record, o.Rotation); err != nil {
		return err
	}
	if o.Scale != nil {
		record.Flags, record.Vector = record.Flags|layout.HasScale, *o.Scale
	}
	return c.constrain(character, record, o.Joint)
}

func setRotation(record *layout.Constraint, rotation *mgl32.Quat) error {
	if rotation == nil {
		return nil
	}
	if !finite(rotation.Len()) {
		return fmt.Errorf("rotation: %w", graph.ErrNotFinite)
	}
	q := rotation.Normalize()
	record.Flags, record.Rotation = record.Flags|layout.HasRotation, q.V.Vec4(q.W)
	return nil
}

// SetLookAt sets a character's look-at on one joint, until it is set again.
func (c *Crowd) SetLookAt(character graph.Character, l LookAt) error {
	if l.MaxAngle < 0 {
		return fmt.Errorf("the largest angle cannot be %v", l.MaxAngle)
	}
	if err := c.model.checkJoint(l.Joint); err != nil {
		return err
	}
	sine, cosine := math.Sincos(float64(min(cmp.Or(l.MaxAngle, math.Pi), math.Pi)) / 2)
	record := layout.Constraint{
		Kind: layout.LookAt, Joints: [3]int32{int32(l.Joint)}, Weight: l.Weight, Target: l.Target,
		Vector: cmp.Or(l.Axis, mgl32.Vec3{0, 0, 1}).Normalize(), More: [2]float32{float32(sine), float32(cosine)},
	}
	if l.Up != (mgl32.Vec3{}) {
		frame, err := c.model.gazeFrame(l.Joint, record.Vector, l.UpAxis)
		if err != nil {
			return err
		}
		record.Flags, record.Vector, record.Rotation = layout.HasUp, precision.Narrow3(precision.Widen3(l.Up).Normalize()), frame.V.Vec4(frame.W)
	}
	if l.From != nil && *l.From != l.Joint {
		if err := c.model.checkSpread(*l.From, l.Joint); err != nil {
			return err
		}
		record.Flags, record.Joints[1] = record.Flags|layout.Spreads, int32(*l.From)
	}
	return c.constrain(character, record, l.Joint)
}

// gazeFrame returns the rotation that takes +Z to a joint's axis, and +Y toward its top.
func (m *Model) gazeFrame(joint graph.JointID, axis, top mgl32.Vec3) (mgl32.Quat, error) {
	if !finite(axis[:]...) || !finite(top[:]...) {
		return mgl32.Quat{}, graph.ErrNotFinite
	}
	if top == (mgl32.Vec3{}) {
		top = m.posing.RestTop(int(joint), axis)
	}
	side := precision.Narrow3(precision.Widen3(top).Normalize()).Cross(axis)
	if side.Len() <= layout.Slight {
		return mgl32.Quat{}, errors.New("a look-at's UpAxis cannot lie along its Axis")
	}
	side = side.Normalize()
	return mgl32.Mat4ToQuat(mgl32.Mat3FromCols(side, axis.Cross(side), axis).Mat4()).Normalize(), nil
}

func (m *Model) checkSpread(from, to graph.JointID) error {
	if err := m.checkJoint(from); err != nil {
		return err
	}
	joints := m.posing.Joints
	if !hidden.Of(m).IsBelow(int(to), int(from)) {
		return fmt.Errorf("a look-at cannot spread from %q, which is not above %q", joints[from].Name, joints[to].Name)
	}
	for joint := joints[to].Parent; joint >= int(from); joint = joints[joint].Parent {
		if err := m.checkMovable(graph.JointID(joint)); err != nil {
			return err
		}
	}
	return nil
}

func (m *Model) checkMovable(joint graph.JointID) error {
	if j := &m.posing.Joints[joint]; j.Matrix != nil {
		return fmt.Errorf("the joint %q is given by a matrix that shears, so it cannot be moved", j.Name)
	}
	return nil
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
	if err := setRotation(&record, ik.Rotation); err != nil {
		return err
	}
	return c.constrain(character, record, ik.Root, ik.Middle, ik.End)
}

func (c *Crowd) constrain(character graph.Character, record layout.Constraint, joints ...graph.JointID) error {
	if !c.Has(character) {
		return graph.ErrStale
	}
	if !finite(record.Weight) || !finite(record.Target[:]...) || !finite(record.Vector[:]...) || !finite(record.Rotation[:]...) || !finite(record.More[:]...) {
		return graph.ErrNotFinite
	}
	for _, joint := range joints {
		if err := c.model.checkJoint(joint); err != nil {
			return err
		}
		if err := c.model.checkMovable(joint); err != nil {
			return err
		}
	}
	record.Weight = mgl32.Clamp(record.Weight, 0, 1)
	c.state().Constrain(c.slot(character), record)
	return nil
}
