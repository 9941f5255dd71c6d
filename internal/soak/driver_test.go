package soak_test

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/vulkan"
	"github.com/throng/throng/vk"
)

// losable lists the commands that Vulkan allows to report a lost device.
var losable = []string{
	"vkCreateDevice", "vkQueueSubmit", "vkQueueWaitIdle", "vkWaitForFences", "vkGetQueryPoolResults",
	"vkCreateSwapchainKHR", "vkAcquireNextImageKHR", "vkQueuePresentKHR",
}

// A badDriver fails one call of each attempt: the first that has not failed before. A call is known
// by its stack, and by how often the attempt has been there.
type badDriver struct {
	result vulkan.Result
	only   []string // the commands that may fail; nil is all
	drain  func()   // really waits for the GPU

	armed  bool
	failed map[string]bool
	passed map[string]int
	struck string // the call that failed in this attempt
}

// force also makes memory non-coherent, so that flushes are among the calls.
func (d *badDriver) force() gpu.Force {
	return gpu.Force{Fault: d.answer, NonCoherent: true}
}

// watch gives the driver a way round its own faults to a device's queue.
func (d *badDriver) watch(device *vk.Device) {
	h := hidden.Of(device).Handles
	direct := must(vulkan.Load()).ForInstance(h.Instance).ForDevice(h.Device)
	d.drain = func() { must(0, direct.QueueWaitIdle(h.Queue)) }
}

func (d *badDriver) answer(command string) vulkan.Result {
	switch {
	case !d.armed:
		return vulkan.Success
	case d.struck != "" && d.result == vulkan.ErrorLostDevice && slices.Contains(d.only, command):
		return d.result // in a sweep of the losable commands, a device stays lost
	case (command == "vkAllocateMemory" || command == "vkMapMemory") && strings.HasPrefix(d.struck, command):
		return d.result // the allocator tries again with less, or elsewhere
	case d.struck != "" || d.only != nil && !slices.Contains(d.only, command):
		return vulkan.Success
	}
	site := command + callers()
	d.passed[site]++
	call := fmt.Sprintf("%s (time %d)", site, d.passed[site])
	if d.failed[call] {
		return vulkan.Success
	}
	d.failed[call], d.struck = true, call
	if d.result == vulkan.ErrorLostDevice && d.drain != nil {
		d.drain() // nothing runs on a lost device, so all may be freed
	}
	return d.result
}

func callers() string {
	var stack strings.Builder
	counters := make([]uintptr, 64)
	for frames := runtime.CallersFrames(counters[:runtime.Callers(5, counters)]); ; {
		frame, more := frames.Next()
		if !more || strings.HasSuffix(frame.File, "_test.go") {
			return stack.String()
		}
		fmt.Fprintf(&stack, " < %s:%d", path.Base(frame.Function), frame.Line)
	}
}

// sweep repeats an attempt until each of its calls has failed once, and it has then succeeded.
// Each failure must come back as its own kind of error. After each, recovered runs on a good driver.
func (d *badDriver) sweep(t *testing.T, result vulkan.Result, only []string, attempt, recovered func() error) {
	t.Helper()
	d.result, d.only, d.failed = result, only, map[string]bool{}
	want := vk.ErrOutOfMemory
	if result == vulkan.ErrorLostDevice {
		want = vk.ErrDeviceLost
	}
	for {
		d.armed, d.passed, d.struck = true, map[string]int{}, ""
		err := attempt()
		d.armed = false
		if d.struck == "" {
			check(t, err)
			break
		}
		if !errors.Is(err, want) && (err != nil || !freeing(d.struck)) {
			t.Errorf("%s failed, and the error is %v, want %v", d.struck, err, want)
		}
		if err := recovered(); err != nil {
			t.Fatalf("after %s failed: %v", d.struck, err)
		}
	}
	if len(d.failed) == 0 {
		t.Error("no call failed")
	}
	t.Logf("%d calls failed with %v", len(d.failed), result)
}

// freeing tells whether a call is part of freeing something, which has no error to return.
func freeing(call string) bool {
	return strings.Contains(call, ".Destroy:")
}
