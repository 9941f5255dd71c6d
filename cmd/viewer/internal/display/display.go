// Package display draws a scene in part of a window, and flat triangles over all of it. It hosts a
// render.Renderer much as a game would.
package display

import (
	"cmp"
	"image"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

const slots = 2

// A Display owns a window's swapchain and all that draws to it.
type Display struct {
	// Renderer is for loading models and reading figures. Draw does its recording.
	Renderer *render.Renderer

	device     *gpu.Device
	public     *vk.Swapchain
	swapchain  *gpu.Swapchain
	submitter  *gpu.Submitter
	frames     *gpu.Frames
	pass       *gpu.RenderPass
	targets    gpu.Targets
	generation int
	slot       int
	painter    painter
	timer      *gpu.Timer // around the pass, which a hosted renderer cannot time
}

// New takes a surface over.
func New(device *vk.Device, surface vk.Surface, size image.Point, options render.Options) (*Display, error) {
	public, err := vk.NewSwapchain(device, surface, vk.SwapchainOptions{Width: size.X, Height: size.Y})
	if err != nil {
		return nil, err
	}
	d := &Display{device: hidden.Of(device), public: public, swapchain: hidden.Of(public), generation: -1}
	if err := d.create(device, options); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Display) create(device *vk.Device, options render.Options) (err error) {
	desc := gpu.PassDesc{Color: d.swapchain.Format(), Depth: d.device.DepthFormat, Samples: cmp.Or(options.Samples, d.device.DefaultSamples())}
	if d.pass, err = d.device.NewRenderPass(desc); err != nil {
		return err
	}
	if d.submitter, err = d.device.NewSubmitter(slots); err != nil {
		return err
	}
	if d.frames, err = d.device.NewFrames(slots); err != nil {
		return err
	}
	if d.timer, err = d.frames.NewTimer(2); err != nil {
		return err
	}
	if err := d.painter.create(d.frames, d.pass); err != nil {
		return err
	}
	d.Renderer, err = render.New(device, render.Target{
		RenderPass: vk.RenderPass(d.pass.Handle()), ColorFormat: d.public.Format(),
		Samples: desc.Samples, ReversedDepth: true, FramesInFlight: slots,
	}, options)
	return err
}

// Close waits for the GPU, and frees the renderer, the swapchain and its surface.
func (d *Display) Close() {
	d.submitter.Destroy()
	if d.Renderer != nil {
		d.Renderer.Close()
	}
	d.frames.Destroy()
	d.painter.destroy()
	d.timer.Destroy()
	d.targets.Destroy()
	d.pass.Destroy()
	d.public.Close()
}

// Stats returns the renderer's figures, with the time to draw the scene and the overlay.
func (d *Display) Stats() render.Stats {
	stats := d.Renderer.Stats()
	stats.Draw, _ = d.timer.Between(0, 1)
	return stats
}

// Draw shows one frame in a window of the given size. A scene that cannot be drawn is left out, and
// its error is returned as the first; the second is one that the display cannot go on from.
func (d *Display) Draw(size image.Point, s *scene.Scene, view image.Rectangle, overlay *Overlay) (sceneErr, err error) {
	d.swapchain.Resize(size.X, size.Y)
	d.slot = (d.slot + 1) % slots
	cmd, err := d.submitter.Begin(d.slot)
	if err != nil {
		return nil, err
	}
	target, err := d.swapchain.Acquire(d.slot)
	if err != nil || target.Image == nil {
		return nil, err
	}
	if generation := d.swapchain.Generation(); generation != d.generation {
		if err := d.targets.Aim(d.pass, d.swapchain.Images()...); err != nil {
			return nil, err
		}
		d.generation = generation
	}
	if err := d.frames.Begin(d.slot); err != nil {
		return nil, err
	}
	if view = view.Intersect(image.Rect(0, 0, target.Image.Width, target.Image.Height)); !view.Empty() {
		sceneErr = d.Renderer.Prepare(vk.CommandBuffer(cmd), d.slot, s, view)
	}

	rec, background := d.frames.Record(cmd), srgb.Linear(s.Background, srgb.Backdrop())
	if !d.pass.Color.IsSRGB() {
		background = [3]float32{srgb.Encode(background[0]), srgb.Encode(background[1]), srgb.Encode(background[2])}
	}
	d.timer.Begin(rec)
	d.timer.Mark(rec, 0)
	rec.BeginPass(d.targets.Framebuffers[target.Index], background.Vec4(1), 0)
	if sceneErr == nil && !view.Empty() {
		sceneErr = d.Renderer.Draw(vk.CommandBuffer(cmd))
	}
	err = d.painter.paint(rec, overlay, target.Image.Width, target.Image.Height)
	rec.EndPass()
	d.timer.Mark(rec, 1)
	rec.Use(target.Image.As(gpu.Present))
	if err := cmp.Or(err, d.frames.End(), d.submitter.Submit(d.slot, target.Sync)); err != nil {
		return sceneErr, err
	}
	return sceneErr, d.swapchain.Present(target)
}
