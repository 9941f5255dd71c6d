package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// A usedMaterial is a material that has been read.
type usedMaterial struct {
	index  int // in the model
	uvSets uvSets
}

// material adds a material to the model on its first use. No reference means glTF's default.
func (r *reader) material(ref *integer) (usedMaterial, error) {
	source, index := new(material), valueOr(ref, asset.None)
	if ref != nil {
		var err error
		if source, err = lookup(r.doc.Materials, ref, "material"); err != nil {
			return usedMaterial{}, err
		}
	}
	return once(r, "material", index, func() (usedMaterial, error) {
		source.Extensions.Glossy.approximate(source)
		m, err := source.factors()
		if err == nil {
			err = r.readMaps(&m, source)
		}
		s := usedMaterial{len(r.Model.Materials), r.packUVSets(&m, index)}
		r.Model.Materials = append(r.Model.Materials, m)
		return s, at("materials", index, err)
	})
}

// approximate turns a specular-glossiness material into a non-metal of its diffuse colour.
func (s *specularGlossiness) approximate(m *material) {
	if s == nil {
		return
	}
	gloss := saturate(valueOr(s.GlossinessFactor, 1))
	switch {
	case len(s.SpecularFactor) > 0 && slices.Max(s.SpecularFactor) < 0.01:
		gloss = 0 // it reflects nothing, so its gloss was never seen
	case s.SpecularGlossinessTexture != nil:
		gloss *= 0.4 // the map is not read, so assume a middling texel
	}
	pbr := &m.PbrMetallicRoughness
	pbr.BaseColorFactor, pbr.BaseColorTexture = s.DiffuseFactor, s.DiffuseTexture
	pbr.MetallicFactor, pbr.RoughnessFactor, pbr.MetallicRoughnessTexture = new(float32), new(1-gloss), nil
}

// factors reads all but the maps, and brings each number into its range.
func (m *material) factors() (asset.Material, error) {
	pbr := &m.PbrMetallicRoughness
	out := asset.Material{
		Name:              m.Name,
		BaseColor:         mgl32.Vec4{1, 1, 1, 1},
		Metallic:          saturate(valueOr(pbr.MetallicFactor, 1)),
		Roughness:         saturate(valueOr(pbr.RoughnessFactor, 1)),
		NormalScale:       valueOr(valueOr(m.NormalTexture, textureInfo{}).Scale, 1),
		OcclusionStrength: saturate(valueOr(valueOr(m.OcclusionTexture, textureInfo{}).Strength, 1)),
		AlphaCutoff:       max(valueOr(m.AlphaCutoff, 0.5), 0),
		DoubleSided:       m.DoubleSided,
		Unlit:             m.Extensions.Unlit != nil,
	}
	err := cmp.Or(
		pbr.BaseColorFactor.into(out.BaseColor[:], "baseColorFactor"),
		m.EmissiveFactor.into(out.Emissive[:], "emissiveFactor"),
	)
	for i, c := range out.BaseColor {
		out.BaseColor[i] = saturate(c)
	}
	for i, c := range out.Emissive {
		out.Emissive[i] = saturate(c) * max(valueOr(m.Extensions.Emission.EmissiveStrength, 1), 0)
	}
	switch m.AlphaMode {
	case "", "OPAQUE":
	case "MASK":
		out.Alpha = asset.Mask
	case "BLEND":
		out.Alpha = asset.Blend
	default:
		err = fmt.Errorf("the alphaMode %.40q is not OPAQUE, MASK or BLEND", m.AlphaMode)
	}
	return out, err
}

func saturate(x float32) float32 { return min(max(x, 0), 1) }
