package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/throng/throng/internal/vulkan"
)

// Stage is a set of shader stages.
type Stage uint32

// The shader stages.
const (
	Vertex   Stage = vulkan.ShaderStageVertexBit
	Fragment Stage = vulkan.ShaderStageFragmentBit
	Compute  Stage = vulkan.ShaderStageComputeBit
)

// BindingKind says what a shader finds at a binding.
type BindingKind uint32

// The kinds of binding.
const (
	StorageBuffer BindingKind = vulkan.DescriptorTypeStorageBuffer
	UniformBuffer BindingKind = vulkan.DescriptorTypeUniformBuffer
	Texture       BindingKind = vulkan.DescriptorTypeCombinedImageSampler
	// ViewedBuffer is a whole storage buffer that shaders also find as texels, [ViewBindings] further on.
	ViewedBuffer BindingKind = vulkan.DescriptorTypeUniformTexelBuffer
)

// Binding is one entry of a set layout.
type Binding struct {
	Kind   BindingKind
	Stages Stage
}

// SetLayout is a descriptor set layout, with the pools that its sets come from. Sets of one shape
// cannot fragment a pool.
type SetLayout struct {
	object
	bindings []Binding

	mu    sync.Mutex
	pools []*setPool
}

type setPool struct {
	object
	capacity, used int
}

// NewSetLayout makes a layout whose bindings are numbered from 0 in the order given.
func (d *Device) NewSetLayout(bindings ...Binding) (*SetLayout, error) {
	if len(bindings) == 0 || len(bindings) > ViewBindings {
		return nil, fmt.Errorf("a set layout needs from 1 to %d bindings", ViewBindings)
	}
	var a vulkan.Arena
	defer a.Free()
	entries := layoutEntries(bindings)
	o, err := create(d, "set layout", &a, vulkan.DescriptorSetLayoutCreateInfo{
		BindingCount: uint32(len(entries)), PBindings: vulkan.Put(&a, entries...),
	}, d.vk.CreateDescriptorSetLayout, d.vk.DestroyDescriptorSetLayout)
	if err != nil {
		return nil, err
	}
	return &SetLayout{object: o, bindings: slices.Clone(bindings)}, nil
}

// Destroy frees the layout and every set made from it.
func (l *SetLayout) Destroy() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, p := range l.pools {
		p.destroy()
	}
	l.pools = nil
	l.destroy()
}

// Descriptor is what a set holds at one binding.
type Descriptor struct {
	buffer       *Buffer
	offset, size int
	image        *Image
	sampler      *Sampler
}

// Whole binds all of a buffer.
func (b *Buffer) Whole() Descriptor { return b.Range(0, b.size) }

// Range binds part of a buffer. The offset must have the device's alignment.
func (b *Buffer) Range(offset, size int) Descriptor {
	return Descriptor{buffer: b, offset: offset, size: size}
}

// With binds an image and a sampler.
func (img *Image) With(s *Sampler) Descriptor { return Descriptor{image: img, sampler: s} }

// Set is a descriptor set. It never changes; to bind something else, make another.
type Set struct {
	layout *SetLayout
	pool   *setPool
	handle uint64
}

// NewSet makes a set from one descriptor for each binding.
func (l *SetLayout) NewSet(descriptors ...Descriptor) (*Set, error) {
	if len(descriptors) != len(l.bindings) {
		return nil, fmt.Errorf("a set of %d bindings was given %d descriptors", len(l.bindings), len(descriptors))
	}
	var a vulkan.Arena
	defer a.Free()
	entries := layoutEntries(l.bindings)
	writes := make([]vulkan.WriteDescriptorSet, len(entries))
	for i, entry := range entries {
		writes[i] = vulkan.WriteDescriptorSet{DstBinding: entry.Binding, DescriptorCount: 1, DescriptorType: entry.DescriptorType}
		if err := descriptors[entry.Binding%ViewBindings].fill(&a, &writes[i], &l.dev.Limits); err != nil {
			return nil, fmt.Errorf("binding %d: %w", entry.Binding, err)
		}
	}
	s, err := l.allocate(&a)
	if err != nil {
		return nil, err
	}
	for i := range writes {
		writes[i].DstSet = s.handle
	}
	l.dev.vk.UpdateDescriptorSets(l.dev.handle, uint32(len(writes)), vulkan.Put(&a, writes...), 0, nil)
	return s, nil
}

