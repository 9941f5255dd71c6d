package render

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
	"github.com/throng/throng/shaders"
)

// pipelines holds the variants of the graphics shaders that have been compiled.
type pipelines struct {
	frame          *gpu.SetLayout
	layout         *gpu.PipelineLayout
	impostorLayout *gpu.PipelineLayout
	variants       map[variant]*gpu.Pipeline
	aside          compilerThread
	awaited        int // how many a frame has had to wait for
}

type variant struct {
	shader string // without its extension
	specialisation
	wireframe bool
	far       bool     // its vertices come from baked poses
	scenery   bool     // they come from scenery, which is never posed
	packed    bool     // its triangles are those that culling has kept
	closed    bool     // a double-sided material is drawn as single-sided, since no back can show
	cull      gpu.Cull // of a closed caster, or of a double-sided material whose sides are drawn apart
}

// specialisation is the graphics shaders' constants, in the order of their ids.
type specialisation struct {
	skinning passes.Specialisation

	maps, secondUVMaps, transformedMaps, alpha uint32
	vertexColors, flatShaded, fileTangents     uint32
	doubleSided, unlit, mixedWinding           uint32

	shadows, sky, lights, toneMapping, encodeSRGB uint32

	tinted, levelColors, path uint32

	looks, fades, outline uint32

	samples, coverage, glossy, glass uint32

	animatedBase, animatedEmissive, animatedVisibility uint32

	mergedLevels uint32

	fog, contact uint32
}

const (
	forwardShader  = "forward"
	maskedShader   = "masked" // forward's fragment stage, for cut-outs and fades
	solidShader    = "solid"  // likewise, where depth can be tested first
	shadowShader   = "shadow"
	outlineShader  = "outline"
	groundShader   = "ground"
	occluderShader = "occluder"
)

func (p *pipelines) create(device *gpu.Device, drawn, material *gpu.SetLayout) (err error) {
	p.variants = map[variant]*gpu.Pipeline{}
	if p.frame, err = device.NewSetLayout(
		gpu.Binding{Kind: gpu.UniformBuffer, Stages: gpu.Vertex | gpu.Fragment},
		gpu.Binding{Kind: gpu.Texture, Stages: gpu.Fragment},
		gpu.Binding{Kind: gpu.Texture, Stages: gpu.Fragment},
	); err != nil {
		return err
	}
	p.layout, err = device.NewPipelineLayout(gpu.Vertex, layout.Size[layout.SkinConstants](), drawn, p.frame, material)
	return err
}

func (p *pipelines) destroy() {
	p.aside.stop()
	for _, pipeline := range p.variants {
		pipeline.Destroy()
	}
	p.layout.Destroy()
	p.impostorLayout.Destroy()
	p.frame.Destroy()
}

// lighting returns the constants that the whole frame shares.
func (r *Renderer) lighting() specialisation {
	return specialisation{
		shadows:     layout.Flag(r.frame.CascadeCount > 0),
		sky:         layout.Flag(!r.options.NoSky),
		lights:      layout.Flag(r.frame.LightCount > 0),
		toneMapping: layout.Flag(!r.options.NoToneMapping),
		fog:         layout.Flag(r.frame.FogPerUnit > 0),
		encodeSRGB:  layout.Flag(r.target.encodesSRGB()),
	}
}

// describeMaterial sets what both the forward and the shadow pass ask of a material.
func (s *specialisation) describeMaterial(material *asset.Material) {
	modes := [...]uint32{asset.Opaque: layout.AlphaOpaque, asset.Mask: layout.AlphaMask, asset.Blend: layout.AlphaSolidPart}
	s.alpha, s.coverage = modes[material.Alpha], modes[material.Coverage()]
	s.animatedBase, s.animatedEmissive = layout.Flag(material.Animated.BaseColor != 0), layout.Flag(material.Animated.Emissive|material.Animated.Strength != 0)
	if material.IsGlass() {
		s.glass = layout.GlassSurface
	}
	for kind, use := range &material.Maps {
		if use.Image != asset.None {
			s.maps |= 1 << kind
			s.secondUVMaps |= layout.Flag(use.UVSet == 1) << kind
			s.transformedMaps |= layout.Flag(use.Transform != mgl32.Ident3()) << kind
		}
	}
}

// forwardVariant returns the variant that draws a section's solid part or, if blended is set, the rest.
func (r *Renderer) forwardVariant(batch *passes.Batch, section *passes.Section, blended bool) variant {
	g := &batch.Model.Groups[section.Group]
	v := r.surfaceVariant(&batch.Model.Asset.Materials[section.Material], &g.Surface, g.Colors, blended)
	v.skinning = batch.Model.Specialisation(g.Mesh)
	v.looks, v.fades = layout.Flag(batch.Looks), layout.Flag(batch.Fades)
	v.tinted, v.mixedWinding = layout.Flag(batch.Tinted), layout.Flag(batch.MixedWinding)
	return v
}

