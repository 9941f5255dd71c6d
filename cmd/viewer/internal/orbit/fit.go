package orbit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scene"
)

// A Shape gives the greatest dot product of any of its points with a vector.
type Shape func(along mgl32.Vec3) float32

// Size returns the diagonal of the box around the shape.
func (shape Shape) Size() float32 {
	var sides mgl32.Vec3
	for axis := range sides {
		along := mgl32.Ident3().Row(axis)
		sides[axis] = shape(along) + shape(along.Mul(-1))
	}
	return sides.Len()
}

// Fit moves the camera, without turning it, until the shape fills the picture and is centred in it.
// It comes closer than [scene.Camera.Framing] can, since a character leaves the corners of its box
// empty. The camera's FieldOfView must be set.
func Fit(c scene.Camera, shape Shape, aspect float32) scene.Camera {
	const margin = 1.1
	view := c.View()
	across, back := [2]mgl32.Vec3{view.Row(0).Vec3(), view.Row(1).Vec3()}, view.Row(2).Vec3()
	slope := float32(math.Tan(float64(c.FieldOfView)/2)) / margin
	slopes := [2]float32{slope * aspect, slope}

	// wedge returns where two opposite side planes meet when both touch the shape.
	wedge := func(axis int, slope float32) (side, depth float32) {
		high, low := shape(back.Mul(slope).Add(across[axis])), shape(back.Mul(slope).Sub(across[axis]))
		return (high - low) / 2, (high + low) / (2 * slope)
	}
	_, wide := wedge(0, slopes[0])
	_, tall := wedge(1, slopes[1])
	middle := (shape(back) - shape(back.Mul(-1))) / 2
	// A shape that is seen end on still needs room in front of it.
	depth := max(wide, tall, middle+margin*(shape(back)-middle))

	c.Eye = back.Mul(depth)
	for axis, open := range slopes {
		// Where there is room to spare, a narrower wedge reaches the eye, and leaves equal margins.
		for step := open / 2; step > slopes[axis]/1000; step /= 2 {
			if _, reached := wedge(axis, open-step); reached <= depth {
				open -= step
			}
		}
		side, _ := wedge(axis, open)
		c.Eye = c.Eye.Add(across[axis].Mul(side))
	}
	c.Target = c.Eye.Sub(back.Mul(depth - middle))
	return c
}
