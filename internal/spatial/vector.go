// Package spatial holds the geometry of picking: rays, capsules, triangles and trees of boxes.
package spatial

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
)

// A Vector is a point or a direction. Go keeps a small struct in registers, where it copies mgl64's
// arrays through memory at every step.
type Vector struct{ X, Y, Z float64 }

// Widen converts a stored vector.
func Widen(v mgl32.Vec3) Vector { return Vector{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow is the inverse of [Widen].
func (a Vector) Narrow() mgl32.Vec3 { return mgl32.Vec3{float32(a.X), float32(a.Y), float32(a.Z)} }

// Plus returns a + f·b.
func (a Vector) Plus(b Vector, f float64) Vector {
	return Vector{a.X + b.X*f, a.Y + b.Y*f, a.Z + b.Z*f}
}

// Sub returns a - b.
func (a Vector) Sub(b Vector) Vector { return Vector{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Times returns f·a.
func (a Vector) Times(f float64) Vector { return Vector{a.X * f, a.Y * f, a.Z * f} }

// Dot returns the dot product.
func (a Vector) Dot(b Vector) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the cross product.
func (a Vector) Cross(b Vector) Vector {
	return Vector{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Len returns the length.
func (a Vector) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns the vector at unit length, or zero if it has none.
func (a Vector) Unit() Vector {
	if length := a.Len(); length > 0 {
		return a.Times(1 / length)
	}
	return Vector{}
}

// Across returns two unit vectors that make a right-handed frame with a unit vector, which comes last.
func (a Vector) Across() (x, y Vector) {
	if x = (Vector{0, a.Z, -a.Y}); math.Abs(a.X) > 0.5 {
		x = Vector{a.Y, -a.X, 0}
	}
	x = x.Unit()
	return x, a.Cross(x)
}

// An Affine is a transform: three rows, and then a move.
type Affine struct{ X, Y, Z, Move Vector }

// AffineOf widens a stored transform.
func AffineOf(a *layout.Affine) Affine {
	return Affine{
		Vector{float64(a[0][0]), float64(a[0][1]), float64(a[0][2])}, Vector{float64(a[1][0]), float64(a[1][1]), float64(a[1][2])},
		Vector{float64(a[2][0]), float64(a[2][1]), float64(a[2][2])}, Vector{float64(a[0][3]), float64(a[1][3]), float64(a[2][3])},
	}
}

// AffineOfMatrix widens a matrix that does not project.
func AffineOfMatrix(m *mgl32.Mat4) Affine {
	return Affine{
		Vector{float64(m[0]), float64(m[4]), float64(m[8])}, Vector{float64(m[1]), float64(m[5]), float64(m[9])},
		Vector{float64(m[2]), float64(m[6]), float64(m[10])}, Vector{float64(m[12]), float64(m[13]), float64(m[14])},
	}
}

// Identity returns the transform that changes nothing.
func Identity() Affine { return Affine{X: Vector{X: 1}, Y: Vector{Y: 1}, Z: Vector{Z: 1}} }

// Direction transforms a direction.
func (m *Affine) Direction(v Vector) Vector { return Vector{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// Point transforms a point.
func (m *Affine) Point(v Vector) Vector {
	return Vector{m.X.Dot(v) + m.Move.X, m.Y.Dot(v) + m.Move.Y, m.Z.Dot(v) + m.Move.Z}
}

// Transposed transforms a direction by the transpose, which takes a normal the other way.
func (m *Affine) Transposed(v Vector) Vector { return m.X.Times(v.X).Plus(m.Y, v.Y).Plus(m.Z, v.Z) }

// After returns the transform that is first and then m.
func (m *Affine) After(first *Affine) Affine {
	return Affine{first.Transposed(m.X), first.Transposed(m.Y), first.Transposed(m.Z), m.Point(first.Move)}
}

// Determinant is negative for a transform that mirrors, and 0 for one that flattens.
func (m *Affine) Determinant() float64 { return m.X.Dot(m.Y.Cross(m.Z)) }

// Inverse returns the inverse, if there is one.
func (m *Affine) Inverse() (inverse Affine, exists bool) {
	a, b, c := m.Y.Cross(m.Z), m.Z.Cross(m.X), m.X.Cross(m.Y)
	f := 1 / m.X.Dot(a)
	inverse = Affine{X: Vector{a.X, b.X, c.X}.Times(f), Y: Vector{a.Y, b.Y, c.Y}.Times(f), Z: Vector{a.Z, b.Z, c.Z}.Times(f)}
	inverse.Move = inverse.Direction(m.Move).Times(-1)
	return inverse, f*0 == 0
}

// Stretch bounds how much the transform lengthens any direction. It is exact for an even scale.
func (m *Affine) Stretch() float64 {
	xy, yz, zx := math.Abs(m.X.Dot(m.Y)), math.Abs(m.Y.Dot(m.Z)), math.Abs(m.Z.Dot(m.X))
	return math.Sqrt(greater(m.X.Dot(m.X)+xy+zx, greater(m.Y.Dot(m.Y)+xy+yz, m.Z.Dot(m.Z)+yz+zx)))
}

// greater and lesser are several times quicker on floats than the built-in max and min.
func greater[T float32 | float64](a, b T) T {
	if b > a {
		return b
	}
	return a
}

func lesser[T float32 | float64](a, b T) T {
	if b < a {
		return b
	}
	return a
}
