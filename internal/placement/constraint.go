package placement

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/layout"
)

// A JointUse is the most that any of a crowd's characters has asked of a joint, beyond what clips do.
// It only grows, so that what depends on it is seldom remade.
type JointUse struct {
	Free          bool    // a constraint moves it
	Slides, Grows float32 // the longest translation and the largest scale that an override has had
}

// Use notes what is asked of a joint. Even the zero use means that its place must be known.
func (t *Table) Use(joint int, use JointUse) {
	old, known := t.Joints[joint]
	// Room to spare, since an override may creep up for many frames.
	roomy := func(had, needs float32) float32 {
		if needs > had {
			return 1.25 * needs
		}
		return had
	}
	if use = (JointUse{old.Free || use.Free, roomy(old.Slides, use.Slides), roomy(old.Grows, use.Grows)}); use != old || !known {
		t.Joints[joint] = use
		t.JointClock++
	}
}

// Constrain sets the constraint of a kind on a slot's joint, or with a weight of 0 removes it.
// Overrides are kept first, and the rest from the root down, which is the order that they act in.
func (t *Table) Constrain(slot int, c layout.Constraint) {
	if slot >= len(t.Constraints) {
		t.Constraints = append(t.Constraints, make([][]layout.Constraint, slot+1-len(t.Constraints))...)
	}
	list := t.Constraints[slot]
	at, found := slices.BinarySearchFunc(list, c, func(a, b layout.Constraint) int {
		return cmp.Or(cmp.Compare(min(a.Kind, layout.LookAt), min(b.Kind, layout.LookAt)), cmp.Compare(a.Joints[0], b.Joints[0]), cmp.Compare(a.Kind, b.Kind))
	})
	switch {
	case found && c.Weight > 0:
		list[at] = c
	case found:
		t.Constraints[slot], t.Constrained = slices.Delete(list, at, at+1), t.Constrained-1
	case c.Weight > 0:
		t.Constraints[slot], t.Constrained = slices.Insert(list, at, c), t.Constrained+1
	}
}

// ConstraintsOf returns a slot's constraints, with joints numbered as the model numbers them.
func (t *Table) ConstraintsOf(slot int) []layout.Constraint {
	if slot < len(t.Constraints) {
		return t.Constraints[slot]
	}
	return nil
}

// Unconstrain removes all of a slot's constraints.
func (t *Table) Unconstrain(slot int) {
	if list := t.ConstraintsOf(slot); len(list) > 0 {
		t.Constraints[slot], t.Constrained = list[:0], t.Constrained-len(list)
	}
}
