package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/vulkan"
)

// Info describes a physical device. Package vk documents its fields.
type Info struct {
	Index      int
	Name       string
	Type       string
	Software   bool
	Driver     string
	APIVersion string
	Unusable   string
}

// adapter is a physical device and the queue family that we would use on it.
type adapter struct {
	Info
	handle        uintptr
	rank          int // lower is better
	family        uint32
	timestampBits int
	extensions    []string
	identity      string // changes whenever compiled pipelines would
}

// Devices lists the machine's devices, usable or not.
func Devices() ([]Info, error) {
	in, err := newInstance(Config{})
	if err != nil {
		return nil, err
	}
	defer in.destroy()
	adapters, err := in.adapters()
	var infos []Info
	for _, a := range adapters {
		infos = append(infos, a.Info)
	}
	return infos, err
}

func (in *instance) adapters() ([]adapter, error) {
	handles, err := vulkan.List(func(n *uint32, p *uintptr) (vulkan.Result, error) {
		return in.vk.EnumeratePhysicalDevices(in.handle, n, p)
	})
	// The loader reports a failed initialisation when no installed driver finds its hardware.
	if err != nil && !errors.Is(err, vulkan.ErrorInitialization) {
		return nil, err
	}
	if len(handles) == 0 {
		return nil, noDriver("no installed driver found a device")
	}
	adapters := make([]adapter, len(handles))
	for i, handle := range handles {
		if adapters[i], err = describe(in.vk, handle); err != nil {
			return nil, err
		}
		adapters[i].Index = i
	}
	return adapters, nil
}

func describe(vk *vulkan.Table, handle uintptr) (adapter, error) {
	extensions, err := extensionNames(func(n *uint32, p *vulkan.ExtensionProperties) (vulkan.Result, error) {
		return vk.EnumerateDeviceExtensionProperties(handle, nil, n, p)
	})
	if err != nil {
		return adapter{}, err
	}
	var p vulkan.PhysicalDeviceProperties
	vk.GetPhysicalDeviceProperties(handle, &p)
	ad := adapter{handle: handle, extensions: extensions, Info: Info{
		Name:       vulkan.Text(p.DeviceName[:]),
		Software:   p.DeviceType == vulkan.PhysicalDeviceTypeCpu,
		Driver:     fmt.Sprintf("vendor %#x, version %#x", p.VendorID, p.DriverVersion),
		APIVersion: fmt.Sprintf("%d.%d.%d", p.ApiVersion>>22&0x7f, p.ApiVersion>>12&0x3ff, p.ApiVersion&0xfff),
	}}
	ad.Type, ad.rank = deviceType(p.DeviceType)
	ad.identity = fmt.Sprintf("%x %x %x %x", p.VendorID, p.DeviceID, p.DriverVersion, p.PipelineCacheUUID)
	if p.ApiVersion < apiVersion {
		ad.Unusable = "it has Vulkan " + ad.APIVersion + " and 1.1 is needed"
		return ad, nil
	}
	if slices.Contains(extensions, "VK_KHR_driver_properties") {
		ad.Driver = driverName(vk, handle)
	}
	if n := p.Limits.MaxPerStageDescriptorStorageBuffers; n < NeededStorageBuffers {
		ad.Unusable = fmt.Sprintf("it allows a shader %d storage buffers (maxPerStageDescriptorStorageBuffers) and %d are needed", n, NeededStorageBuffers)
		return ad, nil
	}
	families := queueFamilies(vk, handle)
	family := slices.IndexFunc(families, func(f vulkan.QueueFamilyProperties) bool { return f.QueueFlags&NeededQueueFlags == NeededQueueFlags })
	if family < 0 {
		ad.Unusable = "it has no queue for both graphics and compute"
		return ad, nil
	}
	ad.family, ad.timestampBits = uint32(family), int(families[family].TimestampValidBits)
	return ad, nil
}

func deviceType(t uint32) (name string, rank int) {
	switch t {
	case vulkan.PhysicalDeviceTypeDiscreteGpu:
		return "discrete", 0
	case vulkan.PhysicalDeviceTypeIntegratedGpu:
		return "integrated", 1
	case vulkan.PhysicalDeviceTypeVirtualGpu:
		return "virtual", 2
	case vulkan.PhysicalDeviceTypeCpu:
		return "cpu", 4
	}
	return "other", 3
}

func driverName(vk *vulkan.Table, handle uintptr) string {
	var a vulkan.Arena
	defer a.Free()
	next := vulkan.Raw(&a, vulkan.PhysicalDeviceDriverProperties{})
	vk.GetPhysicalDeviceProperties2(handle, vulkan.Put(&a, vulkan.PhysicalDeviceProperties2{PNext: next}))
	driver := (*vulkan.PhysicalDeviceDriverProperties)(next)
	return strings.TrimSpace(vulkan.Text(driver.DriverName[:]) + " " + vulkan.Text(driver.DriverInfo[:]))
}

func queueFamilies(vk *vulkan.Table, handle uintptr) []vulkan.QueueFamilyProperties {
	families, _ := vulkan.List(func(n *uint32, p *vulkan.QueueFamilyProperties) (vulkan.Result, error) {
		vk.GetPhysicalDeviceQueueFamilyProperties(handle, n, p)
		return vulkan.Success, nil
	})
	return families
}

// choose picks the best usable adapter among those that want names: by index, by part of a name,
// or all of them when it is empty.
func choose(adapters []adapter, want string, present bool) (adapter, error) {
	index, err := strconv.Atoi(want)
	byIndex := err == nil && index >= 0 && index < len(adapters) // "4090" is part of a name
	if err == nil && len(want) == 1 {
		byIndex = true // taken as part of a name, one digit would match nearly any
	}
	var usable []adapter
	var all, refused []string
	for _, a := range adapters {
		all = append(all, fmt.Sprintf("%d %q", a.Index, a.Name))
		switch {
		case byIndex && a.Index != index:
		case !byIndex && !strings.Contains(strings.ToLower(a.Name), strings.ToLower(want)):
		case a.Unusable != "":
			refused = append(refused, fmt.Sprintf("%q cannot be used, as %s", a.Name, a.Unusable))
		case present && !slices.Contains(a.extensions, swapchainExtension):
			refused = append(refused, fmt.Sprintf("%q cannot draw to a window", a.Name))
		default:
			usable = append(usable, a)
		}
	}
	switch {
	case len(usable) > 0:
		return slices.MinFunc(usable, func(a, b adapter) int { return cmp.Compare(a.rank, b.rank) }), nil
	case len(refused) > 0:
		return adapter{}, noDriver(strings.Join(refused, ", "))
	}
	return adapter{}, fmt.Errorf("no Vulkan device matches %q; choose from %s", want, strings.Join(all, ", "))
}
