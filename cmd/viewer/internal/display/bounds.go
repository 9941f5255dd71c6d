package display

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// Bounds returns the sphere by which a loaded model's characters are culled, in the model's space.
func (d *Display) Bounds(model *scene.Model) (centre mgl32.Vec3, radius float32) {
	loaded := hidden.Of(d.Renderer).Models[hidden.Of(model)]
	if loaded == nil {
		return centre, 0
	}
	sphere := mgl32.Vec4(loaded.Bounds(0))
	return sphere.Vec3(), sphere.W()
}
