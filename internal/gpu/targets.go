package gpu

// DefaultSamples is the antialiasing that a device can afford: 4 samples, or 1 on a software driver.
func (d *Device) DefaultSamples() int {
	if d.Info.Software {
		return 1
	}
	return 4
}

// Targets are framebuffers for some images, with the depth and multisampled images that they share.
// The zero value has none.
type Targets struct {
	Framebuffers        []*Framebuffer // one for each image
	depth, multisampled *Image
}

// Aim replaces the targets with ones for images of one size. No frame may be in flight.
func (t *Targets) Aim(pass *RenderPass, images ...*Image) (err error) {
	t.Destroy()
	var lifetime ImageUsage
	if pass.resolves() {
		lifetime = TransientUsage // the pass stores only what it resolves
	}
	desc := ImageDesc{Width: images[0].Width, Height: images[0].Height, Format: pass.Depth, Usage: DepthUsage | lifetime, Samples: pass.Samples}
	if t.depth, err = pass.dev.NewImage(desc); err != nil {
		return err
	}
	if desc.Format, desc.Usage = pass.Color, ColorUsage|lifetime; pass.resolves() {
		if t.multisampled, err = pass.dev.NewImage(desc); err != nil {
			return err
		}
	}
	for _, image := range images {
		var resolved *Image
		if t.multisampled != nil {
			image, resolved = t.multisampled, image
		}
		framebuffer, err := pass.NewFramebuffer(image, t.depth, resolved)
		if err != nil {
			return err
		}
		t.Framebuffers = append(t.Framebuffers, framebuffer)
	}
	return nil
}

// Destroy frees the framebuffers and the shared images, and leaves the ones that were aimed at.
func (t *Targets) Destroy() {
	for _, framebuffer := range t.Framebuffers {
		framebuffer.Destroy()
	}
	t.depth.Destroy()
	t.multisampled.Destroy()
	*t = Targets{}
}
