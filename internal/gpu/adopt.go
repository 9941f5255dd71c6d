package gpu

import (
	"errors"
	"fmt"
	"log/slog"
	"unsafe"

	"github.com/throng/throng/internal/vulkan"
)

// What Throng needs of any device.
const (
	NeededVersion        = apiVersion
	NeededQueueFlags     = vulkan.QueueGraphicsBit | vulkan.QueueComputeBit
	NeededStorageBuffers = 8
)

// Host is somebody else's device. Package vk documents its fields.
type Host struct {
	Handles             // without a queue, so that nothing can be submitted
	APIVersion          uint32
	GetInstanceProcAddr unsafe.Pointer
	Features            Features
	Logger              *slog.Logger
}

// Check says why the host's physical device and queue family will not do. It needs no logical device.
func (h *Host) Check() error {
	_, _, err := h.inspect()
	return err
}

// Adopt wraps a host's device.
func Adopt(h Host) (*Device, error) {
	vk, ad, err := h.inspect()
	if err != nil {
		return nil, err
	}
	if h.Device == 0 {
		return nil, errors.New("adopting needs the host's VkDevice")
	}
	h.Features.DrawCount = h.Features.DrawCount && ad.countsDraws()
	d := newDevice(vk.ForDevice(h.Device), ad, h.Handles, h.Features, Config{Logger: h.Logger})
	d.Logger.Debug("adopted Vulkan device", "name", d.Info.Name, "driver", d.Info.Driver)
	return d, nil
}

func (h *Host) inspect() (vk *vulkan.Table, ad adapter, err error) {
	switch {
	case h.Instance == 0 || h.Physical == 0:
		return nil, ad, errors.New("a host needs its VkInstance and VkPhysicalDevice")
	case h.APIVersion < NeededVersion:
		return nil, ad, fmt.Errorf("%w: the host's APIVersion must be Vulkan 1.1 or later, as its instance was made with", ErrLimit)
	case h.GetInstanceProcAddr != nil:
		vk = vulkan.From(h.GetInstanceProcAddr)
	default:
		if vk, err = vulkan.Load(); err != nil {
			return nil, ad, err
		}
	}
	vk = vk.ForInstance(h.Instance)
	if ad, err = describe(vk, h.Physical); err != nil {
		return nil, ad, err
	}
	if ad.Index = -1; ad.Unusable != "" {
		return nil, ad, fmt.Errorf("%w: %q cannot be used, as %s", ErrLimit, ad.Name, ad.Unusable)
	}
	families := queueFamilies(vk, h.Physical)
	if int(h.QueueFamily) >= len(families) || families[h.QueueFamily].QueueFlags&NeededQueueFlags != NeededQueueFlags {
		return nil, ad, fmt.Errorf("%w: queue family %d of %q is not for both graphics and compute; %d is", ErrLimit, h.QueueFamily, ad.Name, ad.family)
	}
	ad.family, ad.timestampBits = h.QueueFamily, int(families[h.QueueFamily].TimestampValidBits)
	return vk, ad, nil
}

// Adopted reports whether the device is a host's.
func (d *Device) Adopted() bool { return d.owned == nil }

// maySubmit refuses to use the queue of a host's device.
func (d *Device) maySubmit() error {
	if d.Adopted() {
		return errors.New("only the host submits to an adopted device; record with a render.Renderer or a compute.Exporter")
	}
	return nil
}

// Watch is Force.Fault for an adopted device. It is for tests, before any other use of the device.
func (d *Device) Watch(fault func(command string) vulkan.Result) { d.vk.Fault = fault }
