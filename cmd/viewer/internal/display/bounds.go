package display

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/scene"
)

// Bounds returns the sphere by which a loaded model's characters are culled, in the model's space.
func (d *Display) Bounds(model *scene.Model) (centre mgl32.Vec3, radius float32) {
	loaded := gpu.Of(d.Renderer).Models[asset.Of(model)]
	if loaded == nil {
		return centre, 0
	}
	sphere := mgl32.Vec4(loaded.Bounds(0))
	return sphere.Vec3(), sphere.W()
}
