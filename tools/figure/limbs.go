package main

// buildArm returns the left arm hanging from the origin, its palm toward -X.
func buildArm() mesh {
	var m mesh
	m.add(armSkin, sleeve(), forearm())
	m.join(placed(buildHand(), vec{0, -upperArmLength - forearmLength, 0}, rotY(0)))
	return m
}

func armSkin(p vec) weights {
	const elbow, wrist = -upperArmLength, -upperArmLength - forearmLength
	return only(upperArm).
		toward(shoulder, ease(-0.05, 0.085, 0.8*p[1]-0.6*p[0])).
		toward(lowerArm, ease(elbow+0.05, elbow-0.05, p[1])).
		toward(hand, 0.5*ease(wrist+0.03, wrist-0.01, p[1]))
}

// sleeve starts inside the chest and bends over the shoulder, which it shapes.
func sleeve() mesh {
	cloth, trim := rgb(tunicColour), rgb(trimColour)
	return sweep(12, facing(vec{0, 0, 1}), []knot{
		{vec{-0.09, 0.062, 0}, 0, 0, cloth},
		{vec{-0.058, 0.038, 0}, 0.054, 0.068, cloth},
		{vec{-0.016, 0.002, 0}, 0.06, 0.071, cloth},
		{vec{-0.002, -0.045, 0}, 0.062, 0.069, cloth},
		{vec{0, -0.095, 0}, 0.061, 0.065, cloth},
		{vec{0, -0.146, 0}, 0.06, 0.062, cloth},
		{vec{0, -0.148, 0}, 0.063, 0.065, trim},
		{vec{0, -0.176, 0}, 0.062, 0.064, trim},
		{vec{0, -0.16, 0}, 0, 0, trim.Mul(0.2)},
	})
}

// forearm runs from inside the sleeve to the wrist, and wears a leather cuff.
func forearm() mesh {
	flesh, leather := rgb(skinColour), rgb(leatherColour)
	return column(10, round, []level{
		{-0.15, 0.048, 0.05, 0, flesh.Mul(0.6)},
		{-0.215, 0.045, 0.047, 0, flesh},
		{-0.255, 0.043, 0.045, -0.002, flesh},
		{-0.3, 0.047, 0.049, 0, flesh},
		{-0.36, 0.043, 0.045, 0, flesh.Mul(0.9)},
		{-0.358, 0.051, 0.053, 0, rgb(tanColour)},
		{-0.378, 0.048, 0.05, 0, leather},
		{-0.478, 0.036, 0.04, 0, leather},
	})
}

func buildHand() mesh {
	flesh := rgb(skinColour)
	var m mesh
	m.add(handSkin, column(8, padded, []level{
		{0.025, 0.024, 0.028, 0, flesh.Mul(0.7)},
		{-0.005, 0.024, 0.031, 0, flesh.Mul(0.9)},
		{-0.04, 0.026, 0.046, 0.002, flesh},
		{-0.082, 0.02, 0.05, 0, flesh},
		{-0.098, 0.012, 0.043, 0, flesh.Mul(0.85)},
	}))
	for i, length := range []float64{0.064, 0.078, 0.084, 0.077} {
		z := 0.0235 * (float64(i) - 1.5)
		m.add(handSkin, sweep(5, facing(vec{1, 0, 0}), []knot{
			{vec{0, -0.07, z * 0.9}, 0, 0, flesh},
			{vec{0, -0.088, z}, 0.0145, 0.017, flesh},
			{vec{0, -0.126, z * 1.08}, 0.0138, 0.015, flesh},
			{vec{0, -0.078 - length, z * 1.12}, 0.012, 0.012, flesh},
			{vec{0, -0.087 - length, z * 1.12}, 0, 0, flesh},
		}))
	}
	m.add(thumbSkin, sweep(6, facing(vec{1, 0, 0}), []knot{
		{vec{-0.004, -0.008, 0.01}, 0, 0, flesh},
		{vec{-0.008, -0.032, 0.032}, 0.022, 0.02, flesh},
		{vec{-0.015, -0.06, 0.06}, 0.016, 0.015, flesh},
		{vec{-0.019, -0.088, 0.072}, 0.013, 0.013, flesh},
		{vec{-0.02, -0.098, 0.075}, 0, 0, flesh},
	}))
	return m
}