// surfaceVariant returns what characters and scenery share of a forward variant.
func (r *Renderer) surfaceVariant(material *asset.Material, g *bake.Surface, colors, blended bool) variant {
	v := variant{shader: forwardShader, specialisation: r.lighting(), wireframe: r.inspection.Wireframe}
	v.levelColors = layout.Flag(r.inspection.Levels)
	v.describeMaterial(material)
	v.samples, v.glossy = uint32(max(r.target.Samples, 1)), layout.Flag(material.Glossy)
	if blended {
		v.alpha = layout.AlphaClearPart
	}
	v.vertexColors, v.flatShaded, v.fileTangents = layout.Flag(colors), layout.Flag(g.Flat), layout.Flag(g.Tangents)
	v.doubleSided, v.unlit = layout.Flag(material.DoubleSided), layout.Flag(material.Unlit)
	return v
}

func shadowVariant(batch *passes.Batch, section *passes.Section) variant {
	g := &batch.Model.Groups[section.Group]
	v := variant{shader: shadowShader, specialisation: specialisation{skinning: batch.Model.Specialisation(g.Mesh), path: layout.PathCaster}}
	v.looks, v.fades = layout.Flag(batch.Looks), layout.Flag(batch.Fades)
	if material := &batch.Model.Asset.Materials[section.Material]; material.Alpha != asset.Opaque {
		v.describeMaterial(material)
	}
	if section.Closed && !batch.MixedWinding {
		v.cull = gpu.CullFront // the sun's view is mirrored, so these are the backs
	}
	return v
}

func (r *Renderer) describePipeline(v variant) (desc gpu.GraphicsDesc, err error) {
	v.mergedLevels = layout.Flag(r.list.MergedLevels)
	desc = gpu.GraphicsDesc{
		Layout: r.pipelines.layout, Constants: gpu.Slice[uint32](gpu.BytesOf(&v.specialisation)),
		Pass: uint64(r.target.RenderPass), Subpass: r.target.Subpass, Samples: r.target.Samples,
		ColorFormat: gpu.Format(r.target.ColorFormat), DepthFormat: gpu.Format(r.target.DepthFormat), StencilFormat: gpu.Format(r.target.StencilFormat),
		Cull: v.cull, DepthTest: gpu.Less, Wireframe: v.wireframe, DepthWrite: v.alpha != layout.AlphaClearPart,
	}
	away := float32(1)
	if r.target.ReversedDepth {
		desc.DepthTest, away = gpu.Greater, -1
	}
	if v.shader == impostorShader {
		return r.describeImpostors(&v, desc)
	}
	if v.shader == groundShader {
		desc.DepthBias, desc.SlopeBias = 64*away, away // so that what lies flat on it shows
	} else if v.shader != occluderShader {
		desc.VertexBuffers = []gpu.VertexBuffer{{Stride: layout.Size[layout.Attributes](), Attributes: []gpu.Attribute{
			{Location: 0, Format: gpu.RGBA32F},
			{Location: 1, Format: gpu.RGBA16, Offset: int(unsafe.Offsetof(layout.Attributes{}.Color))},
			{Location: 2, Format: gpu.R32F, Offset: int(unsafe.Offsetof(layout.Attributes{}.TintShare))},
			{Location: 3, Format: gpu.R32UI, Offset: int(unsafe.Offsetof(layout.Attributes{}.Part))},
		}}}
	}
	if v.shader == shadowShader || v.shader == outlineShader {
		desc.VertexBuffers[0].Attributes = desc.VertexBuffers[0].Attributes[:2]
	}
	if v.shader == occluderShader {
		desc.Pass, desc.Subpass, desc.DepthOnly = r.list.OccluderPass.Handle(), 0, true
	}
	switch {
	case v.shader == shadowShader:
		desc.Pass, desc.Subpass, desc.Samples, desc.DepthOnly = r.shadows.pass.Handle(), 0, 1, true
		desc.DepthTest = gpu.Less
	case v.doubleSided == 0 && v.mixedWinding == 0:
		desc.Cull = gpu.CullBack
	}
	if v.alpha == layout.AlphaClearPart {
		desc.Blend = [...]gpu.Blend{gpu.BlendAlpha, layout.GlassSurface: gpu.BlendPremultiplied, layout.GlassTint: gpu.BlendMultiply}[v.glass]
	}
	vertex := v.shader + ".vert"
	if v.far {
		vertex, desc.VertexBuffers = "far_"+vertex, append(desc.VertexBuffers, farRecords())
	}
	if v.scenery {
		vertex, desc.VertexBuffers = "scenery_"+vertex, sceneryInputs(v.shader, desc.VertexBuffers)
	}
	if v.packed {
		vertex, desc.VertexBuffers = "packed_"+vertex, nil
	}
	depthAlone := v.shader == shadowShader && v.alpha == layout.AlphaOpaque && v.fades == 0 || v.shader == occluderShader && v.mixedWinding == 0
	if desc.Vertex, err = shaders.SPIRV(vertex); err != nil || depthAlone {
		return desc, err
	}
	if v.shader == forwardShader && (v.coverage == layout.AlphaMask || v.fades != 0) {
		v.shader = maskedShader
	} else if v.shader == forwardShader && (!desc.DepthWrite || v.alpha == layout.AlphaOpaque && v.mixedWinding == 0) {
		v.shader = solidShader
	}
	desc.Fragment, err = shaders.SPIRV(v.shader + ".frag")
	return desc, err
}
