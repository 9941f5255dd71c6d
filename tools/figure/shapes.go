package main

import "math"

// A ring is one cross-section of a shape. A ring of one vertex is a tip.
type ring []vertex

// around makes a ring from a function of the angle.
func around(sides int, at func(angle float64) (position, colour vec)) ring {
	r := make(ring, sides)
	for i := range r {
		r[i].position, r[i].colour = at(360 * float64(i) / float64(sides))
	}
	return r
}

func tip(position, colour vec) ring { return ring{{position: position, colour: colour}} }

func (r ring) centre() ring {
	var position vec
	for _, v := range r {
		position = position.Add(v.position.Mul(1 / float64(len(r))))
	}
	return tip(position, r[0].colour)
}

// loft stretches a surface over rings and caps the ends that are not tips.
func loft(rings ...ring) mesh {
	if first := rings[0]; len(first) > 1 {
		rings = append([]ring{first.centre()}, rings...)
	}
	if last := rings[len(rings)-1]; len(last) > 1 {
		rings = append(rings, last.centre())
	}
	return stitch(rings, len(rings)-1)
}

// hoop stretches a surface over rings and joins the last to the first.
func hoop(rings ...ring) mesh { return stitch(rings, len(rings)) }

func stitch(rings []ring, bands int) mesh {
	var m mesh
	starts := make([]int, len(rings))
	for i, r := range rings {
		starts[i] = len(m.vertices)
		m.vertices = append(m.vertices, r...)
	}
	for i := range bands {
		k := (i + 1) % len(rings)
		na, nb := len(rings[i]), len(rings[k])
		for s := range max(na, nb) {
			a, b := starts[i]+s%na, starts[i]+(s+1)%na
			c, d := starts[k]+(s+1)%nb, starts[k]+s%nb
			// The diagonals of the two halves mirror each other, as the shapes do.
			pair := [2][3]int{{a, b, c}, {a, c, d}}
			if 2*s >= max(na, nb) {
				pair = [2][3]int{{a, b, d}, {b, c, d}}
			}
			for _, t := range pair {
				if t[0] != t[1] && t[1] != t[2] {
					m.triangles = append(m.triangles, t)
				}
			}
		}
	}
	if m.volume() < 0 {
		m.flip()
	}
	return m
}

// Exponents of the superellipses used as cross-sections.
const (
	round  = 2.0
	padded = 2.4
	boxy   = 3.5
)

// superellipse returns the point of |x|ⁿ + |z|ⁿ = 1 at an angle from +Z toward +X.
func superellipse(angle, n float64) (x, z float64) {
	x, z = sin(angle), cos(angle)
	r := math.Pow(math.Pow(math.Abs(x), n)+math.Pow(math.Abs(z), n), -1/n)
	return x * r, z * r
}

// A level is a horizontal cross-section: its height, half width, half depth and
// forward shift. One of no width is a tip.
type level struct {
	y, width, depth, z float64
	colour             vec
}

func (l level) point(angle, exponent float64) vec {
	x, z := superellipse(angle, exponent)
	return vec{x * l.width, l.y, l.z + z*l.depth}
}

// A profile describes a shape around the Y axis.
type profile struct {
	exponent float64
	levels   []level
}

func (p profile) rings(sides int) []ring {
	rings := make([]ring, len(p.levels))
	for i, l := range p.levels {
		n := sides
		if l.width == 0 {
			n = 1
		}
		rings[i] = around(n, func(angle float64) (vec, vec) { return l.point(angle, p.exponent), l.colour })
	}
	return rings
}

// at returns the outer cross-section at height y. Levels run downward.
func (p profile) at(y float64) level {
	i := 1
	for i < len(p.levels)-1 && p.levels[i].y > y {
		i++
	}
	a, b := p.levels[i-1], p.levels[i]
	t := (y - a.y) / (b.y - a.y)
	return level{y, lerp(a.width, b.width, t), lerp(a.depth, b.depth, t), lerp(a.z, b.z, t), a.colour}
}

// surface returns the point that is lift outside the shape at a height and angle.
func (p profile) surface(y, angle, lift float64) vec {
	l := p.at(y)
	l.width += lift
	l.depth += lift
	return l.point(angle, p.exponent)
}

// front wraps a flat drawing onto the shape's front: v's z becomes height above it.
func (p profile) front(v vec) vec {
	l := p.at(v[1])
	z := math.Pow(max(0, 1-math.Pow(math.Abs(v[0])/l.width, p.exponent)), 1/p.exponent)
	return vec{v[0], v[1], l.z + l.depth*z + v[2]}
}

func column(sides int, exponent float64, levels []level) mesh {
	return loft(profile{exponent, levels}.rings(sides)...)
}

// A knot is a point on a swept path, with the half width and half thickness
// there. One of no width is a tip.
type knot struct {
	at               vec
	width, thickness float64
	colour           vec
}

// sweep runs an ellipse along a path, with its thickness along up.
func sweep(sides int, up func(at vec) vec, path []knot) mesh {
	rings := make([]ring, len(path))
	for i, k := range path {
		if k.width == 0 {
			rings[i] = tip(k.at, k.colour)
			continue
		}
		along := path[min(i+1, len(path)-1)].at.Sub(path[max(i-1, 0)].at).Normalize()
		across := along.Cross(up(k.at)).Normalize()
		out := across.Cross(along)
		rings[i] = around(sides, func(angle float64) (vec, vec) {
			return k.at.Add(across.Mul(k.width * sin(angle))).Add(out.Mul(k.thickness * cos(angle))), k.colour
		})
	}
	return loft(rings...)
}

func facing(direction vec) func(vec) vec { return func(vec) vec { return direction } }

// placed returns a shape turned and then shifted.
func placed(shape mesh, position vec, rotation quat) mesh {
	return shape.moved(transform{position, rotation}.apply)
}
