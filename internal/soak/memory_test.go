package soak_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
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
	stats := hidden.Of(device).Stats()
	return level{int(heap.HeapAlloc), soak.CHeap(), runtime.NumGoroutine(), stats.DeviceBytes, stats.UsedBytes, stats.Objects}
}

// quietly runs a test in a process of its own, with the caches switched off that count as memory in
// use and swing by 100 KB with the scheduler's luck. They can be set only as a process starts.
func quietly(t *testing.T, test func(*testing.T, *vk.Device)) {
	t.Helper()
	if testing.Short() {
		t.Skip("a short run cannot tell a leak from noise")
	}
	device := gputest.Open(t)
	if os.Getenv("THRONG_QUIET") != "" {
		startSpareThreads()
		runtime.LockOSThread() // drivers and layers keep something for each thread that calls them
		defer runtime.UnlockOSThread()
		test(t, device)
		return
	}
	alone := exec.CommandContext(t.Context(), must(os.Executable()), "-test.v", "-test.run=^"+t.Name()+"$")
	alone.Env = append(os.Environ(), "THRONG_QUIET=1",
		"GLIBC_TUNABLES=glibc.malloc.tcache_count=0", // freed chunks that each thread keeps
		"GOMAXPROCS=1",     // ended goroutines that each processor keeps
		"LP_NUM_THREADS=0", // 64 KiB that lavapipe keeps if its rasteriser is late
	)
	out, err := alone.CombinedOutput()
	t.Logf("\n%s", out)
	check(t, err)
}

// startSpareThreads leaves the Go runtime idle threads, as it never frees one that it starts later.
func startSpareThreads() {
	const threads = 8
	var locked, ended sync.WaitGroup
	locked.Add(threads)
	for range threads {
		ended.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			locked.Done()
			locked.Wait()
		})
	}
	ended.Wait()
}

// staysLevel runs a fifth as many turns again to warm up, and compares the levels over the
// rest. settle must bring the renderer to the same state each time, without freeing what has piled up.
func staysLevel(t *testing.T, device *vk.Device, turns int, turn func(), settle func()) error {
	t.Helper()
	run := func(turns int) level {
		for range turns {
			turn()
		}
		settle()
		return measure(device)
	}
	start, middle, end := run(turns/5), run(turns/2), run(turns/2)
	t.Logf("start  %+v\nmiddle %+v\nend    %+v", start, middle, end)
	// A leak grows in both halves, and a hash table in single steps. Over 500 turns the least that Go
	// and malloc hand out comes to 4 and 16 KB.
	const goSlack, cSlack = 2 << 10, 8 << 10
	if min(middle.goHeap-start.goHeap, end.goHeap-middle.goHeap) > goSlack || min(middle.cHeap-start.cHeap, end.cHeap-middle.cHeap) > cSlack ||
		end.goroutines > start.goroutines || end.deviceBytes > start.deviceBytes || end.usedBytes > start.usedBytes || end.objects > start.objects {
		return fmt.Errorf("%d turns left more in use", turns)
	}
	return nil
}

func TestTheSmallestLeaksShow(t *testing.T) {
	quietly(t, func(t *testing.T, device *vk.Device) {
		type link struct{ next *link }
		var chain *link
		leaks := map[string]func(){"Go": func() { chain = &link{chain} }}
		if soak.CHeap() > 0 {
			leaks["C"] = soak.LeakAByte
		}
		for heap, leak := range leaks {
			if staysLevel(t, device, 1000, leak, func() {}) == nil {
				t.Errorf("a leak in the %s heap went unseen", heap)
			}
		}
	})
}

func TestLoadingAndUnloadingLeavesMemoryLevel(t *testing.T) { quietly(t, loadAndUnload) }

func TestSpawningAndRemovingLeavesMemoryLevel(t *testing.T) { quietly(t, spawnAndRemove) }

func loadAndUnload(t *testing.T, device *vk.Device) {
	offscreen, resident := newOffscreen(t, device, quick()), flags(2)
	want := reference(t, offscreen, show(resident))
	check(t, staysLevel(t, device, 1000, func() {
		visitor := flags(3)
		mount(visitor, first(visitor), resident, first(resident))
		check(t, offscreen.Load(visitor.Model()))
		check(t, offscreen.Draw(show(resident, visitor)))
		offscreen.Unload(visitor.Model()) // while that frame is in flight
	}, func() { check(t, drawsAs(offscreen, show(resident), want)) }))
}

func spawnAndRemove(t *testing.T, device *vk.Device) {
	const most = 16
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
	check(t, staysLevel(t, device, 10_000, func() {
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
	}))
	if crowd.Slots() > most {
		t.Errorf("%d characters at most took %d slots", most, crowd.Slots())
	}
}
