// Package humanoid finds which of a model's joints are the hips, the head, the limbs and the fingers.
package humanoid

import (
	"fmt"
	"strings"

	"github.com/throng/throng/internal/asset"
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

// Find returns a model's humanoid. The error does not name the model.
func Find(model *asset.Model) (Map, error) {
	m := Empty()
	for j, joint := range model.Joints {
		name := strings.ToLower(joint.Name[strings.LastIndex(joint.Name, ":")+1:])
		if b := guess(name); b != NoBone && !m.Has(b) {
			m[b] = j
		}
	}
	for b := range Count {
		if b.Required() && !m.Has(b) {
			return m, fmt.Errorf("it is not a humanoid: no joint was found for %s", b)
		}
	}
	for _, pair := range [][3]Bone{{Hips, LeftUpperLeg, RightUpperLeg}, {Chest, LeftUpperArm, RightUpperArm}} {
		j := m[pair[1]]
		for j != asset.None && (!model.IsBelow(m[pair[2]], j) || j == m[Neck] || pair[0] == Hips && j == m[Spine]) {
			j = model.Joints[j].Parent
		}
		m[pair[0]] = j
	}
	return m, nil
}

func guess(name string) Bone {
	has := func(words string) bool {
		for _, w := range strings.Fields(words) {
			if strings.Contains(name, w) {
				return true
			}
		}
		return false
	}
	padded := " " + strings.NewReplacer("_", " ", ".", " ").Replace(name) + " "
	left, right := has("left") || strings.Contains(padded, " l "), has("right") || strings.Contains(padded, " r ")
	for _, rule := range []struct {
		words string
		bone  Bone
	}{
		{"clavicle shoulder", LeftShoulder}, {"forearm lowerarm low_arm elbow", LeftLowerArm}, {"arm. arm_ upperarm leftarm rightarm", LeftUpperArm},
		{"thigh upleg upperleg up_leg _leg_", LeftUpperLeg}, {"shin calf knee leg", LeftLowerLeg}, {"toe ball", LeftToes},
		{"foot", LeftFoot}, {"hand wrist", LeftHand}, {"hips pelvis root", Hips}, {"spine abdomen tummy torso_1", Spine}, {"neck", Neck}, {"head", Head},
	} {
		if has(rule.words) && (rule.bone < LeftEye) == (!left && !right) {
			if right {
				return rule.bone.On(Right)
			}
			return rule.bone
		}
	}
	return NoBone
}
