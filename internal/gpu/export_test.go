package gpu

import "github.com/throng/throng/internal/vulkan"

// IsLazy reports whether the image lies in lazily allocated memory.
func (img *Image) IsLazy() bool {
	return img.image.dev.memory.types[img.memory.block.key.memoryType]&lazilyAllocated != 0
}

// Shared returns the depth and multisampled images.
func (t *Targets) Shared() (depth, multisampled *Image) { return t.depth, t.multisampled }

// NewHeadlessSurface is a [Config.Surface] for no window.
func NewHeadlessSurface(instance uintptr) (uint64, error) {
	vk, err := vulkan.Load()
	if err != nil {
		return 0, err
	}
	return headlessSurface(vk.ForInstance(instance), instance)
}

// UpdateDriver changes the driver's identity, unless version is empty.
func (d *Device) UpdateDriver(version string) { d.identity += version }

// SetPortable says whether the driver is to be treated as MoltenVK is.
func (d *Device) SetPortable(portable bool) { d.portable = portable }
