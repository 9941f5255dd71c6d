package gpu

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/throng/throng/internal/vulkan"
)

// PassDesc describes a render pass of one subpass. It clears its attachments, and keeps depth only
// if it has no colour.
type PassDesc struct {
	Color, Depth Format // 0 for none
	Samples      int    // above 1, colour is resolved into an image of its own and then dropped
}

// RenderPass is a Vulkan render pass. It changes no layouts and has no dependencies of its own:
// [Recorder.BeginPass] declares its attachments like any other use.
type RenderPass struct {
	PassDesc // with defaults filled in
	object
}

// NewRenderPass makes a render pass.
func (d *Device) NewRenderPass(desc PassDesc) (*RenderPass, error) {
	desc.Samples = cmp.Or(desc.Samples, 1)
	if desc.Color == 0 && desc.Depth == 0 {
		return nil, errors.New("a render pass needs an attachment")
	}
	var a vulkan.Arena
	defer a.Free()
	var attachments []vulkan.AttachmentDescription
	attach := func(f Format, samples int, layout, load uint32, store bool) *vulkan.AttachmentReference {
		attachments = append(attachments, vulkan.AttachmentDescription{
			Format: uint32(f), Samples: uint32(samples), InitialLayout: layout, FinalLayout: layout,
			LoadOp: load, StoreOp: bool32(!store) * vulkan.AttachmentStoreOpDontCare,
			StencilLoadOp: vulkan.AttachmentLoadOpDontCare, StencilStoreOp: vulkan.AttachmentStoreOpDontCare,
		})
		return vulkan.Put(&a, vulkan.AttachmentReference{Attachment: uint32(len(attachments) - 1), Layout: layout})
	}
	var subpass vulkan.SubpassDescription
	if desc.Color != 0 {
		subpass.ColorAttachmentCount = 1
		subpass.PColorAttachments = attach(desc.Color, desc.Samples, vulkan.ImageLayoutColorAttachmentOptimal, vulkan.AttachmentLoadOpClear, desc.Samples == 1)
	}
	if desc.Depth != 0 {
		subpass.PDepthStencilAttachment = attach(desc.Depth, desc.Samples, vulkan.ImageLayoutDepthStencilAttachmentOptimal,
			vulkan.AttachmentLoadOpClear, desc.Color == 0)
	}
	if desc.resolves() {
		subpass.PResolveAttachments = attach(desc.Color, 1, vulkan.ImageLayoutColorAttachmentOptimal, vulkan.AttachmentLoadOpDontCare, true)
	}
	o, err := create(d, "render pass", &a, vulkan.RenderPassCreateInfo{
		AttachmentCount: uint32(len(attachments)), PAttachments: vulkan.Put(&a, attachments...),
		SubpassCount: 1, PSubpasses: vulkan.Put(&a, subpass),
	}, d.vk.CreateRenderPass, d.vk.DestroyRenderPass)
	if err != nil {
		return nil, err
	}
	return &RenderPass{desc, o}, nil
}

func (desc PassDesc) resolves() bool { return desc.Color != 0 && desc.Samples > 1 }

// Handle returns the VkRenderPass, for [GraphicsDesc].
func (p *RenderPass) Handle() uint64 { return p.handle }

// Destroy frees the render pass.
func (p *RenderPass) Destroy() {
	if p != nil {
		p.destroy()
	}
}

// Framebuffer is a render pass's images.
type Framebuffer struct {
	object
	pass          *RenderPass
	uses          []Use
	Width, Height int
}

// NewFramebuffer joins images of one size. Those that the pass lacks are nil.
func (p *RenderPass) NewFramebuffer(color, depth, resolve *Image) (*Framebuffer, error) {
	if (color != nil) != (p.Color != 0) || (depth != nil) != (p.Depth != 0) || (resolve != nil) != p.resolves() {
		return nil, errors.New("a framebuffer needs exactly the images that its render pass has")
	}
	first := cmp.Or(color, depth)
	fb := &Framebuffer{pass: p, Width: first.Width, Height: first.Height}
	var views []uint64
	for _, at := range []struct {
		image   *Image
		format  Format
		samples int
		access  Access
	}{
		{color, p.Color, p.Samples, ColorAttachment | Discard},
		{depth, p.Depth, p.Samples, DepthAttachment | Discard},
		{resolve, p.Color, 1, ColorAttachment | Discard},
	} {
		img := at.image
		if img == nil {
			continue
		}
		if img.view.handle == 0 || img.Format != at.format || img.Samples != at.samples || img.Width != fb.Width || img.Height != fb.Height {
			return nil, fmt.Errorf("attachment %d is destroyed, or differs from its render pass in format, samples or size", len(views))
		}
		views, fb.uses = append(views, img.view.handle), append(fb.uses, img.As(at.access))
	}
	var a vulkan.Arena
	defer a.Free()
	var err error
	fb.object, err = create(p.dev, "framebuffer", &a, vulkan.FramebufferCreateInfo{
		RenderPass: p.handle, AttachmentCount: uint32(len(views)), PAttachments: vulkan.Put(&a, views...),
		Width: uint32(fb.Width), Height: uint32(fb.Height), Layers: 1,
	}, p.dev.vk.CreateFramebuffer, p.dev.vk.DestroyFramebuffer)
	if err != nil {
		return nil, err
	}
	return fb, nil
}

// Destroy frees the framebuffer and leaves its images.
func (fb *Framebuffer) Destroy() {
	if fb != nil {
		fb.destroy()
	}
}
