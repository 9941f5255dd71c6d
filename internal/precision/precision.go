// Package precision converts between the float32 that is stored and the float64 that is worked in.
package precision

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Widen3 converts a vector to float64.
func Widen3(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Widen4 converts a vector or a quaternion to float64.
func Widen4(v [4]float32) mgl64.Vec4 {
	return mgl64.Vec4{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])}
}

// WidenMatrix converts a matrix to float64.
func WidenMatrix(m mgl32.Mat4) (wide mgl64.Mat4) {
	for i, x := range m {
		wide[i] = float64(x)
	}
	return wide
}

// Narrow3 rounds a vector to float32.
func Narrow3(v [3]float64) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// Narrow4 rounds a vector or a quaternion to float32.
func Narrow4(v [4]float64) mgl32.Vec4 {
	return mgl32.Vec4{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])}
}

// NarrowMatrix rounds a matrix to float32.
func NarrowMatrix(m mgl64.Mat4) (narrow mgl32.Mat4) {
	for i, x := range m {
		narrow[i] = float32(x)
	}
	return narrow
}
