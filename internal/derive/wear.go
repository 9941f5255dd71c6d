package derive

import (
	"errors"
	"slices"

	"github.com/throng/throng/internal/asset"
)

// Wear returns a model that shares m's data, and has another's parts too, bound to m's joints by name.
func Wear(m, other *asset.Model) (*asset.Model, error) {
	if len(other.Parts) == 0 {
		return nil, errors.New("it has no meshes")
	}
	joints := matchJoints(other, m, slices.Repeat([]bool{true}, len(other.Joints)))
	out := Copy(m)
	bound := make([]bool, len(joints)) // the joint is one of m's, or hangs from one
	for i, joint := range other.Joints {
		if bound[i] = joints[i] != asset.None; bound[i] {
			continue
		}
		if joint.Parent != asset.None {
			bound[i], joint.Parent = bound[joint.Parent], joints[joint.Parent]
		}
		joints[i], out.Joints = len(out.Joints), append(out.Joints, joint)
	}
	if !slices.ContainsFunc(other.Parts, func(part asset.Part) bool {
		return part.Skin == asset.None && bound[part.Joint] || part.Skin != asset.None && slices.ContainsFunc(other.Skins[part.Skin].Joints, func(j int) bool { return bound[j] })
	}) {
		return nil, errors.New("none of the joints that its meshes follow is in the model: they bind by name, so use the same skeleton")
	}

	out.Sources, out.Images = slices.Concat(m.Loaded(), other.Loaded()), slices.Concat(m.Images, other.Images)
	out.Materials, out.Skins, out.Morphs, out.Parts = slices.Clip(m.Materials), slices.Clip(m.Skins), slices.Clip(m.Morphs), slices.Clip(m.Parts)
	for _, material := range other.Materials {
		for i := range material.Maps {
			material.Maps[i].Image = shifted(material.Maps[i].Image, len(m.Images))
		}
		material.Animated = asset.AnimatedColors{} // the clips that animate it are left behind
		out.Materials = append(out.Materials, material)
	}
	for _, skin := range other.Skins {
		skin.Joints = slices.Clone(skin.Joints)
		for i, joint := range skin.Joints {
			skin.Joints[i] = joints[joint]
		}
		out.Skins = append(out.Skins, skin)
	}
	for _, morph := range other.Morphs {
		morph.Joint = joints[morph.Joint]
		out.Morphs = append(out.Morphs, morph)
	}
	variants := mergeVariants(out, other.Variants)
	for _, part := range other.Parts {
		mesh := *part.Mesh
		if mesh.VariantMaterials != nil {
			mesh.VariantMaterials = make([]int, len(variants))
			for i, variant := range variants {
				mesh.VariantMaterials[i] = len(m.Materials) + part.Mesh.MaterialUnder(variant)
			}
		}
		mesh.Material += len(m.Materials)
		part.Mesh, part.Joint, part.Skin, part.FirstMorph = &mesh, joints[part.Joint], shifted(part.Skin, len(m.Skins)), part.FirstMorph+len(m.Morphs)
		part.Hidden = part.Hidden || !other.Shows(part.Visibility, func(property int) float32 { return other.Properties[property].Rest[0] })
		part.Visibility = asset.Visibility{}
		out.Parts = append(out.Parts, part)
	}
	return out, nil
}

// mergeVariants adds the names that a model lacks. For each of its variants, it returns the index in names, or None.
func mergeVariants(m *asset.Model, names []string) []int {
	indices := make([]int, len(m.Variants))
	for i, name := range m.Variants {
		indices[i] = slices.Index(names, name)
	}
	for i, name := range names {
		if !slices.Contains(m.Variants, name) {
			m.Variants, indices = append(slices.Clip(m.Variants), name), append(indices, i)
		}
	}
	return indices
}

func shifted(index, by int) int {
	if index == asset.None {
		return asset.None
	}
	return index + by
}
