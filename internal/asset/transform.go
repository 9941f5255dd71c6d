package asset

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/maths"
	"github.com/throng/throng/internal/precision"
)

// decomposeTolerance is the error, relative to an axis's length, that counts as a file's rounding.
const decomposeTolerance = 1e-5

// UnitRotation returns the rotation x, y, z, w at unit length. One of no length is no turn.
func UnitRotation(q [4]float32) mgl32.Quat { return narrowRotation(maths.Unit(precision.Widen4(q))) }

// Decompose splits an affine matrix, and tells whether that was exact, which it is not under shear.
// A mirror becomes a negative scale along x.
func Decompose(matrix mgl32.Mat4) (t Transform, exact bool) {
	linear := precision.WidenMatrix(matrix).Mat3()
	var scale mgl64.Vec3
	for i := range scale {
		scale[i] = linear.Col(i).Len()
	}
	if linear.Det() < 0 {
		scale[0] = -scale[0]
	}
	axes := mgl64.Ident3()
	for i, s := range scale {
		if s != 0 {
			axes.SetCol(i, linear.Col(i).Mul(1/s))
		}
	}
	rotation := maths.Unit(maths.FromQuat(mgl64.Mat4ToQuat(axes.Mat4())))
	rebuilt := maths.ToQuat(rotation).Mat4().Mat3()
	exact = true
	for i, s := range scale {
		exact = exact && (s == 0 || rebuilt.Col(i).Sub(axes.Col(i)).Len() <= decomposeTolerance)
	}
	return Transform{Translation: matrix.Col(3).Vec3(), Rotation: narrowRotation(rotation), Scale: precision.Narrow3(scale)}, exact
}

func narrowRotation(q mgl64.Vec4) mgl32.Quat {
	return mgl32.Quat{W: float32(q[3]), V: precision.Narrow3(q.Vec3())}
}
