// Package derive makes new models from loaded ones: with borrowed, retargeted or derived clips, more meshes
// or added curves. A derived model shares its source's meshes, images and keys, and the source is never changed.
package derive

import (
	"slices"

	"github.com/throng/throng/internal/asset"
)

// Copy returns a model that shares m's meshes, images and keys, and whose lists of joints, clips,
// properties, lights and warnings may be changed until it is first posed.
func Copy(m *asset.Model) *asset.Model {
	return &asset.Model{
		Name: m.Name, Skins: m.Skins, Parts: m.Parts, Morphs: m.Morphs, Materials: m.Materials, Images: m.Images, Hips: m.Hips,
		Humanoid: m.Humanoid, Expressions: m.Expressions, Variants: m.Variants, DrawnProperties: m.DrawnProperties,
		Joints: slices.Clone(m.Joints), Clips: slices.Clone(m.Clips), Warnings: slices.Clone(m.Warnings),
		Properties: slices.Clone(m.Properties), Lights: slices.Clone(m.Lights), Sources: m.Loaded(),
	}
}
