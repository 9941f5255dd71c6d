// Package bake turns a loaded model into the arrays that the shaders read. It needs no GPU.
package bake

import (
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
)

// A Model is an asset, baked. It is never changed afterwards.
type Model struct {
	Asset *asset.Model
	Skeleton
	Mesh
	// Clips is the clip texture, row after row.
	Clips []layout.Texel

	reach *reach
}

// Bake prepares a model for the GPU. It fails when the model is past a limit of the shaders.
func Bake(source *asset.Model) (*Model, error) {
	bones, err := findBones(source)
	if err != nil {
		return nil, err
	}
	reach := measureReach(source, bones)
	model := &Model{Asset: source, Skeleton: foldSkeleton(source, bones, reach), reach: reach}
	if model.Clips, err = bakeClips(source, &model.Skeleton, reach.tolerances()); err != nil {
		return nil, err
	}
	model.Mesh = weld(source, bones)
	return model, nil
}

// Bounds returns a sphere in model space, as centre and radius, that holds every blend of the
// model's clips under the given number of additive layers.
func (m *Model) Bounds(additiveLayers int) [4]float32 {
	whole, _ := m.reach.spheres(additiveLayers)
	// The margin covers the rounding of weights and of the shaders' arithmetic.
	radius := max(whole.radius, 0)*1.001 + whole.centre.Len()*1e-6
	return [4]float32{float32(whole.centre[0]), float32(whole.centre[1]), float32(whole.centre[2]), float32(radius)}
}

// MayMirror tells whether a clip can turn part of the model inside out, or back.
func (m *Model) MayMirror() bool {
	return m.reach.mayMirror()
}
