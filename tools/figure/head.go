package main

import "math"

// An expression holds the morph weights, each from 0 to 1.
type expression struct{ smile, blink float64 }

const (
	eyeX = 0.051
	eyeY = 1.567
)

func headProfile() profile {
	flesh := rgb(skinColour)
	return profile{2.25, []level{
		{1.715, 0, 0, 0, flesh},
		{1.69, 0.072, 0.078, 0, flesh},
		{1.648, 0.107, 0.113, 0.002, flesh.Mul(0.8)},
		{1.6, 0.119, 0.123, 0.003, flesh},
		{1.56, 0.12, 0.122, 0.004, flesh},
		{1.526, 0.114, 0.114, 0.012, flesh},
		{1.495, 0.099, 0.099, 0.023, flesh},
		{1.47, 0.075, 0.078, 0.035, flesh},
		{1.451, 0.042, 0.05, 0.051, flesh.Mul(0.95)},
		{1.442, 0, 0, 0.064, flesh.Mul(0.8)},
	}}
}

func buildHead(e expression) mesh {
	var m, side mesh
	face := headProfile()
	for _, feature := range []mesh{eyeWhite(e), iris(e), glint(e), lash(e), brow(e)} {
		side.add(rigid(head), feature.moved(face.front))
	}
	side.add(rigid(head), ear())
	m.joinPair(side)
	for _, feature := range []mesh{nose(), mouth(e), teeth(e)} {
		m.add(rigid(head), feature.moved(face.front))
	}
	m.add(rigid(head), skull(), hair())
	return m
}

func skull() mesh {
	m := loft(headProfile().rings(22)...)
	for i, v := range m.vertices {
		p := v.position
		fromCheek := vec{math.Abs(p[0]), p[1], p[2]}.Sub(vec{0.08, 1.522, 0.1}).Len()
		m.vertices[i].colour = mix(v.colour, rgb(blushColour), 0.7*ease(0.05, 0, fromCheek))
	}
	return m
}

// The features below are drawn flat, with z as their height above the skin.

// oval is a ring in the plane of the face.
func oval(sides int, centre vec, width, height float64, colour vec) ring {
	return around(sides, func(angle float64) (vec, vec) {
		return centre.Add(vec{width * sin(angle), height * cos(angle), 0}), colour
	})
}

// lidLine is the height at which the eyelids meet.
func lidLine(x float64) float64 {
	d := (x - eyeX) / 0.027
	return eyeY - 0.012 + 0.008*d*d
}

// shut squeezes a part of the eye onto the lid line and sinks it behind the lash.
func shut(part mesh, e expression) mesh {
	return part.moved(func(p vec) vec {
		line := lidLine(p[0])
		return mix(p, vec{p[0], lerp(line, p[1], 0.04), p[2] - 0.004}, e.blink)
	})
}

func eyeWhite(e expression) mesh {
	white := rgb(whiteColour)
	return shut(loft(
		tip(vec{eyeX, eyeY, -0.01}, white),
		oval(12, vec{eyeX, eyeY, 0.0005}, 0.0255, 0.0245, white),
		tip(vec{eyeX, eyeY, 0.003}, white),
	), e)
}

func iris(e expression) mesh {
	colour, ink := rgb(irisColour), rgb(inkColour)
	at := func(z float64) vec { return vec{eyeX - 0.003, eyeY + 0.0015, z} }
	return shut(loft(
		tip(at(-0.004), ink),
		oval(10, at(0.003), 0.017, 0.0215, colour.Mul(0.3)),
		oval(10, at(0.004), 0.0108, 0.0138, colour.Mul(1.3)),
		oval(10, at(0.0041), 0.0098, 0.0126, ink),
	), e)
}

func glint(e expression) mesh {
	white, at := rgb(whiteColour), vec{eyeX + 0.003, eyeY + 0.009, 0.0048}
	return shut(loft(tip(at.Sub(vec{0, 0, 0.002}), white), oval(6, at, 0.0048, 0.0052, white)), e)
}

func lash(e expression) mesh {
	var path []knot
	for i, width := range []float64{0, 0.0026, 0.0036, 0.0042, 0.0046, 0.004, 0} {
		angle := -88 + 30*float64(i)
		x := eyeX + (0.027+0.0005*float64(i))*sin(angle)
		y := lerp(eyeY+0.0235*cos(angle), lidLine(x), e.blink)
		path = append(path, knot{vec{x, y, 0.003}, width, 0.003, rgb(inkColour)})
	}
	return sweep(3, facing(vec{0, 0, 1}), path)
}

func brow(e expression) mesh {
	colour, y := rgb(hairColour).Mul(0.6), 1.61+0.005*e.smile-0.003*e.blink
	return sweep(4, facing(vec{0, 0, 1}), []knot{
		{vec{0.022, y - 0.003, 0.001}, 0, 0, colour},
		{vec{0.028, y - 0.001, 0.001}, 0.006, 0.004, colour},
		{vec{0.052, y + 0.004, 0.001}, 0.006, 0.004, colour},
		{vec{0.072, y + 0.002, 0.001}, 0.0045, 0.003, colour},
		{vec{0.087, y - 0.005, 0}, 0, 0, colour},
	})
}

func nose() mesh {
	flesh := rgb(skinColour)
	rosy := mix(flesh, rgb(blushColour), 0.6)
	return column(8, round, []level{
		{1.572, 0, 0, -0.003, flesh},
		{1.548, 0.009, 0.011, 0, flesh},
		{1.531, 0.016, 0.018, 0.003, rosy},
		{1.521, 0.015, 0.015, 0.002, rosy},
		{1.514, 0, 0, -0.001, rosy.Mul(0.6)},
	})
}

// lips returns the mouth's centre line at u, from -1 to 1 across it.
func lips(u float64, e expression) vec {
	return vec{u * lerp(0.029, 0.039, e.smile), 1.493 + 0.003*e.smile + u*u*lerp(0.007, 0.011, e.smile), 0}
}

// lipShape spans the mouth, from its centre line plus top down to that line less bottom.
func lipShape(e expression, span, top, bottom, height float64, colour vec) mesh {
	rings := []ring{tip(lips(-span, e), colour)}
	for _, u := range []float64{-0.75, -0.4, 0, 0.4, 0.75} {
		at, open := lips(u*span, e), math.Sqrt(1-u*u)
		rings = append(rings, ring{
			{position: at.Add(vec{0, top * open, height}), colour: colour},
			{position: at.Add(vec{0, -bottom * open, height}), colour: colour},
			{position: at.Add(vec{0, (top - bottom) * open / 2, -0.004}), colour: colour},
		})
	}
	return loft(append(rings, tip(lips(span, e), colour))...)
}

func mouth(e expression) mesh {
	return lipShape(e, 1, 0.002, lerp(0.0024, 0.019, e.smile), 0.001, rgb(mouthColour))
}

// teeth hide behind the lips until they part.
func teeth(e expression) mesh {
	return lipShape(e, 0.8, 0.0005, lerp(0.0005, 0.0065, e.smile), lerp(-0.0005, 0.0025, e.smile), rgb(whiteColour))
}

func ear() mesh {
	flesh := rgb(skinColour)
	shell := loft(
		tip(vec{0, 0, -0.016}, flesh),
		oval(8, vec{}, 0.021, 0.029, flesh),
		oval(8, vec{0, 0, 0.007}, 0.015, 0.022, flesh),
		tip(vec{0, 0, 0}, rgb(blushColour).Mul(0.6)),
	)
	return placed(shell, vec{0.127, 1.553, 0}, rotY(48).Mul(rotZ(-12)))
}
