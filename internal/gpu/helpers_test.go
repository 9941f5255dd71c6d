package gpu_test

import (
	"os"
	"slices"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
)

// bench makes resources and destroys them in reverse. The first error unwinds to [try].
type bench struct {
	*gpu.Device
	frames *gpu.Frames
	made   []gpu.Resource
}

type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func keep[R gpu.Resource](b *bench, r R) R {
	b.made = append(b.made, r)
	return r
}

func try(d *gpu.Device, work func(*bench)) (err error) {
	b := &bench{Device: d}
	defer func() {
		for _, r := range slices.Backward(b.made) {
			r.Destroy()
		}
		if p := recover(); p != nil {
			f, ok := p.(failure)
			if !ok {
				panic(p)
			}
			err = f.error
		}
	}()
	b.frames = keep(b, must(d.NewFrames(2)))
	work(b)
	return nil
}

func on(t *testing.T, force gpu.Force, work func(*bench)) {
	t.Helper()
	if err := try(hidden.Of(gputest.OpenForced(t, force)), work); err != nil {
		t.Fatal(err)
	}
}

// onEach runs work on the driver as it is, at its least forgiving, and dressed as a graphics card.
func onEach(t *testing.T, work func(*testing.T, *bench)) {
	for name, force := range map[string]gpu.Force{"plain": {}, "strict": gputest.Strict(), "card": {}} {
		t.Run(name, func(t *testing.T) {
			if name == "card" {
				gputest.UsePretendCard(t)
			}
			on(t, force, func(b *bench) { work(t, b) })
		})
	}
}

func (b *bench) run(record func(*gpu.Recorder)) { check(gputest.Try(b.frames, record)) }

// read runs a frame that fills a buffer, and returns what it wrote.
func (b *bench) read(size int, record func(r *gpu.Recorder, out *gpu.Buffer)) []byte {
	out := keep(b, must(b.NewBuffer(size, 0, gpu.Readback)))
	b.run(func(r *gpu.Recorder) {
		record(r, out)
		r.Use(out.As(gpu.HostRead))
	})
	check(out.Invalidate(0, size))
	return slices.Clone(out.Bytes())
}

func shader(name string) []byte { return must(os.ReadFile("testdata/" + name + ".spv")) }

// scaler triples each of its values, which start as their indices, and adds an offset and 1000.
type scaler struct {
	values   *gpu.Buffer
	pipeline *gpu.Pipeline
	set      *gpu.Set
}

const scalerCount = 200

func newScaler(b *bench) scaler {
	indices := make([]uint32, scalerCount)
	for i := range indices {
		indices[i] = uint32(i)
	}
	values := keep(b, must(b.frames.NewBufferFrom(gpu.Bytes(indices), gpu.StorageUsage)))
	addends := keep(b, must(b.frames.NewBufferFrom(gpu.Bytes(slices.Repeat([]uint32{1000}, scalerCount)), gpu.StorageUsage)))
	sets := keep(b, must(b.NewSetLayout(gpu.Binding{Kind: gpu.StorageBuffer, Stages: gpu.Compute}, gpu.Binding{Kind: gpu.StorageBuffer, Stages: gpu.Compute})))
	bindings := keep(b, must(b.NewPipelineLayout(gpu.Compute, 8, sets)))
	return scaler{values, keep(b, must(b.NewComputePipeline(bindings, shader("scale.comp"), 3))), keep(b, must(sets.NewSet(values.Whole(), addends.Whole())))}
}

func (s scaler) bind(r *gpu.Recorder, offset uint32) {
	r.Use(s.values.As(gpu.ComputeRead), s.values.As(gpu.ComputeWrite))
	r.BindPipeline(s.pipeline)
	r.BindSets(0, s.set)
	r.Push(gpu.BytesOf(&[2]uint32{scalerCount, offset}))
}

// painter draws a near triangle over the top left half in a tint, then a far one over everything in blue.
type painter struct {
	pass                        *gpu.RenderPass
	pipeline                    *gpu.Pipeline
	near, far                   *gpu.Set
	vertices, indices, commands *gpu.Buffer
}

