package gpu

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/throng/throng/internal/vulkan"
)

// BufferUsage is a set of ways to bind a buffer. Every buffer can also be copied from and to.
type BufferUsage uint32

// The ways to bind a buffer.
const (
	StorageUsage  BufferUsage = vulkan.BufferUsageStorageBufferBit
	ViewedUsage   BufferUsage = StorageUsage | vulkan.BufferUsageUniformTexelBufferBit // for a [ViewedBuffer]
	UniformUsage  BufferUsage = vulkan.BufferUsageUniformBufferBit
	IndexUsage    BufferUsage = vulkan.BufferUsageIndexBufferBit
	VertexUsage   BufferUsage = vulkan.BufferUsageVertexBufferBit
	IndirectUsage BufferUsage = vulkan.BufferUsageIndirectBufferBit
)

// Buffer is a Vulkan buffer and its memory.
type Buffer struct {
	object
	tracker
	view   object // with ViewedUsage
	size   int
	memory allocation
	bytes  []byte
	arena  vulkan.Arena // for flushes
}

// NewBuffer makes a buffer of undefined contents. A size of 0 becomes 16, so that an empty array
// can still be bound.
func (d *Device) NewBuffer(size int, usage BufferUsage, kind Memory) (*Buffer, error) {
	if size < 0 {
		return nil, fmt.Errorf("a buffer cannot have %d bytes", size)
	}
	if size > d.Limits.MaxAllocation {
		return nil, fmt.Errorf("%w: needed %s in one buffer, and the device allows %s", ErrOutOfMemory, mebibytes(size), mebibytes(d.Limits.MaxAllocation))
	}
	var a vulkan.Arena
	defer a.Free()
	if usage&ViewedUsage == ViewedUsage {
		size = max(size, texelSize)
	}
	b := &Buffer{size: cmp.Or(size, 16)}
	var err error
	b.object, err = create(d, "buffer", &a, vulkan.BufferCreateInfo{
		Size:  uint64(b.size),
		Usage: uint32(usage) | vulkan.BufferUsageTransferSrcBit | vulkan.BufferUsageTransferDstBit,
	}, d.vk.CreateBuffer, d.vk.DestroyBuffer)
	if err != nil {
		return nil, err
	}
	var need vulkan.MemoryRequirements
	d.vk.GetBufferMemoryRequirements(d.handle, b.handle, &need)
	if b.memory, err = d.memory.allocate(need, kind, false); err == nil {
		err = d.vk.BindBufferMemory(d.handle, b.handle, b.memory.block.handle, uint64(b.memory.offset))
	}
	if err == nil && usage&ViewedUsage == ViewedUsage {
		err = b.createView(&a)
	}
	if err != nil {
		b.Destroy()
		return nil, err
	}
	if kind != DeviceLocal {
		view := b.memory.block.mapped
		if shadow := b.memory.block.shadow; shadow != nil {
			view = shadow
		}
		b.bytes = view[b.memory.offset:][:b.size:b.size]
	}
	return b, nil
}

// Destroy frees the buffer and its memory.
func (b *Buffer) Destroy() {
	if b == nil || b.handle == 0 {
		return
	}
	b.bytes = nil
	b.arena.Free()
	b.view.destroy()
	b.dev.memory.release(&b.memory)
	b.destroy()
}

// Size returns the buffer's size.
func (b *Buffer) Size() int { return b.size }

// Handle returns the VkBuffer.
func (b *Buffer) Handle() uint64 { return b.handle }

// Readers returns the ways that have waited for the buffer's last write, and that its next will wait for.
func (b *Buffer) Readers() Access { return b.history.reads }

// Untracked returns the buffer as a host has it, with no history, for tests. Do not destroy it.
func (b *Buffer) Untracked() *Buffer { return &Buffer{object: b.object, size: b.size} }

// Bytes returns the mapped contents of an [Upload] or [Readback] buffer, and nil for any other.
func (b *Buffer) Bytes() []byte { return b.bytes }

// Flush shows the GPU what the CPU wrote to a range. Call it before submitting.
func (b *Buffer) Flush(offset, size int) error {
	atoms, err := b.atoms(offset, size)
	if atoms == nil {
		return err
	}
	if block := b.memory.block; block.shadow != nil {
		copy(block.mapped[atoms.Offset:][:atoms.Size], block.shadow[atoms.Offset:])
	}
	return b.dev.vk.FlushMappedMemoryRanges(b.dev.handle, 1, atoms)
}

// Invalidate shows the CPU what the GPU wrote to a range. The frame that wrote must have declared
// [HostRead] afterwards, and have finished.
func (b *Buffer) Invalidate(offset, size int) error {
	atoms, err := b.atoms(offset, size)
	if atoms == nil {
		return err
	}
	err = b.dev.vk.InvalidateMappedMemoryRanges(b.dev.handle, 1, atoms)
	if block := b.memory.block; block.shadow != nil {
		copy(block.shadow[atoms.Offset:][:atoms.Size], block.mapped[atoms.Offset:])
	}
	return err
}

// atoms widens a mapped range to whole atoms. It returns nil when there is nothing to do.
func (b *Buffer) atoms(offset, size int) (*vulkan.MappedMemoryRange, error) {
	if offset < 0 || size < 0 || offset+size > len(b.bytes) {
		return nil, fmt.Errorf("%d bytes at %d lie outside the buffer's %d mapped bytes", size, offset, len(b.bytes))
	}
	if size == 0 || b.memory.block.coherent {
		return nil, nil
	}
	atom := b.dev.Limits.NonCoherentAtom
	start, end := offset/atom*atom, AlignUp(offset+size, atom)
	b.arena.Reset()
	return vulkan.Put(&b.arena, vulkan.MappedMemoryRange{
		Memory: b.memory.block.handle, Offset: uint64(b.memory.offset + start), Size: uint64(end - start),
	}), nil
}

// holds returns an error unless the buffer is alive and contains a range.
func (b *Buffer) holds(offset, size int) error {
	if b == nil || b.handle == 0 {
		return fmt.Errorf("buffer: %w", ErrClosed)
	}
	if offset < 0 || size < 0 || offset+size > b.size {
		return fmt.Errorf("%d bytes at %d lie outside a buffer of %d", size, offset, b.size)
	}
	return nil
}

func aligned(what string, offset, alignment int) error {
	if offset%alignment != 0 {
		return fmt.Errorf("%w: %s starts at %d, which is no multiple of %d", ErrLimit, what, offset, alignment)
	}
	return nil
}

// Bytes returns the memory of a slice of pointer-free values.
func Bytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

// BytesOf returns the memory of one pointer-free value.
func BytesOf[T any](value *T) []byte { return Bytes(unsafe.Slice(value, 1)) }

// Slice returns suitably aligned memory as the pointer-free values that fit in it.
func Slice[T any](memory []byte) []T {
	var value T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), len(memory)/int(unsafe.Sizeof(value)))
}
