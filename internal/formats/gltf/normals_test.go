package gltf_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// step has one face toward +Z and one toward +Y.
func step(front, top mgl32.Vec3) *file {
	f := triangle()
	f.attribute("POSITION", "VEC3", []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0})
	var normals []float32
	for _, n := range []mgl32.Vec3{front, front, front, top, top, top} {
		normals = append(normals, n[:]...)
	}
	f.attribute("NORMAL", "VEC3", normals)
	return f
}

func TestNormalsLeftInAnotherUpAxisAreTurnedBack(t *testing.T) {
	y, z := mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	for _, f := range []*file{step(y, z.Mul(-1)), step(y.Mul(-1), z)} {
		model := f.read(t)
		equal(t, "normals", model.Parts[0].Mesh.Normals, []mgl32.Vec3{z, z, z, y, y, y})
		warns(t, model, "quarter turn")
	}
	equal(t, "normals that an artist bent upward", step(y, y).mesh(t).Normals, []mgl32.Vec3{y, y, y, y, y, y})
}