func (desc Descriptor) fill(a *vulkan.Arena, w *vulkan.WriteDescriptorSet, limits *Limits) error {
	switch kind := BindingKind(w.DescriptorType); {
	case (kind == StorageBuffer || kind == UniformBuffer) && desc.size > 0:
		w.PBufferInfo = vulkan.Put(a, vulkan.DescriptorBufferInfo{Buffer: desc.buffer.handle, Offset: uint64(desc.offset), Range: uint64(desc.size)})
		alignment, limit := limits.StorageAlignment, limits.MaxStorageRange
		if kind == UniformBuffer {
			alignment, limit = limits.UniformAlignment, limits.MaxUniformRange
		}
		return cmp.Or(
			desc.buffer.holds(desc.offset, desc.size),
			aligned("a bound range", desc.offset, alignment),
			within("the size of a bound range", desc.size, limit),
		)
	case kind == ViewedBuffer && desc.buffer != nil && desc.buffer.view.handle != 0 && desc.size == desc.buffer.size:
		w.PTexelBufferView = vulkan.Put(a, desc.buffer.view.handle)
	case kind == Texture && desc.image != nil && desc.image.view.handle != 0 && desc.sampler != nil && desc.sampler.handle != 0:
		w.PImageInfo = vulkan.Put(a, vulkan.DescriptorImageInfo{
			Sampler: desc.sampler.handle, ImageView: desc.image.view.handle, ImageLayout: vulkan.ImageLayoutShaderReadOnlyOptimal,
		})
	default:
		return errors.New("the descriptor is empty, destroyed or of another kind")
	}
	return nil
}

func (l *SetLayout) allocate(a *vulkan.Arena) (*Set, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.handle == 0 {
		return nil, fmt.Errorf("set layout: %w", ErrClosed)
	}
	pool, err := l.poolWithRoom(a)
	if err != nil {
		return nil, err
	}
	var handle uint64
	if err := l.dev.vk.AllocateDescriptorSets(l.dev.handle, vulkan.Put(a, vulkan.DescriptorSetAllocateInfo{
		DescriptorPool: pool.handle, DescriptorSetCount: 1, PSetLayouts: vulkan.Put(a, l.handle),
	}), &handle); err != nil {
		return nil, err
	}
	pool.used++
	return &Set{l, pool, handle}, nil
}

func (l *SetLayout) poolWithRoom(a *vulkan.Arena) (*setPool, error) {
	for _, p := range l.pools {
		if p.used < p.capacity {
			return p, nil
		}
	}
	capacity := 16 << min(len(l.pools), 5)
	var sizes []vulkan.DescriptorPoolSize
	for _, entry := range layoutEntries(l.bindings) { // Vulkan adds up entries of one type
		sizes = append(sizes, vulkan.DescriptorPoolSize{Type: entry.DescriptorType, DescriptorCount: uint32(capacity)})
	}
	o, err := create(l.dev, "descriptor pool", a, vulkan.DescriptorPoolCreateInfo{
		Flags: vulkan.DescriptorPoolCreateFreeDescriptorSetBit, MaxSets: uint32(capacity),
		PoolSizeCount: uint32(len(sizes)), PPoolSizes: vulkan.Put(a, sizes...),
	}, l.dev.vk.CreateDescriptorPool, l.dev.vk.DestroyDescriptorPool)
	if err != nil {
		return nil, err
	}
	l.pools = append(l.pools, &setPool{object: o, capacity: capacity})
	return l.pools[len(l.pools)-1], nil
}

// Destroy frees the set and leaves what it refers to.
func (s *Set) Destroy() {
	if s == nil || s.handle == 0 {
		return
	}
	l, pool, handle := s.layout, s.pool, s.handle
	s.handle = 0
	l.mu.Lock()
	defer l.mu.Unlock()
	if pool.handle == 0 {
		return
	}
	_ = l.dev.vk.FreeDescriptorSets(l.dev.handle, pool.handle, 1, &handle) // the specification gives it no way to fail
	if pool.used--; pool.used == 0 && len(l.pools) > 1 {
		pool.destroy()
		l.pools = slices.DeleteFunc(l.pools, func(p *setPool) bool { return p == pool })
	}
}
