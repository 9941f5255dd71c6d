package soak_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/soak"
	"github.com/throng/throng/vk"
)

// A level is what the process and the device hold.
type level struct{ goHeap, cHeap, goroutines, deviceBytes, usedBytes, objects int }

func measure(device *vk.Device) level {
	runtime.GC()
	runtime.GC() // the first only ages pools and finalisers
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	stats := gpu.Of(device).Stats()
	return level{int(heap.HeapAlloc), soak.CHeap(), runtime.NumGoroutine(), stats.DeviceBytes, stats.UsedBytes, stats.Objects}
}

// staysLevel runs a fifth as many turns again to warm up, and compares the levels over the
// rest. settle must bring the renderer to the same state each time, without freeing what has piled up.
func staysLevel(t *testing.T, device *vk.Device, turns int, turn func(), settle func()) {
	t.Helper()
	if testing.Short() {
		t.Skip("a short run cannot tell a leak from noise")
	}
	run := func(turns int) level {
		for range turns {
			turn()
		}
		settle()
		return measure(device)
	}
	start, middle, end := run(turns/5), run(turns/2), run(turns/2)
	t.Logf("start  %+v\nmiddle %+v\nend    %+v", start, middle, end)
	// A leak grows in both halves. The runtime and the driver grow in single steps, as for a new thread.
	const goSlack, cSlack = 8 << 10, 32 << 10
	if min(middle.goHeap-start.goHeap, end.goHeap-middle.goHeap) > goSlack || min(middle.cHeap-start.cHeap, end.cHeap-middle.cHeap) > cSlack ||
		end.goroutines > start.goroutines || end.deviceBytes > start.deviceBytes || end.usedBytes > start.usedBytes || end.objects > start.objects {
		t.Errorf("%d turns left more in use", turns)
	}
}

func TestLoadingAndUnloadingLeavesMemoryLevel(t *testing.T) {
	device := gputest.Open(t)
	offscreen, resident := newOffscreen(t, device, quick()), flags(2)
	want := reference(t, offscreen, show(resident))
	staysLevel(t, device, 1000, func() {
		visitor := flags(3)
		mount(visitor, first(visitor), resident, first(resident))
		check(t, offscreen.Load(visitor.Model()))
		check(t, offscreen.Draw(show(resident, visitor)))
		offscreen.Unload(visitor.Model()) // while that frame is in flight
	}, func() { check(t, drawsAs(offscreen, show(resident), want)) })
}

func TestSpawningAndRemovingLeavesMemoryLevel(t *testing.T) {
	const most = 16
	device := gputest.Open(t)
	offscreen, crowd := newOffscreen(t, device, quick()), flags(0)
	s, random := show(crowd), rand.New(rand.NewPCG(1, 2))
	var alive []graph.Character
	resize := func(count int) {
		for len(alive) < count {
			alive = append(alive, plant(crowd, random.IntN(100)))
		}
		for len(alive) > count {
			i := random.IntN(len(alive))
			check(t, crowd.Remove(alive[i]))
			alive = slices.Delete(alive, i, i+1)
		}
	}
	staysLevel(t, device, 10_000, func() {
		resize(random.IntN(most/2 + 1))
		resize(random.IntN(most + 1))
		for _, flag := range alive {
			check(t, crowd.SetTransform(flag, mgl32.Translate3D(random.Float32(), 0, 0)))
		}
		check(t, crowd.Step(1.0/60))
		check(t, offscreen.Draw(s))
	}, func() {
		for _, count := range []int{0, most} {
			resize(count)
			check(t, offscreen.Draw(s))
			check(t, offscreen.Wait())
			if visible := offscreen.Stats().Visible; visible != count {
				t.Errorf("%d of %d are in view", visible, count)
			}
		}
	})
	if crowd.Slots() > most {
		t.Errorf("%d characters at most took %d slots", most, crowd.Slots())
	}
}
