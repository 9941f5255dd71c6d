package render

import (
	"cmp"
	"errors"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// A Window draws to a swapchain, and follows it through resizing and minimising.
type Window struct {
	host
	swapchain  *gpu.Swapchain
	generation int // of the swapchain's images that the framebuffers are for
}

// NewWindow makes a renderer for a swapchain of the device. Both must outlive it.
func NewWindow(device *vk.Device, swapchain *vk.Swapchain, options Options) (*Window, error) {
	w := &Window{swapchain: hidden.Of(swapchain), generation: -1}
	if w.swapchain == nil || w.swapchain.Device() != hidden.Of(device) {
		return nil, errors.New("a window needs a swapchain of its own device")
	}
	if err := w.create(device, w.swapchain.Format(), options); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Draw draws a frame and presents it. It waits if two are in flight already, or for the display.
// While the window is minimised it draws nothing.
func (w *Window) Draw(s *scene.Scene) error {
	cmd, err := w.begin()
	if err != nil {
		return err
	}
	image, err := w.swapchain.Acquire(w.slot)
	if err != nil || image.Image == nil {
		return err
	}
	if generation := w.swapchain.Generation(); generation != w.generation {
		if err = w.targets.Aim(w.pass, w.swapchain.Images()...); err == nil {
			w.generation = generation
		}
	}
	if err == nil {
		err = w.record(cmd, s, w.targets.Framebuffers[image.Index])
	}
	// An acquired image goes back even if nothing could be drawn on it.
	w.recorder(cmd).Use(image.Image.As(gpu.Present))
	if failed := w.submit(image.Sync); failed != nil {
		return cmp.Or(err, failed)
	}
	return cmp.Or(err, w.swapchain.Present(image))
}

// Close waits for the GPU and frees all that the renderer holds there, loaded models included.
// It leaves the swapchain and the device.
func (w *Window) Close() { w.close() }
