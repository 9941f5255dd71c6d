package render

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/vk"
)

// A Target describes the pass that a [Renderer] draws in. It has one colour attachment and a depth
// attachment. A stencil attachment is neither tested nor written.
type Target struct {
	// RenderPass must outlive the renderer, which can then draw in any pass compatible with it.
	// Leave it zero for dynamic rendering.
	RenderPass vk.RenderPass
	Subpass    int
	// ColorFormat also tells how to write colours. Float and sRGB formats get linear light, and for
	// UNORM ones the renderer encodes sRGB itself.
	ColorFormat vk.Format
	// Linear writes linear light even to a UNORM format.
	Linear bool
	// DepthFormat and StencilFormat are those of the attachments, for dynamic rendering. A render pass needs
	// only a DepthFormat of 16 bits to be given, so that occlusion culling allows for its ties.
	// StencilFormat is zero when no stencil attachment is bound.
	DepthFormat, StencilFormat vk.Format
	Samples                    int // the default is 1
	// ReversedDepth says that depth is cleared to 0, and nearer is greater.
	ReversedDepth bool
	// FlipY says that the host's viewports have a negative height, so that the ProjectionMatrix of
	// its camera has +Y up.
	FlipY bool
	// FramesInFlight is the number of slots that frames take turns in. The default is 2.
	FramesInFlight int
}

func (t *Target) check(device *gpu.Device) error {
	dynamic := t.RenderPass == 0
	switch {
	case dynamic && !device.Features.DynamicRendering:
		return errors.New("a renderer's target needs a render pass, or a device adopted with Enabled.DynamicRendering")
	case t.Subpass < 0:
		return fmt.Errorf("a render pass has no subpass %d", t.Subpass)
	case t.ColorFormat == 0 || dynamic && t.DepthFormat == 0:
		return errors.New("a renderer's target needs its ColorFormat and, for dynamic rendering, its DepthFormat")
	case !device.Supports(gpu.Format(t.ColorFormat), gpu.CanColor):
		return fmt.Errorf("VkFormat %d as a colour attachment is %w", t.ColorFormat, vk.ErrLimit)
	case dynamic && !device.Supports(gpu.Format(t.DepthFormat), gpu.CanDepth):
		return fmt.Errorf("VkFormat %d as a depth attachment is %w", t.DepthFormat, vk.ErrLimit)
	case dynamic && t.StencilFormat != 0 && (t.StencilFormat != t.DepthFormat || !gpu.Format(t.StencilFormat).HasStencil()):
		return errors.New("a target's StencilFormat must be zero, or the same depth-stencil format as its DepthFormat")
	case t.Samples != 0:
		return checkSamples(device, t.Samples)
	}
	return nil
}

func checkSamples(device *gpu.Device, samples int) error {
	if samples < 1 || bits.OnesCount(uint(samples)) != 1 || device.Limits.SampleCounts&samples == 0 {
		return fmt.Errorf("%d samples a pixel are %w; 1 and 4 work everywhere", samples, vk.ErrLimit)
	}
	return nil
}

// encodesSRGB tells whether the shaders must encode colours. An sRGB format does that itself, and a float
// format stays linear.
func (t *Target) encodesSRGB() bool {
	format := gpu.Format(t.ColorFormat)
	return !t.Linear && !format.IsSRGB() && !format.IsFloat()
}
