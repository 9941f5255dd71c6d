package main

import (
	"math"
	"slices"
)

// weights holds each joint's share of a vertex.
type weights [jointCount]float64

func only(j joint) weights {
	var w weights
	w[j] = 1
	return w
}

// toward hands the fraction t of the vertex to j.
func (w weights) toward(j joint, t float64) weights {
	for i := range w {
		w[i] *= 1 - t
	}
	w[j] += t
	return w
}

// A skin gives the weights at a point.
type skin func(p vec) weights

func rigid(j joint) skin { return func(vec) weights { return only(j) } }

type vertex struct {
	position vec
	colour   vec // linear RGB
	weights  weights
}

// A mesh is a set of closed shapes with counter-clockwise triangles. No vertex is
// ever split, so a simplifier meets neither seams nor borders.
type mesh struct {
	vertices  []vertex
	triangles [][3]int
}

// add binds shapes to the skeleton and appends them.
func (m *mesh) add(weigh skin, shapes ...mesh) {
	for _, s := range shapes {
		first := len(m.vertices)
		m.join(s)
		for i := first; i < len(m.vertices); i++ {
			m.vertices[i].weights = weigh(m.vertices[i].position)
		}
	}
}

func (m *mesh) join(other mesh) {
	first := len(m.vertices)
	m.vertices = append(m.vertices, other.vertices...)
	for _, t := range other.triangles {
		m.triangles = append(m.triangles, [3]int{first + t[0], first + t[1], first + t[2]})
	}
}

// joinPair appends a left part and its mirror image.
func (m *mesh) joinPair(part mesh) {
	m.join(part)
	other := part.moved(mirror)
	other.flip()
	for i, v := range other.vertices {
		var w weights
		for j := hips; j <= toes; j++ {
			w[j.on(right)] = v.weights[j]
		}
		other.vertices[i].weights = w
	}
	m.join(other)
}

// moved returns a copy with every position passed through to.
func (m *mesh) moved(to func(vec) vec) mesh {
	c := mesh{slices.Clone(m.vertices), slices.Clone(m.triangles)}
	for i := range c.vertices {
		c.vertices[i].position = to(c.vertices[i].position)
	}
	return c
}

func (m *mesh) flip() {
	for i, t := range m.triangles {
		m.triangles[i] = [3]int{t[0], t[2], t[1]}
	}
}

func (m *mesh) corners(t [3]int) (a, b, c vec) {
	return m.vertices[t[0]].position, m.vertices[t[1]].position, m.vertices[t[2]].position
}

// volume is negative when the mesh is inside out.
func (m *mesh) volume() float64 {
	sum := 0.0
	for _, t := range m.triangles {
		a, b, c := m.corners(t)
		sum += a.Dot(b.Cross(c))
	}
	return sum / 6
}

// normals weighs faces by area, so that the thin band where a colour changes
// does not bend the shading of the broad faces beside it, and by angle, so that
// the direction of a quad's diagonal does not show.
func (m *mesh) normals() []vec {
	normals := make([]vec, len(m.vertices))
	for _, t := range m.triangles {
		a, b, c := m.corners(t)
		n := b.Sub(a).Cross(c.Sub(a))
		for _, i := range t {
			cosine := b.Sub(a).Normalize().Dot(c.Sub(a).Normalize())
			normals[i] = normals[i].Add(n.Mul(math.Acos(cosine)))
			a, b, c = b, c, a
		}
	}
	for i, n := range normals {
		normals[i] = n.Normalize()
	}
	return normals
}

// rgb converts an sRGB colour written as 0xRRGGBB to linear.
func rgb(hex int) vec {
	var c vec
	for i := range c {
		c[i] = math.Pow((float64(hex>>(16-8*i)&0xff)/255+0.055)/1.055, 2.4)
	}
	return c
}
