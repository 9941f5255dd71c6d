package baseline

import (
	_ "embed"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

//go:embed baseline.vert.spv
var vertexShader []byte

//go:embed baseline.frag.spv
var fragmentShader []byte

// groupConstants are the push constants of group.glsl.
type groupConstants struct {
	baseColor           mgl32.Vec4
	metallic, roughness float32
	bones, secondUVs    uint32
}

// A variant is the specialisation constants of group.glsl.
type variant struct{ textured, flatShaded bool }

// programs are the shaders and what they are bound through.
type programs struct {
	matrixSets, frameSets, mapSets *gpu.SetLayout
	layout                         *gpu.PipelineLayout
	pass                           *gpu.RenderPass
	pipelines                      map[variant]*gpu.Pipeline

	sampler  *gpu.Sampler
	white    *gpu.Image // stands in for the shadow atlas, and for a map that a group lacks
	frameSet *gpu.Set
}

func (p *programs) create(frames *gpu.Frames, pass *gpu.RenderPass, uniform *gpu.Buffer) (err error) {
	p.pass, p.pipelines = pass, map[variant]*gpu.Pipeline{}
	device, texture := frames.Device(), gpu.Binding{Kind: gpu.Texture, Stages: gpu.Fragment}
	if p.matrixSets, err = device.NewSetLayout(gpu.Binding{Kind: gpu.StorageBuffer, Stages: gpu.Vertex}); err != nil {
		return err
	}
	if p.frameSets, err = device.NewSetLayout(gpu.Binding{Kind: gpu.UniformBuffer, Stages: gpu.Vertex | gpu.Fragment}, texture); err != nil {
		return err
	}
	if p.mapSets, err = device.NewSetLayout(texture); err != nil {
		return err
	}
	if p.layout, err = device.NewPipelineLayout(gpu.Vertex|gpu.Fragment, layout.Size[groupConstants](), p.matrixSets, p.frameSets, p.mapSets); err != nil {
		return err
	}
	if p.sampler, err = device.NewSampler(gpu.SamplerDesc{Mag: gpu.Linear, Min: gpu.Linear, Mip: gpu.Linear, Mipmaps: true}); err != nil {
		return err
	}
	if p.white, err = frames.NewImageFrom(gpu.ImageDesc{Width: 1, Height: 1, Format: gpu.RGBA8}, []byte{255, 255, 255, 255}); err != nil {
		return err
	}
	p.frameSet, err = p.frameSets.NewSet(uniform.Whole(), p.white.With(p.sampler))
	return err
}

func (p *programs) pipeline(device *gpu.Device, kind variant) (_ *gpu.Pipeline, err error) {
	if p.pipelines[kind] == nil {
		p.pipelines[kind], err = device.NewGraphicsPipeline(p.describe(kind))
	}
	return p.pipelines[kind], err
}

func (p *programs) describe(kind variant) gpu.GraphicsDesc {
	var v compute.Vertex
	return gpu.GraphicsDesc{
		Layout: p.layout, Vertex: vertexShader, Fragment: fragmentShader, Constants: []uint32{layout.Flag(kind.textured), layout.Flag(kind.flatShaded)},
		Pass: p.pass.Handle(), Cull: gpu.CullBack, DepthTest: gpu.Greater, DepthWrite: true,
		// The shader drops the fourth float that the position and the normal are read with.
		VertexBuffers: []gpu.VertexBuffer{{Stride: layout.Size[compute.Vertex](), Attributes: []gpu.Attribute{
			{Location: 0, Format: gpu.RGBA32F, Offset: int(unsafe.Offsetof(v.Position))},
			{Location: 1, Format: gpu.RGBA32F, Offset: int(unsafe.Offsetof(v.Normal))},
			{Location: 2, Format: gpu.RGBA32F, Offset: int(unsafe.Offsetof(v.UVs))},
			{Location: 3, Format: gpu.RGBA32F, Offset: int(unsafe.Offsetof(v.Color))},
			{Location: 4, Format: gpu.RGBA16, Offset: int(unsafe.Offsetof(v.Bones))},
			{Location: 5, Format: gpu.RGBA32F, Offset: int(unsafe.Offsetof(v.Weights))},
		}}},
	}
}

func (p *programs) destroy() {
	for _, pipeline := range p.pipelines {
		pipeline.Destroy()
	}
	for _, resource := range []gpu.Resource{p.layout, p.matrixSets, p.frameSets, p.mapSets, p.sampler, p.white} {
		resource.Destroy()
	}
}
