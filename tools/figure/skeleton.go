package main

import "github.com/go-gl/mathgl/mgl64"

// A joint is an index into the skeleton. Parents come before their children.
type joint int

// The limb joints named here are the left ones; see [joint.on].
const (
	hips joint = iota
	spine
	chest
	neck
	head
	scarf
	shoulder
	upperArm
	lowerArm
	hand
	fingers
	fingerTips
	thumb
	upperLeg
	lowerLeg
	foot
	toes

	jointsPerSide = toes - shoulder + 1
	jointCount    = toes + 1 + jointsPerSide
	noJoint       = joint(-1)
)

const (
	left = iota
	right
)

// on returns a left joint's counterpart on a side. A central joint is its own.
func (j joint) on(side int) joint {
	if side == right && j >= shoulder {
		return j + jointsPerSide
	}
	return j
}

// Measurements that the skeleton, the mesh and the poses share.
const (
	hipsHeight     = 0.93
	legSpacing     = 0.088
	thighLength    = 0.39
	shinLength     = 0.395
	ankleHeight    = 0.095
	kneeHeight     = ankleHeight + shinLength
	ballHeight     = 0.03
	ballZ          = 0.115
	heelZ          = -0.07
	upperArmLength = 0.255
	forearmLength  = 0.235
)

type transform struct {
	position vec
	rotation quat
}

func (t transform) apply(p vec) vec { return t.rotation.Rotate(p).Add(t.position) }

func (t transform) inverse() transform {
	q := t.rotation.Conjugate()
	return transform{q.Rotate(t.position).Mul(-1), q}
}

type bone struct {
	name   string
	parent joint
	offset vec
}

// A skeleton is the joint hierarchy. Where every rotation is the identity, all
// joints have the model's axes and the limbs hang straight down.
type skeleton [jointCount]bone

func newSkeleton() *skeleton {
	s := &skeleton{
		hips:       {"Hips", noJoint, vec{0, hipsHeight, 0}},
		spine:      {"Spine", hips, vec{0, 0.1, 0}},
		chest:      {"Chest", spine, vec{0, 0.15, 0}},
		neck:       {"Neck", chest, vec{0, 0.21, -0.01}},
		head:       {"Head", neck, vec{0, 0.09, 0.005}},
		scarf:      {"Scarf", chest, vec{0, 0.21, -0.11}},
		shoulder:   {"Shoulder", chest, vec{0.045, 0.15, -0.005}},
		upperArm:   {"UpperArm", shoulder, vec{0.135, -0.018, 0}},
		lowerArm:   {"LowerArm", upperArm, vec{0, -upperArmLength, 0}},
		hand:       {"Hand", lowerArm, vec{0, -forearmLength, 0}},
		fingers:    {"Fingers", hand, vec{0, -0.088, 0}},
		fingerTips: {"FingerTips", fingers, vec{0, -0.038, 0}},
		thumb:      {"Thumb", hand, vec{-0.008, -0.03, 0.026}},
		upperLeg:   {"UpperLeg", hips, vec{legSpacing, kneeHeight + thighLength - hipsHeight, 0}},
		lowerLeg:   {"LowerLeg", upperLeg, vec{0, -thighLength, 0}},
		foot:       {"Foot", lowerLeg, vec{0, -shinLength, 0}},
		toes:       {"Toes", foot, vec{0, ballHeight - ankleHeight, ballZ}},
	}
	for j := shoulder; j <= toes; j++ {
		b := s[j]
		s[j].name = "Left" + b.name
		s[j.on(right)] = bone{"Right" + b.name, b.parent.on(right), mirror(b.offset)}
	}
	return s
}

// A frame is one instant of a clip, as the file stores it.
type frame struct {
	hips      vec
	rotations [jointCount]quat // each relative to its parent
	face      expression
}

// restFrame is the A-pose in which the mesh is bound.
func restFrame() *frame {
	f := &frame{hips: vec{0, hipsHeight, 0}}
	for j := range f.rotations {
		f.rotations[j] = mgl64.QuatIdent()
	}
	f.set(upperArm, left, rotZ(30))
	f.set(upperArm, right, rotZ(30))
	return f
}

// set takes a rotation described for the left side.
func (f *frame) set(j joint, side int, q quat) {
	if side == right {
		q = mirrorRotation(q)
	}
	f.rotations[j.on(side)] = q
}

// world returns a joint's transform in model space.
func (s *skeleton) world(f *frame, j joint) transform {
	if j == hips {
		return transform{f.hips, f.rotations[hips]}
	}
	parent := s.world(f, s[j].parent)
	return transform{parent.apply(s[j].offset), parent.rotation.Mul(f.rotations[j])}
}
