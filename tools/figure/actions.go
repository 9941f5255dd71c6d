package main

// jump goes straight up: a crouch, a ballistic flight, and a landing on the toes.
func jump(t float64) pose {
	const takeOff, touchDown, gravity = 0.4, 0.92, 12.0
	flight := max(0, gravity/2*(t-takeOff)*(touchDown-t))
	height := keys{{0, standingDrop}, {0.24, -0.21}, {0.3, -0.18}, {0.36, -0.075}, {takeOff, 0.04}, {0.5, 0.04},
		{touchDown, 0.04}, {0.96, -0.075}, {1.05, -0.2}, {1.26, -0.03}, {1.4, standingDrop}}.at(t)
	fold := keys{{0, 0}, {0.24, 1}, {0.42, -0.1}, {0.68, 0.25}, {0.9, 0.15}, {1.08, 0.9}, {1.4, 0}}.at(t)
	tuck := keys{{takeOff, 0}, {0.47, 0.01}, {0.68, 0.2}, {0.87, 0.01}, {touchDown, 0}}

	p := standing()
	p.shift = vec{0, height + flight, 0.015 - 0.075*fold}
	p.pelvis.pitch = 20 * fold
	p.torso.pitch = 18 * fold
	p.gaze.pitch = keys{{0, 0}, {0.22, 12}, {0.45, -12}, {0.85, 6}, {1.12, 16}, {1.4, 0}}.at(t)
	p.scarf.pitch = keys{{0, 2}, {0.25, 14}, {0.45, 0}, {0.7, 40}, {0.95, 85}, {1.15, 0}, {1.28, 9}, {1.4, 2}}.at(t)
	for side := range 2 {
		a, f := &p.arms[side], &p.feet[side]
		a.swing = keys{{0, -3}, {0.24, -48}, {0.5, 128}, {0.68, 112}, {0.92, 35}, {1.1, 38}, {1.4, -3}}.at(t)
		a.out = keys{{0, 12}, {0.3, 14}, {0.55, 36}, {0.9, 48}, {1.12, 20}, {1.4, 12}}.at(t)
		a.elbow = keys{{0, 18}, {0.26, 14}, {0.4, 48}, {0.58, 24}, {0.95, 30}, {1.15, 50}, {1.4, 18}}.at(t)
		a.grip = keys{{0, 0.32}, {0.24, 0.8}, {0.6, 0.1}, {1, 0.2}, {1.4, 0.32}}.at(t)
		drawnUp := tuck.at(t) * (1 + 0.4*float64(side))
		f.at = f.at.Add(vec{0, flight + drawnUp, -0.35 * float64(side) * drawnUp})
		f.roll = keys{{0.3, 0}, {takeOff, 40}, {0.5, 50}, {0.72, 28}, {touchDown, 36}, {1, 0}}.at(t)
		f.loose = ease(0.01, 0.15, flight)
	}
	p.face = expression{keys{{0.3, 0}, {0.55, 1}, {0.9, 1}, {1.3, 0}}.at(t), blink(t, 1.02)}
	return p
}

// swing cuts from above the right shoulder to the left hip. A blade held along the
// right hand's +Z passes straight ahead at about 0.46 s.
func swing(t float64) pose {
	// The hips lead, then the chest, the arm and last the wrist.
	turn := keys{{0, 0}, {0.28, -1}, {0.48, 0.9}, {0.6, 1}, {1, 0}}
	lunge := keys{{0, 0}, {0.26, -0.4}, {0.48, 1}, {0.62, 0.95}, {1, 0}}.at(t)
	guard := ease(0, 0.25, t) * ease(1, 0.65, t)

	p := standing()
	p.shift = p.shift.Add(vec{0.03 * lunge, -0.02*guard - 0.075*max(lunge, 0), 0.09 * lunge})
	p.pelvis = angles{7 * lunge, 16 * turn.at(t*(1+0.15*(1-t))), 0}
	p.torso = angles{14 * lunge, 30 * turn.at(t), -5 * turn.at(t)}
	p.gaze = angles{7 * lunge, 8 * turn.at(t), 0}
	p.scarf = angles{2 + 26*ease(0.3, 0.52, t)*ease(0.9, 0.55, t), 0, 20 * turn.at(t-0.1) * ease(1, 0.8, t)}
	p.feet[left].at[1] = keys{{0.2, 0}, {0.33, 0.07}, {0.44, 0}, {0.68, 0}, {0.81, 0.05}, {0.94, 0}}.at(t)
	p.feet[left].at[2] = 0.3 * ease(0.22, 0.43, t) * ease(0.93, 0.7, t)
	p.feet[left].roll = keys{{0.28, 0}, {0.42, -14}, {0.5, 0}}.at(t)
	p.feet[right].roll = 26 * ease(0.32, 0.5, t) * ease(0.92, 0.62, t)
	p.arms[right] = armPose{
		swing:  keys{{0, -3}, {0.28, 128}, {0.35, 132}, {0.44, 88}, {0.53, 46}, {0.65, 40}, {1, -3}}.at(t),
		out:    keys{{0, 12}, {0.3, 26}, {0.44, 8}, {0.55, -4}, {1, 12}}.at(t),
		across: keys{{0, 0}, {0.3, -22}, {0.44, -8}, {0.56, 14}, {1, 0}}.at(t),
		twist:  keys{{0, -8}, {0.3, 16}, {0.46, 24}, {0.65, 10}, {1, -8}}.at(t),
		elbow:  keys{{0, 18}, {0.2, 56}, {0.35, 58}, {0.46, 10}, {0.62, 14}, {0.8, 34}, {1, 18}}.at(t),
		tilt:   keys{{0, 0}, {0.2, 22}, {0.36, 8}, {0.47, 52}, {0.62, 56}, {1, 0}}.at(t),
		grip:   1,
	}
	a := &p.arms[left]
	a.swing += keys{{0, 0}, {0.3, 48}, {0.54, -32}, {0.66, -28}, {1, 0}}.at(t)
	a.out += 12 * guard
	a.elbow += 50 * guard
	a.grip += 0.55 * guard
	return p
}

