package gpu

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/vulkan"
)

// HeadlessSurface makes a surface with no window, for tests. The device must have been opened with
// VK_KHR_surface and VK_EXT_headless_surface.
func (d *Device) HeadlessSurface() (uint64, error) { return headlessSurface(d.vk, d.Handles.Instance) }

func headlessSurface(vk *vulkan.Table, instance uintptr) (uint64, error) {
	var a vulkan.Arena
	defer a.Free()
	var surface uint64
	err := vk.CreateHeadlessSurfaceEXT(instance, vulkan.Put(&a, vulkan.HeadlessSurfaceCreateInfoEXT{}), &surface)
	return surface, err
}

// askWhoPresents gives each adapter a queue family that can present to a window, or marks it as unusable.
// On a laptop with two GPUs, the faster may have no way to the display.
func (in *instance) askWhoPresents(adapters []adapter, newSurface func(instance uintptr) (uint64, error)) error {
	surface, err := newSurface(in.handle)
	if err != nil {
		return err
	}
	if surface == 0 {
		return errors.New("the window gave no surface")
	}
	defer in.vk.DestroySurfaceKHR(in.handle, surface)
	for i := range adapters {
		if ad := &adapters[i]; ad.Unusable == "" && !in.findPresentingFamily(ad, surface) {
			ad.Unusable = "it cannot draw to this window"
		}
	}
	return nil
}

func (in *instance) findPresentingFamily(ad *adapter, surface uint64) bool {
	for i, family := range queueFamilies(in.vk, ad.handle) {
		if family.QueueFlags&NeededQueueFlags != NeededQueueFlags {
			continue
		}
		// A driver that does not know the window system may answer with an error. Another may still serve.
		var supported uint32
		if err := in.vk.GetPhysicalDeviceSurfaceSupportKHR(ad.handle, uint32(i), surface, &supported); err == nil && supported != 0 {
			ad.family, ad.timestampBits = uint32(i), int(family.TimestampValidBits)
			return true
		}
	}
	return false
}

func (s *Swapchain) chooseFormatAndMode(vsync bool) error {
	d, physical := s.dev, s.dev.Handles.Physical
	var supported uint32
	if err := d.vk.GetPhysicalDeviceSurfaceSupportKHR(physical, d.Handles.QueueFamily, s.surface, &supported); err != nil {
		return err
	}
	if supported == 0 {
		return fmt.Errorf("the device %q cannot draw to this window; choose the one that drives the display", d.Info.Name)
	}
	formats, err := vulkan.List(func(n *uint32, p *vulkan.SurfaceFormatKHR) (vulkan.Result, error) {
		return d.vk.GetPhysicalDeviceSurfaceFormatsKHR(physical, s.surface, n, p)
	})
	if err != nil {
		return err
	}
	if len(formats) == 0 {
		return errors.New("the window's surface offers no format")
	}
	modes, err := vulkan.List(func(n *uint32, p *uint32) (vulkan.Result, error) {
		return d.vk.GetPhysicalDeviceSurfacePresentModesKHR(physical, s.surface, n, p)
	})
	s.format, s.mode = chooseFormat(formats), chooseMode(modes, vsync)
	return err
}

func chooseFormat(offered []vulkan.SurfaceFormatKHR) vulkan.SurfaceFormatKHR {
	for _, f := range []Format{BGRA8SRGB, RGBA8SRGB, packedSRGB, BGRA8, RGBA8} {
		want := vulkan.SurfaceFormatKHR{Format: uint32(f), ColorSpace: vulkan.ColorSpaceSrgbNonlinearKHR}
		if slices.Contains(offered, want) {
			return want
		}
	}
	return offered[0]
}

func chooseMode(offered []uint32, vsync bool) uint32 {
	for _, mode := range []uint32{vulkan.PresentModeMailboxKHR, vulkan.PresentModeImmediateKHR} {
		if !vsync && slices.Contains(offered, mode) {
			return mode
		}
	}
	return vulkan.PresentModeFifoKHR
}

// swapchainInfo settles all that depends on a surface's capabilities and the window's size.
func swapchainInfo(caps vulkan.SurfaceCapabilitiesKHR, width, height int) vulkan.SwapchainCreateInfoKHR {
	info := vulkan.SwapchainCreateInfoKHR{
		MinImageCount: caps.MinImageCount + 1, ImageExtent: caps.CurrentExtent, ImageArrayLayers: 1,
		ImageUsage: uint32(ColorUsage), PreTransform: caps.CurrentTransform, Clipped: 1,
		CompositeAlpha: caps.SupportedCompositeAlpha & -caps.SupportedCompositeAlpha, // the lowest bit is opaque
	}
	if caps.MaxImageCount != 0 {
		info.MinImageCount = min(info.MinImageCount, caps.MaxImageCount)
	}
	if caps.SupportedTransforms&vulkan.SurfaceTransformIdentityBitKHR != 0 {
		info.PreTransform = vulkan.SurfaceTransformIdentityBitKHR // the compositor turns the picture, as we do not
	}
	switch {
	case width <= 0 || height <= 0:
		info.ImageExtent = vulkan.Extent2D{}
	case caps.CurrentExtent.Width == math.MaxUint32: // the swapchain decides
		info.ImageExtent = vulkan.Extent2D{
			Width:  max(caps.MinImageExtent.Width, uint32(min(width, int(caps.MaxImageExtent.Width)))),
			Height: max(caps.MinImageExtent.Height, uint32(min(height, int(caps.MaxImageExtent.Height)))),
		}
	}
	return info
}
