package display

import (
	"embed"
	"errors"
	"image"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

//go:embed *.spv
var compiled embed.FS

// An Overlay is triangles in pixels, all textured from one atlas.
type Overlay struct {
	Vertices []byte // position and UV as floats, then sRGB and alpha as bytes
	Indices  []byte // 16 bits each
	Batches  []Batch
}

// A Batch is a run of an overlay's indices, clipped to a rectangle.
type Batch struct {
	Clip                           image.Rectangle
	FirstIndex, Count, FirstVertex int
}

const vertexSize = 20

type painter struct {
	frames   *gpu.Frames
	sets     *gpu.SetLayout
	layout   *gpu.PipelineLayout
	pipeline *gpu.Pipeline
	sampler  *gpu.Sampler
	atlas    *gpu.Image
	set      *gpu.Set
}

func (p *painter) create(frames *gpu.Frames, pass *gpu.RenderPass) (err error) {
	p.frames = frames
	device := frames.Device()
	if p.sampler, err = device.NewSampler(gpu.SamplerDesc{Mag: gpu.Linear, Min: gpu.Linear, WrapU: gpu.ClampToEdge, WrapV: gpu.ClampToEdge}); err != nil {
		return err
	}
	if p.sets, err = device.NewSetLayout(gpu.Binding{Kind: gpu.Texture, Stages: gpu.Fragment}); err != nil {
		return err
	}
	if p.layout, err = device.NewPipelineLayout(gpu.Vertex, 8, p.sets); err != nil {
		return err
	}
	vertex, vertexErr := compiled.ReadFile("overlay.vert.spv")
	fragment, fragmentErr := compiled.ReadFile("overlay.frag.spv")
	if err := errors.Join(vertexErr, fragmentErr); err != nil {
		return err
	}
	p.pipeline, err = device.NewGraphicsPipeline(gpu.GraphicsDesc{
		Layout: p.layout, Vertex: vertex, Fragment: fragment, Constants: []uint32{layout.Flag(pass.Color.IsSRGB())},
		Pass: pass.Handle(), Samples: pass.Samples, Blend: gpu.BlendAlpha,
		VertexBuffers: []gpu.VertexBuffer{{Stride: vertexSize, Attributes: []gpu.Attribute{
			{Location: 0, Format: gpu.RGBA32F}, {Location: 1, Format: gpu.RGBA8, Offset: 16},
		}}},
	})
	return err
}

func (p *painter) destroy() {
	p.atlas.Destroy()
	p.pipeline.Destroy()
	p.layout.Destroy()
	p.sets.Destroy()
	p.sampler.Destroy()
}

// SetAtlas replaces the overlay's texture, from the next frame on.
func (d *Display) SetAtlas(width, height int, rgba []byte) (err error) {
	p := &d.painter
	p.frames.Release(p.set, p.atlas)
	p.set = nil
	if p.atlas, err = p.frames.NewImageFrom(gpu.ImageDesc{Width: width, Height: height, Format: gpu.RGBA8}, rgba); err != nil {
		return err
	}
	p.set, err = p.sets.NewSet(p.atlas.With(p.sampler))
	return err
}

func (p *painter) paint(rec *gpu.Recorder, overlay *Overlay, width, height int) error {
	if len(overlay.Batches) == 0 || p.set == nil {
		return nil
	}
	scratch, err := p.frames.Scratch(len(overlay.Vertices) + len(overlay.Indices))
	if err != nil {
		return err
	}
	copy(scratch.Bytes[copy(scratch.Bytes, overlay.Vertices):], overlay.Indices)
	rec.Viewport(0, 0, width, height)
	rec.BindPipeline(p.pipeline)
	rec.BindSets(0, p.set)
	rec.Push(gpu.BytesOf(&[2]float32{float32(width), float32(height)}))
	rec.BindVertices(0, scratch.Buffer, scratch.Offset)
	rec.BindIndices(scratch.Buffer, scratch.Offset+len(overlay.Vertices), gpu.Index16)
	for _, batch := range overlay.Batches {
		if clip := batch.Clip.Intersect(image.Rect(0, 0, width, height)); !clip.Empty() {
			rec.Scissor(clip.Min.X, clip.Min.Y, clip.Dx(), clip.Dy())
			rec.DrawIndexed(batch.Count, 1, batch.FirstIndex, batch.FirstVertex, 0)
		}
	}
	return nil
}
