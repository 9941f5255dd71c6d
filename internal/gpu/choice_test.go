package gpu

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/throng/throng/internal/vulkan"
)

// These tests put to the pure functions what software drivers never report.

func TestChooseDevice(t *testing.T) {
	device := func(index int, name string, kind uint32, extensions ...string) adapter {
		_, rank := deviceType(kind)
		return adapter{Info: Info{Index: index, Name: name}, rank: rank, extensions: extensions}
	}
	adapters := []adapter{
		device(0, "llvmpipe", vulkan.PhysicalDeviceTypeCpu, swapchainExtension),
		device(1, "Intel UHD 770", vulkan.PhysicalDeviceTypeIntegratedGpu, swapchainExtension),
		device(2, "Old card", vulkan.PhysicalDeviceTypeDiscreteGpu, swapchainExtension),
		device(3, "NVIDIA RTX 4090", vulkan.PhysicalDeviceTypeDiscreteGpu),
	}
	adapters[2].Unusable = "it is too old"
	for _, c := range []struct {
		name    string
		present bool
		want    string
	}{
		{"", false, "NVIDIA RTX 4090"},
		{"", true, "Intel UHD 770"},
		{"LLVM", false, "llvmpipe"},
		{"0", false, "llvmpipe"},
		{"4090", false, "NVIDIA RTX 4090"},
		{"7", false, `no Vulkan device matches "7"; choose from 0 "llvmpipe"`},
		{"old", false, "as it is too old"},
		{"rtx", true, "cannot draw to a window"},
	} {
		ad, err := choose(adapters, c.name, c.present)
		if ad.Name != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%q: got %q, %v; want %q", c.name, ad.Name, err, c.want)
		}
	}
}

func TestMemoryTypesOfADiscreteCard(t *testing.T) {
	types := []uint32{
		0: deviceLocal | hostVisible | hostCoherent,
		1: 0,
		2: deviceLocal,
		3: hostVisible | hostCached,
		4: hostVisible | hostCoherent,
		5: deviceLocal | vulkan.MemoryPropertyLazilyAllocatedBit,
	}
	for kind, want := range map[Memory][]int{DeviceLocal: {2, 0, 1, 3, 4}, Upload: {4, 3, 0}, Readback: {3, 4, 0}, transient: {5, 2, 0, 1, 3, 4}} {
		if got := rankTypes(types, math.MaxUint32, kind); !slices.Equal(got, want) {
			t.Errorf("kind %d: got %v, want %v", kind, got, want)
		}
	}
	if got := rankTypes(types, 0b110, Upload); got != nil {
		t.Errorf("chose %v from unmappable types", got)
	}
}

func TestSpansNeverOverlapAndJoinUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const size = 4096
		free := freeSpans{{0, size}}
		var taken []span
		for range 100 {
			if len(taken) > 0 && rapid.Bool().Draw(t, "give") {
				i := rapid.IntRange(0, len(taken)-1).Draw(t, "which")
				free.give(taken[i])
				taken = slices.Delete(taken, i, i+1)
				continue
			}
			n, alignment := rapid.IntRange(1, 900).Draw(t, "size"), 1<<rapid.IntRange(0, 8).Draw(t, "alignment")
			offset, ok := free.take(n, alignment)
			if !ok {
				continue
			}
			s := span{offset, n}
			if offset%alignment != 0 || s.end() > size || slices.ContainsFunc(taken, func(o span) bool { return s.offset < o.end() && o.offset < s.end() }) {
				t.Fatalf("took %v at alignment %d beside %v", s, alignment, taken)
			}
			taken = append(taken, s)
		}
		for _, s := range taken {
			free.give(s)
		}
		if !slices.Equal(free, freeSpans{{0, size}}) {
			t.Fatalf("an empty block has the spans %v", free)
		}
	})
}

func TestTimestampsWrapAndScale(t *testing.T) {
	for _, bits := range []int{36, 64} {
		l := Limits{TimestampBits: bits, TimestampPeriod: 52.5}
		if got := l.elapsed(1<<bits-30, 70); got != 5250*time.Nanosecond {
			t.Errorf("%d bits: got %v", bits, got)
		}
		if got := l.elapsed(71, 70); got != 0 {
			t.Errorf("%d bits: a tick backwards is %v", bits, got)
		}
	}
}

func TestSurfaceChoices(t *testing.T) {
	extent := func(w, h uint32) vulkan.Extent2D { return vulkan.Extent2D{Width: w, Height: h} }
	caps := vulkan.SurfaceCapabilitiesKHR{
		MinImageCount: 2, CurrentExtent: extent(math.MaxUint32, math.MaxUint32),
		MinImageExtent: extent(8, 8), MaxImageExtent: extent(100, 100), SupportedCompositeAlpha: 0b1010,
	}
	if got := swapchainInfo(caps, 500, 3); got.ImageExtent != extent(100, 8) || got.MinImageCount != 3 || got.CompositeAlpha != 2 {
		t.Errorf("free extent: %+v", got)
	}
	caps.MaxImageCount, caps.CurrentExtent = 2, extent(0, 0)
	if got := swapchainInfo(caps, 50, 50); got.ImageExtent != extent(0, 0) || got.MinImageCount != 2 {
		t.Errorf("minimised: %+v", got)
	}
	offered := []vulkan.SurfaceFormatKHR{{Format: uint32(BGRA8SRGB), ColorSpace: 7}, {Format: uint32(BGRA8)}, {Format: uint32(RGBA8SRGB)}}
	if got := chooseFormat(offered); got != offered[2] {
		t.Errorf("chose %+v", got)
	}
	mailbox := []uint32{vulkan.PresentModeMailboxKHR}
	if chooseMode(mailbox, true) != vulkan.PresentModeFifoKHR || chooseMode(nil, false) != vulkan.PresentModeFifoKHR || chooseMode(mailbox, false) != mailbox[0] {
		t.Error("wrong present mode")
	}
}
