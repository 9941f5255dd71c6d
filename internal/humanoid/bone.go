package humanoid

import "strings"

// A Bone is one of the parts of a humanoid that VRM 1 names. Parents come before their children.
type Bone int

// The bones. Those of the right side are in the order of the left's, and each finger's three are in a row.
const (
	Hips Bone = iota
	Spine
	Chest
	UpperChest
	Neck
	Head
	Jaw

	LeftEye
	LeftUpperLeg
	LeftLowerLeg
	LeftFoot
	LeftToes
	LeftShoulder
	LeftUpperArm
	LeftLowerArm
	LeftHand
	LeftThumbMetacarpal
	LeftThumbProximal
	LeftThumbDistal
	LeftIndexProximal
	LeftIndexIntermediate
	LeftIndexDistal
	LeftMiddleProximal
	LeftMiddleIntermediate
	LeftMiddleDistal
	LeftRingProximal
	LeftRingIntermediate
	LeftRingDistal
	LeftLittleProximal
	LeftLittleIntermediate
	LeftLittleDistal

	RightEye
	RightUpperLeg
	RightLowerLeg
	RightFoot
	RightToes
	RightShoulder
	RightUpperArm
	RightLowerArm
	RightHand
	RightThumbMetacarpal
	RightThumbProximal
	RightThumbDistal
	RightIndexProximal
	RightIndexIntermediate
	RightIndexDistal
	RightMiddleProximal
	RightMiddleIntermediate
	RightMiddleDistal
	RightRingProximal
	RightRingIntermediate
	RightRingDistal
	RightLittleProximal
	RightLittleIntermediate
	RightLittleDistal

	Count // how many there are
)

// NoBone is the parent of the hips.
const NoBone Bone = -1

// A Side is the character's own left or right.
type Side int

// The sides.
const (
	Left Side = iota
	Right
)

const perSide = RightEye - LeftEye

// names returns the bones of the middle, and then those of a side without their "left" or "right".
func names() [RightEye]string {
	return [...]string{
		"hips", "spine", "chest", "upperChest", "neck", "head", "jaw",
		"Eye", "UpperLeg", "LowerLeg", "Foot", "Toes", "Shoulder", "UpperArm", "LowerArm", "Hand",
		"ThumbMetacarpal", "ThumbProximal", "ThumbDistal",
		"IndexProximal", "IndexIntermediate", "IndexDistal",
		"MiddleProximal", "MiddleIntermediate", "MiddleDistal",
		"RingProximal", "RingIntermediate", "RingDistal",
		"LittleProximal", "LittleIntermediate", "LittleDistal",
	}
}

// String returns the bone's name in VRM 1, such as "leftUpperArm".
func (b Bone) String() string {
	switch {
	case b >= RightEye:
		return "right" + names()[b-perSide]
	case b >= LeftEye:
		return "left" + names()[b]
	}
	return names()[b]
}

// Named returns the bone of a name, in any letter case.
func Named(name string) (Bone, bool) {
	for b := range Count {
		if strings.EqualFold(name, b.String()) {
			return b, true
		}
	}
	return NoBone, false
}

// On returns the like bone of a side. A bone of the middle is its own.
func (b Bone) On(side Side) Bone {
	switch {
	case b < LeftEye:
		return b
	case b >= RightEye:
		b -= perSide
	}
	return b + Bone(side)*perSide
}

// Opposite returns the like bone of the other side. A bone of the middle is its own.
func (b Bone) Opposite() Bone {
	if b >= RightEye {
		return b.On(Left)
	}
	return b.On(Right)
}

// Parent returns the bone that b hangs from in a humanoid that has them all.
func (b Bone) Parent() Bone {
	if b >= RightEye {
		return b.On(Left).Parent().On(Right)
	}
	switch b {
	case LeftEye:
		return Head
	case LeftUpperLeg:
		return Hips
	case LeftShoulder:
		return UpperChest
	case LeftIndexProximal, LeftMiddleProximal, LeftRingProximal, LeftLittleProximal:
		return LeftHand
	}
	return b - 1
}

// Required tells whether a skeleton is no humanoid without the bone: the hips, and the upper and lower
// bone of each limb. VRM asks for more, but stylised rigs do without hands, a spine or even a head.
func (b Bone) Required() bool {
	switch b.On(Left) {
	case Hips, LeftUpperLeg, LeftLowerLeg, LeftUpperArm, LeftLowerArm:
		return true
	}
	return false
}
