package gpu_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/vulkan"
)

func TestBuffersShareBlocksAndGiveThemBack(t *testing.T) {
	onEach(t, func(t *testing.T, b *bench) {
		tiny := must(b.NewBuffer(0, gpu.StorageUsage, gpu.DeviceLocal))
		if held := b.Stats().DeviceBytes; held > 256<<10 {
			t.Errorf("one tiny buffer holds %d bytes", held)
		}
		tiny.Destroy()
		random := rand.New(rand.NewPCG(1, 2))
		buffers := make([]*gpu.Buffer, 200)
		for range 1500 {
			i := random.IntN(len(buffers))
			buffers[i].Destroy()
			buffers[i] = must(b.NewBuffer(1+random.IntN(1<<random.IntN(18)), 0, gpu.Readback))
			copy(buffers[i].Bytes(), bytes.Repeat([]byte{byte(i)}, buffers[i].Size()))
		}
		if s := b.Stats(); s.Allocations > 12 {
			t.Errorf("200 buffers take %+v", s)
		}
		for i, buffer := range buffers {
			if buffer != nil && bytes.Count(buffer.Bytes(), []byte{byte(i)}) != buffer.Size() {
				t.Errorf("buffer %d was overwritten", i)
			}
			buffer.Destroy()
		}
		if s := b.Stats(); s.DeviceBytes != 0 || s.Allocations != 0 {
			t.Errorf("with no buffers: %+v", s)
		}
	})
}

func TestForcedNonCoherenceShowsAMissingFlush(t *testing.T) {
	on(t, gputest.Strict(), func(b *bench) {
		in := keep(b, must(b.NewBuffer(4, 0, gpu.Upload)))
		copy(in.Bytes(), "data")
		fetch := func(r *gpu.Recorder, out *gpu.Buffer) { r.Copy(out, in, gpu.Region{Size: 4}) }
		before := b.read(4, fetch)
		check(in.Flush(0, 4))
		if after := b.read(4, fetch); string(before) == "data" || string(after) != "data" {
			t.Errorf("the GPU saw %q before the flush and %q after", before, after)
		}
	})
}

func TestUploadsKeepTheirOrder(t *testing.T) {
	onEach(t, func(t *testing.T, b *bench) {
		want := bytes.Repeat([]byte("abcdefg"), 30000)
		buffer := keep(b, must(b.frames.NewBufferFrom(want, gpu.StorageUsage)))
		check(b.frames.Upload(buffer, 5, []byte("queued")))
		b.frames.Release(must(b.frames.NewBufferFrom(want, 0)))
		must(b.frames.NewBufferFrom(want, 0)).Destroy()
		got := b.read(len(want), func(r *gpu.Recorder, out *gpu.Buffer) {
			check(b.frames.Upload(buffer, 8, []byte("later")))
			s := must(b.frames.Scratch(4))
			copy(s.Bytes, "WXYZ")
			r.Copy(buffer, s.Buffer, gpu.Region{From: s.Offset, To: 12, Size: 2}, gpu.Region{From: s.Offset + 2, To: 0, Size: 2})
			r.Copy(out, buffer, gpu.Region{Size: len(want)})
		})
		if copy(want, "YZcdequelateWX"); !bytes.Equal(got, want) {
			t.Errorf("got %q...", got[:20])
		}
		if b.frames.Upload(buffer, len(want)-1, []byte("xx")) == nil {
			t.Error("an upload ran past its buffer")
		}
	})
}

func TestReleaseWaitsForEveryFrameInFlight(t *testing.T) {
	on(t, gpu.Force{}, func(b *bench) {
		buffer := must(b.NewBuffer(16, 0, gpu.DeviceLocal))
		check(b.frames.Begin(0))
		check(b.frames.Begin(1))
		b.frames.Release(buffer, nil, (*gpu.Image)(nil))
		for i, slot := range []int{1, 1, 0} { // a slot begun again after a skipped frame says nothing of the other
			check(b.frames.Begin(slot))
			if freed := buffer.Handle() == 0; freed != (i == 2) {
				t.Errorf("step %d: freed is %v", i, freed)
			}
		}
	})
}

