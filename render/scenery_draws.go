package render

import (
	"unsafe"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
)

// A sceneryPass is one of the ways that a list of scenery is drawn.
type sceneryPass uint8

const (
	solidScenery sceneryPass = iota
	blendedScenery
	castingScenery
	occludingScenery
)

// sceneryVariant returns the variant that draws a piece in a pass.
func (r *Renderer) sceneryVariant(pass sceneryPass, piece *sceneryPiece, mirrored bool) variant {
	v, material := variant{scenery: true}, piece.material
	switch pass {
	case castingScenery:
		if v.shader = shadowShader; material.Alpha != asset.Opaque {
			v.describeMaterial(material)
		}
	case occludingScenery:
		// It says for itself which side is culled, so it needs no fragment shader.
		if v.shader, v.doubleSided = occluderShader, 1; !material.DoubleSided {
			v.cull = [...]gpu.Cull{gpu.CullBack, gpu.CullFront}[layout.Flag(mirrored)]
		}
	default:
		v = r.receiving(r.surfaceVariant(material, &piece.Surface, piece.Colors, pass == blendedScenery))
		v.scenery, v.tinted, v.mixedWinding = true, 1, layout.Flag(mirrored)
	}
	v.animatedBase, v.animatedEmissive = 0, 0
	return v
}

// appendLayers appends the variants that draw something in turn. The inside of a blended double-sided shell lies
// behind its outside, and glass first tints what is behind it.
func appendLayers(layers []variant, v variant) []variant {
	if v.alpha != layout.AlphaClearPart {
		return append(layers, v)
	}
	sides := []gpu.Cull{0}
	if v.doubleSided != 0 {
		if sides = []gpu.Cull{gpu.CullFront, gpu.CullBack}; v.mixedWinding != 0 {
			sides[0], sides[1] = sides[1], sides[0]
		}
	}
	for _, v.cull = range sides {
		if tint := v; v.glass == layout.GlassSurface {
			tint.glass = layout.GlassTint
			layers = append(layers, tint)
		}
		layers = append(layers, v)
	}
	return layers
}

// sceneryVariants lists a variant for each way that a piece can be drawn.
func (r *Renderer) sceneryVariants(piece *sceneryPiece) []variant {
	all := []variant{r.sceneryVariant(solidScenery, piece, false)}
	if piece.material.Alpha == asset.Blend {
		all = appendLayers(all, r.sceneryVariant(blendedScenery, piece, false))
	}
	if !r.options.NoShadows {
		all = append(all, r.sceneryVariant(castingScenery, piece, false))
	}
	if r.list.OccluderPass != nil && piece.material.Alpha == asset.Opaque {
		all = append(all, r.sceneryVariant(occludingScenery, piece, false), r.sceneryVariant(occludingScenery, piece, true))
	}
	return all
}

// drawScenery records a pass for the camera or a cascade.
func (r *Renderer) drawScenery(rec *gpu.Recorder, pass sceneryPass, view int) error {
	draws, frame := r.sceneryDraws.views[view], r.frameSet
	if pass == blendedScenery {
		draws = r.sceneryDraws.blended
	}
	if pass == solidScenery || pass == blendedScenery {
		frame = r.setFor(passes.Forward)
	}
	var bound struct {
		variant variant
		model   *sceneryModel
		set     *gpu.Set
	}
	var room [4]variant
	for i := range draws {
		d := &draws[i]
		piece, model := d.piece, d.piece.model
		if pass == occludingScenery && !d.occludes {
			continue
		}
		if model != bound.model {
			rec.BindIndices(model.indices, 0, gpu.Index32)
			rec.BindVertices(0, model.attributes, 0)
			rec.BindVertices(1, model.vertices, 0)
			rec.BindVertices(2, r.sceneryDraws.buffers[r.list.Frames.Slot()], 0)
			bound.model = model
		}
		for _, v := range appendLayers(room[:0], r.sceneryVariant(pass, piece, d.mirrored)) {
			if v != bound.variant {
				pipeline, err := r.pipeline(v)
				if err != nil {
					return err
				}
				cascade := uint32(view)
				rec.BindPipeline(pipeline)
				rec.Push(gpu.BytesOf(&cascade))
				bound.variant = v
			}
			if piece.set != bound.set {
				rec.BindSets(1, frame, piece.set)
				bound.set = piece.set
			}
			indices := piece.Levels[d.level]
			rec.DrawIndexed(int(indices.Count), d.count, int(indices.First), piece.FirstVertex, d.first)
			r.drawCalls++
		}
	}
	return nil
}

// sceneryInputs returns the vertex buffers of scenery, as scenery_drawn.glsl reads them, given those of characters.
func sceneryInputs(shader string, attributes []gpu.VertexBuffer) []gpu.VertexBuffer {
	if shader == occluderShader {
		attributes = []gpu.VertexBuffer{{Stride: layout.Size[layout.Attributes]()}}
	}
	var instance layout.SceneryInstance
	const row = int(unsafe.Sizeof(instance.Transform[0]))
	return append(attributes,
		gpu.VertexBuffer{Stride: layout.Size[layout.SceneryVertex](), Attributes: []gpu.Attribute{
			{Location: 4, Format: gpu.RGB32F},
			{Location: 5, Format: gpu.RG32UI, Offset: int(unsafe.Offsetof(layout.SceneryVertex{}.Normal))},
		}},
		gpu.VertexBuffer{Stride: layout.Size[layout.SceneryInstance](), PerInstance: true, Attributes: []gpu.Attribute{
			{Location: 11, Format: gpu.RGBA32F},
			{Location: 12, Format: gpu.RGBA32F, Offset: row},
			{Location: 13, Format: gpu.RGBA32F, Offset: 2 * row},
			{Location: 14, Format: gpu.RGBA32F, Offset: int(unsafe.Offsetof(instance.Tint))},
		}})
}
