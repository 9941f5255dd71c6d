package gpu

import "github.com/throng/throng/internal/vulkan"

// BeginRendering is [Recorder.BeginPass] by dynamic rendering, for tests that play a host. It needs
// Force.DynamicRendering.
func (r *Recorder) BeginRendering(color, depth, resolve *Image, clearColor [4]float32, clearDepth float32) {
	if r.Use(color.As(ColorAttachment|Discard), depth.As(DepthAttachment|Discard), resolve.As(ColorAttachment|Discard)); r.err != nil {
		return
	}
	attach := func(img *Image, value [4]float32) vulkan.RenderingAttachmentInfo {
		return vulkan.RenderingAttachmentInfo{ImageView: img.view.handle, ImageLayout: img.history.layout, LoadOp: vulkan.AttachmentLoadOpClear, ClearValue: value}
	}
	a, target := r.args(), attach(color, clearColor)
	if resolve != nil {
		target.ResolveMode, target.ResolveImageView, target.ResolveImageLayout = vulkan.ResolveModeAverageBit, resolve.view.handle, resolve.history.layout
	}
	info := vulkan.RenderingInfo{
		RenderArea: rect(0, 0, color.Width, color.Height), LayerCount: 1, ColorAttachmentCount: 1,
		PColorAttachments: vulkan.Put(a, target), PDepthAttachment: vulkan.Put(a, attach(depth, [4]float32{clearDepth})),
	}
	if depth.Format.HasStencil() {
		info.PStencilAttachment = info.PDepthAttachment
	}
	r.vk.CmdBeginRendering(r.cmd, vulkan.Put(a, info))
	r.inPass = true
	r.Viewport(0, 0, color.Width, color.Height)
}

// EndRendering ends what [Recorder.BeginRendering] began.
func (r *Recorder) EndRendering() {
	if r.inPass {
		r.vk.CmdEndRendering(r.cmd)
		r.inPass = false
	}
}
