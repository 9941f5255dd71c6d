package cpupose

import "math"

// These are structs and not arrays, so that the compiler keeps them in registers.
type (
	quad   struct{ x, y, z, w float32 }
	affine struct{ a, b, c quad } // rows, as in layout.Affine
	local  struct{ translation, rotation, scale quad }
)

func (q quad) times(s float32) quad { return quad{q.x * s, q.y * s, q.z * s, q.w * s} }
func (q quad) dot(r quad) float32   { return q.x*r.x + q.y*r.y + q.z*r.z + q.w*r.w }
func (q quad) minus(r quad) quad    { return quad{q.x - r.x, q.y - r.y, q.z - r.z, q.w - r.w} }

// plus adds s times r.
func (q quad) plus(r quad, s float32) quad {
	return quad{q.x + r.x*s, q.y + r.y*s, q.z + r.z*s, q.w + r.w*s}
}

func (q quad) mix(r quad, t float32) quad {
	return quad{q.x + (r.x-q.x)*t, q.y + (r.y-q.y)*t, q.z + (r.z-q.z)*t, q.w + (r.w-q.w)*t}
}

func (q quad) length() float32 { return float32(math.Sqrt(float64(q.dot(q)))) }
func (q quad) unit() quad      { return q.times(1 / q.length()) }

// inverse undoes a rotation.
func (q quad) inverse() quad { return quad{-q.x, -q.y, -q.z, q.w} }

func nlerp(a, b quad, t float32) quad {
	if a.dot(b) < 0 {
		b = b.times(-1)
	}
	return a.mix(b, t).unit()
}

// turn multiplies two rotations.
func turn(a, b quad) quad {
	return quad{
		a.w*b.x + b.w*a.x + a.y*b.z - a.z*b.y,
		a.w*b.y + b.w*a.y + a.z*b.x - a.x*b.z,
		a.w*b.z + b.w*a.z + a.x*b.y - a.y*b.x,
		a.w*b.w - a.x*b.x - a.y*b.y - a.z*b.z,
	}
}

func (m *affine) set(l *local) {
	t, q, s := l.translation, l.rotation, l.scale
	x2, y2, z2 := 2*q.x, 2*q.y, 2*q.z
	xx, yy, zz, xy, yz, zx := q.x*x2, q.y*y2, q.z*z2, q.x*y2, q.y*z2, q.z*x2
	wx, wy, wz := q.w*x2, q.w*y2, q.w*z2
	m.a = quad{(1 - yy - zz) * s.x, (xy - wz) * s.y, (zx + wy) * s.z, t.x}
	m.b = quad{(xy + wz) * s.x, (1 - xx - zz) * s.y, (yz - wx) * s.z, t.y}
	m.c = quad{(zx - wy) * s.x, (yz + wx) * s.y, (1 - xx - yy) * s.z, t.z}
}

// compose writes m in order and never reads it, as write-combined memory needs. m may be the same as inner.
func (m *affine) compose(outer, inner *affine) {
	a, b, c := inner.a, inner.b, inner.c
	r := outer.a
	m.a = quad{r.x*a.x + r.y*b.x + r.z*c.x, r.x*a.y + r.y*b.y + r.z*c.y, r.x*a.z + r.y*b.z + r.z*c.z, r.x*a.w + r.y*b.w + r.z*c.w + r.w}
	r = outer.b
	m.b = quad{r.x*a.x + r.y*b.x + r.z*c.x, r.x*a.y + r.y*b.y + r.z*c.y, r.x*a.z + r.y*b.z + r.z*c.z, r.x*a.w + r.y*b.w + r.z*c.w + r.w}
	r = outer.c
	m.c = quad{r.x*a.x + r.y*b.x + r.z*c.x, r.x*a.y + r.y*b.y + r.z*c.y, r.x*a.z + r.y*b.z + r.z*c.z, r.x*a.w + r.y*b.w + r.z*c.w + r.w}
}
