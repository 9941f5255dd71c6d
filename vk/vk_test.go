package vk_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/vk"
)

func open(t *testing.T, o vk.Options) *vk.Device {
	t.Helper()
	gputest.Open(t) // skips on a machine without Vulkan
	d, err := vk.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestOpenByIndexOrName(t *testing.T) {
	best := gputest.Open(t).Info()
	devices, err := vk.Devices()
	if err != nil || devices[best.Index] != best {
		t.Fatalf("got %+v, %v; want %+v among them", devices, err, best)
	}
	for _, name := range []string{strconv.Itoa(best.Index), strings.ToUpper(best.Name)} {
		d := open(t, vk.Options{Device: name})
		if d.Info() != best || d.Instance() == 0 {
			t.Errorf("%q opened %+v", name, d.Info())
		}
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	}
	if _, err := vk.Open(vk.Options{Device: "abacus"}); err == nil || !strings.Contains(err.Error(), best.Name) {
		t.Errorf("an unknown name should list the choices: %v", err)
	}
	if _, err := vk.Open(vk.Options{InstanceExtensions: []string{"VK_made_up"}}); err == nil || !strings.Contains(err.Error(), "VK_made_up") {
		t.Errorf("an unknown extension should be named: %v", err)
	}
}

func TestCloseRefusesWhileInUse(t *testing.T) {
	d := open(t, vk.Options{Validate: true})
	buffer, err := hidden.Of(d).NewBuffer(16, 0, gpu.DeviceLocal)
	if err != nil {
		t.Fatal(err)
	}
	if err := d.Close(); err == nil || !strings.Contains(err.Error(), "buffer: 1") {
		t.Errorf("got %v", err)
	}
	buffer.Destroy()
	if err := errors.Join(d.Close(), d.Close()); err != nil {
		t.Error(err)
	}
	if _, err := hidden.Of(d).NewBuffer(16, 0, gpu.DeviceLocal); !errors.Is(err, vk.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestZeroValuesAreHarmless(t *testing.T) {
	for _, d := range []*vk.Device{nil, {}, gputest.Open(t)} {
		if _, err := vk.NewSwapchain(d, 0, vk.SwapchainOptions{}); err == nil {
			t.Error("made a swapchain without a surface")
		}
		if err := errors.Join(d.ValidationError(), d.Close()); err != nil {
			t.Error(err)
		}
	}
}

// Without this, every other test's clean validation would prove nothing.
func TestValidationSeesAMissingBarrier(t *testing.T) {
	var logged bytes.Buffer
	d := open(t, vk.Options{Validate: true, Logger: slog.New(slog.NewTextHandler(&logged, nil))})
	frames, err := hidden.Of(d).NewFrames(1)
	if err != nil {
		t.Fatal(err)
	}
	buffer, err := hidden.Of(d).NewBuffer(16, 0, gpu.DeviceLocal)
	if err != nil {
		t.Fatal(err)
	}
	gputest.Run(t, frames, func(r *gpu.Recorder) {
		forgetful := *buffer // a copy does not learn of the first write
		r.Fill(buffer, 0, 16, 1)
		r.Fill(&forgetful, 0, 16, 2)
	})
	buffer.Destroy()
	frames.Destroy()
	for _, err := range []error{d.ValidationError(), d.Close()} {
		if !errors.Is(err, vk.ErrValidation) || !strings.Contains(err.Error(), "WRITE_AFTER_WRITE") {
			t.Errorf("got %v", err)
		}
	}
	if !strings.Contains(logged.String(), "WRITE_AFTER_WRITE") {
		t.Errorf("logged %q", &logged)
	}
}

// The loader may read its settings once, so each case runs in a process of its own.
func TestMissingPiecesSayWhatToInstall(t *testing.T) {
	const child = "THRONG_TEST_OPEN"
	if os.Getenv(child) != "" {
		_, err := vk.Open(vk.Options{Validate: true})
		fmt.Printf("driver=%v layer=%v %v\n", errors.Is(err, vk.ErrNoDriver), errors.Is(err, vk.ErrNoValidation), err)
		return
	}
	gputest.Open(t)
	nothing := filepath.Join(t.TempDir(), "nothing.json")
	for want, settings := range map[string][]string{
		"driver=true layer=false": {"VK_ICD_FILENAMES=" + nothing, "VK_DRIVER_FILES=" + nothing},
		"driver=false layer=true": {"VK_LAYER_PATH=" + t.TempDir()},
	} {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(append(os.Environ(), child+"=1"), settings...)
		if out, err := cmd.Output(); err != nil || !strings.Contains(string(out), want) || !strings.Contains(string(out), "; install ") {
			t.Errorf("%v: got %s, %v", settings, out, err)
		}
	}
}
