package gpu

import "github.com/throng/throng/internal/vulkan"

// Format is a VkFormat.
type Format uint32

// The formats of images and vertex attributes.
const (
	RGBA8           Format = vulkan.FormatR8G8B8A8Unorm
	RGBA8SRGB       Format = vulkan.FormatR8G8B8A8Srgb
	BGRA8           Format = vulkan.FormatB8G8R8A8Unorm
	BGRA8SRGB       Format = vulkan.FormatB8G8R8A8Srgb
	RGBA16F         Format = vulkan.FormatR16G16B16A16Sfloat
	RGBA16          Format = vulkan.FormatR16G16B16A16Unorm // promised only for vertex attributes
	R32F            Format = vulkan.FormatR32Sfloat
	RGB32F          Format = vulkan.FormatR32G32B32Sfloat // promised only for vertex attributes
	RGBA32F         Format = vulkan.FormatR32G32B32A32Sfloat
	R32UI           Format = vulkan.FormatR32Uint
	RG32UI          Format = vulkan.FormatR32G32Uint
	RGBA32UI        Format = vulkan.FormatR32G32B32A32Uint
	Depth16         Format = vulkan.FormatD16Unorm
	Depth24         Format = vulkan.FormatX8D24UnormPack32
	Depth32F        Format = vulkan.FormatD32Sfloat
	Depth24Stencil  Format = vulkan.FormatD24UnormS8Uint
	Depth32FStencil Format = vulkan.FormatD32SfloatS8Uint
	packedSRGB      Format = vulkan.FormatA8B8G8R8SrgbPack32
)

// Size returns the bytes in a texel, or 0 for a format not listed above.
func (f Format) Size() int {
	switch f {
	case Depth16:
		return 2
	case RGBA8, RGBA8SRGB, BGRA8, BGRA8SRGB, packedSRGB, R32F, R32UI, Depth24, Depth32F:
		return 4
	case RGBA16, RGBA16F, RG32UI:
		return 8
	case RGB32F:
		return 12
	case RGBA32F, RGBA32UI:
		return 16
	}
	return 0
}

// IsSRGB reports whether the hardware encodes what is written to the format.
func (f Format) IsSRGB() bool {
	switch f {
	case RGBA8SRGB, BGRA8SRGB, packedSRGB, vulkan.FormatR8G8B8Srgb, vulkan.FormatB8G8R8Srgb, vulkan.FormatR8G8Srgb, vulkan.FormatR8Srgb:
		return true
	}
	return false
}

// IsFloat reports whether a colour format holds floats.
func (f Format) IsFloat() bool {
	switch f {
	case R32F, vulkan.FormatR32G32Sfloat, RGB32F, RGBA32F, vulkan.FormatR16Sfloat, vulkan.FormatR16G16Sfloat, vulkan.FormatR16G16B16Sfloat, RGBA16F,
		vulkan.FormatB10G11R11UfloatPack32, vulkan.FormatE5B9G9R9UfloatPack32:
		return true
	}
	return false
}

// HasStencil reports whether a format holds both depth and stencil.
func (f Format) HasStencil() bool {
	return f == Depth24Stencil || f == Depth32FStencil || f == vulkan.FormatD16UnormS8Uint
}

func (f Format) aspect() uint32 {
	if f.HasStencil() {
		return vulkan.ImageAspectDepthBit | vulkan.ImageAspectStencilBit
	}
	if f == Depth16 || f == Depth24 || f == Depth32F {
		return vulkan.ImageAspectDepthBit
	}
	return vulkan.ImageAspectColorBit
}

// Capability is a set of things that can be done with images of a format.
type Capability uint32

// The capabilities that vary between devices.
const (
	CanSample Capability = vulkan.FormatFeatureSampledImageBit
	CanFilter Capability = vulkan.FormatFeatureSampledImageFilterLinearBit
	CanColor  Capability = vulkan.FormatFeatureColorAttachmentBit
	CanBlend  Capability = vulkan.FormatFeatureColorAttachmentBlendBit
	CanDepth  Capability = vulkan.FormatFeatureDepthStencilAttachmentBit
	CanBlit   Capability = vulkan.FormatFeatureBlitSrcBit | vulkan.FormatFeatureBlitDstBit
)

// Supports reports whether images of a format have all the given capabilities.
func (d *Device) Supports(f Format, c Capability) bool {
	if d.retain("query") != nil {
		return false
	}
	defer d.drop("query")
	var p vulkan.FormatProperties
	d.vk.GetPhysicalDeviceFormatProperties(d.Handles.Physical, uint32(f), &p)
	return Capability(p.OptimalTilingFeatures)&c == c
}

func (d *Device) bestDepthFormat(c Capability) Format {
	for _, f := range []Format{Depth32F, Depth24, Depth16} {
		if d.Supports(f, c) {
			return f
		}
	}
	return 0
}
