package gpu

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/throng/throng/internal/vulkan"
)

const (
	apiVersion         = 1<<22 | 1<<12 // Vulkan 1.1
	layerSettingsSince = 1<<22 | 3<<12 | 272

	validationLayer        = "VK_LAYER_KHRONOS_validation"
	layerSettings          = "VK_EXT_layer_settings"
	surfaceExtension       = "VK_KHR_surface"
	swapchainExtension     = "VK_KHR_swapchain"
	portabilityEnumeration = "VK_KHR_portability_enumeration"
	portabilitySubset      = "VK_KHR_portability_subset"
)

// instance is a Vulkan instance that we made.
type instance struct {
	vk        *vulkan.Table
	handle    uintptr
	messenger uint64
	log       *vulkan.MessageLog // nil without validation
}

func newInstance(c Config) (*instance, error) {
	vk, err := vulkan.Load()
	if err != nil {
		return nil, err
	}
	vk.Fault = c.Force.Fault
	extensions, err := instanceExtensions(vk, c)
	if err != nil {
		return nil, err
	}
	var a vulkan.Arena
	defer a.Free()
	info := vulkan.InstanceCreateInfo{
		PApplicationInfo:        vulkan.Put(&a, vulkan.ApplicationInfo{PEngineName: a.String("Throng"), ApiVersion: apiVersion}),
		EnabledExtensionCount:   uint32(len(extensions)),
		PpEnabledExtensionNames: a.Strings(extensions),
	}
	if c.Force.DynamicRendering {
		info.PApplicationInfo.ApiVersion = 1<<22 | 3<<12
	}
	if slices.Contains(extensions, portabilityEnumeration) {
		info.Flags = vulkan.InstanceCreateEnumeratePortabilityBitKHR
	}
	in := &instance{}
	if c.Validate {
		in.log = vulkan.NewMessageLog()
		info.EnabledLayerCount, info.PpEnabledLayerNames = 1, a.Strings([]string{validationLayer})
		messenger := vulkan.Raw(&a, in.messengerInfo()) // covers making and destroying the instance
		info.PNext = checkSynchronisation(&a, messenger, extensions)
	}
	if err := in.create(vk, &a, info); err != nil {
		in.destroy()
		return nil, err
	}
	return in, nil
}

// checkSynchronisation puts the request for those checks at the head of a chain.
func checkSynchronisation(a *vulkan.Arena, next unsafe.Pointer, extensions []string) unsafe.Pointer {
	if slices.Contains(extensions, layerSettings) {
		// Unless asked, a recent layer leaves out what shaders read and write.
		return vulkan.SwitchOn(a, next, validationLayer, "validate_sync", "syncval_shader_accesses_heuristic")
	}
	return vulkan.Raw(a, vulkan.ValidationFeaturesEXT{
		PNext: next, EnabledValidationFeatureCount: 1,
		PEnabledValidationFeatures: vulkan.Put[uint32](a, vulkan.ValidationFeatureEnableSynchronizationValidationEXT),
	})
}

func (in *instance) create(vk *vulkan.Table, a *vulkan.Arena, info vulkan.InstanceCreateInfo) error {
	var handle uintptr
	switch err := vk.CreateInstance(vulkan.Put(a, info), &handle); {
	case errors.Is(err, vulkan.ErrorIncompatible):
		return noDriver("none is installed")
	case errors.Is(err, vulkan.ErrorLayerNotPresent):
		return fmt.Errorf("%w: the loader lists it but cannot open its library; install it again, or set VK_LOADER_DEBUG=error to see why", ErrNoValidation)
	case err != nil:
		return err
	}
	in.handle, in.vk = handle, vk.ForInstance(handle)
	if in.log == nil {
		return nil
	}
	var messenger uint64
	if err := in.vk.CreateDebugUtilsMessengerEXT(handle, vulkan.Put(a, in.messengerInfo()), &messenger); err != nil {
		return err
	}
	in.messenger = messenger
	return nil
}

func (in *instance) messengerInfo() vulkan.DebugUtilsMessengerCreateInfoEXT {
	callback, userData := in.log.Callback()
	return vulkan.DebugUtilsMessengerCreateInfoEXT{
		MessageSeverity: vulkan.DebugUtilsMessageSeverityErrorBitEXT,
		// General messages are the loader's complaints about drivers that we do not use.
		MessageType:     vulkan.DebugUtilsMessageTypeValidationBitEXT,
		PfnUserCallback: callback,
		PUserData:       userData,
	}
}

// destroy returns the validation messages that nobody has taken.
func (in *instance) destroy() []string {
	if in.messenger != 0 {
		in.vk.DestroyDebugUtilsMessengerEXT(in.handle, in.messenger)
	}
	if in.handle != 0 {
		in.vk.DestroyInstance(in.handle)
	}
	if in.log == nil {
		return nil
	}
	defer in.log.Free()
	return in.log.Take()
}

// instanceExtensions returns the extensions to enable, having checked that they and the layer exist.
func instanceExtensions(vk *vulkan.Table, c Config) ([]string, error) {
	offered, err := extensionNames(func(n *uint32, p *vulkan.ExtensionProperties) (vulkan.Result, error) {
		return vk.EnumerateInstanceExtensionProperties(nil, n, p)
	})
	if err != nil {
		return nil, err
	}
	wanted := slices.Clone(c.InstanceExtensions)
	for _, name := range wanted {
		if !slices.Contains(offered, name) {
			return nil, noDriver(fmt.Sprintf("none offers the instance extension %q", name))
		}
	}
	if slices.Contains(offered, portabilityEnumeration) {
		wanted = append(wanted, portabilityEnumeration) // or the loader hides MoltenVK
	}
	if c.Validate {
		settings, err := settingsExtension(vk)
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, "VK_EXT_debug_utils", settings)
	}
	slices.Sort(wanted)
	return slices.Compact(wanted), nil
}

// settingsExtension returns the extension through which the installed validation layer is set up.
func settingsExtension(vk *vulkan.Table) (string, error) {
	var a vulkan.Arena
	defer a.Free()
	offered, err := extensionNames(func(n *uint32, p *vulkan.ExtensionProperties) (vulkan.Result, error) {
		return vk.EnumerateInstanceExtensionProperties(a.String(validationLayer), n, p)
	})
	switch {
	case errors.Is(err, vulkan.ErrorLayerNotPresent):
		return "", fmt.Errorf("%w; install the Vulkan SDK or, on Debian or Ubuntu, run: sudo apt install vulkan-validationlayers", ErrNoValidation)
	case slices.Contains(offered, layerSettings):
		// A loader refuses an extension that is newer than itself, even if a layer offers it.
		var loader uint32
		if err = vk.EnumerateInstanceVersion(&loader); loader >= layerSettingsSince {
			return layerSettings, err
		}
	}
	return "VK_EXT_validation_features", err
}

func extensionNames(query func(*uint32, *vulkan.ExtensionProperties) (vulkan.Result, error)) ([]string, error) {
	list, err := vulkan.List(query)
	names := make([]string, len(list))
	for i := range list {
		names[i] = vulkan.Text(list[i].ExtensionName[:])
	}
	return names, err
}

func noDriver(why string) error {
	remedy := "install your graphics card's driver or, on Debian or Ubuntu, run: sudo apt install mesa-vulkan-drivers"
	switch runtime.GOOS {
	case "windows":
		remedy = "install your graphics card's latest driver"
	case "darwin":
		remedy = "install the Vulkan SDK, or run: brew install molten-vk"
	}
	return fmt.Errorf("%w: %s; %s", ErrNoDriver, why, remedy)
}
