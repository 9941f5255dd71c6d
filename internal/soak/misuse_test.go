package soak_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

func errorOf[T any](_ T, err error) error { return err }

func refused(t *testing.T, what string, err error) {
	t.Helper()
	if err == nil {
		t.Errorf("%s is no error", what)
	}
}

// callAll calls every method of a value, so that new ones are tried too. An argument is the one of
// given that has its type, or else zero. It returns the errors of the methods that have one.
func callAll(t *testing.T, value any, wanted func(reflect.Type) bool, given ...any) map[string]error {
	t.Helper()
	errs := map[string]error{}
	for method, bound := range reflect.ValueOf(value).Methods() {
		if wanted != nil && !wanted(bound.Type()) {
			continue
		}
		var args []reflect.Value
		for kind := range bound.Type().Ins() {
			arg := reflect.Zero(kind)
			for _, g := range given {
				if reflect.TypeOf(g) == kind {
					arg = reflect.ValueOf(g)
				}
			}
			args = append(args, arg)
		}
		if bound.Type().IsVariadic() {
			args = args[:len(args)-1]
		}
		name := fmt.Sprintf("%T.%s", value, method.Name)
		func() {
			defer func() {
				if r := recover(); r != nil {
					t.Errorf("%s panics: %v", name, r)
				}
			}()
			for _, result := range bound.Call(args) {
				if result.Type() == reflect.TypeFor[error]() {
					errs[name], _ = result.Interface().(error)
				}
			}
		}()
	}
	return errs
}

func takesCharacter(method reflect.Type) bool {
	for kind := range method.Ins() {
		if kind == reflect.TypeFor[graph.Character]() {
			return true
		}
	}
	return false
}

func TestStaleHandles(t *testing.T) {
	crowd := flags(2)
	removed := first(crowd)
	check(t, crowd.Remove(removed))
	heir := plant(crowd, 0)
	reader := must(compute.NewReader(gputest.Open(t)))
	defer reader.Close()
	for kind, handle := range map[string]graph.Character{"removed": removed, "zero": {}, "foreign": first(flags(1))} {
		for _, user := range []any{crowd, reader} {
			for method, err := range callAll(t, user, takesCharacter, handle, crowd, new(graph.Snapshot), must(crowd.Graph().FindFloat("wind"))) {
				refused(t, fmt.Sprintf("%s of a %s character", method, kind), err)
			}
		}
		// With no other argument to object to, the error must name the handle.
		for method, err := range callAll(t, crowd, func(m reflect.Type) bool { return m.NumIn() == 1 && takesCharacter(m) }, handle) {
			if !errors.Is(err, graph.ErrStale) {
				t.Errorf("%s of a %s character gives %v", method, kind, err)
			}
		}
	}
	if !crowd.Has(heir) || crowd.Len() != 2 {
		t.Error("a stale handle reached the character that has its slot")
	}
}

func TestZeroArguments(t *testing.T) {
	device, crowd := gputest.Open(t), flags(1)
	offscreen := newOffscreen(t, device, quick())
	want := reference(t, offscreen, show(crowd))
	for _, none := range []*vk.Device{nil, {}} {
		refused(t, "an offscreen with no device", errorOf(render.NewOffscreen(none, side, side, quick())))
		refused(t, "a window with no device", errorOf(render.NewWindow(none, new(vk.Swapchain), quick())))
		refused(t, "a renderer with no device", errorOf(render.New(none, render.Target{RenderPass: 1}, quick())))
		refused(t, "an exporter with no device", errorOf(compute.NewExporter(none, compute.Options{})))
		refused(t, "a reader with no device", errorOf(compute.NewReader(none)))
		refused(t, "a swapchain with no device", errorOf(vk.NewSwapchain(none, 0, vk.SwapchainOptions{})))
	}
	refused(t, "a picture of no size", errorOf(render.NewOffscreen(device, 0, 0, quick())))
	refused(t, "a window with no swapchain", errorOf(render.NewWindow(device, nil, quick())))
	refused(t, "a renderer with no target", errorOf(render.New(device, render.Target{}, quick())))
	refused(t, "a swapchain with no surface", errorOf(vk.NewSwapchain(device, 0, vk.SwapchainOptions{})))
	refused(t, "drawing no scene", offscreen.Draw(nil))
	refused(t, "drawing a crowd twice over", offscreen.Draw(show(crowd, crowd)))
	for _, none := range []*scene.Crowd{nil, {}} {
		refused(t, "drawing no crowd", offscreen.Draw(show(crowd, none)))
	}
	for _, none := range []*scene.Model{nil, {}} {
		refused(t, "a crowd of no model", errorOf(scene.NewCrowd(none, nil, graph.Options{})))
		refused(t, "borrowing from no model", errorOf(crowd.Model().WithClips(none)))
		refused(t, "loading no model", offscreen.Load(none))
		offscreen.Unload(none)
	}
	check(t, drawsAs(offscreen, show(crowd), want))

	for _, value := range []any{crowd.Model(), crowd.Graph(), crowd, show(crowd)} {
		callAll(t, value, nil)
	}
	victim := flags(1)
	callAll(t, victim, takesCharacter, first(victim))
}

