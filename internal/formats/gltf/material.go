package gltf

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// A usedMaterial is a material that has been read.
type usedMaterial struct {
	index  int // in the model
	source int // in the file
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
		m, err := source.factors()
		if err == nil {
			err = r.readMaps(&m, source)
		}
		if m.IsGlass() && source.Extensions.Volume.ThicknessFactor > 0 {
			r.Warn("the extension KHR_materials_volume only tints glass, which bends no light")
		}
		s := usedMaterial{len(r.Model.Materials), int(index), r.packUVSets(&m, index)}
		r.Model.Materials = append(r.Model.Materials, m)
		if ref != nil {
			r.materials = append(r.materials, s)
		}
		return s, at("materials", index, err)
	})
}

// readInto puts specular-glossiness in place of the fallback that a material may also have.
func (s *specularGlossiness) readInto(m *asset.Material) error {
	if s == nil {
		return nil
	}
	m.Glossy, m.BaseColor, m.Specular = true, mgl32.Vec4{1, 1, 1, 1}, mgl32.Vec3{1, 1, 1}
	m.Metallic, m.Roughness = 0, 1-saturate(valueOr(s.GlossinessFactor, 1))
	return cmp.Or(s.DiffuseFactor.into(m.BaseColor[:], "diffuseFactor"), s.SpecularFactor.into(m.Specular[:], "specularFactor"))
}

// readGlass reads transmission. A volume only tints it, as evenly as if light always crossed its thickness.
func (m *material) readGlass(out *asset.Material) error {
	transmission, volume := saturate(m.Extensions.Transmission.TransmissionFactor), &m.Extensions.Volume
	if transmission == 0 || out.Unlit || out.Glossy {
		return nil
	}
	out.Glass, out.Alpha = asset.Glass{Transmission: transmission, Tint: mgl32.Vec3{1, 1, 1}, Alpha: out.Alpha}, asset.Blend
	if volume.ThicknessFactor <= 0 || volume.AttenuationDistance <= 0 {
		return nil
	}
	depth := float64(volume.ThicknessFactor) / float64(volume.AttenuationDistance)
	if volume.ThicknessTexture != nil {
		depth /= 2 // the map is not read, so assume a middling texel
	}
	err := volume.AttenuationColor.into(out.Glass.Tint[:], "attenuationColor")
	for i, c := range out.Glass.Tint {
		out.Glass.Tint[i] = float32(math.Pow(float64(saturate(c)), depth))
	}
	return err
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
		m.Extensions.Glossy.readInto(&out),
	)
	for i, c := range out.BaseColor {
		out.BaseColor[i] = saturate(c)
	}
	for i, c := range out.Emissive {
		out.Specular[i] = saturate(out.Specular[i])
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
	return out, cmp.Or(err, m.readGlass(&out))
}

func saturate(x float32) float32 { return min(max(x, 0), 1) }
