package vk

import (
	"log/slog"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
)

// DeviceInfo describes a physical device.
type DeviceInfo struct {
	Index      int    // its place in [Devices], or -1 for an adopted device
	Name       string // as the driver gives it
	Type       string // "discrete", "integrated", "virtual", "cpu" or "other"
	Software   bool   // the CPU does the work
	Driver     string // the driver's name and version
	APIVersion string // the Vulkan version, such as "1.3.230"
	Unusable   string // why Throng cannot use it, or "" if it can
}

// Devices lists the machine's devices, usable or not. With none, the error is [ErrNoDriver].
func Devices() ([]DeviceInfo, error) {
	found, err := gpu.Devices()
	var infos []DeviceInfo
	for _, info := range found {
		infos = append(infos, DeviceInfo(info))
	}
	return infos, err
}

// Options say which device to open, and how. The zero value opens the best one, for offscreen work.
type Options struct {
	// Device is an index from [Devices], or part of a name in any case. Among several matches, and
	// by default, a discrete GPU comes first and a software driver last.
	Device string
	// Validate turns on the Khronos validation layer, with its synchronisation checks. It is slow.
	Validate bool
	// InstanceExtensions are those that a window library asks for. With VK_KHR_surface among them,
	// only a device that can have a [Swapchain] is chosen.
	InstanceExtensions []string
	// Surface makes a surface for the window that the device is to draw to. Open calls it once, chooses
	// among the devices that can present to that surface, and destroys it. Without it, a laptop with two
	// GPUs may get one that [NewSwapchain] then refuses.
	Surface func(Instance) (Surface, error)
	// Logger gets the choice of device at debug level, and validation errors when they are
	// collected. By default nothing is logged.
	Logger *slog.Logger
}

type deviceRef = hidden.Ref[gpu.Device] //nolint:unused // hidden.Of reads it

// Device is an open Vulkan device with one queue for graphics and compute. Any number of renderers,
// on any goroutines, may share it.
type Device struct {
	deviceRef //nolint:unused // hidden.Of reads it
}

// Open makes a Vulkan instance and opens a device on it.
func Open(o Options) (*Device, error) {
	config := gpu.Config{Device: o.Device, Validate: o.Validate, InstanceExtensions: o.InstanceExtensions, Logger: o.Logger}
	if o.Surface != nil {
		config.Surface = func(instance uintptr) (uint64, error) {
			surface, err := o.Surface(Instance(instance))
			return uint64(surface), err
		}
	}
	opened, err := gpu.Open(config)
	if err != nil {
		return nil, err
	}
	d := new(Device)
	hidden.Bind(d, opened)
	return d, nil
}

// Info describes the device.
func (d *Device) Info() DeviceInfo {
	if dev := hidden.Of(d); dev != nil {
		return DeviceInfo(dev.Info)
	}
	return DeviceInfo{}
}

// Instance returns the instance, for a window library to make a [Surface] on. It is valid until Close.
func (d *Device) Instance() Instance {
	if dev := hidden.Of(d); dev != nil {
		return Instance(dev.Handles.Instance)
	}
	return 0
}

// Handles returns the Vulkan objects behind the device, for a program that makes its own pipelines and
// buffers on it. They are valid until Close, and what is made on them must be destroyed before that.
func (d *Device) Handles() (PhysicalDevice, LogicalDevice) {
	if dev := hidden.Of(d); dev != nil {
		return PhysicalDevice(dev.Handles.Physical), LogicalDevice(dev.Handles.Device)
	}
	return 0, 0
}

// ValidationError returns all that the validation layer has reported so far as an [ErrValidation], or nil.
// On an adopted device the messages go to the host instead.
func (d *Device) ValidationError() error {
	if dev := hidden.Of(d); dev != nil {
		return dev.ValidationError()
	}
	return nil
}

// Close waits for the GPU, frees the device, its pipeline cache and the instance, and returns what validation reported.
// Close renderers and swapchains first: while any is open, Close says what is left and frees
// nothing. Closing a closed device does nothing. An adopted device is only let go: Close frees
// the pipeline cache, and neither waits for the device nor frees it.
func (d *Device) Close() error {
	if dev := hidden.Of(d); dev != nil {
		return dev.Close()
	}
	return nil
}
