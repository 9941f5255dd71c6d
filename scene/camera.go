package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Camera is a perspective view, or any view that a host's matrices give. While Eye equals Target,
// as in the zero value, and there is no ViewMatrix, a renderer frames the whole scene with its scenery, but for any
// strays so far out or so large that the other characters would be specks.
type Camera struct {
	Eye, Target mgl32.Vec3
	Up          mgl32.Vec3 // the default is +Y
	FieldOfView float32    // vertical, in radians; the default is 45°
	// Near and Far are the depths between which things are drawn. The default for Near is a
	// hundredth of the way to Target, and for Far there is no limit.
	Near, Far float32

	// ViewMatrix, unless zero, stands in for Eye, Target and Up. It takes world space to the camera's.
	ViewMatrix mgl32.Mat4
	// ProjectionMatrix, unless zero, stands in for FieldOfView, Near and Far. It takes the camera's
	// space to Vulkan's clip space, with +Y down and depth between 0 and 1, running the way that the
	// renderer's target says. It may be perspective or orthographic, and off centre.
	ProjectionMatrix mgl32.Mat4
}

// Framing returns the camera moved so that a box fills a picture whose width over height is aspect.
// It keeps looking the same way, or takes a three-quarter view from the front if it had none.
// It changes only Eye and Target, and takes no account of the matrices.
func (c Camera) Framing(lo, hi mgl32.Vec3, aspect float32) Camera {
	const margin = 1.08
	const longest, shortest = 1e12, 1e-12 // the squares of lengths beyond these overflow or vanish
	right, up, back := c.axes()
	for axis := range lo {
		lo[axis], hi[axis] = mgl32.Clamp(lo[axis], -longest, longest), mgl32.Clamp(hi[axis], -longest, longest)
	}
	centre, half := lo.Add(hi).Mul(0.5), hi.Sub(lo).Mul(0.5)
	if max(mgl32.Abs(half[0]), mgl32.Abs(half[1]), mgl32.Abs(half[2])) < shortest {
		half = mgl32.Vec3{1, 1, 1}
	}
	slopes := [2]float32{c.slope() * aspect / margin, c.slope() / margin}

	// Each pair of opposite side planes closes in until both touch the box.
	var distance float32
	var shift mgl32.Vec3
	for i, across := range [2]mgl32.Vec3{right, up} {
		touch := func(normal mgl32.Vec3) float32 {
			return mgl32.Abs(normal[0])*half[0] + mgl32.Abs(normal[1])*half[1] + mgl32.Abs(normal[2])*half[2]
		}
		high, low := touch(back.Mul(slopes[i]).Add(across)), touch(back.Mul(slopes[i]).Sub(across))
		distance = max(distance, (high+low)/(2*slopes[i]))
		shift = shift.Add(across.Mul((high - low) / 2))
	}
	c.Target = centre.Add(shift)
	c.Eye = c.Target.Add(back.Mul(distance))
	return c
}

// View returns the matrix from world space to the camera's, in which it looks down -Z with +Y up.
func (c Camera) View() mgl32.Mat4 {
	if c.ViewMatrix != (mgl32.Mat4{}) {
		return c.ViewMatrix
	}
	right, up, back := c.axes()
	row := func(axis mgl32.Vec3) mgl32.Vec4 { return axis.Vec4(-axis.Dot(c.Eye)) }
	return mgl32.Mat4FromRows(row(right), row(up), row(back), mgl32.Vec4{0, 0, 0, 1})
}

// Projection returns the matrix from the camera's space to Vulkan's clip space, where +Y is down.
// Depth runs from 0 at Near to 1 at Far or, reversed, from 1 to 0. A ProjectionMatrix is returned as it is.
func (c Camera) Projection(aspect float32, reversedDepth bool) mgl32.Mat4 {
	if c.ProjectionMatrix != (mgl32.Mat4{}) {
		return c.ProjectionMatrix
	}
	near := cmp.Or(c.Near, c.Eye.Sub(c.Target).Len()/100, 0.01)
	var beyond float32 // near / (far - near)
	if c.Far > 0 {
		beyond = near / (c.Far - near)
	}
	depth := mgl32.Vec4{0, 0, -1 - beyond, -near * (1 + beyond)}
	if reversedDepth {
		depth = mgl32.Vec4{0, 0, beyond, near * (1 + beyond)}
	}
	return mgl32.Mat4FromRows(mgl32.Vec4{1 / (c.slope() * aspect)}, mgl32.Vec4{0, -1 / c.slope()}, depth, mgl32.Vec4{0, 0, -1, 0})
}

func (c Camera) slope() float32 {
	return float32(math.Tan(float64(cmp.Or(c.FieldOfView, math.Pi/4)) / 2))
}

func (c Camera) axes() (right, up, back mgl32.Vec3) {
	back = cmp.Or(c.Eye.Sub(c.Target), mgl32.Vec3{0.5, 0.4, 1}).Normalize()
	// Looking straight along Up, any other direction will do for it.
	for _, up := range [...]mgl32.Vec3{c.Up, {0, 1, 0}, {0, 0, -1}} {
		if right = up.Cross(back); right.Len() > 1e-6*up.Len() {
			break
		}
	}
	right = right.Normalize()
	return right, back.Cross(right), back
}
