package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// noTurn is the identity rotation. Quaternions are held as x, y, z, w.
func noTurn() mgl64.Vec4 { return mgl64.Vec4{0, 0, 0, 1} }

func lerp(a, b mgl64.Vec4, f float64) mgl64.Vec4 { return a.Add(b.Sub(a).Mul(f)) }

// unit normalises a quaternion. One of no length is no turn.
func unit(q mgl64.Vec4) mgl64.Vec4 {
	length := q.Len()
	if length == 0 {
		return noTurn()
	}
	return q.Mul(1 / length)
}

// Beside returns q or -q, the same rotation, whichever lies in pivot's hemisphere.
func Beside(q, pivot mgl64.Vec4) mgl64.Vec4 {
	if q.Dot(pivot) < 0 {
		return q.Mul(-1)
	}
	return q
}

func nlerp(a, b mgl64.Vec4, f float64) mgl64.Vec4 { return unit(lerp(a, Beside(b, a), f)) }

func slerp(a, b mgl64.Vec4, f float64) mgl64.Vec4 {
	b = Beside(b, a)
	// Unlike the arc cosine of the dot product, this keeps its precision at small angles.
	angle := 2 * math.Atan2(a.Sub(b).Len(), a.Add(b).Len())
	if angle == 0 {
		return a
	}
	return unit(a.Mul(math.Sin((1 - f) * angle)).Add(b.Mul(math.Sin(f * angle))))
}

func toQuat(q mgl64.Vec4) mgl64.Quat { return mgl64.Quat{W: q[3], V: q.Vec3()} }

func fromQuat(q mgl64.Quat) mgl64.Vec4 { return q.V.Vec4(q.W) }

// solve returns x such that m·x = v, or zero if m is singular. mgl64's inverse gives up on small scales.
func solve(m mgl64.Mat3, v mgl64.Vec3) mgl64.Vec3 {
	a, b, c := m.Cols()
	determinant := a.Dot(b.Cross(c))
	if determinant == 0 {
		return mgl64.Vec3{}
	}
	return mgl64.Vec3{v.Dot(b.Cross(c)), v.Dot(c.Cross(a)), v.Dot(a.Cross(b))}.Mul(1 / determinant)
}
