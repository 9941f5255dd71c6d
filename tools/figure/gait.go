package main

import "math"

// A gait is one cycle of two steps. At phase 0 every gait has the left foot in
// the middle of its stance, so any two blend in step whatever their lengths.
type gait struct {
	travel vec     // in one cycle
	duty   float64 // the part of the cycle that a foot spends on the ground
	lead   float64 // how far forward of the hips a foot is in mid-stance
	drag   float64 // holds a swinging foot back, so that the knee straightens only as it lands
	width  float64 // from the centre line to a foot

	stanceRoll keys // the foot's roll over its stance, from 0 to 1
	swingRoll  keys // and over its swing
	swingLift  keys

	crouch float64 // the hips' mean drop
	bob    float64 // their rise in mid-stance: up in a walk, down in a run
	sway   float64 // their shift over the standing foot
	turn   float64 // the pelvis's yaw with the forward leg
	lean   angles

	arm        armPose // the mean
	armSwing   float64
	elbowSwing float64
	scarfLift  float64
}

func walk() gait {
	return gait{
		travel: vec{0, 0, 1.28}, duty: 0.6, lead: -0.042, drag: 0.25, width: 0.078,
		stanceRoll: keys{{0, -20}, {0.18, 0}, {0.54, 0}, {0.82, 17}, {1, 46}},
		swingRoll:  keys{{0, 46}, {0.18, 60}, {0.58, 16}, {0.92, -18}, {1, -20}},
		swingLift:  keys{{0, 0}, {0.25, 0.035}, {0.6, 0.022}, {0.85, 0.018}, {1, 0}},
		crouch:     0.03, bob: 0.02, sway: 0.02, turn: 7, lean: angles{pitch: 3},
		arm:      armPose{swing: -5, out: 12, elbow: 22, grip: 0.35},
		armSwing: 24, elbowSwing: 13, scarfLift: 9,
	}
}

func sprint() gait {
	return gait{
		travel: vec{0, 0, 2.45}, duty: 0.3, lead: -0.12, width: 0.074,
		stanceRoll: keys{{0, -9}, {0.2, 0}, {0.42, 0}, {1, 52}},
		swingRoll:  keys{{0, 52}, {0.25, 92}, {0.55, 45}, {0.85, -6}, {1, -9}},
		swingLift:  keys{{0, 0}, {0.1, 0.11}, {0.33, 0.32}, {0.62, 0.19}, {0.86, 0.08}, {1, 0}},
		crouch:     0.056, bob: -0.028, sway: 0.01, turn: 9, lean: angles{pitch: 16},
		arm:      armPose{swing: -6, out: 19, twist: -12, elbow: 88, grip: 0.9},
		armSwing: 44, elbowSwing: 16, scarfLift: 48,
	}
}

func walkBack() gait {
	return gait{
		travel: vec{0, 0, -1}, duty: 0.62, lead: -0.06, width: 0.09,
		stanceRoll: keys{{0, 30}, {0.3, 0}, {0.78, 0}, {1, -14}},
		swingRoll:  keys{{0, -14}, {0.45, 12}, {0.85, 33}, {1, 30}},
		swingLift:  keys{{0, 0}, {0.5, 0.06}, {1, 0}},
		crouch:     0.034, bob: 0.014, sway: 0.022, turn: -5, lean: angles{pitch: 2},
		arm:      armPose{swing: 0, out: 12, elbow: 30, grip: 0.4},
		armSwing: -15, elbowSwing: -8, scarfLift: 4,
	}
}

// sideStep goes toward +X (the left) or -X, in a stance so wide that the feet never cross.
func sideStep(direction float64) gait {
	return gait{
		travel: vec{0.56 * direction, 0, 0}, duty: 0.56, lead: -0.02, width: 0.205,
		stanceRoll: keys{{0, 14}, {0.25, 0}, {0.7, 0}, {1, 20}},
		swingRoll:  keys{{0, 20}, {0.4, 24}, {1, 14}},
		swingLift:  keys{{0, 0}, {0.45, 0.07}, {1, 0}},
		crouch:     0.055, bob: 0.018, sway: 0.035, lean: angles{pitch: 7, roll: -3 * direction},
		arm:      armPose{swing: 4, out: 17, twist: -8, elbow: 44, grip: 0.55},
		armSwing: 5, elbowSwing: 5, scarfLift: 8,
	}
}

func (g gait) clip(name string, length float64) clip {
	return clip{name, length, 36, func(t float64) pose { return g.pose(t / length) }}
}

func (g gait) pose(phase float64) pose {
	stride := wave(phase + 0.25) // 1 with the left leg forward
	over := wave(phase - 0.03)   // 1 with the weight on the left
	bounce := wave(2 * phase)
	p := pose{
		shift:  g.travel.Mul(phase).Add(vec{g.sway * over, g.bob*bounce - g.crouch, 0}),
		pelvis: angles{0.6 * g.lean.pitch, -g.turn * stride, g.lean.roll + 3*wave(phase+0.08)},
		torso: angles{
			0.4*g.lean.pitch - 50*g.bob*wave(2*phase-0.1),
			2.2 * g.turn * wave(phase+0.23),
			-4.5 * wave(phase+0.05),
		},
		gaze:  angles{0.25*g.lean.pitch - 50*g.bob*wave(2*phase-0.2), 0.2 * g.turn * stride, 0.8 * wave(phase-0.1)},
		scarf: angles{g.scarfLift * (1 + 0.3*wave(2*phase-0.45)), 0, 9 * wave(phase+0.05)},
	}
	for side := range 2 {
		own := phase - 0.5*float64(side)
		p.feet[side] = g.foot(side, own)
		p.arms[side] = g.swingArm(own)
	}
	return p
}

// swingArm opposes the leg on its side; the elbow and then the wrist trail behind.
func (g gait) swingArm(phase float64) armPose {
	a := g.arm
	a.swing += g.armSwing * wave(phase-0.26)
	a.elbow += g.elbowSwing * wave(phase-0.33)
	a.across = 0.25 * g.armSwing * ease(-1, 1, wave(phase-0.26))
	a.tilt = -0.25 * g.armSwing * wave(phase-0.42)
	return a
}

// foot keeps a foot on its print through the stance, then carries it to the next.
func (g gait) foot(side int, phase float64) footPose {
	sinceContact := phase + g.duty/2
	prints := math.Floor(sinceContact)
	t := sinceContact - prints
	outward := 1 - 2*float64(side)
	f := footPose{at: vec{outward * g.width, 0, g.lead}, yaw: 5 * outward}
	if t < g.duty {
		f.roll = g.stanceRoll.at(t / g.duty)
	} else {
		t = (t - g.duty) / (1 - g.duty)
		prints += ease(0, 1, math.Pow(t, 1+g.drag))
		f.at[1] = g.swingLift.at(t)
		f.roll = g.swingRoll.at(t)
		f.loose = ease(0.01, 0.16, f.at[1])
	}
	f.at = f.at.Add(g.travel.Mul(prints + 0.5*float64(side)))
	return f
}
