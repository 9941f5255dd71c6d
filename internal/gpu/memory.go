package gpu

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/throng/throng/internal/vulkan"
)

// Memory says where a buffer lives.
type Memory int

const (
	// DeviceLocal is fastest for the GPU, and out of the CPU's reach.
	DeviceLocal Memory = iota
	// Upload is mapped for the CPU to write. It may be write-combined: write in order and never read.
	Upload
	// Readback is mapped for the CPU to read.
	Readback
	// transient is for images that live only within a render pass. A tiling GPU keeps those on the chip.
	transient
)

func (kind Memory) mapped() bool { return kind == Upload || kind == Readback }

// Blocks double in size from the smallest on. A resource of dedicatedSize gets one of its own, so a large
// buffer that is replaced as it grows leaves no half-empty blocks behind.
//
// A block is freed only when it is empty, so a resource may not go in one that is more than blockRatio
// times its size: it would keep all that memory once its larger neighbours had gone. Any resource may go
// in a block of commonBlock, so the 4,096 allocations that Vulkan promises hold at least 8 GiB.
const (
	smallestBlock = 256 << 10
	commonBlock   = 2 << 20
	dedicatedSize = commonBlock
	blockRatio    = 8
)

// poolKey keeps buffers and images in separate blocks, so bufferImageGranularity never applies.
type poolKey struct {
	memoryType int
	images     bool
}

// block is one Vulkan allocation.
type block struct {
	key       poolKey
	handle    uint64
	size      int
	used      int
	dedicated bool
	free      freeSpans
	mapped    []byte // nil unless the memory is host-visible
	shadow    []byte // the CPU's view under Force.NonCoherent
	coherent  bool
}

// allocation is a resource's part of a block.
type allocation struct {
	block *block
	span
}

// allocator shares a few Vulkan allocations among many resources.
type allocator struct {
	dev   *Device
	types []uint32 // property flags by memory type
	heaps []int    // the size of each type's heap
	force Force

	mu    sync.Mutex
	pools map[poolKey][]*block
}

func (m *allocator) init(d *Device, force Force) {
	var p vulkan.PhysicalDeviceMemoryProperties
	d.vk.GetPhysicalDeviceMemoryProperties(d.Handles.Physical, &p)
	for _, t := range p.MemoryTypes[:p.MemoryTypeCount] {
		m.types, m.heaps = append(m.types, t.PropertyFlags), append(m.heaps, int(p.MemoryHeaps[t.HeapIndex].Size))
	}
	m.dev, m.force, m.pools = d, force, map[poolKey][]*block{}
}

const (
	deviceLocal  = vulkan.MemoryPropertyDeviceLocalBit
	hostVisible  = vulkan.MemoryPropertyHostVisibleBit
	hostCoherent = vulkan.MemoryPropertyHostCoherentBit
	hostCached   = vulkan.MemoryPropertyHostCachedBit

	lazilyAllocated = vulkan.MemoryPropertyLazilyAllocatedBit
)

// rankTypes lists the allowed memory types that can serve a kind, best first. Every kind avoids
// memory that is both local and mappable, of which a discrete card may have just 256 MB.
func rankTypes(types []uint32, allowed uint32, kind Memory) []int {
	cost := func(i int) uint32 {
		has := func(flag uint32) uint32 { return bool32(types[i]&flag != 0) }
		switch kind {
		case Upload:
			return 4*has(deviceLocal) + 2*(1-has(hostCoherent)) + has(hostCached)
		case Readback:
			return 4*(1-has(hostCached)) + 2*has(deviceLocal) + 1 - has(hostCoherent)
		default:
			return 4*(1-has(lazilyAllocated)) + 2*(1-has(deviceLocal)) + has(hostVisible)
		}
	}
	known := uint32(deviceLocal | hostVisible | hostCoherent | hostCached) // not protected, nor a vendor's
	if kind == transient {
		known |= lazilyAllocated
	}
	var ranked []int
	for i, flags := range types {
		if allowed>>i&1 != 0 && flags&^known == 0 && (!kind.mapped() || flags&hostVisible != 0) {
			ranked = append(ranked, i)
		}
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(cost(a), cost(b)) })
	return ranked
}

