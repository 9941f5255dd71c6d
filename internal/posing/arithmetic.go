package posing

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A vector is a translation, a scale or a rotation, for the [Solver]. Go keeps a small struct in
// registers, where it copies mgl64's arrays through memory at every step.
type vector struct{ x, y, z, w float64 }

func vectorOf(v [4]float64) vector { return vector{v[0], v[1], v[2], v[3]} }

func widened(v *[4]float32) vector {
	return vector{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])}
}

func (a vector) array() mgl64.Vec4 { return mgl64.Vec4{a.x, a.y, a.z, a.w} }

func (a vector) times(f float64) vector { return vector{a.x * f, a.y * f, a.z * f, a.w * f} }

// plus returns a + f·b.
func (a vector) plus(b vector, f float64) vector {
	return vector{a.x + b.x*f, a.y + b.y*f, a.z + b.z*f, a.w + b.w*f}
}

func (a vector) dot(b vector) float64 { return (a.x*b.x + a.y*b.y) + (a.z*b.z + a.w*b.w) }

func (a vector) lerp(b vector, f float64) vector { return a.plus(b.plus(a, -1), f) }

// unit normalises a rotation. One of no length is no turn.
func (a vector) unit() vector {
	if square := a.x*a.x + a.y*a.y + a.z*a.z + a.w*a.w; square > 0 {
		return a.times(1 / math.Sqrt(square))
	}
	return vector{w: 1}
}

// toward returns a weight for the rotation b, with the sign that puts b in a's hemisphere.
func (a vector) toward(b vector, weight float64) float64 {
	if a.dot(b) < 0 {
		return -weight
	}
	return weight
}

func (a vector) nlerp(b vector, f float64) vector { return a.times(1-f).plus(b, a.toward(b, f)).unit() }

// shortArc is the least cosine of the angle between two rotations for which [sineRatio] is exact to 1e-9.
const shortArc = 0.97

// slerpKeys mixes two rotations by the shorter arc, at an even speed, with no trigonometry.
func slerpKeys(from, to *[4]float32, f float64) vector {
	a, b := widened(from), widened(to)
	excessA, excessB := a.dot(a)-1, b.dot(b)-1
	if excessA*excessA+excessB*excessB > 1e-6 {
		return a.unit().slerpByHalves(b.unit(), f)
	}
	// Keys are nearly always of unit length but for rounding, so a short series gives 1 / length.
	scaleA, scaleB := 1+excessA*(0.375*excessA-0.5), 1+excessB*(0.375*excessB-0.5)
	cosine := a.dot(b) * scaleA * scaleB
	if cosine < 0 {
		scaleB, cosine = -scaleB, -cosine
	}
	if cosine < shortArc {
		return a.times(scaleA).slerpByHalves(b.times(scaleB), f)
	}
	return a.times(scaleA*sineRatio(1-f, cosine-1)).plus(b, scaleB*sineRatio(f, cosine-1))
}

// slerpByHalves halves the arc between two unit rotations until it is short.
func (a vector) slerpByHalves(b vector, f float64) vector {
	b = b.times(a.toward(b, 1))
	cosine := a.dot(b)
	for cosine < shortArc {
		cosine = math.Sqrt(0.5 + 0.5*cosine)
		if middle := a.plus(b, 1).times(0.5 / cosine); f < 0.5 {
			b, f = middle, 2*f
		} else {
			a, f = middle, 2*f-1
		}
	}
	return a.times(sineRatio(1-f, cosine-1)).plus(b, sineRatio(f, cosine-1))
}

// sineRatio sums the series of sin(fθ) / sin θ in powers of x, which is cos θ − 1.
func sineRatio(f, x float64) float64 {
	// The coefficients need only f, so a processor works them out while it waits for x.
	s := f * f
	c1 := f * (s - 1) * (1.0 / 3)
	c2 := c1 * (s - 4) * (1.0 / 10)
	c3 := c2 * (s - 9) * (1.0 / 21)
	return f + c1*x + x*x*(c2+c3*x*(1+(s-16)*(1.0/36)*x))
}

