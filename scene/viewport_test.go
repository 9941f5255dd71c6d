package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scene"
)

// orthographic has +Y down, and depth from 0 to 1.
func orthographic(halfWidth, halfHeight, near, far float32) mgl32.Mat4 {
	return mgl32.Mat4FromRows(mgl32.Vec4{1 / halfWidth}, mgl32.Vec4{0, -1 / halfHeight}, mgl32.Vec4{0, 0, -1 / (far - near), -near / (far - near)}, mgl32.Vec4{3: 1})
}

func TestEveryKindOfCameraGivesItsPixelsAndRays(t *testing.T) {
	// All stand at z = 10 and look down -Z, from 1 to 50 away. At z = 0 the picture is 40 by 20.
	plain := scene.Camera{Eye: mgl32.Vec3{0, 0, 10}, FieldOfView: math.Pi / 2, Near: 1, Far: 50}
	reverse := mgl32.Translate3D(0, 0, 1).Mul4(mgl32.Scale3D(1, 1, -1))
	for name, projection := range map[string]mgl32.Mat4{
		"its own": {}, "perspective": plain.Projection(2, false), "reversed": plain.Projection(2, true),
		"orthographic": orthographic(20, 10, 1, 50), "reversed orthographic": reverse.Mul4(orthographic(20, 10, 1, 50)),
	} {
		for _, flip := range []int{1, -1} {
			camera := plain
			if projection != (mgl32.Mat4{}) {
				camera = scene.Camera{ViewMatrix: plain.View(), ProjectionMatrix: mgl32.Scale3D(1, float32(flip), 1).Mul4(projection)}
			}
			view, point := must(camera.Viewport(400, 200*flip)), mgl32.Vec3{10, 4, 0}
			pixel, _ := view.Pixel(point)
			within(t, name+": the pixel", pixel.Vec3(0), mgl32.Vec3{300, 60, 0}, 1e-3)
			ray := view.Ray(pixel)
			within(t, name+": the ray", ray.At(point.Sub(ray.Origin).Len()), point, 1e-4)
			within(t, name+": the ray's ends", mgl32.Vec3{ray.Origin.Z(), ray.At(ray.Length).Z()}, mgl32.Vec3{9, -40}, 1e-3)
			for _, z := range []float32{20, 10, 9.5, -41, float32(math.NaN())} {
				if _, ahead := view.Pixel(mgl32.Vec3{0, 0, z}); ahead {
					t.Errorf("%s: a point at z = %v has a pixel", name, z)
				}
			}
		}
	}
	plain.Far = 0
	if view := must(plain.Viewport(400, 200)); view.Ray(mgl32.Vec2{7, 9}).Length != 0 {
		t.Error("a camera with no far plane limits its rays")
	}
}

func TestACameraThatCannotBeDrawnHasNoViewport(t *testing.T) {
	aimed := scene.Camera{Eye: mgl32.Vec3{0, 0, 10}}
	for want, camera := range map[string]scene.Camera{
		"use Camera.Framing": {},
		"below π":            {Eye: aimed.Eye, FieldOfView: 60},
		"the camera: ":       {Eye: mgl32.Vec3{float32(math.NaN())}},
		"flatten":            {Eye: aimed.Eye, ProjectionMatrix: mgl32.Scale3D(1, 0, 1)},
		"mirror":             {Eye: aimed.Eye, ProjectionMatrix: mgl32.Scale3D(1, -1, 1).Mul4(aimed.Projection(1, false))},
	} {
		_, err := camera.Viewport(100, 100)
		failsWith(t, err, want)
	}
	view := must(aimed.Viewport(0, 0))
	if _, ahead := view.Pixel(mgl32.Vec3{}); ahead || view.Ray(mgl32.Vec2{}) != (scene.Ray{}) {
		t.Error("a picture with no area shows something")
	}
}
