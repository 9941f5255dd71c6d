package main

// The palette, in sRGB. The tunic is nearly white so that it takes a tint.
const (
	skinColour    = 0xf2b98f
	blushColour   = 0xee9478
	hairColour    = 0x7a3f22
	hairLight     = 0xa85f2e
	inkColour     = 0x2a1712
	irisColour    = 0x2f8f9d
	whiteColour   = 0xfdfaf4
	mouthColour   = 0x7d2a26
	tunicColour   = 0xefe8d6
	trimColour    = 0x2f8794
	scarfColour   = 0xd9483b
	trouserColour = 0x46546f
	leatherColour = 0x7d4e2e
	tanColour     = 0xb47f4b
	soleColour    = 0x3a2a22
	brassColour   = 0xf0c050
)

// buildFigure returns the whole character in the rest pose. Every expression
// gives the same triangles, so the difference between two is a morph target.
func buildFigure(s *skeleton, e expression) mesh {
	var m mesh
	m.add(torsoSkin, tunic(), belt(), buckle(), baldric())
	m.add(func(vec) weights { return torsoSkin(vec{-0.15, 0.9, 0}) }, pouch())
	m.add(neckSkin, neckShape())
	m.add(rigid(chest), scarfWrap(), scarfFold())
	m.add(scarfSkin, scarfTail(0.055, 0.25), scarfTail(-0.05, 0.19))
	m.join(buildHead(e))
	arm := buildArm()
	m.joinPair(arm.moved(s.world(restFrame(), upperArm).apply))
	m.joinPair(placed(buildLeg(), vec{legSpacing, 0, 0}, rotY(0)))
	return m
}

func torsoProfile() profile {
	cloth, trim, under := rgb(tunicColour), rgb(trimColour), rgb(trouserColour).Mul(0.5)
	return profile{padded, []level{
		{1.41, 0, 0, -0.01, cloth},
		{1.39, 0.1, 0.068, -0.01, cloth.Mul(0.9)},
		{1.35, 0.158, 0.094, -0.006, cloth},
		{1.29, 0.174, 0.114, 0.002, cloth},
		{1.21, 0.166, 0.122, 0.008, cloth},
		{1.12, 0.146, 0.111, 0.008, cloth},
		{1.045, 0.14, 0.107, 0.006, cloth.Mul(0.92)},
		{1.005, 0.13, 0.098, 0.004, cloth.Mul(0.6)},
		{0.96, 0.14, 0.104, 0.002, cloth.Mul(0.65)},
		{0.9, 0.174, 0.124, 0, cloth.Mul(0.95)},
		{0.84, 0.192, 0.134, 0, cloth},
		{0.794, 0.202, 0.14, 0, cloth},
		{0.792, 0.204, 0.142, 0, trim},
		{0.762, 0.208, 0.144, 0, trim},
		{0.768, 0.196, 0.132, 0, under}, {0.83, 0, 0, 0, under},
	}}
}

func tunic() mesh { return loft(torsoProfile().rings(18)...) }

// torsoSkin follows the spine; the skirt also rides on the thighs, and the top
// corners on the shoulders.
func torsoSkin(p vec) weights {
	w := only(hips).toward(spine, ease(0.97, 1.1, p[1])).toward(chest, ease(1.08, 1.26, p[1]))
	high := 0.7 * ease(1.22, 1.34, p[1])
	w = w.toward(shoulder, high*ease(0.07, 0.18, p[0]))
	w = w.toward(shoulder.on(right), high*ease(-0.07, -0.18, p[0]))

	skirt := ease(0.96, 0.77, p[1]) * lerp(0.7, 0.92, ease(-0.1, 0.1, p[2]))
	leftShare := ease(-0.075, 0.075, p[0])
	w[hips] -= skirt
	w[upperLeg] = skirt * leftShare
	w[upperLeg.on(right)] = skirt * (1 - leftShare)
	return w
}

func belt() mesh {
	leather := rgb(leatherColour)
	return hoop(profile{padded, []level{
		{1.013, 0.12, 0.09, 0.004, leather},
		{1.01, 0.143, 0.11, 0.004, leather},
		{0.958, 0.15, 0.114, 0.002, leather.Mul(0.8)},
		{0.955, 0.125, 0.092, 0.002, leather.Mul(0.5)},
	}}.rings(18)...)
}

