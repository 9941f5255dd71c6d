package gpu_test

import (
	"cmp"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/vulkan"
	"github.com/throng/throng/vk"
)

// window clears a swapchain's images as a renderer would, with two frames in flight.
type window struct {
	*bench
	chain        *gpu.Swapchain
	pass         *gpu.RenderPass
	submitter    *gpu.Submitter
	framebuffers map[*gpu.Image]*gpu.Framebuffer
}

// frame returns the size drawn, or zeros for a skipped frame.
func (w window) frame(slot int) [2]int {
	cmd := must(w.submitter.Begin(slot))
	target := must(w.chain.Acquire(slot))
	if target.Image == nil {
		return [2]int{}
	}
	if w.framebuffers[target.Image] == nil {
		w.framebuffers[target.Image] = keep(w.bench, must(w.pass.NewFramebuffer(target.Image, nil, nil)))
	}
	check(w.frames.Begin(slot))
	r := w.frames.Record(cmd)
	r.BeginPass(w.framebuffers[target.Image], [4]float32{}, 0)
	r.EndPass()
	r.Use(target.Image.As(gpu.Present))
	check(w.frames.End())
	check(w.submitter.Submit(slot, target.Sync))
	check(w.chain.Present(target))
	return [2]int{target.Image.Width, target.Image.Height}
}

func newWindow(b *bench, chain *gpu.Swapchain) window {
	return window{b, chain, keep(b, must(b.NewRenderPass(gpu.PassDesc{Color: chain.Format()}))), must(b.NewSubmitter(2)), map[*gpu.Image]*gpu.Framebuffer{}}
}

func TestASuboptimalSwapchainIsRemadeOnceNotEveryFrame(t *testing.T) {
	var suboptimal string
	device, surface := gputest.OpenHeadless(t, gpu.Force{Fault: func(command string) vulkan.Result {
		if command == suboptimal {
			return vulkan.Suboptimal
		}
		return vulkan.Success
	}})
	if err := try(hidden.Of(device), func(b *bench) {
		w := newWindow(b, keep(b, must(b.NewSwapchain(uint64(surface), 32, 32, true))))
		defer w.submitter.Destroy()
		for _, suboptimal = range []string{"vkAcquireNextImageKHR", "", "vkQueuePresentKHR", ""} {
			before := w.chain.Generation()
			for frame := range 6 {
				if w.frame(frame%2) == [2]int{} {
					t.Errorf("%q: frame %d was skipped", suboptimal, frame)
				}
			}
			if n := w.chain.Generation() - before; n != min(len(suboptimal), 1) {
				t.Errorf("%q: %d rebuilds", suboptimal, n)
			}
		}
	}); err != nil {
		t.Fatal(err)
	}
}

func TestSwapchainFollowsItsWindow(t *testing.T) {
	var outOfDate string
	device, surface := gputest.OpenHeadless(t, gpu.Force{Fault: func(command string) vulkan.Result {
		if command != outOfDate {
			return vulkan.Success
		}
		outOfDate = ""
		return vulkan.ErrorOutOfDate
	}})
	public, err := vk.NewSwapchain(device, surface, vk.SwapchainOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer public.Close()
	chain := hidden.Of(public)
	if !chain.Format().IsSRGB() {
		t.Errorf("the format is %d", public.Format())
	}
	// Some drivers give a headless surface a size of its own, which overrides the window's.
	var fixed [2]int
	if err := try(hidden.Of(device), func(b *bench) {
		w := newWindow(b, chain)
		defer w.submitter.Destroy()
		for i, step := range []struct {
			size      [2]int
			outOfDate string
			rebuilds  int
		}{
			{[2]int{0, 0}, "", 0},
			{[2]int{64, 48}, "", 1},
			{[2]int{64, 48}, "", 0},
			{[2]int{33, 71}, "", 1},
			{[2]int{33, 71}, "vkAcquireNextImageKHR", 1},
			{[2]int{33, 71}, "vkQueuePresentKHR", 1},
			{[2]int{0, 0}, "", 0},
			{[2]int{33, 71}, "", 1},
		} {
			before := chain.Generation()
			outOfDate = step.outOfDate
			public.Resize(step.size[0], step.size[1])
			for frame := range 4 {
				drawn, want := w.frame(frame%2), step.size
				if i == 1 && drawn != want {
					fixed = drawn
				}
				if want[0] > 0 {
					want = cmp.Or(fixed, want)
				}
				if width, height := public.Size(); drawn != want || drawn != [2]int{width, height} {
					t.Errorf("step %d: drew %v on %dx%d, want %v", i, drawn, width, height, want)
				}
			}
			if n := chain.Generation() - before; n != step.rebuilds {
				t.Errorf("step %d: %d rebuilds, want %d", i, n, step.rebuilds)
			}
		}
	}); err != nil {
		t.Fatal(err)
	}
}
