package main

// A clip is a pose as a function of time, keyed at even intervals.
type clip struct {
	name      string
	length    float64 // seconds
	intervals int
	pose      func(t float64) pose
}

func clips() []clip {
	return []clip{
		{"Idle", idleLength, 48, idle},
		walk().clip("Walk", 1),
		sprint().clip("Run", 0.7),
		walkBack().clip("WalkBack", 1.1),
		sideStep(1).clip("StrafeLeft", 0.75),
		sideStep(-1).clip("StrafeRight", 0.75),
		{"Jump", 1.4, 140, jump},
		{"Wave", 2.2, 55, greet},
		aim("AimUp", 45),
		aim("Aim", 0),
		aim("AimDown", -45),
		{"Swing", 1, 50, swing},
		{"Fall", 1.6, 64, fall},
	}
}

func (c clip) bake(s *skeleton) []*frame {
	frames := make([]*frame, c.intervals+1)
	for i := range frames {
		frames[i] = s.solve(c.pose(c.length * float64(i) / float64(c.intervals)))
	}
	return frames
}

// standingDrop keeps the knees just unlocked.
const standingDrop = -0.004

// standing is the pose from which every action starts.
func standing() pose {
	arm := armPose{swing: -3, out: 12, twist: -8, elbow: 18, grip: 0.32}
	return pose{
		shift: vec{0, standingDrop, 0.015},
		scarf: angles{pitch: 2},
		arms:  [2]armPose{arm, arm},
		feet:  [2]footPose{{at: vec{0.115, 0, 0}, yaw: 9}, {at: vec{-0.115, 0, 0}, yaw: -9}},
	}
}

func blink(t, at float64) float64 { return keys{{at - 0.1, 0}, {at, 1}, {at + 0.15, 0}}.at(t) }

const idleLength = 2.4

// idle breathes once and shifts its weight from foot to foot.
func idle(t float64) pose {
	phase := t / idleLength
	breath := wave(phase - 0.35)
	p := standing()
	p.shift = p.shift.Add(vec{0.016 * wave(phase), -0.0015 - 0.0015*wave(2*phase), 0})
	p.pelvis = angles{0, 1.5 * wave(phase+0.2), 1.6 * wave(phase)}
	p.torso = angles{-1.6 * breath, 0, -2.6 * wave(phase-0.05)}
	p.gaze = angles{-wave(phase - 0.45), 4 * wave(phase-0.2), 0.8 * wave(phase-0.15)}
	p.scarf = angles{4 + 2*wave(phase-0.5), 0, 3 * wave(phase-0.2)}
	for side := range p.arms {
		a := &p.arms[side]
		a.shrug = 1.8 * breath
		a.swing += 1.5 * wave(phase-0.1-0.5*float64(side))
		a.elbow += 2.5 * wave(phase-0.45)
		a.grip += 0.04 * wave(phase-0.55)
	}
	p.face.blink = blink(t, 1.6)
	return p
}

// greet waves the right hand three times, and smiles.
func greet(t float64) pose {
	raised := keys{{0.05, 0}, {0.42, 1.04}, {0.6, 1}, {1.65, 1}, {2.15, 0}}.at(t)
	bent := keys{{0, 0}, {0.28, 1.15}, {0.5, 1}, {1.7, 1}, {1.9, 0.85}, {2.2, 0}}.at(t)
	waving := ease(0.3, 0.55, t) * ease(1.8, 1.55, t)
	beat := (t - 0.55) / 0.44

	p := standing()
	p.shift = p.shift.Add(vec{0.025, -0.004, 0}.Mul(raised))
	p.pelvis.roll = 2.5 * raised
	p.torso = angles{-2 * raised, -6 * raised, -8*raised + 0.7*waving*wave(beat)}
	p.gaze = angles{-3 * raised, -3 * raised, 6 * raised}
	p.arms[left].out += 4 * raised
	a := &p.arms[right]
	a.out = lerp(a.out, 104, raised) - 5*waving*wave(beat+0.08)
	a.across = 22 * raised
	a.twist = lerp(a.twist, 86, raised)
	a.elbow = lerp(a.elbow, 58, bent) + 21*waving*wave(beat)
	a.tilt = -16 * waving * wave(beat-0.15)
	a.flex = -10 * raised
	a.grip = lerp(a.grip, 0.04, raised)
	p.face = expression{ease(0.05, 0.4, t) * ease(2.2, 1.8, t), blink(t, 1.92)}
	return p
}

// aim holds a drawn bow. All of the turn is above the pelvis, so that it works
// on a layer masked to the spine and above.
func aim(name string, elevation float64) clip {
	p := standing()
	p.shift[1] = -0.022
	p.feet = [2]footPose{{at: vec{0.13, 0, 0.13}, yaw: 2}, {at: vec{-0.14, 0, -0.13}, yaw: -32}}
	p.torso = angles{2 - 0.42*elevation*cos(28), -56, 0.42 * elevation * sin(28)}
	p.gaze = angles{-0.8 * elevation, -10, 3}
	sight := transform{vec{0, 1.31, 0.02 - 0.09*sin(elevation)}, rotX(-elevation)}
	limb := func(wrist, elbow vec) *reach { return &reach{sight.apply(wrist), sight.rotation.Rotate(elbow)} }
	p.arms[left] = armPose{swing: 90, grip: 1, reach: limb(vec{0.01, 0.04, 0.625}, vec{0.3, -1, 0})}
	p.arms[right] = armPose{swing: 90, shrug: 2, grip: 0.7, reach: limb(vec{-0.15, 0.06, 0.13}, vec{-1, 0.1, -0.6})}
	return clip{name, 1, 1, func(float64) pose { return p }}
}
