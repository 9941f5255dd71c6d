package gpu_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/vulkan"
)

func TestAPipelineCacheTakesOnlyItsOwnBytes(t *testing.T) {
	// run starts from saved, runs a shader, and saves again.
	run := func(saved []byte, driver string) (accepted bool, again []byte) {
		on(t, gpu.Force{}, func(b *bench) {
			b.UpdateDriver(driver)
			accepted = must(b.UsePipelineCache(saved))
			s := newScaler(b)
			out := b.read(4*scalerCount, func(r *gpu.Recorder, out *gpu.Buffer) {
				s.bind(r, 0)
				r.Dispatch(scalerCount, 1, 1)
				r.Copy(out, s.values, gpu.Region{Size: 4 * scalerCount})
			})
			if got := gpu.Slice[uint32](out)[7]; got != 1021 {
				t.Errorf("the shader gave %d", got)
			}
			again = must(b.PipelineCache())
		})
		return accepted, again
	}
	_, saved := run(nil, "")
	if accepted, again := run(saved, ""); !accepted || len(again) < len(saved) {
		t.Errorf("%d intact bytes were accepted: %v, and came back as %d", len(saved), accepted, len(again))
	}
	if accepted, _ := run(saved, "newer"); accepted {
		t.Error("another driver's bytes were accepted")
	}
	flipped := slices.Clone(saved)
	flipped[len(flipped)-1] ^= 1
	for name, bad := range map[string][]byte{
		"short": saved[:5], "cut": saved[:len(saved)-1], "flipped": flipped, "zeroed": make([]byte, len(saved)),
	} {
		if accepted, again := run(bad, ""); accepted || len(again) == 0 {
			t.Errorf("%s bytes were accepted: %v, and %d came back", name, accepted, len(again))
		}
	}
}

func TestACacheThatTheDriverRefusesStartsEmpty(t *testing.T) {
	var saved []byte
	on(t, gpu.Force{}, func(b *bench) {
		must(b.UsePipelineCache(nil))
		saved = must(b.PipelineCache())
	})
	refused := false
	on(t, gpu.Force{Fault: func(command string) vulkan.Result {
		if command != "vkCreatePipelineCache" || refused {
			return vulkan.Success
		}
		refused = true
		return vulkan.ErrorInitialization
	}}, func(b *bench) {
		if must(b.UsePipelineCache(saved)) || !refused || len(must(b.PipelineCache())) == 0 {
			t.Error("there is no fresh cache")
		}
	})
}

func TestMultisampledAttachmentsAreTransient(t *testing.T) {
	gputest.UsePretendCard(t)
	for _, c := range []struct {
		samples        int
		portable, lazy bool
	}{{1, false, false}, {4, false, true}, {4, true, false}} {
		on(t, gpu.Force{}, func(b *bench) {
			b.SetPortable(c.portable)
			p := newPainter(b, gpu.PassDesc{Color: gpu.RGBA8, Depth: b.DepthFormat, Samples: c.samples})
			final := keep(b, must(b.NewImage(gpu.ImageDesc{Width: side, Height: side, Format: gpu.RGBA8, Usage: gpu.ColorUsage | gpu.CopyFromUsage})))
			targets := keep(b, new(gpu.Targets))
			check(targets.Aim(p.pass, final))
			depth, multisampled := targets.Shared()
			for _, img := range []*gpu.Image{depth, multisampled} {
				if img != nil && (img.IsLazy() != c.lazy || (img.Usage&gpu.TransientUsage != 0) != (c.samples > 1)) {
					t.Errorf("%+v: %+v is lazy: %v", c, img.ImageDesc, img.IsLazy())
				}
			}
			pixels := b.read(4*side*side, func(r *gpu.Recorder, out *gpu.Buffer) {
				p.draw(r, targets.Framebuffers[0])
				r.CopyImage(out, 0, final, 0)
			})
			if near, far := [4]byte(pixels), [4]byte(pixels[len(pixels)-4:]); final.IsLazy() || near != [4]byte{255, 0, 0, 255} || far != [4]byte{0, 0, 255, 255} {
				t.Errorf("%+v: the corners are %v and %v", c, near, far)
			}
		})
	}
}

// needHeadless skips where the driver has no surfaces without a window.
func needHeadless(t *testing.T) {
	t.Helper()
	device, surface := gputest.OpenHeadless(t, gpu.Force{})
	must(hidden.Of(device).NewSwapchain(uint64(surface), 0, 0, true)).Destroy()
}

func TestAWindowGetsADeviceThatCanPresent(t *testing.T) {
	needHeadless(t)
	software := os.Getenv("VK_ICD_FILENAMES")
	if software == "" || !gputest.Open(t).Info().Software {
		t.Skip("VK_ICD_FILENAMES must name a software driver, to stand beside the pretend card")
	}
	gputest.UsePretendCard(t)
	both := os.Getenv("VK_ICD_FILENAMES") + string(os.PathListSeparator) + software
	t.Setenv("VK_ICD_FILENAMES", both)
	t.Setenv("VK_DRIVER_FILES", both)
	config := gpu.Config{Validate: true, InstanceExtensions: []string{"VK_KHR_surface", "VK_EXT_headless_surface"}, Surface: gpu.NewHeadlessSurface}
	chosen := func() gpu.Info {
		d := must(gpu.Open(config))
		must(d.NewSwapchain(must(d.HeadlessSurface()), 32, 32, true)).Destroy()
		check(d.Close())
		return d.Info
	}
	if info := chosen(); info.Name != "Pretend card" {
		t.Errorf("with a card that presents, got %+v", info)
	}
	t.Setenv("PRETEND_CARD_NO_DISPLAY", "1")
	if info := chosen(); !info.Software {
		t.Errorf("with a card that cannot present, got %+v", info)
	}
	config.Device = "pretend"
	if _, err := gpu.Open(config); err == nil || !strings.Contains(err.Error(), "cannot draw to this window") {
		t.Errorf("asking for that card gives %v", err)
	}
	noWindow := errors.New("no window")
	config.Surface = func(uintptr) (uint64, error) { return 0, noWindow }
	if _, err := gpu.Open(config); !errors.Is(err, noWindow) {
		t.Errorf("with no surface, got %v", err)
	}
}

func TestAPortabilityDriverRetiresNoSwapchain(t *testing.T) {
	needHeadless(t)
	gputest.UsePretendCard(t)
	device, surface := gputest.OpenHeadless(t, gpu.Force{})
	if err := try(hidden.Of(device), func(b *bench) {
		w := newWindow(b, keep(b, must(b.NewSwapchain(uint64(surface), 32, 32, true))))
		defer w.submitter.Destroy()
		first := w.frame(0)
		w.chain.Resize(0, 0) // minimised, and restored at the same size
		w.chain.Resize(32, 32)
		if again := w.frame(1); again != first || first[0] == 0 || w.chain.Generation() != 2 {
			t.Errorf("drew %v and then %v, on swapchain %d", first, again, w.chain.Generation())
		}
	}); err != nil {
		t.Fatal(err)
	}
}
