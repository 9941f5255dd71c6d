package vk

import (
	"errors"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
)

// SwapchainOptions describe a swapchain.
type SwapchainOptions struct {
	// Width and Height are the window's size in pixels. While either is 0, nothing is drawn.
	Width, Height int
	// NoVSync shows frames as fast as they come, where the surface allows. By default they wait for the display.
	NoVSync bool
}

type swapchainRef = hidden.Ref[gpu.Swapchain] //nolint:unused // hidden.Of reads it

// Swapchain is a window as something for package render to draw to. It follows the window through
// resizing and minimising. Use it from the goroutine that draws.
type Swapchain struct {
	swapchainRef //nolint:unused // hidden.Of reads it
}

// NewSwapchain makes a swapchain on a surface that was made on the device's [Device.Instance]. It
// takes the surface over, and destroys it on Close or if the device cannot draw to it.
func NewSwapchain(d *Device, surface Surface, o SwapchainOptions) (*Swapchain, error) {
	dev := hidden.Of(d)
	if dev == nil || dev.Adopted() {
		return nil, errors.New("a swapchain needs a device from Open")
	}
	made, err := dev.NewSwapchain(uint64(surface), o.Width, o.Height, !o.NoVSync)
	if err != nil {
		return nil, err
	}
	s := new(Swapchain)
	hidden.Bind(s, made)
	return s, nil
}

// Resize gives the window's size in pixels, for the next frame. It is cheap to call every frame.
func (s *Swapchain) Resize(width, height int) {
	if chain := hidden.Of(s); chain != nil {
		chain.Resize(width, height)
	}
}

// Size returns the size of the images now drawn to, which is 0 by 0 while the window is minimised.
func (s *Swapchain) Size() (width, height int) {
	if chain := hidden.Of(s); chain != nil {
		return chain.Size()
	}
	return 0, 0
}

// Format returns the format of the images. It is sRGB where the surface allows, and never changes.
func (s *Swapchain) Format() Format {
	if chain := hidden.Of(s); chain != nil {
		return Format(chain.Format())
	}
	return 0
}

// Close waits for the GPU, and frees the swapchain and its surface. Call it before destroying the window.
func (s *Swapchain) Close() { hidden.Of(s).Destroy() }
