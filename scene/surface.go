package scene

import "github.com/go-gl/mathgl/mgl32"

// A Surface is a point on the ground or on a wall, and the way that it faces there. Both are in the world.
type Surface struct {
	Point, Normal mgl32.Vec3
}
