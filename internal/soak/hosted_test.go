package soak_test

import (
	"image"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/render"
	"github.com/throng/throng/vk"
)

// A host owns the render pass and the command buffer that a Renderer records into.
type host struct {
	*render.Renderer
	// frame calls before outside the render pass and inside within it, and waits for the GPU.
	frame func(before, inside func(vk.CommandBuffer))
}

func newHost(t *testing.T) host {
	device := gputest.Open(t)
	d := hidden.Of(device)
	pass := must(d.NewRenderPass(gpu.PassDesc{Color: gpu.RGBA8SRGB, Depth: d.DepthFormat}))
	color := must(d.NewImage(gpu.ImageDesc{Width: side, Height: side, Format: pass.Color, Usage: gpu.ColorUsage}))
	depth := must(d.NewImage(gpu.ImageDesc{Width: side, Height: side, Format: pass.Depth, Usage: gpu.DepthUsage}))
	framebuffer, frames, submitter := must(pass.NewFramebuffer(color, depth, nil)), must(d.NewFrames(1)), must(d.NewSubmitter(1))
	for _, resource := range []gpu.Resource{pass, color, depth, framebuffer, frames, submitter} {
		t.Cleanup(resource.Destroy)
	}
	renderer := must(render.New(device, render.Target{RenderPass: vk.RenderPass(pass.Handle()), ColorFormat: vk.Format(pass.Color)}, quick()))
	t.Cleanup(renderer.Close)
	return host{renderer, func(before, inside func(vk.CommandBuffer)) {
		cmd := must(submitter.Begin(0))
		before(vk.CommandBuffer(cmd))
		check(t, frames.Begin(0))
		rec := frames.Record(cmd)
		rec.BeginPass(framebuffer, [4]float32{}, 1)
		inside(vk.CommandBuffer(cmd))
		rec.EndPass()
		check(t, frames.End())
		check(t, submitter.Submit(0, gpu.Sync{}))
		check(t, submitter.Wait(0))
		check(t, device.ValidationError())
	}}
}

func TestARendererOutOfTurn(t *testing.T) {
	h, crowd := newHost(t), flags(2)
	prepare := func(cmd vk.CommandBuffer) { check(t, h.Prepare(cmd, 0, show(crowd), image.Rect(0, 0, side, side))) }
	draw := func(cmd vk.CommandBuffer) { check(t, h.Draw(cmd)) }

	h.frame(func(vk.CommandBuffer) {}, func(cmd vk.CommandBuffer) { refused(t, "Draw without Prepare", h.Draw(cmd)) })
	h.frame(prepare, func(cmd vk.CommandBuffer) {
		refused(t, "Draw into no command buffer", h.Draw(0))
		draw(cmd)
		refused(t, "a second Draw", h.Draw(cmd))
	})
	h.frame(func(cmd vk.CommandBuffer) {
		refused(t, "Prepare into no command buffer", h.Prepare(0, 0, show(crowd), image.Rect(0, 0, side, side)))
		refused(t, "Prepare of no size", h.Prepare(cmd, 0, show(crowd), image.Rectangle{}))
		refused(t, "Prepare left of the picture", h.Prepare(cmd, 0, show(crowd), image.Rect(-1, 0, side, side)))
		refused(t, "Prepare in slot -1", h.Prepare(cmd, -1, show(crowd), image.Rect(0, 0, side, side)))
		refused(t, "Prepare in a slot past the last", h.Prepare(cmd, 2, show(crowd), image.Rect(0, 0, side, side)))
	}, func(cmd vk.CommandBuffer) { refused(t, "Draw after a failed Prepare", h.Draw(cmd)) })

	// These may draw the frame or refuse it, so long as nothing that was freed reaches the driver.
	for _, meddle := range []func(){
		func() { h.Unload(crowd.Model()) },
		func() { h.Unload(crowd.Model()); check(t, h.Load(crowd.Model())) },
		func() { check(t, crowd.Remove(first(crowd))); plant(crowd, 0) },
	} {
		h.frame(func(cmd vk.CommandBuffer) { prepare(cmd); meddle() }, func(cmd vk.CommandBuffer) { _ = h.Draw(cmd) })
		h.frame(prepare, draw)
		check(t, h.Idle())
		if visible := h.Stats().Visible; visible != 2 {
			t.Errorf("the next frame shows %d of 2", visible)
		}
	}
	closeAndUse(t, h.Renderer)
}
