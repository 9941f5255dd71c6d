package baseline

import (
	"image"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// smoothest is the least roughness that the renderer shades with.
const smoothest = 0.045

// mesh is a model at full detail, on the GPU.
type mesh struct {
	baked             *bake.Model // the clips and the skeleton, for the poser
	vertices, indices *gpu.Buffer
	groups            []group
	textures          map[*image.NRGBA]*gpu.Image
}

// A group is a run of indices that share a material.
type group struct {
	firstIndex, indexCount int
	constants              groupConstants
	pipeline               *gpu.Pipeline
	set                    *gpu.Set
}

func (m *mesh) load(device *vk.Device, frames *gpu.Frames, p *programs, model *scene.Model) error {
	// An exporter's mesh numbers its bones and groups as a bake at full detail does.
	exporter, err := compute.NewExporter(device, compute.Options{MatricesOnly: true})
	if err != nil {
		return err
	}
	defer exporter.Close()
	source, err := exporter.Mesh(model)
	if err != nil {
		return err
	}
	if m.baked, err = bake.Bake(hidden.Of(model), bake.Options{FullDetail: true}); err != nil {
		return err
	}
	if m.vertices, err = frames.NewBufferFrom(gpu.Bytes(source.Vertices), gpu.VertexUsage); err != nil {
		return err
	}
	if m.indices, err = frames.NewBufferFrom(gpu.Bytes(source.Indices), gpu.IndexUsage); err != nil {
		return err
	}
	m.textures = map[*image.NRGBA]*gpu.Image{}
	for i, from := range source.Groups {
		g, texture := group{firstIndex: from.FirstIndex, indexCount: from.IndexCount}, p.white
		material := &m.baked.Asset.Materials[m.baked.Groups[i].Material]
		g.constants = groupConstants{from.BaseColor, material.Metallic, max(material.Roughness, smoothest), uint32(source.Bones), uint32(from.BaseColorUVs)}
		if from.BaseColorImage != nil {
			if texture, err = m.texture(frames, from.BaseColorImage); err != nil {
				return err
			}
		}
		if g.pipeline, err = p.pipeline(frames.Device(), variant{from.BaseColorImage != nil, from.Flat}); err != nil {
			return err
		}
		if g.set, err = p.mapSets.NewSet(texture.With(p.sampler)); err != nil {
			return err
		}
		m.groups = append(m.groups, g)
	}
	return nil
}

func (m *mesh) texture(frames *gpu.Frames, pixels *image.NRGBA) (_ *gpu.Image, err error) {
	if m.textures[pixels] == nil {
		desc := gpu.ImageDesc{Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy(), Format: gpu.RGBA8SRGB, Mipmaps: true}
		m.textures[pixels], err = frames.NewImageFrom(desc, pixels.Pix)
	}
	return m.textures[pixels], err
}

// matrixBytes is the room that one character's matrices take.
func (m *mesh) matrixBytes() int { return m.baked.Bones * layout.Size[layout.Affine]() }

func (m *mesh) destroy() {
	for _, texture := range m.textures {
		texture.Destroy()
	}
	m.vertices.Destroy()
	m.indices.Destroy()
}
