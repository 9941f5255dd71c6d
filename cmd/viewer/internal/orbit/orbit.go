// Package orbit moves a camera around its target, with +Y up.
package orbit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scene"
)

const (
	steepest = 0.49 * math.Pi // straight up or down, the picture would flip
	notch    = 1.15           // the wheel's factor of distance
)

// Turn swings the eye so that the scene follows a drag, given right and down in heights of the
// picture. One height is half a turn.
func Turn(c scene.Camera, drag mgl32.Vec2) scene.Camera {
	back := c.Eye.Sub(c.Target)
	x, y, z := float64(back[0]), float64(back[1]), float64(back[2])
	yaw := math.Atan2(x, z) - math.Pi*float64(drag.X())
	pitch := math.Atan2(y, math.Hypot(x, z)) + math.Pi*float64(drag.Y())
	rise, run := math.Sincos(min(max(pitch, -steepest), steepest))
	direction := mgl32.Vec3{float32(run * math.Sin(yaw)), float32(rise), float32(run * math.Cos(yaw))}
	c.Eye = c.Target.Add(direction.Mul(back.Len()))
	return c
}

// Pan slides the camera so that what is at the target stays under the pointer.
// The camera's FieldOfView must be set.
func Pan(c scene.Camera, drag mgl32.Vec2) scene.Camera {
	height := 2 * c.Eye.Sub(c.Target).Len() * float32(math.Tan(float64(c.FieldOfView)/2))
	view := c.View()
	right, up := view.Row(0).Vec3(), view.Row(1).Vec3()
	shift := up.Mul(drag.Y()).Sub(right.Mul(drag.X())).Mul(height)
	c.Eye, c.Target = c.Eye.Add(shift), c.Target.Add(shift)
	return c
}

// Zoom brings the eye toward the target by notches of the wheel, keeping it within the distances.
func Zoom(c scene.Camera, notches, nearest, furthest float32) scene.Camera {
	back := c.Eye.Sub(c.Target)
	distance := mgl32.Clamp(back.Len()*float32(math.Pow(notch, float64(-notches))), nearest, furthest)
	c.Eye = c.Target.Add(back.Mul(distance / back.Len()))
	return c
}
