package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/vk"
)

// Hooks record a program's own Vulkan commands into the frames of a [Window] or an [Offscreen].
// Either may be nil. Draw returns a hook's error. A hook must not call the renderer's Draw, Image, Wait or Close.
type Hooks struct {
	// BeforePass runs outside any render pass, for uploads, compute work and their barriers.
	BeforePass func(Frame) error
	// InPass runs inside the pass, after the scene and before the overlay. The scene's depth is there to
	// test against, and the viewport and scissor cover the picture.
	InPass func(Frame) error
}

// A Frame is what a hook records into.
type Frame struct {
	Commands vk.CommandBuffer
	// Slot counts from 0 to below [Target.FramesInFlight]. The last frame in this slot has finished.
	Slot int
	Size image.Point // of the picture, in pixels
	// ViewProjection takes the world to clip space, just as it does for the scene.
	ViewProjection mgl32.Mat4
}

// SetHooks applies to the frames that follow.
func (h *host) SetHooks(hooks Hooks) { h.hooks = hooks }

// Target describes the pass that [Hooks.InPass] draws in, to make pipelines for. It holds through resizing, until Close.
func (h *host) Target() Target {
	if h.renderer == nil {
		return Target{}
	}
	target := h.renderer.target
	target.DepthFormat = vk.Format(h.device.DepthFormat)
	return target
}

func (f Frame) run(hook func(Frame) error) error {
	if hook == nil {
		return nil
	}
	return hook(f)
}