func (a vector) conjugate() vector { return vector{-a.x, -a.y, -a.z, a.w} }

// after returns the rotation that is b and then a.
func (a vector) after(b vector) vector {
	return vector{
		a.w*b.x + b.w*a.x + a.y*b.z - a.z*b.y,
		a.w*b.y + b.w*a.y + a.z*b.x - a.x*b.z,
		a.w*b.z + b.w*a.z + a.x*b.y - a.y*b.x,
		a.w*b.w - a.x*b.x - a.y*b.y - a.z*b.z,
	}
}

// A column is one of an [affine]'s.
type column struct{ x, y, z float64 }

func widenedColumn(x, y, z float32) column { return column{float64(x), float64(y), float64(z)} }

func (a column) array() mgl64.Vec3 { return mgl64.Vec3{a.x, a.y, a.z} }

func (a column) times(f float64) column { return column{a.x * f, a.y * f, a.z * f} }

// plus returns a + f·b.
func (a column) plus(b column, f float64) column {
	return column{a.x + b.x*f, a.y + b.y*f, a.z + b.z*f}
}

func (a column) dot(b column) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a column) cross(b column) column {
	return column{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// An affine is a matrix whose last row is 0, 0, 0, 1.
type affine struct{ x, y, z, origin column }

func affineOf(m *mgl32.Mat4) affine {
	return affine{widenedColumn(m[0], m[1], m[2]), widenedColumn(m[4], m[5], m[6]), widenedColumn(m[8], m[9], m[10]), widenedColumn(m[12], m[13], m[14])}
}

func (m *affine) narrow(to *mgl32.Mat4) {
	to[0], to[1], to[2], to[3] = float32(m.x.x), float32(m.x.y), float32(m.x.z), 0
	to[4], to[5], to[6], to[7] = float32(m.y.x), float32(m.y.y), float32(m.y.z), 0
	to[8], to[9], to[10], to[11] = float32(m.z.x), float32(m.z.y), float32(m.z.z), 0
	to[12], to[13], to[14], to[15] = float32(m.origin.x), float32(m.origin.y), float32(m.origin.z), 1
}

func (m *affine) axes() mgl64.Mat3 { return mgl64.Mat3FromCols(m.x.array(), m.y.array(), m.z.array()) }

func (m *affine) determinant() float64 { return m.x.dot(m.y.cross(m.z)) }

// set makes m the matrix that scales, rotates and then translates.
func (m *affine) set(translation, q, scale vector) {
	x2, y2, z2 := 2*q.x, 2*q.y, 2*q.z
	xx, yy, zz := q.x*x2, q.y*y2, q.z*z2
	xy, yz, zx := q.x*y2, q.y*z2, q.z*x2
	wx, wy, wz := q.w*x2, q.w*y2, q.w*z2
	m.x = column{1 - yy - zz, xy + wz, zx - wy}.times(scale.x)
	m.y = column{xy - wz, 1 - xx - zz, yz + wx}.times(scale.y)
	m.z = column{zx + wy, yz - wx, 1 - xx - yy}.times(scale.z)
	m.origin = column{translation.x, translation.y, translation.z}
}

func (m *affine) direction(v column) column {
	return column{m.x.x*v.x + m.y.x*v.y + m.z.x*v.z, m.x.y*v.x + m.y.y*v.y + m.z.y*v.z, m.x.z*v.x + m.y.z*v.y + m.z.z*v.z}
}

// compose makes m the product of two matrices. It may be the inner one, but not the outer.
func (m *affine) compose(outer, inner *affine) {
	m.x = outer.direction(inner.x)
	m.y = outer.direction(inner.y)
	m.z = outer.direction(inner.z)
	m.origin = outer.direction(inner.origin).plus(outer.origin, 1)
}
