package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/reading"
)

func (r *reader) readMaps(m *asset.Material, source *material) error {
	type namedMap struct {
		name string
		info *textureInfo
	}
	slots := [asset.MapCount]namedMap{
		asset.BaseColorMap:         {"baseColorTexture", source.PbrMetallicRoughness.BaseColorTexture},
		asset.MetallicRoughnessMap: {"metallicRoughnessTexture", source.PbrMetallicRoughness.MetallicRoughnessTexture},
		asset.NormalMap:            {"normalTexture", source.NormalTexture},
		asset.OcclusionMap:         {"occlusionTexture", source.OcclusionTexture},
		asset.EmissiveMap:          {"emissiveTexture", source.EmissiveTexture},
	}
	if glossy := source.Extensions.Glossy; glossy != nil {
		slots[asset.BaseColorMap] = namedMap{"diffuseTexture", glossy.DiffuseTexture}
		slots[asset.MetallicRoughnessMap] = namedMap{"specularGlossinessTexture", glossy.SpecularGlossinessTexture}
	}
	if m.IsGlass() {
		slots[asset.TransmissionMap] = namedMap{"transmissionTexture", source.Extensions.Transmission.TransmissionTexture}
	}
	for i, slot := range slots {
		m.Maps[i] = reading.NoMap()
		if slot.info == nil {
			continue
		}
		var err error
		if m.Maps[i], err = r.readMap(slot.info); err != nil {
			return fmt.Errorf("%s: %w", slot.name, err)
		}
		if m.Maps[i].Image == asset.None {
			reading.DropMap(m, i)
		}
	}
	return nil
}

// readMap reads one map. Its UVSet is the n of TEXCOORD_n until packUVSets renumbers it.
func (r *reader) readMap(info *textureInfo) (m asset.Map, err error) {
	t, err := lookup(r.doc.Textures, info.Index, "texture")
	if err != nil {
		return m, err
	}
	transform := &info.Extensions.Transform
	if m.UVSet = int(valueOr(transform.TexCoord, info.TexCoord)); m.UVSet < 0 {
		return m, fmt.Errorf("its texCoord is %d", m.UVSet)
	}
	if m.Transform, err = transform.matrix(); err != nil {
		return m, err
	}
	if t.Sampler != nil {
		s, err := lookup(r.doc.Samplers, t.Sampler, "sampler")
		if err != nil {
			return m, at("textures", *info.Index, err)
		}
		m.Sampler = s.modes()
	}
	m.Image, err = r.textureImage(t, *info.Index)
	return m, err
}

func (t *textureTransform) matrix() (mgl32.Mat3, error) {
	offset, scale := mgl32.Vec2{}, mgl32.Vec2{1, 1}
	err := cmp.Or(t.Offset.into(offset[:], "offset"), t.Scale.into(scale[:], "scale"))
	// The turn is anticlockwise as seen on the image, whose v axis points down.
	turn := mgl32.HomogRotate2D(-t.Rotation)
	return mgl32.Translate2D(offset[0], offset[1]).Mul3(turn).Mul3(mgl32.Scale2D(scale[0], scale[1])), err
}

// packUVSets fits the UV sets that a material uses into a mesh's two. Sets 0 and 1 keep their place.
func (r *reader) packUVSets(m *asset.Material, index integer) uvSets {
	sets, used := [2]int{0, 1}, [2]bool{}
	for _, texture := range m.Maps {
		if texture.Image != asset.None && texture.UVSet >= 0 && texture.UVSet < len(sets) {
			used[texture.UVSet] = true
		}
	}
	for i := range m.Maps {
		texture := &m.Maps[i]
		if texture.Image == asset.None || texture.UVSet < len(sets) {
			continue
		}
		slot := slices.Index(sets[:], texture.UVSet)
		if slot < 0 {
			slot = slices.Index(used[:], false)
		}
		if slot < 0 {
			r.Warn("materials[%d] uses more than two UV sets: its map on TEXCOORD_%d is left out", index, texture.UVSet)
			reading.DropMap(m, i)
			continue
		}
		sets[slot], used[slot], texture.UVSet = texture.UVSet, true, slot
	}
	return uvSets{sets, used}
}

// OpenGL's constants, as glTF uses them.
const (
	glNearest              = 9728
	glLinear               = 9729
	glNearestMipmapNearest = 9984
	glLinearMipmapNearest  = 9985
	glNearestMipmapLinear  = 9986
	glClampToEdge          = 33071
	glMirroredRepeat       = 33648
)

func (s *sampler) modes() asset.Sampler {
	out := asset.Sampler{
		WrapU:      wrapMode(s.WrapS),
		WrapV:      wrapMode(s.WrapT),
		MagNearest: s.MagFilter == glNearest,
		MinNearest: s.MinFilter == glNearest || s.MinFilter == glNearestMipmapNearest || s.MinFilter == glNearestMipmapLinear,
	}
	switch s.MinFilter {
	case glNearest, glLinear:
		out.Mipmaps = asset.MipmapOff
	case glNearestMipmapNearest, glLinearMipmapNearest:
		out.Mipmaps = asset.MipmapNearest
	}
	return out
}

func wrapMode(code integer) asset.Wrap {
	switch code {
	case glClampToEdge:
		return asset.Clamp
	case glMirroredRepeat:
		return asset.Mirror
	}
	return asset.Repeat
}