func handSkin(p vec) weights {
	return only(hand).
		toward(lowerArm, ease(-0.015, 0.025, p[1])).
		toward(fingers, ease(-0.072, -0.104, p[1])).
		toward(fingerTips, ease(-0.11, -0.142, p[1]))
}

func thumbSkin(p vec) weights { return only(hand).toward(thumb, ease(-0.015, -0.055, p[1])) }

// buildLeg returns the left leg, centred on x = 0.
func buildLeg() mesh {
	var m mesh
	m.add(legSkin, trouserLeg(), bootShaft())
	m.add(footSkin, bootFoot())
	return m
}

func legSkin(p vec) weights {
	return only(upperLeg).
		toward(hips, ease(0.8, 0.96, p[1])).
		toward(lowerLeg, ease(kneeHeight+0.065, kneeHeight-0.065, p[1])).
		toward(foot, ease(0.17, 0.07, p[1]))
}

func trouserLeg() mesh {
	cloth := rgb(trouserColour)
	return column(10, round, []level{
		{0.9, 0, 0, 0, cloth.Mul(0.5)},
		{0.85, 0.072, 0.078, 0, cloth.Mul(0.5)},
		{0.75, 0.085, 0.092, 0.002, cloth.Mul(0.65)},
		{0.65, 0.08, 0.087, 0.004, cloth},
		{0.55, 0.07, 0.077, 0.002, cloth},
		{0.49, 0.067, 0.074, 0.002, cloth.Mul(1.15)},
		{0.43, 0.068, 0.074, -0.002, cloth},
		{0.37, 0.054, 0.058, -0.002, cloth.Mul(0.5)},
	})
}

func bootShaft() mesh {
	leather, cuff := rgb(leatherColour), rgb(tanColour)
	return column(10, round, []level{
		{0.37, 0, 0, 0, cuff.Mul(0.3)},
		{0.392, 0.076, 0.082, -0.002, cuff},
		{0.322, 0.073, 0.079, -0.004, cuff},
		{0.322, 0.063, 0.069, -0.004, leather.Mul(0.5)},
		{0.26, 0.061, 0.066, -0.005, leather},
		{0.165, 0.049, 0.054, -0.004, leather},
		{0.11, 0.051, 0.064, 0.002, leather},
		{0.06, 0.054, 0.07, 0, leather},
		{0.03, 0.046, 0.062, -0.004, leather.Mul(0.85)},
	})
}

// bootFoot is lofted from heel to toe, so that it has rings to bend at the ball.
func bootFoot() mesh {
	const soleHeight = 0.02
	leather, sole := rgb(leatherColour), rgb(soleColour)
	var rings []ring
	for _, s := range []struct{ z, width, top, bottom float64 }{
		{heelZ - 0.006, 0.024, 0.06, 0.005},
		{heelZ + 0.016, 0.049, 0.1, 0},
		{0.02, 0.055, 0.128, 0},
		{0.07, 0.06, 0.1, 0},
		{ballZ, 0.064, 0.082, 0},
		{0.165, 0.058, 0.077, 0},
		{0.197, 0.04, 0.062, 0.005},
		{0.208, 0.018, 0.042, 0.008},
	} {
		half := ring{
			{position: vec{s.width * 0.76, lerp(soleHeight, s.top, 0.72), s.z}, colour: leather},
			{position: vec{s.width * 0.97, soleHeight + 0.002, s.z}, colour: leather.Mul(0.85)},
			{position: vec{s.width * 1.04, soleHeight, s.z}, colour: sole},
			{position: vec{s.width, s.bottom, s.z}, colour: sole},
		}
		r := append(tip(vec{0, s.top, s.z}, leather.Mul(1.15)), half...)
		for i := len(half) - 1; i >= 0; i-- {
			r = append(r, vertex{position: mirror(half[i].position), colour: half[i].colour})
		}
		rings = append(rings, r)
	}
	return loft(rings...)
}

// footSkin gives the sole wholly to the toes from the ball on, so that it stays
// put while the heel lifts; the upper creases more gradually.
func footSkin(p vec) weights {
	return only(foot).toward(toes, ease(0.07, ballZ+0.05*ease(0.025, 0.07, p[1]), p[2]))
}