func newPainter(b *bench, desc gpu.PassDesc) painter {
	var p painter
	p.vertices = keep(b, must(b.frames.NewBufferFrom(gpu.Bytes([][3]float32{
		{-1, -1, .25}, {-1, 1, .25}, {1, -1, .25}, {-1, -1, .5}, {-1, 3, .5}, {3, -1, .5},
	}), gpu.VertexUsage)))
	p.indices = keep(b, must(b.frames.NewBufferFrom(gpu.Bytes([]uint16{0, 1, 2}), gpu.IndexUsage)))
	p.commands = keep(b, must(b.frames.NewBufferFrom(gpu.Bytes([]layout.DrawCommand{{}, {IndexCount: 3, InstanceCount: 1, VertexOffset: 3}}), gpu.IndirectUsage)))
	texture := keep(b, must(b.frames.NewImageFrom(gpu.ImageDesc{Width: 1, Height: 1, Format: gpu.RGBA8}, []byte{255, 0, 255, 255})))
	sampler := keep(b, must(b.NewSampler(gpu.SamplerDesc{Mag: gpu.Linear, Min: gpu.Linear, Mipmaps: true, Anisotropy: 64})))
	tints := keep(b, must(b.frames.NewBufferFrom(gpu.Bytes([][4]float32{0: {1, 1, 0, 1}, 16: {0, 1, 1, 1}}), gpu.UniformUsage)))
	sets := keep(b, must(b.NewSetLayout(gpu.Binding{Kind: gpu.Texture, Stages: gpu.Fragment}, gpu.Binding{Kind: gpu.UniformBuffer, Stages: gpu.Fragment})))
	p.near = keep(b, must(sets.NewSet(texture.With(sampler), tints.Range(0, 16))))
	p.far = keep(b, must(sets.NewSet(texture.With(sampler), tints.Range(256, 16))))
	p.pass = keep(b, must(b.NewRenderPass(desc)))
	pipeline := gpu.GraphicsDesc{
		Layout: keep(b, must(b.NewPipelineLayout(0, 0, sets))), Vertex: shader("flat.vert"),
		VertexBuffers: []gpu.VertexBuffer{{Stride: 12, Attributes: []gpu.Attribute{{Format: gpu.RGB32F}}}},
		Pass:          p.pass.Handle(), Samples: desc.Samples, DepthOnly: desc.Color == 0,
		Cull: gpu.CullBack, DepthTest: gpu.Less, DepthWrite: true, Blend: gpu.BlendAlpha,
	}
	if desc.Color != 0 {
		pipeline.Fragment = shader("tint.frag")
	}
	p.pipeline = keep(b, must(b.NewGraphicsPipeline(pipeline)))
	return p
}

func (p painter) draw(r *gpu.Recorder, fb *gpu.Framebuffer) {
	r.BeginPass(fb, [4]float32{0, 1, 0, 1}, 1)
	r.BindPipeline(p.pipeline)
	r.BindVertices(0, p.vertices, 0)
	r.BindIndices(p.indices, 0, gpu.Index16)
	r.BindSets(0, p.near)
	r.Draw(3, 1, 0, 0)
	r.DrawIndexed(3, 1, 0, 0, 0)
	r.BindSets(0, p.far)
	r.DrawIndexedIndirect(p.commands, layout.Size[layout.DrawCommand](), 1, 0)
	r.EndPass()
}

const side = 8

// target returns a framebuffer for the painter's pass and the image that ends up with the colour.
func (p painter) target(b *bench) (*gpu.Framebuffer, *gpu.Image) {
	image := func(f gpu.Format, usage gpu.ImageUsage, samples int) *gpu.Image {
		return keep(b, must(b.NewImage(gpu.ImageDesc{Width: side, Height: side, Format: f, Usage: usage, Samples: samples})))
	}
	final, depth := image(p.pass.Color, gpu.ColorUsage|gpu.CopyFromUsage, 1), image(p.pass.Depth, gpu.DepthUsage, p.pass.Samples)
	if p.pass.Samples == 1 {
		return keep(b, must(p.pass.NewFramebuffer(final, depth, nil))), final
	}
	return keep(b, must(p.pass.NewFramebuffer(image(p.pass.Color, gpu.ColorUsage, p.pass.Samples), depth, final))), final
}