func TestZeroValues(t *testing.T) {
	crowd := flags(1)
	for _, value := range []any{
		new(vk.Device), new(vk.Swapchain), new(compute.Exporter), new(compute.Reader),
		new(render.Renderer), new(render.Offscreen), new(render.Window), new(scene.Scene),
	} {
		callAll(t, value, nil)
		callAll(t, value, nil, crowd, crowd.Model(), show(crowd), first(crowd))
	}
}

// closeAndUse closes something twice, and then expects ErrClosed of all else that it does.
func closeAndUse(t *testing.T, closer interface{ Close() }) {
	t.Helper()
	closer.Close()
	closer.Close()
	crowd := flags(1)
	for method, err := range callAll(t, closer, nil, crowd, crowd.Model(), show(crowd), first(crowd)) {
		if !errors.Is(err, vk.ErrClosed) {
			t.Errorf("%s after Close gives %v", method, err)
		}
	}
}

func TestClosingInTheWrongOrderAndTwice(t *testing.T) {
	device, crowd := gputest.Open(t), flags(1)
	offscreen := newOffscreen(t, device, quick())
	want := reference(t, offscreen, show(crowd))
	check(t, offscreen.Draw(show(crowd)))
	refused(t, "closing a device before its renderer", device.Close())
	check(t, drawsAs(offscreen, show(crowd), want))

	check(t, offscreen.Draw(show(crowd)))
	closeAndUse(t, offscreen)
	closeAndUse(t, must(compute.NewExporter(device, compute.Options{})))
	closeAndUse(t, must(compute.NewReader(device)))
	check(t, device.Close())
	check(t, device.Close())
	for what, err := range map[string]error{
		"an offscreen": errorOf(render.NewOffscreen(device, side, side, quick())),
		"an exporter":  errorOf(compute.NewExporter(device, compute.Options{})),
		"a reader":     errorOf(compute.NewReader(device)),
	} {
		if !errors.Is(err, vk.ErrClosed) {
			t.Errorf("%s on a closed device gives %v", what, err)
		}
	}
	callAll(t, device, nil)
}

func TestClosingASwapchainBeforeItsWindow(t *testing.T) {
	device, surface := gputest.OpenHeadless(t, gpu.Force{})
	swapchain := must(vk.NewSwapchain(device, surface, vk.SwapchainOptions{Width: side, Height: side}))
	refused(t, "a window on another device's swapchain", errorOf(render.NewWindow(gputest.Open(t), swapchain, quick())))
	window, s := must(render.NewWindow(device, swapchain, quick())), show(flags(1))
	check(t, window.Draw(s))
	closeAndUse(t, swapchain)
	if err := window.Draw(s); !errors.Is(err, vk.ErrClosed) {
		t.Errorf("drawing to a closed swapchain gives %v", err)
	}
	closeAndUse(t, window)
}

// Uploads that are queued go with the next command buffer, even one that draws no frame.
func TestUploadsOutliveAPictureTakenBeforeTheirFrame(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), quick())
	want, next := reference(t, offscreen, show(flags(1))), flags(1)
	check(t, offscreen.Load(next.Model()))
	check(t, errorOf(offscreen.Image()))
	check(t, drawsAs(offscreen, show(next), want))
}

func TestUploadsOutliveARefusedFrame(t *testing.T) {
	device, surface := gputest.OpenHeadless(t, gpu.Force{})
	swapchain := must(vk.NewSwapchain(device, surface, vk.SwapchainOptions{Width: side, Height: side}))
	defer swapchain.Close()
	window, crowd := must(render.NewWindow(device, swapchain, quick())), flags(1)
	defer window.Close()
	check(t, window.Load(crowd.Model()))
	refused(t, "drawing no scene", window.Draw(nil))
	check(t, window.Draw(show(crowd)))
}
