package scene

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/spatial"
)

// A Viewport is a camera with the size of its picture. It turns pixels into rays, and points into pixels.
// Pixels count from the picture's top left corner, so the middle of the first is (0.5, 0.5).
// The zero value shows nothing.
type Viewport struct {
	// These give a point's pixel, as x/w and y/w. Near and far are not negative between those planes.
	x, y, w, near, far spatial.Plane
}

// Viewport returns the camera's view of a picture whose size is in pixels. A host that sets FlipY in its
// renderer's target gives a negative height, as it does to Vulkan. A picture with no area shows nothing.
//
// The zero Camera is an error, since only a renderer knows how it has framed that.
// To pick in such a view, set the camera to what [Camera.Framing] gives for [Scene.Bounds].
func (c Camera) Viewport(width, height int) (Viewport, error) {
	switch {
	case c.Eye == c.Target && c.ViewMatrix == (mgl32.Mat4{}):
		return Viewport{}, errors.New("the camera's Eye equals its Target, so only a renderer knows its view; aim it, or use Camera.Framing")
	case c.FieldOfView < 0 || c.FieldOfView >= math.Pi || c.Near < 0 || c.Far != 0 && c.Far <= c.Near:
		return Viewport{}, errors.New("the camera needs a field of view below π, in radians, and 0 ≤ Near < Far")
	case width <= 0 || height == 0:
		return Viewport{}, nil
	}
	across, down := float64(width), math.Abs(float64(height))
	projection := c.Projection(float32(across/down), true)
	if height < 0 && c.ProjectionMatrix != (mgl32.Mat4{}) {
		projection.SetRow(1, projection.Row(1).Mul(-1))
	}
	toClip := precision.WidenMatrix(projection).Mul4(precision.WidenMatrix(c.View()))
	x, y, z, w := toClip.Rows()
	near, far, volume := z, w.Sub(z), toClip.Det()
	switch {
	case volume*0 != 0:
		return Viewport{}, fmt.Errorf("the camera: %w", graph.ErrNotFinite)
	case volume == 0:
		return Viewport{}, errors.New("the camera's matrices flatten the scene, so they have no inverse")
	case volume < 0: // a renderer takes no mirrored picture, so it is depth that is reversed
		near, far = far, near
	}
	plane := func(row mgl64.Vec4) spatial.Plane {
		return spatial.Plane{Normal: spatial.Vector{X: row[0], Y: row[1], Z: row[2]}, Offset: row[3]}
	}
	v := Viewport{plane(x.Add(w).Mul(across / 2)), plane(y.Add(w).Mul(down / 2)), plane(w), plane(near), plane(far)}
	if _, direction := v.line(mgl32.Vec2{float32(across / 2), float32(down / 2)}); w.Vec3() != (mgl64.Vec3{}) && direction.Dot(v.w.Normal) <= 0 {
		return Viewport{}, errors.New("the camera's matrices mirror the picture; clip space is Vulkan's, with +Y down, or else the height is negative")
	}
	return v, nil
}

// Ray returns the ray through a pixel, from the camera's near plane to its far one.
// It has FrontsOnly set, so that it meets the scenery that the picture shows.
func (v Viewport) Ray(pixel mgl32.Vec2) Ray {
	if v == (Viewport{}) {
		return Ray{}
	}
	origin, direction := v.line(pixel)
	ray := Ray{Origin: origin.Narrow(), Direction: direction.Narrow(), FrontsOnly: true}
	if rate := v.far.Normal.Dot(direction); rate < 0 {
		ray.Length = float32(-v.far.At(origin) / rate)
	}
	return ray
}

// line returns where the points behind a pixel cross the near plane, and which way they go from there.
func (v Viewport) line(pixel mgl32.Vec2) (origin, direction spatial.Vector) {
	column, row := v.beyond(v.x, pixel.X(), 1), v.beyond(v.y, pixel.Y(), 1)
	direction = column.Normal.Cross(row.Normal)
	rate := direction.Dot(v.near.Normal)
	origin = direction.Times(v.near.Offset).Plus(row.Normal.Cross(v.near.Normal), column.Offset).Plus(v.near.Normal.Cross(column.Normal), row.Offset)
	return origin.Times(-1 / rate), direction.Times(rate).Unit()
}

// beyond returns the plane of the points at which x or y has a value. Those on its inner side have more, times sign.
func (v Viewport) beyond(coordinate spatial.Plane, value float32, sign float64) spatial.Plane {
	return spatial.Plane{
		Normal: coordinate.Normal.Plus(v.w.Normal, -float64(value)).Times(sign),
		Offset: (coordinate.Offset - v.w.Offset*float64(value)) * sign,
	}
}

// Pixel returns where a point shows, which may be beyond the picture's edges. A point that is behind the
// eye, or otherwise not between the near and far planes, has no pixel.
func (v Viewport) Pixel(point mgl32.Vec3) (pixel mgl32.Vec2, ahead bool) {
	p := spatial.Widen(point)
	if w := v.w.At(p); w > 0 && v.near.At(p) >= 0 && v.far.At(p) >= 0 {
		return mgl32.Vec2{float32(v.x.At(p) / w), float32(v.y.At(p) / w)}, true
	}
	return pixel, false
}

// frustum returns the space behind the rectangle between two opposite corners.
func (v Viewport) frustum(a, b mgl32.Vec2) spatial.Frustum {
	f := spatial.Frustum{
		v.beyond(v.x, min(a.X(), b.X()), 1), v.beyond(v.x, max(a.X(), b.X()), -1),
		v.beyond(v.y, min(a.Y(), b.Y()), 1), v.beyond(v.y, max(a.Y(), b.Y()), -1), v.near, v.far,
	}
	for i, plane := range f {
		f[i] = spatial.Plane{Normal: plane.Normal.Unit(), Offset: plane.Offset / plane.Normal.Len()}
	}
	return f
}
