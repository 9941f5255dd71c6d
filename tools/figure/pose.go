package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// angles turn a part of the trunk: pitch leans it forward, yaw turns it to the
// left and roll tips it to the right.
type angles struct{ pitch, yaw, roll float64 }

func (a angles) rotation(share float64) quat {
	return rotY(a.yaw * share).Mul(rotX(a.pitch * share)).Mul(rotZ(a.roll * share))
}

// A pose is what an animator controls. Its zero value stands to attention.
type pose struct {
	shift  vec    // of the hips, from rest
	pelvis angles // in model space
	torso  angles // relative to the pelvis, shared by the spine and the chest
	gaze   angles // in model space, so the head is steady whatever the trunk does
	scarf  angles // relative to the chest; pitch lifts the tails off the back
	arms   [2]armPose
	feet   [2]footPose
	face   expression
}

// An armPose means the same on either side.
type armPose struct {
	swing  float64 // forward
	out    float64 // away from the body
	across float64 // about the vertical, toward the other arm
	twist  float64 // about the upper arm, turning the forearm outward
	elbow  float64
	shrug  float64
	flex   float64 // the wrist, toward the palm
	tilt   float64 // the wrist, toward the little finger
	grip   float64 // 0 is an open hand and 1 a fist
	reach  *reach  // if set, it replaces the angles of the upper arm and the elbow
}

// A reach puts the wrist at a point of model space, with the elbow toward a direction.
type reach struct{ wrist, elbow vec }

// A footPose places a foot in model space; the leg follows by inverse kinematics.
type footPose struct {
	at    vec     // the point of the sole under the ankle, before any roll
	yaw   float64 // to the left
	roll  float64 // positive lifts the heel about the ball, negative the toes about the heel
	loose float64 // 0 keeps the toes flat as the heel lifts, 1 lets them follow the foot
}

func (p footPose) ankle() transform {
	pivot := vec{0, ballHeight, ballZ}
	if p.roll < 0 {
		pivot = vec{0, 0, heelZ}
	}
	local := pivot.Add(rotX(p.roll).Rotate(vec{0, ankleHeight, 0}.Sub(pivot)))
	return transform{p.at.Add(rotY(p.yaw).Rotate(local)), rotY(p.yaw).Mul(rotX(p.roll))}
}

// solve turns a pose into joint rotations.
func (s *skeleton) solve(p pose) *frame {
	f := restFrame()
	f.hips = f.hips.Add(p.shift)
	f.face = p.face
	f.rotations[hips] = p.pelvis.rotation(1)
	f.rotations[spine] = p.torso.rotation(0.5)
	f.rotations[chest] = p.torso.rotation(0.5)
	f.rotations[scarf] = p.scarf.rotation(1)

	turn := s.world(f, chest).rotation.Conjugate().Mul(p.gaze.rotation(1))
	f.rotations[neck] = mgl64.QuatNlerp(mgl64.QuatIdent(), turn, 0.45)
	s.orient(f, head, p.gaze.rotation(1))
	for side := range 2 {
		s.solveArm(f, side, p.arms[side])
		s.solveLeg(f, side, p.feet[side])
	}
	return f
}

// orient gives a joint a rotation in model space.
func (s *skeleton) orient(f *frame, j joint, q quat) {
	f.rotations[j] = s.world(f, s[j].parent).rotation.Conjugate().Mul(q).Normalize()
}

func (s *skeleton) solveArm(f *frame, side int, a armPose) {
	// The collarbone rises with a raised arm and follows its swing.
	rise := a.shrug + 14*ease(40, 160, max(a.swing, a.out))
	follow := 7 * sin(a.swing)
	f.set(shoulder, side, rotY(-follow).Mul(rotZ(rise)))
	f.set(upperArm, side, rotZ(-rise).Mul(rotY(follow-a.across)).Mul(rotX(-a.swing)).Mul(rotZ(a.out)).Mul(rotY(a.twist)))
	f.set(lowerArm, side, rotX(-a.elbow))
	if a.reach != nil {
		toWrist := a.reach.wrist.Sub(s.world(f, upperArm.on(side)).position)
		s.bend(f, upperArm.on(side), a.reach.wrist, toWrist.Cross(a.reach.elbow), -1)
	}
	f.set(hand, side, rotZ(-a.flex).Mul(rotX(a.tilt)))
	f.set(fingers, side, rotZ(-82*a.grip))
	f.set(fingerTips, side, rotZ(-98*a.grip))
	f.set(thumb, side, rotY(-62*a.grip).Mul(rotX(12*a.grip)))
}

func (s *skeleton) solveLeg(f *frame, side int, p footPose) {
	ankle := p.ankle()
	s.bend(f, upperLeg.on(side), ankle.position, rotY(p.yaw).Rotate(vec{1, 0, 0}), 1)
	s.orient(f, foot.on(side), ankle.rotation)
	f.rotations[toes.on(side)] = rotX(-max(p.roll, 0) * (1 - p.loose))
}

// bend solves the two bones from root on, so that their end meets target. Their X
// axes lie as near to hinge as they can, and the lower one folds about it: backward
// (a knee) if fold is 1, forward (an elbow) if it is -1.
func (s *skeleton) bend(f *frame, root joint, target, hinge vec, fold float64) {
	upper, lower := s[root+1].offset.Len(), s[root+2].offset.Len()
	line := target.Sub(s.world(f, root).position)
	distance := min(line.Len(), (upper+lower)*0.9995)
	corner := func(a, b, opposite float64) float64 {
		return mgl64.RadToDeg(math.Acos((a*a + b*b - opposite*opposite) / (2 * a * b)))
	}
	y := line.Normalize().Mul(-1)
	z := hinge.Cross(y).Normalize()
	straight := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(y.Cross(z), y, z).Mat4())
	s.orient(f, root, straight.Mul(rotX(-fold*corner(upper, distance, lower))))
	f.rotations[root+1] = rotX(fold * (180 - corner(upper, lower, distance)))
}
