package vulkan

import "unsafe"

// These are VK_EXT_layer_settings, which is newer than the registry that the rest is generated from.
type (
	layerSetting struct {
		layer, name *byte
		kind, count uint32
		values      *uint32
	}
	layerSettings struct {
		sType    uint32
		next     unsafe.Pointer
		count    uint32
		settings *layerSetting
	}
)

// SwitchOn returns a link for VkInstanceCreateInfo's chain that turns on some of a layer's settings.
func SwitchOn(a *Arena, next unsafe.Pointer, layer string, names ...string) unsafe.Pointer {
	const sType, bool32 = 1000496000, 0
	var settings []layerSetting
	for _, name := range names {
		settings = append(settings, layerSetting{layer: a.String(layer), name: a.String(name), kind: bool32, count: 1, values: Put[uint32](a, 1)})
	}
	return Raw(a, layerSettings{sType, next, uint32(len(settings)), Put(a, settings...)})
}
