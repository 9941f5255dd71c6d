package gpu

import (
	"errors"
	"log/slog"
	"slices"

	"github.com/throng/throng/internal/vulkan"
)

const drawCountExtension = "VK_KHR_draw_indirect_count"

// countsDraws tells whether draw counts can be used. Lavapipe 22.3 applies one to the plain indirect draws
// that follow it too, and a software driver has nothing to gain by them.
func (ad *adapter) countsDraws() bool {
	return slices.Contains(ad.extensions, drawCountExtension) && !ad.Software
}

// Config says which device to open, and how. Package vk documents its fields.
type Config struct {
	Device             string
	Validate           bool
	InstanceExtensions []string
	Surface            func(instance uintptr) (uint64, error)
	Logger             *slog.Logger
	Force              Force
}

// Open makes an instance and a device of our own.
func Open(c Config) (*Device, error) {
	in, err := newInstance(c)
	if err != nil {
		return nil, err
	}
	d, err := in.open(c)
	if err != nil {
		in.destroy()
		return nil, err
	}
	d.Logger.Debug("opened Vulkan device", "name", d.Info.Name, "driver", d.Info.Driver, "validation", c.Validate)
	return d, nil
}

func (in *instance) open(c Config) (*Device, error) {
	adapters, err := in.adapters()
	if err != nil {
		return nil, err
	}
	present := slices.Contains(c.InstanceExtensions, surfaceExtension)
	if c.Surface != nil {
		if !present {
			return nil, errors.New("a device for a window needs the window system's instance extensions")
		}
		if err := in.askWhoPresents(adapters, c.Surface); err != nil {
			return nil, err
		}
	}
	ad, err := choose(adapters, c.Device, present)
	if err != nil {
		return nil, err
	}
	features := queryFeatures(in.vk, ad.handle)
	features.DrawCount = ad.countsDraws()
	if c.Force.Features != nil {
		c.Force.Features(&features)
	}

	var a vulkan.Arena
	defer a.Free()
	info := vulkan.DeviceCreateInfo{
		QueueCreateInfoCount: 1,
		PQueueCreateInfos: vulkan.Put(&a, vulkan.DeviceQueueCreateInfo{
			QueueFamilyIndex: ad.family, QueueCount: 1, PQueuePriorities: vulkan.Put[float32](&a, 1),
		}),
		PEnabledFeatures: vulkan.Put(&a, features.core()),
	}
	var extensions []string
	if present {
		extensions = append(extensions, swapchainExtension)
	}
	if features.DrawCount {
		extensions = append(extensions, drawCountExtension)
	}
	// A driver that has this extension must be asked for it. Throng needs none of its features.
	if slices.Contains(ad.extensions, portabilitySubset) {
		extensions = append(extensions, portabilitySubset)
	}
	if features.DynamicRendering = c.Force.DynamicRendering; features.DynamicRendering {
		info.PNext = vulkan.Raw(&a, vulkan.PhysicalDeviceDynamicRenderingFeatures{DynamicRendering: 1})
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = uint32(len(extensions)), a.Strings(extensions)
	var handle, queue uintptr
	if err := in.vk.CreateDevice(ad.handle, vulkan.Put(&a, info), &handle); err != nil {
		return nil, err
	}
	vk := in.vk.ForDevice(handle)
	vk.GetDeviceQueue(handle, ad.family, 0, &queue)
	d := newDevice(vk, ad, Handles{in.handle, ad.handle, handle, queue, ad.family}, features, c)
	d.owned, d.canPresent = in, present
	return d, nil
}
