package main

// scalp returns a point of the hair's ellipsoid, pushed out by lift. The azimuth
// turns from the face toward the left ear, and the polar angle down from the crown.
func scalp(azimuth, polar, lift float64) vec {
	x, z := superellipse(azimuth, 2.2)
	r := sin(polar) * (1 + 0.05*sin(2*polar) + 0.3*ease(100, 150, polar))
	return vec{(0.129 + lift) * r * x, 1.6 + (0.128+lift)*cos(polar), -0.003 + (0.136+lift)*r*z}
}

// A lock of hair runs over the scalp between two (azimuth, polar) points.
type lock struct {
	from, to [2]float64
	width    float64
	flick    float64 // how far the tip stands off the scalp
}

func hair() mesh {
	m := hairCap()
	for _, l := range []lock{
		// The fringe, swept from a parting above the left eye.
		{[2]float64{38, 22}, [2]float64{-8, 84}, 0.036, 0.004},
		{[2]float64{15, 16}, [2]float64{-42, 82}, 0.04, 0.008},
		{[2]float64{-15, 10}, [2]float64{-68, 92}, 0.04, 0.01},
		{[2]float64{30, 24}, [2]float64{52, 84}, 0.034, 0.008},
		// Before and above the ears.
		{[2]float64{62, 42}, [2]float64{71, 118}, 0.026, 0.002},
		{[2]float64{-76, 46}, [2]float64{-71, 118}, 0.026, 0.002},
		{[2]float64{60, 14}, [2]float64{108, 102}, 0.046, 0.024},
		{[2]float64{-70, 12}, [2]float64{-110, 102}, 0.046, 0.024},
		// The back, in two layers.
		{[2]float64{118, 66}, [2]float64{120, 134}, 0.032, 0.012},
		{[2]float64{-118, 66}, [2]float64{-120, 134}, 0.032, 0.012},
		{[2]float64{158, 72}, [2]float64{160, 144}, 0.034, 0.012},
		{[2]float64{-158, 72}, [2]float64{-160, 144}, 0.034, 0.012},
		{[2]float64{130, 18}, [2]float64{138, 112}, 0.054, 0.03},
		{[2]float64{-130, 18}, [2]float64{-138, 112}, 0.054, 0.03},
		{[2]float64{175, 20}, [2]float64{183, 122}, 0.056, 0.028},
		// Tufts on the crown.
		{[2]float64{10, 32}, [2]float64{-15, -32}, 0.038, 0.036},
		{[2]float64{100, 8}, [2]float64{150, 56}, 0.034, 0.036},
	} {
		m.join(l.shape())
	}
	return m
}

func hairCap() mesh {
	hairline := keys{{0, 64}, {45, 70}, {70, 96}, {92, 98}, {120, 130}, {180, 142}}
	dark := rgb(hairColour)
	rings := []ring{tip(scalp(0, 0, 0), dark)}
	for _, t := range []float64{0.27, 0.52, 0.76, 1} {
		rings = append(rings, around(14, func(azimuth float64) (vec, vec) {
			return scalp(azimuth, t*hairline.at(min(azimuth, 360-azimuth)), 0), dark.Mul(1 - 0.35*t)
		}))
	}
	return loft(append(rings, tip(vec{0, 1.58, 0}, dark.Mul(0.4)))...)
}

func (l lock) shape() mesh {
	var path []knot
	for _, k := range []struct{ along, width, shine float64 }{
		{0, 0, 0}, {0.15, 0.7, 0.3}, {0.38, 1, 1}, {0.6, 0.95, 0.7}, {0.81, 0.6, 0.3}, {1, 0, 0.1},
	} {
		t := k.along
		at := scalp(lerp(l.from[0], l.to[0], t), lerp(l.from[1], l.to[1], t), 0.005*k.width+l.flick*t*t*t)
		path = append(path, knot{at, l.width * k.width, 0.017 * k.width, mix(rgb(hairColour), rgb(hairLight), k.shine)})
	}
	return sweep(4, func(at vec) vec { return at.Sub(vec{0, 1.6, 0}) }, path)
}
