// Package humanoid finds which of a model's joints are the hips, the head, the limbs and the fingers.
//
// The limbs come first: by their names, or else as the two pairs of like chains that stand as arms and legs
// do. The trunk is what joins them, and the fingers are what hangs from them. No rig is known as such.
package humanoid

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/suggest"
)

// A Map gives each bone's joint, or [asset.None]. It has every [Bone.Required] one, and no joint twice.
//
// A bone's joint need not lie below its parent's: feet may hang from the root. Other joints may lie
// between the two, as twist bones and the rest of a long spine do.
type Map [Count]int

// Empty returns a map with no bones.
func Empty() (m Map) {
	for b := range m {
		m[b] = asset.None
	}
	return m
}

// Has tells whether the bone has a joint.
func (m *Map) Has(b Bone) bool { return m[b] != asset.None }

// Above returns the nearest of a bone's ancestors that has a joint, or NoBone for the hips.
func (m *Map) Above(b Bone) Bone {
	for b = b.Parent(); b != NoBone && !m.Has(b); {
		b = b.Parent()
	}
	return b
}

// Joints returns the bones that have joints, by name, as [asset.Model.Humanoid] holds them.
func (m *Map) Joints() map[string]int {
	joints := map[string]int{}
	for b := range Count {
		if m.Has(b) {
			joints[b.String()] = m[b]
		}
	}
	return joints
}

// set gives a bone a joint, which any other bone loses.
func (m *Map) set(b Bone, joint int) {
	if other := slices.Index(m[:], joint); other >= 0 {
		m[other] = asset.None
	}
	m[b] = joint
}

// offer gives a bone a joint, unless either is taken.
func (m *Map) offer(b Bone, joint int) {
	if !m.Has(b) && !slices.Contains(m[:], joint) {
		m[b] = joint
	}
}

// missing lists the required bones that have no joint.
func (m *Map) missing() (bones []string) {
	for b := range Count {
		if b.Required() && !m.Has(b) {
			bones = append(bones, b.String())
		}
	}
	return bones
}

// hasLimbs tells whether nothing that is required is missing, unless it is the hips.
func (m *Map) hasLimbs() bool {
	missing := m.missing()
	return len(missing) == 0 || len(missing) == 1 && !m.Has(Hips)
}

// Find returns a model's humanoid: the one that its file or its user gave, or else the one that its
// names and shape suggest. The error does not name the model.
func Find(model *asset.Model) (Map, error) {
	m := Empty()
	for b := range Count {
		if joint, ok := model.Humanoid[b.String()]; ok {
			m.offer(b, joint)
		}
	}
	if m.missing() == nil {
		return m, nil
	}
	return newSkeleton(model).find(m)
}

// Mend returns the model's humanoid with some bones changed, or taken away by [asset.None]. Where the
// model has none, the given bones are what the search starts from.
func Mend(model *asset.Model, changes map[Bone]int) (Map, error) {
	given := Empty()
	for _, b := range slices.Sorted(maps.Keys(changes)) {
		if other := slices.Index(given[:], changes[b]); other >= 0 && changes[b] != asset.None {
			return given, fmt.Errorf("the joint %.80q is given for both %s and %s", model.Joints[changes[b]].Name, Bone(other), b)
		}
		given[b] = changes[b]
	}
	m, err := Find(model)
	if err != nil {
		if m, err = newSkeleton(model).find(given); err != nil {
			return m, err
		}
	}
	for b, joint := range changes {
		m.set(b, joint)
	}
	if missing := m.missing(); missing != nil {
		return m, fmt.Errorf("the map leaves no joint for %s, which a humanoid must have", strings.Join(missing, ", "))
	}
	return m, m.checkLimbs(model)
}

// checkLimbs refuses a limb whose two bones are given the wrong way round.
func (m *Map) checkLimbs(model *asset.Model) error {
	for _, lower := range []Bone{LeftLowerLeg, RightLowerLeg, LeftLowerArm, RightLowerArm} {
		if upper := lower.Parent(); model.IsBelow(m[upper], m[lower]) {
			return fmt.Errorf("%s (%.80q) hangs from %s (%.80q); swap them", upper, model.Joints[m[upper]].Name, lower, model.Joints[m[lower]].Name)
		}
	}
	return nil
}

// Parse returns the bone of a name, or an error that suggests one.
func Parse(name string) (Bone, error) {
	if b, ok := Named(name); ok {
		return b, nil
	}
	known := make([]string, Count)
	for b := range Count {
		known[b] = b.String()
	}
	hint := suggest.Hint(name, known)
	if b := labelOf(words(name)).bone(); b != NoBone { // another rig's word for it, as in "leftThigh"
		hint = fmt.Sprintf("; did you mean %q?", b)
	}
	if hint == "" {
		hint = `; bones have VRM's names, such as "hips" and "leftUpperArm"`
	}
	return NoBone, fmt.Errorf("a humanoid has no bone %.80q%s", name, hint)
}

// find completes a map that may have some bones already.
func (s *skeleton) find(given Map) (Map, error) {
	withGiven := func(m Map) Map {
		for b := range Count {
			if given.Has(b) {
				m.set(b, given[b])
			}
		}
		return m
	}
	m := withGiven(s.limbsByName())
	if !m.hasLimbs() {
		if byShape := withGiven(s.limbsByShape()); byShape.hasLimbs() {
			m = byShape
		}
	}
	const remedy = `if it is one, give a humanoid map that names its joints, with WithHumanoid or the viewer's --humanoid BONE=JOINT`
	if !m.hasLimbs() {
		missing := slices.DeleteFunc(m.missing(), func(name string) bool { return name == Hips.String() })
		return m, fmt.Errorf("it is not a humanoid: no joint was found for %s, by name or by shape; %s", strings.Join(missing, ", "), remedy)
	}
	if given == Empty() && s.onAllFours(&m) {
		return m, errors.New("it is not a humanoid: no arms were found, as it stands on all four limbs; " + remedy)
	}
	if given != Empty() {
		s.findExtremities(&m)
	}
	s.findTrunk(&m)
	for side := range Right + 1 {
		s.findFingers(&m, side)
	}
	if !m.Has(Hips) {
		return m, errors.New("it is not a humanoid: no joint was found for hips; " + remedy)
	}
	return m, nil
}