// allocate finds room in the best memory type that has any.
func (m *allocator) allocate(need vulkan.MemoryRequirements, kind Memory, image bool) (allocation, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	err := errors.New("the device has no suitable type of memory")
	for _, memoryType := range rankTypes(m.types, need.MemoryTypeBits, kind) {
		size, alignment := int(need.Size), int(need.Alignment)
		if m.types[memoryType]&hostVisible != 0 { // flushes work in atoms, so neighbours may not share one
			atom := m.dev.Limits.NonCoherentAtom
			size, alignment = AlignUp(size, atom), max(alignment, atom)
		}
		var al allocation
		if al, err = m.allocateFrom(poolKey{memoryType, image}, size, alignment, kind); err == nil {
			if m.force.DirtyMemory && al.block.mapped != nil {
				copy(al.block.mapped[al.offset:], bytes.Repeat([]byte{0xfd}, size))
			}
			return al, nil
		}
		if !errors.Is(err, ErrOutOfMemory) {
			return allocation{}, err
		}
	}
	return allocation{}, fmt.Errorf("needed %s on top of the %s in use: %w", mebibytes(int(need.Size)), mebibytes(m.totals().DeviceBytes), cmp.Or(err, ErrOutOfMemory))
}

func mebibytes(n int) string { return fmt.Sprintf("%.2f MiB", float64(n)/(1<<20)) }

func (m *allocator) allocateFrom(key poolKey, size, alignment int, kind Memory) (allocation, error) {
	// Local memory stays unmapped unless the CPU shares its type, as on integrated GPUs.
	mapped := m.types[key.memoryType]&hostVisible != 0 && (kind.mapped() || m.force.DirtyMemory)
	// Lazy memory is committed by the allocation, so sharing one would save nothing.
	blockSize, dedicated := size, size >= dedicatedSize || m.types[key.memoryType]&lazilyAllocated != 0
	if !dedicated {
		shared, largest := 0, max(blockRatio*size, commonBlock)
		for _, b := range m.pools[key] {
			if b.dedicated || b.size > largest || mapped != (b.mapped != nil) {
				continue
			}
			if offset, ok := b.free.take(size, alignment); ok {
				b.used += size
				return allocation{b, span{offset, size}}, nil
			}
			shared += b.size
		}
		blockSize = max(size, min(max(shared, smallestBlock), largest, m.dev.Limits.MaxAllocation))
	}
	b, err := m.newBlock(key, blockSize, mapped)
	if errors.Is(err, ErrOutOfMemory) && blockSize > size {
		b, err = m.newBlock(key, size, mapped)
	}
	if err != nil {
		return allocation{}, err
	}
	b.dedicated, b.used = dedicated, size
	b.free.take(size, alignment)
	m.pools[key] = append(m.pools[key], b)
	return allocation{b, span{0, size}}, nil
}

func (m *allocator) newBlock(key poolKey, size int, mapped bool) (*block, error) {
	d := m.dev
	// To ask for more than a heap's size is not an error to a driver, but undefined.
	if err := within("the size of one allocation", size, min(d.Limits.MaxAllocation, m.heaps[key.memoryType])); err != nil {
		return nil, fmt.Errorf("%w, %w", ErrOutOfMemory, err)
	}
	var a vulkan.Arena
	defer a.Free()
	var handle uint64
	info := vulkan.MemoryAllocateInfo{AllocationSize: uint64(size), MemoryTypeIndex: uint32(key.memoryType)}
	if err := d.vk.AllocateMemory(d.handle, vulkan.Put(&a, info), &handle); err != nil {
		return nil, err
	}
	b := &block{key: key, handle: handle, size: size, free: freeSpans{{0, size}}}
	if !mapped {
		return b, nil
	}
	var address unsafe.Pointer
	if err := d.vk.MapMemory(d.handle, handle, 0, vulkan.WholeSize, 0, &address); err != nil {
		d.vk.FreeMemory(d.handle, handle)
		return nil, err
	}
	b.mapped = unsafe.Slice((*byte)(address), size)
	b.coherent = m.types[key.memoryType]&hostCoherent != 0 && !m.force.NonCoherent
	if m.force.NonCoherent {
		b.shadow = make([]byte, size)
	}
	return b, nil
}

// release frees an allocation, and its block with the last one.
func (m *allocator) release(al *allocation) {
	b := al.block
	if b == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	b.free.give(al.span)
	if b.used -= al.size; b.used == 0 {
		m.dev.vk.FreeMemory(m.dev.handle, b.handle)
		m.pools[b.key] = slices.DeleteFunc(m.pools[b.key], func(other *block) bool { return other == b })
	}
	*al = allocation{}
}

func (m *allocator) stats() Stats {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.totals()
}

func (m *allocator) totals() (s Stats) {
	for _, pool := range m.pools {
		for _, b := range pool {
			s.DeviceBytes += b.size
			s.UsedBytes += b.used
			s.Allocations++
		}
	}
	return s
}