func buckle() mesh {
	brass, leather := rgb(brassColour), rgb(leatherColour).Mul(0.6)
	plate := column(8, 6, []level{
		{-0.008, 0.039, 0.035, 0, brass.Mul(0.6)},
		{0.009, 0.036, 0.032, 0, brass},
		{0.009, 0.022, 0.018, 0, brass},
		{0.005, 0.021, 0.017, 0, leather},
	})
	return placed(plate, vec{0, 0.984, 0.116}, rotX(90))
}

// baldric is the strap that runs over the left shoulder to the right hip.
func baldric() mesh {
	torso, leather := torsoProfile(), rgb(leatherColour)
	var path []knot
	for _, p := range [][2]float64{
		{1, -48}, {1.045, -38}, {1.12, -17}, {1.21, 6}, {1.29, 25}, {1.35, 44}, {1.385, 72},
		{1.385, 108}, {1.35, 136}, {1.29, 155}, {1.21, 174}, {1.12, 197}, {1.045, 218}, {1, 228},
	} {
		path = append(path, knot{torso.surface(p[0], p[1], 0.002+0.006*ease(1.29, 1.36, p[0])), 0.024, 0.008, leather})
	}
	return sweep(4, func(at vec) vec {
		return vec{at[0] * 0.5, 0.3 * ease(1.27, 1.42, at[1]), at[2]}
	}, path)
}

func pouch() mesh {
	flap, bag := rgb(leatherColour), rgb(tanColour)
	shape := column(8, boxy, []level{
		{0.052, 0.04, 0.016, -0.006, flap},
		{0.035, 0.053, 0.03, 0, flap},
		{-0.002, 0.056, 0.034, 0, flap},
		{-0.003, 0.051, 0.029, 0, bag.Mul(0.6)},
		{-0.045, 0.053, 0.031, 0, bag},
		{-0.062, 0.038, 0.02, 0, bag.Mul(0.8)},
	})
	return placed(shape, vec{-0.148, 0.935, 0.088}, rotY(-48).Mul(rotX(-16)))
}

func neckShape() mesh {
	flesh := rgb(skinColour)
	return column(8, round, []level{
		{1.52, 0.05, 0.05, -0.008, flesh.Mul(0.55)},
		{1.45, 0.047, 0.047, -0.008, flesh.Mul(0.65)},
		{1.38, 0.054, 0.052, -0.01, flesh.Mul(0.85)},
	})
}

func neckSkin(p vec) weights {
	return only(chest).toward(neck, ease(1.37, 1.44, p[1])).toward(head, ease(1.43, 1.52, p[1]))
}

func scarfWrap() mesh {
	red := rgb(scarfColour)
	wrap := hoop(profile{round, []level{
		{0.02, 0.046, 0.046, 0, red.Mul(0.4)},
		{0.04, 0.072, 0.074, 0, red},
		{0.02, 0.091, 0.094, 0, red},
		{0.004, 0.092, 0.096, 0, red.Mul(0.55)},
		{-0.012, 0.112, 0.113, 0, red},
		{-0.036, 0.1, 0.102, 0, red.Mul(0.6)},
	}}.rings(14)...)
	return placed(wrap, vec{0, 1.398, -0.002}, rotX(13))
}

// scarfFold is the corner that lies on the chest.
func scarfFold() mesh {
	red := rgb(scarfColour)
	return sweep(6, facing(vec{0, 0, 1}), []knot{
		{vec{0, 1.375, 0.056}, 0.086, 0.032, red.Mul(0.4)},
		{vec{0, 1.325, 0.101}, 0.072, 0.026, red.Mul(0.9)},
		{vec{0, 1.28, 0.122}, 0.036, 0.015, red},
		{vec{0, 1.245, 0.134}, 0, 0, red},
	})
}

func scarfTail(drift, length float64) mesh {
	red := rgb(scarfColour)
	at := func(t, z float64) vec { return vec{drift * t * (2 - t), 1.41 - length*t, z} }
	return sweep(4, facing(vec{0, 0, 1}), []knot{
		{at(0, -0.095), 0.016, 0.014, red.Mul(0.6)},
		{at(0.2, -0.122), 0.026, 0.012, red.Mul(0.8)},
		{at(0.5, -0.13), 0.038, 0.009, red},
		{at(0.78, -0.132), 0.034, 0.007, red},
		{at(1, -0.13), 0, 0, red},
	})
}

func scarfSkin(p vec) weights { return only(chest).toward(scarf, ease(1.41, 1.3, p[1])) }
