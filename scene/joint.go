package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/posing"
)

// FindJoint returns the joint with a name or, where names repeat, with a path such as "Hips/Spine".
// Where no joint has the exact name, it ignores namespaces, and then takes the names of [Model.Humanoid].
func (m *Model) FindJoint(path string) (graph.JointID, error) {
	joint, err := m.Rig().FindJoint(path)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", m.Name(), err)
	}
	return joint, nil
}

// SkinJoints returns the joints that skins use, in rising order.
func (m *Model) SkinJoints() []graph.JointID {
	var joints []graph.JointID
	for _, skin := range hidden.Of(m).Skins {
		for _, joint := range skin.Joints {
			joints = append(joints, graph.JointID(joint))
		}
	}
	slices.Sort(joints)
	return slices.Compact(joints)
}

func (m *Model) checkJoint(joint graph.JointID) error {
	if joint < 0 || int(joint) >= len(m.posing.Joints) {
		return fmt.Errorf("%s has no joint %d", m.Name(), joint)
	}
	return nil
}

// WithHips returns a model that shares this one's data, and whose root motion acts on the given
// joint. Otherwise each clip takes the joint that carries the body's travel or turn in it.
func (m *Model) WithHips(joint graph.JointID) (*Model, error) {
	if err := m.checkJoint(joint); err != nil {
		return nil, err
	}
	derived := m.derive()
	hidden.Of(derived).Hips = new(int(joint))
	return derived, nil
}

// JointTransform returns the matrix from one joint's space to the world's. It is computed on the
// CPU, from only the joints that it depends on, with planted feet, overrides, look-ats, IK and attachments applied.
// It never waits for the GPU, and agrees with the picture. Calls in a row about one character share their work.
func (c *Crowd) JointTransform(character graph.Character, joint graph.JointID) (mgl32.Mat4, error) {
	return c.solve(character, joint, true)
}

// AnimatedJointTransform is [Crowd.JointTransform] without the character's own planted feet, overrides, look-ats, IK and
// [Crowd.SetJointTransforms]: where its clips put the joint, which is what an IK target is usually worked out from.
func (c *Crowd) AnimatedJointTransform(character graph.Character, joint graph.JointID) (mgl32.Mat4, error) {
	return c.solve(character, joint, false)
}

func (c *Crowd) solve(character graph.Character, joint graph.JointID, constrained bool) (world mgl32.Mat4, err error) {
	subject := posing.Character{Model: c.model.posing}
	if subject.Pose, err = c.Pose(character); err != nil {
		return world, err
	}
	if err = c.model.checkJoint(joint); err != nil {
		return world, err
	}
	if subject.Transform, err = c.Transform(character); err != nil {
		return world, err
	}
	if constrained {
		subject.Constraints, subject.Placements = c.view().Constraints(character.Slot()), c.view().Placements(character.Slot())
		subject.Legs, subject.Footing = c.view().Legs(), c.view().Footing(character.Slot())
	}
	if c.solver == nil {
		c.solver = &posing.Solver{}
	}
	c.solver.Begin(&subject)
	c.solver.Joint(int(joint), &world)
	return world, nil
}
