package crowdstate

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
)

// constraints are a crowd's overrides, look-ats, IK chains and morph overrides, and the most that they
// have asked of its model.
type constraints struct {
	bySlot [][]layout.Constraint // as far as any slot has had one
	count  int

	skeleton []asset.Joint
	strays   bool // an override may have moved a joint in the world

	joints      map[int]JointUse
	morphWeight float32 // at least the largest weight that a morph override has had
	mirrors     bool    // an override has had a negative scale
	useClock    uint64  // counts the changes to joints and morphWeight
}

// A JointUse is the most that any of a crowd's characters has asked of a joint, beyond what clips do.
// The zero use asks only that the joint's place is known, as a mount does.
type JointUse struct {
	Constrained                      bool    // a constraint moves it
	Placed                           bool    // it is put at a matrix in the world, which its own character's bounds allow for
	LongestTranslation, LargestScale float32 // of any override
}

// use widens what is asked of a joint. Bakes and bounds depend on that, so it adds a quarter, for an
// override that grows a little in every frame.
func (c *constraints) use(joint int, use JointUse) {
	withRoom := func(had, needs float32) float32 {
		if needs > had {
			return 1.25 * needs
		}
		return had
	}
	old, known := c.joints[joint]
	if use = (JointUse{old.Constrained || use.Constrained, old.Placed || use.Placed, withRoom(old.LongestTranslation, use.LongestTranslation), withRoom(old.LargestScale, use.LargestScale)}); use != old || !known {
		c.joints[joint] = use
		c.useClock++
	}
}

// allowFor notes what a constraint asks of the model.
func (c *constraints) allowFor(record *layout.Constraint) {
	use, joints := JointUse{Constrained: true}, record.Joints[:1]
	switch record.Kind {
	case layout.Morph:
		if weight := mgl32.Abs(record.Target[0]); weight > c.morphWeight {
			c.morphWeight = max(2*weight-1, 1)
			c.useClock++
		}
		return
	case layout.TwoBoneIK:
		joints = record.Joints[:]
	case layout.LookAt:
		for joint := int(joints[0]); record.Flags&layout.Spreads != 0 && joint > int(record.Joints[1]); {
			joint = c.skeleton[joint].Parent
			c.use(joint, use)
		}
	case layout.Override:
		if movesInWorld(record) {
			c.strays = true
		} else {
			use.LongestTranslation = mgl32.Vec3(record.Target).Len()
		}
		if scale := record.Vector; record.Flags&layout.HasScale != 0 {
			use.LargestScale = 1 + max(mgl32.Abs(scale[0]), mgl32.Abs(scale[1]), mgl32.Abs(scale[2]))
			c.mirrors = c.mirrors || min(scale[0], scale[1], scale[2]) < 0
		}
	}
	for _, joint := range joints {
		c.use(int(joint), use)
	}
}

func movesInWorld(record *layout.Constraint) bool {
	const both = layout.InWorld | layout.HasTranslation
	return record.Kind == layout.Override && record.Flags&both == both
}

// compareConstraints gives the order that they act in: local overrides, and then the rest from the root down,
// each by the first joint that it moves.
func compareConstraints(a, b layout.Constraint) int {
	first := func(c *layout.Constraint) int32 {
		switch {
		case c.Kind == layout.Override && c.Flags&layout.InWorld == 0:
			return -1
		case c.Flags&layout.Spreads != 0:
			return c.Joints[1]
		}
		return c.Joints[0]
	}
	return cmp.Or(cmp.Compare(first(&a), first(&b)), cmp.Compare(a.Joints[0], b.Joints[0]), cmp.Compare(a.Kind, b.Kind))
}

// Constrain sets the constraint of one kind on a slot's joint, or with a weight of 0 removes it.
// A slot's constraints are kept in the order that they act in.
func (s *State) Constrain(slot int, record layout.Constraint) {
	c := &s.constraints
	if slot >= len(c.bySlot) {
		c.bySlot = append(c.bySlot, make([][]layout.Constraint, slot+1-len(c.bySlot))...)
	}
	if record.Weight > 0 {
		c.allowFor(&record)
	}
	list := c.bySlot[slot]
	for i := range list {
		if old := &list[i]; old.Kind == record.Kind && old.Joints[0] == record.Joints[0] {
			if record.Weight > 0 && old.Flags == record.Flags && old.Joints == record.Joints {
				*old = record
				return
			}
			list, c.count = slices.Delete(list, i, i+1), c.count-1
			break
		}
	}
	if record.Weight > 0 {
		at, _ := slices.BinarySearchFunc(list, record, compareConstraints)
		list, c.count = slices.Insert(list, at, record), c.count+1
	}
	c.bySlot[slot] = list
}

// SetSkeleton gives the state its model's joints, which a look-at that spreads needs.
func (s *State) SetSkeleton(joints []asset.Joint) { s.constraints.skeleton = joints }

func (c *constraints) of(slot int) []layout.Constraint {
	if slot < len(c.bySlot) {
		return c.bySlot[slot]
	}
	return nil
}

// clear removes a slot's constraints. If they were the crowd's last, the bounds need no longer allow for any.
func (c *constraints) clear(slot int) {
	list := c.of(slot)
	if len(list) == 0 {
		return
	}
	if c.bySlot[slot], c.count = list[:0], c.count-len(list); c.count > 0 {
		return
	}
	for joint, use := range c.joints {
		if narrowed := (JointUse{Constrained: use.Constrained, Placed: use.Placed}); narrowed != use {
			c.joints[joint] = narrowed
			c.useClock++
		}
	}
	if c.mirrors = false; c.morphWeight > 0 {
		c.morphWeight = 0
		c.useClock++
	}
}

// Constraints returns a slot's constraints, with joints numbered as the model numbers them.
func (v View) Constraints(slot int) []layout.Constraint { return v.state.constraints.of(slot) }

// AnyConstrained tells whether any slot has a constraint.
func (v View) AnyConstrained() bool { return v.state.constraints.count > 0 }

// JointUses returns what constraints and riders ask of the model, by joint.
func (v View) JointUses() map[int]JointUse { return v.state.constraints.joints }

// MorphWeight returns a bound on the weights that morph overrides ask for.
func (v View) MorphWeight() float32 { return v.state.constraints.morphWeight }

// UseClock counts the changes to [View.JointUses] and [View.MorphWeight].
func (v View) UseClock() uint64 { return v.state.constraints.useClock }
