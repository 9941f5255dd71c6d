package gpu_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
)

// Without this, the tests that pass on the pretend card would prove nothing.
func TestThePretendCardForgivesNothing(t *testing.T) {
	gputest.UsePretendCard(t)
	on(t, gpu.Force{}, func(b *bench) {
		floors := b.Limits
		gpu.Floors(&floors)
		if floors.MaxStorageBuffers = gpu.NeededStorageBuffers; b.Limits != floors || b.Info.Type != "discrete" || b.Features.FillModeNonSolid {
			t.Errorf("it is %+v with %+v and %+v", b.Info, b.Limits, b.Features)
		}
		fresh, out := keep(b, must(b.NewBuffer(4, 0, gpu.DeviceLocal))), keep(b, must(b.NewBuffer(8, 0, gpu.Readback)))
		b.run(func(r *gpu.Recorder) {
			r.Fill(out, 0, 8, 0)
			r.Copy(out, fresh, gpu.Region{Size: 4})
			r.Use(out.As(gpu.HostRead))
		})
		before := bytes.Clone(out.Bytes())
		check(out.Invalidate(0, 8))
		if want := []byte{255, 255, 255, 255, 0, 0, 0, 0}; bytes.Equal(before, want) || !bytes.Equal(out.Bytes(), want) {
			t.Errorf("garbage and then zeros read as %v before invalidating, and %v after", before, out.Bytes())
		}
	})
}

func TestWhatLocalMemoryCannotHoldGoesToTheHosts(t *testing.T) {
	gputest.UsePretendCard(t)
	on(t, gpu.Force{}, func(b *bench) {
		for _, mebibytes := range []int{200, 100, 100} { // the card has 192
			keep(b, must(b.NewBuffer(mebibytes<<20, gpu.StorageUsage, gpu.DeviceLocal)))
		}
		if _, err := b.NewBuffer(1000<<20, gpu.StorageUsage, gpu.DeviceLocal); !errors.Is(err, gpu.ErrOutOfMemory) {
			t.Errorf("with every heap too full, got %v", err)
		}
	})
}

func TestACardWithFourStorageBuffersIsRefusedByName(t *testing.T) {
	gputest.UsePretendCardWith(t, 4)
	const name = "maxPerStageDescriptorStorageBuffers"
	if listed, err := gpu.Devices(); err != nil || len(listed) != 1 || !strings.Contains(listed[0].Unusable, name) {
		t.Errorf("it is listed as %+v, %v", listed, err)
	}
	if _, err := gpu.Open(gpu.Config{}); !errors.Is(err, gpu.ErrNoDriver) || !strings.Contains(err.Error(), name) {
		t.Errorf("opening it gives %v", err)
	}
}
