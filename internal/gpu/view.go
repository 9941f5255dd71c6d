package gpu

import "github.com/throng/throng/internal/vulkan"

// These mirror shaders/views.glsl.
const (
	// ViewBindings is how far the texels of a [ViewedBuffer] lie past its own binding.
	ViewBindings = 16
	// ViewsConstant is the specialisation constant that tells every shader [Device.ViewsWholeBuffers].
	ViewsConstant = 255
)

const texelSize = 16

// LargestViewed is the most bytes that a [ViewedBuffer] may have, if shaders are to reach all of it.
func (d *Device) LargestViewed() int {
	if d.ViewsWholeBuffers() {
		return min(d.Limits.MaxStorageRange, texelSize*d.Limits.MaxTexels)
	}
	return d.Limits.MaxStorageRange
}

// ViewsWholeBuffers reports whether a texel buffer can be as long as Vulkan promises that a storage buffer can.
// If not, shaders leave the texels of a [ViewedBuffer] alone.
func (d *Device) ViewsWholeBuffers() bool { return d.Limits.MaxTexels >= 1<<27/texelSize }

// createView shows as much of the buffer as the device allows, as texels of four words.
func (b *Buffer) createView(a *vulkan.Arena) (err error) {
	d := b.dev
	b.view, err = create(d, "buffer view", a, vulkan.BufferViewCreateInfo{
		Buffer: b.handle, Format: uint32(RGBA32UI), Range: uint64(texelSize * min(b.size/texelSize, d.Limits.MaxTexels)),
	}, d.vk.CreateBufferView, d.vk.DestroyBufferView)
	return err
}

// layoutEntries returns Vulkan's bindings for a set's. A [ViewedBuffer] takes two.
func layoutEntries(bindings []Binding) (entries []vulkan.DescriptorSetLayoutBinding) {
	for i, b := range bindings {
		entry := vulkan.DescriptorSetLayoutBinding{Binding: uint32(i), DescriptorType: uint32(b.Kind.own()), DescriptorCount: 1, StageFlags: uint32(b.Stages)}
		if entries = append(entries, entry); b.Kind == ViewedBuffer {
			entry.Binding, entry.DescriptorType = entry.Binding+ViewBindings, uint32(ViewedBuffer)
			entries = append(entries, entry)
		}
	}
	return entries
}

// own returns the kind of descriptor at a binding's own number.
func (k BindingKind) own() BindingKind {
	if k == ViewedBuffer {
		return StorageBuffer
	}
	return k
}
