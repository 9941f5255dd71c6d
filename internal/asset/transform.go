package asset

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// decomposeTolerance is the error, relative to an axis's length, that counts as a file's rounding.
const decomposeTolerance = 1e-5

// UnitRotation returns the rotation x, y, z, w at unit length. One of no length is no turn.
func UnitRotation(q [4]float32) mgl32.Quat { return narrowRotation(unit(widen(q))) }

// Decompose splits an affine matrix, and tells whether that was exact, which it is not under shear.
// A mirror becomes a negative scale along x.
func Decompose(matrix mgl32.Mat4) (t Transform, exact bool) {
	linear := widenMatrix(matrix).Mat3()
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
	rotation := unit(fromQuat(mgl64.Mat4ToQuat(axes.Mat4())))
	rebuilt := toQuat(rotation).Mat4().Mat3()
	exact = true
	for i, s := range scale {
		exact = exact && (s == 0 || rebuilt.Col(i).Sub(axes.Col(i)).Len() <= decomposeTolerance)
	}
	return Transform{Translation: matrix.Col(3).Vec3(), Rotation: narrowRotation(rotation), Scale: narrow(scale)}, exact
}

// ReleaseMatrices clears the Matrix of each joint that a clip moves, leaving its decomposed Rest.
// It is a step in making a model.
func (m *Model) ReleaseMatrices() {
	for _, clip := range m.Clips {
		for _, c := range clip.Channels {
			if c.Path < MorphWeight {
				m.Joints[c.Target].Matrix = nil
			}
		}
	}
}

func toQuat(q mgl64.Vec4) mgl64.Quat { return mgl64.Quat{W: q[3], V: q.Vec3()} }

func fromQuat(q mgl64.Quat) mgl64.Vec4 { return q.V.Vec4(q.W) }

func widen3(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func widenMatrix(m mgl32.Mat4) (wide mgl64.Mat4) {
	for i, x := range m {
		wide[i] = float64(x)
	}
	return wide
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func narrowRotation(q mgl64.Vec4) mgl32.Quat {
	return mgl32.Quat{W: float32(q[3]), V: narrow(q.Vec3())}
}
