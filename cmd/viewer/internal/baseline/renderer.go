// Package baseline draws a crowd as most engines do, for the benchmark to compare Throng with: it poses
// every character on the CPU, uploads the matrices, and skins in the vertex shader.
//
// It has only what the benchmark's scene needs: one crowd with no free slots, a camera and the sun.
// It leaves out morph targets, bones past a vertex's fourth, back faces, transparency and every map but
// the base colour. Each of those omissions can only make it faster.
package baseline

import (
	"cmp"
	"image"
	"slices"

	"github.com/throng/throng/cmd/viewer/internal/cpupose"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

const framesInFlight = 2

// The instants that are timed.
const (
	drawingBegan = iota
	drawingDone
	markCount
)

// A Renderer draws to an image. Its methods are those of a [render.Offscreen].
type Renderer struct {
	public    *vk.Device
	device    *gpu.Device
	frames    *gpu.Frames
	submitter *gpu.Submitter
	slot      int
	timer     *gpu.Timer // nil without timing

	pass     *gpu.RenderPass
	color    *gpu.Image
	targets  gpu.Targets
	uniform  *gpu.Buffer
	programs programs
	mesh     mesh

	poser        *cpupose.Poser
	characters   int // how many the batches hold
	batches      []batch
	morphWeights []float32
	stats        render.Stats
}

// A batch is as many characters as one storage buffer holds the matrices of.
type batch struct {
	first, count int
	matrices     *gpu.Buffer
	set          *gpu.Set
}

// New makes a renderer that poses on the given number of goroutines. The device must outlive it.
func New(device *vk.Device, width, height, threads int, timing bool) (*Renderer, error) {
	r := &Renderer{public: device, device: hidden.Of(device), poser: cpupose.New(threads)}
	if err := r.create(width, height, timing); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Renderer) create(width, height int, timing bool) (err error) {
	if r.frames, err = r.device.NewFrames(framesInFlight); err != nil {
		return err
	}
	if r.submitter, err = r.device.NewSubmitter(framesInFlight); err != nil {
		return err
	}
	if timing {
		if r.timer, err = r.frames.NewTimer(markCount); err != nil {
			return err
		}
	}
	if r.pass, err = r.device.NewRenderPass(gpu.PassDesc{Color: gpu.RGBA8SRGB, Depth: r.device.DepthFormat, Samples: 1}); err != nil {
		return err
	}
	if r.color, err = r.device.NewImage(gpu.ImageDesc{Width: width, Height: height, Format: gpu.RGBA8SRGB, Usage: gpu.ColorUsage | gpu.CopyFromUsage}); err != nil {
		return err
	}
	if r.uniform, err = r.device.NewBuffer(layout.Size[layout.Frame](), gpu.UniformUsage, gpu.DeviceLocal); err != nil {
		return err
	}
	if err := r.targets.Aim(r.pass, r.color); err != nil {
		return err
	}
	return r.programs.create(r.frames, r.pass, r.uniform)
}

// Close waits for the GPU and frees all that the renderer holds there.
func (r *Renderer) Close() {
	r.submitter.Destroy()
	if r.frames != nil {
		r.frames.Idle()
		r.releaseBatches()
	}
	r.mesh.destroy()
	r.programs.destroy()
	r.targets.Destroy()
	for _, resource := range []gpu.Resource{r.uniform, r.color, r.pass, r.timer, r.frames} {
		resource.Destroy()
	}
}

// Load prepares the one model that the renderer will draw.
func (r *Renderer) Load(model *scene.Model) error {
	return r.mesh.load(r.public, r.frames, &r.programs, model)
}

// Draw poses the scene's first crowd and sends a frame to the GPU. It waits only if two are in flight.
func (r *Renderer) Draw(s *scene.Scene) error {
	return r.submit(func(rec *gpu.Recorder) error {
		began := clock.Now()
		r.stats = render.Stats{}
		if err := r.pose(rec, s.Crowds[0]); err != nil {
			return err
		}
		r.draw(rec, s)
		r.stats.Record = clock.Since(began) - r.stats.Pack
		return nil
	})
}

func (r *Renderer) submit(record func(*gpu.Recorder) error) error {
	r.slot = (r.slot + 1) % framesInFlight
	cmd, err := r.submitter.Begin(r.slot)
	if err != nil {
		return err
	}
	if err := r.frames.Begin(r.slot); err != nil {
		return err
	}
	return cmp.Or(record(r.frames.Record(cmd)), r.frames.End(), r.submitter.Submit(r.slot, gpu.Sync{}))
}

// pose writes every character's matrices into mapped memory, and records their copy to the device.
func (r *Renderer) pose(rec *gpu.Recorder, crowd *scene.Crowd) error {
	if err := r.fitBatches(crowd.Len()); err != nil {
		return err
	}
	model := r.mesh.baked
	for _, b := range r.batches {
		size, weights := b.count*r.mesh.matrixBytes(), b.count*(model.Tracks-model.Joints)
		scratch, err := r.frames.Scratch(size)
		if err != nil {
			return err
		}
		r.morphWeights = slices.Grow(r.morphWeights[:0], weights)[:weights]
		began := clock.Now()
		if err := r.poser.Pose(model, crowd, b.first, gpu.Slice[layout.Affine](scratch.Bytes), r.morphWeights); err != nil {
			return err
		}
		r.stats.Pack += clock.Since(began)
		r.stats.UploadBytes += size
		rec.Copy(b.matrices, scratch.Buffer, gpu.Region{From: scratch.Offset, Size: size})
		rec.Use(b.matrices.As(gpu.VertexRead))
	}
	return nil
}

func (r *Renderer) fitBatches(characters int) (err error) {
	if characters == r.characters || r.mesh.matrixBytes() == 0 {
		return nil
	}
	r.releaseBatches()
	most := min(r.device.Limits.MaxStorageRange, r.device.Limits.MaxAllocation) / r.mesh.matrixBytes()
	for first := 0; first < characters; first += most {
		r.batches = append(r.batches, batch{first: first, count: min(most, characters-first)})
		b := &r.batches[len(r.batches)-1]
		if b.matrices, err = r.device.NewBuffer(b.count*r.mesh.matrixBytes(), gpu.StorageUsage, gpu.DeviceLocal); err != nil {
			return err
		}
		if b.set, err = r.programs.matrixSets.NewSet(b.matrices.Whole()); err != nil {
			return err
		}
	}
	r.characters = characters
	return nil
}

func (r *Renderer) releaseBatches() {
	for _, b := range r.batches {
		r.frames.Release(b.set, b.matrices)
	}
	r.batches, r.characters = nil, 0
}

func (r *Renderer) draw(rec *gpu.Recorder, s *scene.Scene) {
	aspect := float32(r.color.Width) / float32(r.color.Height)
	frame := layout.Frame{
		ViewProjection: s.Camera.Projection(aspect, true).Mul4(s.Camera.View()), Eye: s.Camera.Eye.Vec4(1),
		ToSun: s.Sun.From.Normalize(), SunColor: srgb.Linear(s.Sun.Color, srgb.White()).Mul(s.Sun.Intensity),
	}
	rec.Update(r.uniform, 0, gpu.BytesOf(&frame))
	rec.Use(r.uniform.As(gpu.VertexRead | gpu.FragmentRead))
	if r.timer != nil {
		r.timer.Begin(rec)
		r.timer.Mark(rec, drawingBegan)
		defer r.timer.Mark(rec, drawingDone)
	}
	rec.BeginPass(r.targets.Framebuffers[0], srgb.Linear(s.Background, srgb.Backdrop()).Vec4(1), 0)
	defer rec.EndPass()
	for _, b := range r.batches {
		for i := range r.mesh.groups {
			g := &r.mesh.groups[i]
			rec.BindPipeline(g.pipeline)
			rec.BindSets(0, b.set, r.programs.frameSet, g.set)
			rec.BindIndices(r.mesh.indices, 0, gpu.Index32)
			rec.BindVertices(0, r.mesh.vertices, 0)
			rec.Push(gpu.BytesOf(&g.constants))
			rec.DrawIndexed(g.indexCount, b.count, g.firstIndex, 0, 0)
			r.stats.DrawCalls++
			r.stats.Triangles += g.indexCount / 3 * b.count
		}
	}
}

// Wait waits for the GPU to finish every frame, and brings Stats up to the last.
func (r *Renderer) Wait() error {
	if err := r.submitter.WaitAll(); err != nil {
		return err
	}
	if r.frames.Idle(); r.timer == nil {
		return nil
	}
	return r.timer.Collect(r.slot)
}

// Stats returns figures for the last frame. Pack is the time spent posing, and Draw includes skinning.
func (r *Renderer) Stats() render.Stats {
	stats := r.stats
	stats.Characters, stats.Visible, stats.Posed, stats.DeviceBytes = r.characters, r.characters, r.characters, r.device.Stats().DeviceBytes
	if r.timer != nil {
		stats.Draw, _ = r.timer.Between(drawingBegan, drawingDone)
	}
	return stats
}

// Image waits for the last frame and returns a copy of it, in sRGB.
func (r *Renderer) Image() (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, r.color.Width, r.color.Height))
	readback, err := r.device.NewBuffer(len(picture.Pix), 0, gpu.Readback)
	if err != nil {
		return nil, err
	}
	defer readback.Destroy()
	err = r.submit(func(rec *gpu.Recorder) error {
		rec.CopyImage(readback, 0, r.color, 0)
		rec.Use(readback.As(gpu.HostRead))
		return nil
	})
	if err := cmp.Or(err, r.submitter.WaitAll(), readback.Invalidate(0, len(picture.Pix))); err != nil {
		return nil, err
	}
	copy(picture.Pix, readback.Bytes())
	return picture, nil
}