// fall takes a blow to the chest, staggers a step, sits and ends flat on its back.
func fall(t float64) pose {
	p := standing()
	p.shift = vec{
		0,
		keys{{0, standingDrop}, {0.15, -0.025}, {0.38, -0.1}, {0.56, -0.36}, {0.72, -0.775}, {0.8, -0.755}, {0.95, -0.79}}.at(t),
		keys{{0, 0.015}, {0.14, -0.09}, {0.4, -0.33}, {0.72, -0.66}, {1, -0.73}}.at(t),
	}
	p.pelvis.pitch = keys{{0, 0}, {0.12, -7}, {0.4, -10}, {0.72, -52}, {0.95, -88}}.at(t)
	p.torso.pitch = keys{{0, 0}, {0.1, -22}, {0.42, 20}, {0.72, 26}, {0.98, 0}, {1.1, 6}, {1.25, 0}}.at(t)
	p.torso.yaw = keys{{0, 0}, {0.12, -14}, {0.5, 8}, {0.9, 0}}.at(t)
	p.gaze.pitch = keys{{0, 0}, {0.06, 6}, {0.2, -30}, {0.5, 16}, {0.78, -15}, {1.02, -84}, {1.14, -72}, {1.32, -85}}.at(t)
	p.gaze.roll = 14 * ease(1.1, 1.5, t)
	p.scarf.pitch = keys{{0, 2}, {0.15, 22}, {0.4, 2}, {0.65, 18}, {0.88, -4}}.at(t)
	for side := range p.arms {
		late := t - 0.05*float64(side)*ease(0, 0.3, t)
		a := &p.arms[side]
		a.swing = keys{{0, -3}, {0.18, 34}, {0.45, 48 + 30*float64(side)}, {0.75, 60}, {1.08, -8}, {1.18, -1}, {1.32, -9}}.at(late)
		a.out = keys{{0, 12}, {0.2, 38}, {0.6, 40}, {1.05, 62 - 24*float64(side)}}.at(late)
		a.twist = lerp(a.twist, 84-160*float64(side), ease(0.7, 1.15, late))
		a.elbow = keys{{0, 18}, {0.2, 55}, {0.7, 30}, {1, 50}, {1.25, 42 - 24*float64(side)}}.at(late)
		a.grip = keys{{0, 0.32}, {0.15, 0}, {1, 0.1}, {1.5, 0.35}}.at(late)
	}
	l, r := &p.feet[left], &p.feet[right]
	l.at[1] = keys{{0.55, 0}, {0.85, 0.16}, {1.15, 0.006}}.at(t)
	l.at[2] = keys{{0.55, 0}, {0.8, 0.06}, {1.15, 0.185}}.at(t)
	l.roll = keys{{0.1, 0}, {0.5, -24}, {0.85, -60}, {1.2, -66}}.at(t)
	r.at[1] = keys{{0.08, 0}, {0.2, 0.07}, {0.34, 0}, {0.7, 0}, {0.9, 0.08}, {1.1, 0}}.at(t)
	r.at[2] = keys{{0.08, 0}, {0.34, -0.3}, {0.7, -0.3}, {1.1, -0.07}}.at(t)
	r.at[0] -= 0.06 * ease(0.08, 0.34, t)
	r.roll = keys{{0.05, 0}, {0.24, 18}, {0.42, 0}, {0.66, 0}, {1.1, -24}}.at(t)
	p.face.blink = keys{{0, 0}, {0.075, 1}, {0.25, 1}, {0.4, 0}, {0.62, 0}, {0.75, 1}}.at(t)
	return p
}
