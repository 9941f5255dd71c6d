package gpu

import (
	"math"

	"github.com/throng/throng/internal/vulkan"
)

// Limits are a device's capacities. This package refuses what exceeds them, so limits that a test
// has lowered act as a smaller device's would.
type Limits struct {
	MaxStorageRange   int // of one binding
	MaxUniformRange   int
	MaxTexels         int // in a view of a buffer
	MaxAllocation     int // of one buffer or image
	MaxPushConstants  int
	MaxBoundSets      int
	MaxStorageBuffers int // in one stage, over all sets
	MaxSampledImages  int // in one stage

	MaxWorkgroups   [3]int
	MaxImageSize    int // a side of a texture or an attachment
	MaxIndexValue   int
	MaxAnisotropy   float32
	SubpixelBits    int  // of a vertex's place in the rasteriser
	SampleCounts    int  // the counts that colour and depth both allow, or-ed together
	StandardSamples bool // a pixel's samples lie where the specification's table has them

	StorageAlignment int
	UniformAlignment int
	NonCoherentAtom  int

	TimestampBits   int     // 0 when the queue has no timestamps
	TimestampPeriod float64 // nanoseconds a tick, as first reported
}

// Features are the optional features that are enabled.
type Features struct {
	FillModeNonSolid bool
	Anisotropy       bool
	FullIndexRange   bool // indices past 2^24-1
	MultiDraw        bool // many indirect draws in a call, each from its own first instance
	DrawCount        bool // a shader can say how many of those there are
	DynamicRendering bool
}

// Force makes a device behave as a less forgiving one would. It is for tests.
type Force struct {
	// Limits may lower limits and raise alignments; see [Floors].
	Limits func(*Limits)
	// Features may switch features off. They are then not enabled, so validation objects to their use.
	Features func(*Features)
	// NonCoherent keeps the CPU's view of mapped memory apart from the GPU's until a flush or an invalidation.
	NonCoherent bool
	// DirtyMemory fills new memory with garbage, where the CPU can reach it.
	DirtyMemory bool
	// DynamicRendering asks for Vulkan 1.3 and enables that feature, as a host might.
	DynamicRendering bool
	// Fault is asked before each Vulkan call that can fail, and may answer in its place.
	Fault func(command string) vulkan.Result
}

// Floors sets limits to the worst that Vulkan 1.1 allows. It leaves timestamps alone.
func Floors(l *Limits) {
	*l = Limits{
		MaxStorageRange: 1 << 27, MaxUniformRange: 1 << 14, MaxTexels: 1 << 16, MaxAllocation: 1 << 30,
		MaxPushConstants: 128, MaxBoundSets: 4, MaxStorageBuffers: 4, MaxSampledImages: 16,
		MaxWorkgroups: [3]int{65535, 65535, 65535}, MaxImageSize: 4096, MaxIndexValue: 1<<24 - 1,
		MaxAnisotropy: min(l.MaxAnisotropy, 16), SampleCounts: 1 | 4, SubpixelBits: 4,
		StorageAlignment: 256, UniformAlignment: 256, NonCoherentAtom: 256,
		TimestampBits: l.TimestampBits, TimestampPeriod: l.TimestampPeriod,
	}
}

// NoFeatures switches off every feature that a conformant Vulkan 1.1 driver may lack.
func NoFeatures(f *Features) { *f = Features{} }

func queryLimits(vk *vulkan.Table, ad adapter, enabled Features) Limits {
	var a vulkan.Arena
	defer a.Free()
	next := vulkan.Raw(&a, vulkan.PhysicalDeviceMaintenance3Properties{})
	properties := vulkan.Put(&a, vulkan.PhysicalDeviceProperties2{PNext: next})
	vk.GetPhysicalDeviceProperties2(ad.handle, properties)
	l := &properties.Properties.Limits
	limits := Limits{
		MaxStorageRange:   int(l.MaxStorageBufferRange),
		MaxUniformRange:   int(l.MaxUniformBufferRange),
		MaxTexels:         int(l.MaxTexelBufferElements),
		MaxAllocation:     int(min((*vulkan.PhysicalDeviceMaintenance3Properties)(next).MaxMemoryAllocationSize, math.MaxInt64/2)),
		MaxPushConstants:  int(l.MaxPushConstantsSize),
		MaxBoundSets:      int(l.MaxBoundDescriptorSets),
		MaxStorageBuffers: int(l.MaxPerStageDescriptorStorageBuffers),
		MaxSampledImages:  int(min(l.MaxPerStageDescriptorSampledImages, l.MaxPerStageDescriptorSamplers)),
		MaxWorkgroups:     [3]int{int(l.MaxComputeWorkGroupCount[0]), int(l.MaxComputeWorkGroupCount[1]), int(l.MaxComputeWorkGroupCount[2])},
		MaxImageSize:      int(min(l.MaxImageDimension2D, l.MaxFramebufferWidth, l.MaxFramebufferHeight)),
		MaxIndexValue:     int(l.MaxDrawIndexedIndexValue),
		SubpixelBits:      int(l.SubPixelPrecisionBits),
		MaxAnisotropy:     l.MaxSamplerAnisotropy,
		SampleCounts:      int(l.FramebufferColorSampleCounts & l.FramebufferDepthSampleCounts),
		StandardSamples:   l.StandardSampleLocations != 0,
		StorageAlignment:  int(l.MinStorageBufferOffsetAlignment),
		UniformAlignment:  int(l.MinUniformBufferOffsetAlignment),
		NonCoherentAtom:   int(l.NonCoherentAtomSize),
		TimestampBits:     ad.timestampBits,
		TimestampPeriod:   float64(l.TimestampPeriod),
	}
	if !enabled.FullIndexRange {
		limits.MaxIndexValue = 1<<24 - 1
	}
	return limits
}

// queryFeatures returns the features on offer.
func queryFeatures(vk *vulkan.Table, physical uintptr) Features {
	var f vulkan.PhysicalDeviceFeatures
	vk.GetPhysicalDeviceFeatures(physical, &f)
	return Features{
		FillModeNonSolid: f.FillModeNonSolid != 0,
		Anisotropy:       f.SamplerAnisotropy != 0,
		FullIndexRange:   f.FullDrawIndexUint32 != 0,
		MultiDraw:        f.MultiDrawIndirect != 0 && f.DrawIndirectFirstInstance != 0,
	}
}

func (f Features) core() vulkan.PhysicalDeviceFeatures {
	return vulkan.PhysicalDeviceFeatures{
		FillModeNonSolid:          bool32(f.FillModeNonSolid),
		SamplerAnisotropy:         bool32(f.Anisotropy),
		FullDrawIndexUint32:       bool32(f.FullIndexRange),
		MultiDrawIndirect:         bool32(f.MultiDraw),
		DrawIndirectFirstInstance: bool32(f.MultiDraw),
	}
}

func bool32(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
