package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
)

// SetJointTransforms is the inverse of [Crowd.JointTransforms], and is how a ragdoll takes over. It puts
// each of some joints at a matrix in the world, until it is called again for that character. Nil joints
// means all. The other joints go on playing, each from where its parent is put.
//
// It acts after overrides, look-ats and IK. A weight below 1 blends back toward them, in each joint's own
// space, so that limbs keep their lengths. A weight of 0 removes it, and needs no matrices.
//
// The matrices are whole ones, with the scale that [Crowd.JointTransform] gives. A joint that the file
// gives by a matrix that shears cannot be moved, and follows its parent.
func (c *Crowd) SetJointTransforms(character graph.Character, joints []graph.JointID, world []mgl32.Mat4, weight float32) error {
	switch {
	case !c.Has(character):
		return graph.ErrStale
	case !finite(weight):
		return fmt.Errorf("weight: %w", graph.ErrNotFinite)
	case weight <= 0:
		c.state().Unplace(c.slot(character))
		return nil
	}
	count, err := c.model.countJoints(joints)
	if err != nil {
		return err
	}
	if len(world) != count {
		return fmt.Errorf("%d joints need as many matrices, not %d", count, len(world))
	}
	if c.placer == nil {
		c.placer = c.model.posing.NewPlacer()
	}
	c.placer.Clear()
	for i := range world {
		joint := i
		if joints != nil {
			joint = int(joints[i])
		}
		if err := checkTransform(&world[i]); err != nil {
			return fmt.Errorf("the joint %q: %w", c.model.posing.Joints[joint].Name, err)
		}
		if !c.placer.Take(joint, i) {
			return fmt.Errorf("the joint %q is listed twice", c.model.posing.Joints[joint].Name)
		}
	}
	c.state().Place(c.slot(character), c.placer.Placed(world, min(weight, 1)))
	return nil
}