func TestScratchGrowsAndShrinks(t *testing.T) {
	on(t, gputest.Strict(), func(b *bench) {
		frames := func(count, pieces int) gpu.Stats {
			for range count {
				check(b.frames.Begin(0))
				for range pieces {
					if s := must(b.frames.Scratch(10_001)); s.Offset%256 != 0 || len(s.Bytes) != 10_001 {
						t.Errorf("got %d bytes at %d", len(s.Bytes), s.Offset)
					}
				}
				check(b.frames.End())
			}
			return b.Stats()
		}
		if busy, quiet := frames(3, 300), frames(300, 1); busy.Objects != 2 || busy.UsedBytes > 4<<20 || quiet.UsedBytes > 64<<10 {
			t.Errorf("busy %+v, quiet %+v", busy, quiet)
		}
	})
}

func TestSetsGiveTheirPoolsBack(t *testing.T) {
	on(t, gpu.Force{}, func(b *bench) {
		storage := gpu.Binding{Kind: gpu.StorageBuffer, Stages: gpu.Compute}
		layout, buffer := keep(b, must(b.NewSetLayout(storage, storage))), keep(b, must(b.NewBuffer(16, gpu.StorageUsage, gpu.DeviceLocal)))
		before := b.Stats().Objects
		var sets []gpu.Resource
		for range 500 {
			sets = append(sets, must(layout.NewSet(buffer.Whole(), buffer.Whole())))
		}
		b.frames.Release(sets...)
		if pools := b.Stats().Objects - before; pools != 1 {
			t.Errorf("%d pools are left", pools)
		}
	})
}

func TestOutOfMemorySaysHowMuch(t *testing.T) {
	on(t, gpu.Force{Fault: func(command string) vulkan.Result {
		if command == "vkAllocateMemory" {
			return vulkan.ErrorNoDeviceMemory
		}
		return vulkan.Success
	}}, func(b *bench) {
		for size, want := range map[int]string{3 << 20: "needed 3.00 MiB", 1 << 50: "needed 1073741824.00 MiB"} {
			if _, err := b.NewBuffer(size, 0, gpu.DeviceLocal); !errors.Is(err, gpu.ErrOutOfMemory) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		}
	})
}

// Each fallible call of a whole frame fails in turn, and must surface with nothing left behind.
func TestLostDeviceAtEveryCall(t *testing.T) {
	var calls []string
	failAt := -1
	force := gputest.Strict()
	force.Fault = func(command string) vulkan.Result {
		// A wait that only pretends to fail would leave real work running, and freeing cannot fail.
		if slices.Contains([]string{"vkWaitForFences", "vkQueueWaitIdle", "vkFreeDescriptorSets"}, command) {
			return vulkan.Success
		}
		if calls = append(calls, command); len(calls)-1 == failAt {
			return vulkan.ErrorLostDevice
		}
		return vulkan.Success
	}
	d := hidden.Of(gputest.OpenForced(t, force))
	opening := len(calls)
	work := func(b *bench) {
		newScaler(b)
		p := newPainter(b, gpu.PassDesc{Color: gpu.RGBA8, Depth: b.DepthFormat})
		fb, _ := p.target(b)
		keep(b, must(b.frames.NewTimer(2)))
		b.read(4, func(r *gpu.Recorder, _ *gpu.Buffer) {
			r.BeginPass(fb, [4]float32{}, 1)
			r.EndPass()
		})
	}
	calls = nil
	if err := try(d, work); err != nil {
		t.Fatal(err)
	}
	for i, command := range slices.Clone(calls) {
		calls, failAt = nil, i
		if err := try(d, work); !errors.Is(err, gpu.ErrDeviceLost) {
			t.Errorf("call %d, %s: got %v", i, command, err)
		}
		if s := d.Stats(); s.Objects != 0 || s.DeviceBytes != 0 {
			t.Fatalf("call %d, %s: left %+v", i, command, s)
		}
	}
	for i := range opening {
		calls, failAt = nil, i
		if _, err := gpu.Open(gpu.Config{Validate: true, Force: force}); !errors.Is(err, gpu.ErrDeviceLost) {
			t.Errorf("opening, at %s: got %v", calls[i], err)
		}
	}
}
