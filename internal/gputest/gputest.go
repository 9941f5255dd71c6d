// Package gputest opens real Vulkan devices for tests, with validation on.
package gputest

import (
	"errors"
	"os"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/vk"
)

// Open returns a device that is closed with the test. A validation error or a leak fails the test.
// New memory holds garbage, as it does on a real GPU.
func Open(t testing.TB) *vk.Device {
	t.Helper()
	return OpenForced(t, gpu.Force{DirtyMemory: true})
}

// Strict is the least forgiving device that Vulkan 1.1 allows.
func Strict() gpu.Force {
	return gpu.Force{Limits: gpu.Floors, Features: gpu.NoFeatures, NonCoherent: true, DirtyMemory: true}
}

// OpenForced is [Open] for a device that behaves as force says.
func OpenForced(t testing.TB, force gpu.Force) *vk.Device {
	t.Helper()
	if force.DynamicRendering {
		if version := hidden.Of(Open(t)).Info.APIVersion; version < "1.3" {
			t.Skipf("dynamic rendering is core from Vulkan 1.3, and the device has %s", version)
		}
	}
	opened, err := gpu.Open(gpu.Config{Validate: true, Force: force})
	if errors.Is(err, gpu.ErrNoDriver) || errors.Is(err, gpu.ErrNoValidation) {
		testenv.Missing(t, "%v", err)
	}
	return adopt(t, opened, err)
}

// OpenHeadless returns a device and a surface with no window, which a swapchain must take over.
// Such surfaces are optional (SwiftShader has them, lavapipe 22 does not), so without them the test skips,
// unless THRONG_NEED_HEADLESS is set, as it is in CI for SwiftShader.
func OpenHeadless(t testing.TB, force gpu.Force) (*vk.Device, vk.Surface) {
	t.Helper()
	opened, err := gpu.Open(gpu.Config{Validate: true, Force: force, InstanceExtensions: []string{"VK_KHR_surface", "VK_EXT_headless_surface"}})
	if errors.Is(err, gpu.ErrNoDriver) || errors.Is(err, gpu.ErrNoValidation) {
		Open(t) // fails in CI if more than the extension is missing
		if os.Getenv("THRONG_NEED_HEADLESS") != "" {
			t.Fatal(err)
		}
		t.Skip("the driver has no headless surfaces")
	}
	d := adopt(t, opened, err)
	surface, err := opened.HeadlessSurface()
	if err != nil {
		t.Fatal(err)
	}
	return d, vk.Surface(surface)
}

func adopt(t testing.TB, opened *gpu.Device, err error) *vk.Device {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	d := new(vk.Device)
	hidden.Bind(d, opened)
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

// Run records one frame in slot 0, after any queued uploads, submits it and waits for it.
func Run(t testing.TB, frames *gpu.Frames, record func(*gpu.Recorder)) {
	t.Helper()
	if err := Try(frames, record); err != nil {
		t.Fatal(err)
	}
}

// Try is [Run] for a frame that may fail.
func Try(frames *gpu.Frames, record func(*gpu.Recorder)) error {
	submitter, err := frames.Device().NewSubmitter(1)
	if err != nil {
		return err
	}
	defer submitter.Destroy()
	cmd, err := submitter.Begin(0)
	if err != nil {
		return err
	}
	if err := frames.Begin(0); err != nil {
		return err
	}
	rec := frames.Record(cmd)
	rec.Uploads()
	record(rec)
	return errors.Join(frames.End(), submitter.Submit(0, gpu.Sync{}), submitter.Wait(0))
}
