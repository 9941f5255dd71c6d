package gpu

import (
	"math"

	"github.com/throng/throng/internal/vulkan"
)

// Limits are a device's capacities. This package refuses what exceeds them, so limits that a test
// has lowered bite as a smaller device's would.
type Limits struct {
	MaxStorageRange   int // of one binding
	MaxUniformRange   int
	MaxTexelElements  int
	MaxAllocation     int // of one buffer or image
	MaxPushConstants  int
	MaxBoundSets      int
	MaxStorageBuffers int // in one stage, over all sets
	MaxSampledImages  int // in one stage, texel buffers included

	MaxWorkgroups           [3]int
	MaxWorkgroupSize        [3]int
	MaxWorkgroupInvocations int
	MaxSharedMemory         int

	MaxImageSize         int // a side of a texture or an attachment
	MaxIndexValue        int
	MaxDrawIndirectCount int
	MaxAnisotropy        float32
	SampleCounts         int // the counts that colour and depth both allow, or-ed together

	StorageAlignment int
	UniformAlignment int
	TexelAlignment   int
	NonCoherentAtom  int

	TimestampBits   int     // 0 when the queue has no timestamps
	TimestampPeriod float64 // nanoseconds a tick
}

// Features are the optional features that are enabled.
type Features struct {
	MultiDrawIndirect         bool
	DrawIndirectFirstInstance bool
	FillModeNonSolid          bool
	Anisotropy                bool
	DepthClamp                bool
	FullIndexRange            bool // indices past 2^24-1
	CompareSamplers           bool // false only on some portability drivers
	DynamicRendering          bool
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
		MaxStorageRange: 1 << 27, MaxUniformRange: 1 << 14, MaxTexelElements: 1 << 16, MaxAllocation: 1 << 30,
		MaxPushConstants: 128, MaxBoundSets: 4, MaxStorageBuffers: 4, MaxSampledImages: 16,
		MaxWorkgroups: [3]int{65535, 65535, 65535}, MaxWorkgroupSize: [3]int{128, 128, 64},
		MaxWorkgroupInvocations: 128, MaxSharedMemory: 1 << 14,
		MaxImageSize: 4096, MaxIndexValue: 1<<24 - 1, MaxDrawIndirectCount: 65535,
		MaxAnisotropy: min(l.MaxAnisotropy, 16), SampleCounts: 1 | 4,
		StorageAlignment: 256, UniformAlignment: 256, TexelAlignment: 256, NonCoherentAtom: 256,
		TimestampBits: l.TimestampBits, TimestampPeriod: l.TimestampPeriod,
	}
}

// NoFeatures switches off every feature that a conformant Vulkan 1.1 driver may lack.
func NoFeatures(f *Features) { *f = Features{CompareSamplers: f.CompareSamplers} }

func queryLimits(vk *vulkan.Table, ad adapter, enabled Features) Limits {
	var a vulkan.Arena
	defer a.Free()
	next := vulkan.Raw(&a, vulkan.PhysicalDeviceMaintenance3Properties{})
	properties := vulkan.Put(&a, vulkan.PhysicalDeviceProperties2{PNext: next})
	vk.GetPhysicalDeviceProperties2(ad.handle, properties)
	l := &properties.Properties.Limits
	axes := func(v [3]uint32) [3]int { return [3]int{int(v[0]), int(v[1]), int(v[2])} }
	limits := Limits{
		MaxStorageRange:         int(l.MaxStorageBufferRange),
		MaxUniformRange:         int(l.MaxUniformBufferRange),
		MaxTexelElements:        int(l.MaxTexelBufferElements),
		MaxAllocation:           int(min((*vulkan.PhysicalDeviceMaintenance3Properties)(next).MaxMemoryAllocationSize, math.MaxInt64/2)),
		MaxPushConstants:        int(l.MaxPushConstantsSize),
		MaxBoundSets:            int(l.MaxBoundDescriptorSets),
		MaxStorageBuffers:       int(l.MaxPerStageDescriptorStorageBuffers),
		MaxSampledImages:        int(min(l.MaxPerStageDescriptorSampledImages, l.MaxPerStageDescriptorSamplers)),
		MaxWorkgroups:           axes(l.MaxComputeWorkGroupCount),
		MaxWorkgroupSize:        axes(l.MaxComputeWorkGroupSize),
		MaxWorkgroupInvocations: int(l.MaxComputeWorkGroupInvocations),
		MaxSharedMemory:         int(l.MaxComputeSharedMemorySize),
		MaxImageSize:            int(min(l.MaxImageDimension2D, l.MaxFramebufferWidth, l.MaxFramebufferHeight)),
		MaxIndexValue:           int(l.MaxDrawIndexedIndexValue),
		MaxDrawIndirectCount:    int(l.MaxDrawIndirectCount),
		MaxAnisotropy:           l.MaxSamplerAnisotropy,
		SampleCounts:            int(l.FramebufferColorSampleCounts & l.FramebufferDepthSampleCounts),
		StorageAlignment:        int(l.MinStorageBufferOffsetAlignment),
		UniformAlignment:        int(l.MinUniformBufferOffsetAlignment),
		TexelAlignment:          int(l.MinTexelBufferOffsetAlignment),
		NonCoherentAtom:         int(l.NonCoherentAtomSize),
		TimestampBits:           ad.timestampBits,
		TimestampPeriod:         float64(l.TimestampPeriod),
	}
	if !enabled.FullIndexRange {
		limits.MaxIndexValue = 1<<24 - 1
	}
	return limits
}

// queryFeatures returns the features on offer. Only a portability driver is asked about its subset.
func queryFeatures(vk *vulkan.Table, physical uintptr, portability bool) Features {
	var a vulkan.Arena
	defer a.Free()
	query := vulkan.Put(&a, vulkan.PhysicalDeviceFeatures2{})
	if portability {
		query.PNext = vulkan.Raw(&a, vulkan.PhysicalDevicePortabilitySubsetFeaturesKHR{})
	}
	vk.GetPhysicalDeviceFeatures2(physical, query)
	f := &query.Features
	return Features{
		MultiDrawIndirect:         f.MultiDrawIndirect != 0,
		DrawIndirectFirstInstance: f.DrawIndirectFirstInstance != 0,
		FillModeNonSolid:          f.FillModeNonSolid != 0,
		Anisotropy:                f.SamplerAnisotropy != 0,
		DepthClamp:                f.DepthClamp != 0,
		FullIndexRange:            f.FullDrawIndexUint32 != 0,
		CompareSamplers:           !portability || (*vulkan.PhysicalDevicePortabilitySubsetFeaturesKHR)(query.PNext).MutableComparisonSamplers != 0,
	}
}

func (f Features) core() vulkan.PhysicalDeviceFeatures {
	return vulkan.PhysicalDeviceFeatures{
		MultiDrawIndirect:         bool32(f.MultiDrawIndirect),
		DrawIndirectFirstInstance: bool32(f.DrawIndirectFirstInstance),
		FillModeNonSolid:          bool32(f.FillModeNonSolid),
		SamplerAnisotropy:         bool32(f.Anisotropy),
		DepthClamp:                bool32(f.DepthClamp),
		FullDrawIndexUint32:       bool32(f.FullIndexRange),
	}
}

func bool32(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
