package soak_test

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"reflect"
	"testing"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/vulkan"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// A client is one of the things that submit work of their own.
type client struct {
	// frame draws or poses a crowd, and returns what came of it.
	frame  func(*scene.Crowd) (any, error)
	unload func(*scene.Model)
	close  func()
}

// everything turns on all that makes a Vulkan call of its own.
func everything() render.Options { return render.Options{Samples: 4, Timing: true} }

// plain is for sweeps that make many renderers, as a software driver compiles the shaders of each.
func plain() render.Options {
	return render.Options{Samples: 1, Timing: true, NoShadows: true, NoGround: true, NoSky: true, NoLights: true, NoToneMapping: true}
}

func offscreenClient(device *vk.Device, options render.Options) (client, error) {
	offscreen, err := render.NewOffscreen(device, side, side, options)
	if err != nil {
		return client{}, err
	}
	overlay := image.NewRGBA(image.Rect(0, 0, 4, 4))
	frame := func(crowd *scene.Crowd) (any, error) {
		s := show(crowd, riders(crowd))
		s.ContactShadows = 0.7
		overlay.Set(1, 1, color.White)
		if err := offscreen.SetOverlay(overlay); err != nil {
			return nil, err
		}
		return shoot(offscreen, s)
	}
	return client{frame, offscreen.Unload, offscreen.Close}, nil
}

func windowClient(device *vk.Device, options render.Options) (client, error) {
	surface, err := hidden.Of(device).HeadlessSurface()
	if err != nil {
		return client{}, err
	}
	swapchain, err := vk.NewSwapchain(device, vk.Surface(surface), vk.SwapchainOptions{Width: side, Height: side})
	if err != nil {
		return client{}, err
	}
	window, err := render.NewWindow(device, swapchain, options)
	if err != nil {
		swapchain.Close()
		return client{}, err
	}
	// A window's picture cannot be read, so what the GPU counted stands for it.
	width := side
	frame := func(crowd *scene.Crowd) (any, error) {
		width ^= 1 // so that each frame makes the swapchain anew
		swapchain.Resize(width, side)
		if err := window.Draw(show(crowd)); err != nil {
			return nil, err
		}
		err := window.Wait()
		return [2]int{window.Stats().Visible, window.Stats().Triangles}, err
	}
	return client{frame, window.Unload, func() { window.Close(); swapchain.Close() }}, nil
}

func readerClient(device *vk.Device, _ render.Options) (client, error) {
	reader, err := compute.NewReader(device)
	if err != nil {
		return client{}, err
	}
	return client{func(crowd *scene.Crowd) (any, error) { return reader.Vertices(crowd, first(crowd)) }, func(*scene.Model) {}, reader.Close}, nil
}

func TestFailingToOpenADevice(t *testing.T) {
	gputest.Open(t)
	for _, result := range []vulkan.Result{vulkan.ErrorNoHostMemory, vulkan.ErrorLostDevice} {
		var driver badDriver
		var messages error
		driver.sweep(t, result, nil, func() error {
			// This is vk.Open and Close, which have no way to take a driver.
			device, err := gpu.Open(gpu.Config{Validate: true, Force: driver.force()})
			if err == nil {
				err, messages = device.Close(), device.ValidationError()
			}
			return err
		}, func() error { return messages })
	}
}

func TestFailuresInAnOffscreen(t *testing.T) {
	t.Parallel()
	driver := new(badDriver)
	testFailures(t, driver, gputest.OpenForced(t, driver.force()), offscreenClient, everything())
}

func TestFailuresInAWindow(t *testing.T) {
	t.Parallel()
	driver := new(badDriver)
	device, surface := gputest.OpenHeadless(t, driver.force())
	must(vk.NewSwapchain(device, surface, vk.SwapchainOptions{})).Close()
	testFailures(t, driver, device, windowClient, plain())
}

func TestFailuresInAReader(t *testing.T) {
	t.Parallel()
	driver := new(badDriver)
	testFailures(t, driver, gputest.OpenForced(t, driver.force()), readerClient, plain())
}

func testFailures(t *testing.T, driver *badDriver, device *vk.Device, open func(*vk.Device, render.Options) (client, error), options render.Options) {
	driver.watch(device)
	allFreed := func() error {
		if stats := hidden.Of(device).Stats(); stats.Objects != 0 || stats.Allocations != 0 {
			return errors.Join(fmt.Errorf("the device still holds %+v", stats), device.ValidationError())
		}
		return device.ValidationError()
	}
	wanted := map[render.Options]any{}
	// start returns a new client, and a way to check its frames against one from a good driver.
	start := func(options render.Options) (client, func(*scene.Crowd) error) {
		if wanted[options] == nil {
			good := must(open(device, options))
			wanted[options] = must(good.frame(flags(3)))
			good.close()
		}
		c := must(open(device, options))
		return c, func(crowd *scene.Crowd) error {
			got, err := c.frame(crowd)
			if err == nil && !reflect.DeepEqual(got, wanted[options]) {
				return errors.New("the frame came out wrong")
			}
			return err
		}
	}

	for _, result := range []vulkan.Result{vulkan.ErrorNoDeviceMemory, vulkan.ErrorLostDevice} {
		t.Run("opening and closing, "+result.Error(), func(t *testing.T) {
			driver.sweep(t, result, nil, func() error {
				c, err := open(device, options)
				if err == nil {
					c.close()
				}
				return err
			}, allFreed)
		})
		// The first frame makes pipelines and buffers that later ones keep, so here failure follows failure.
		t.Run("the first frame, "+result.Error(), func(t *testing.T) {
			c, visit := start(options)
			defer c.close()
			crowd := flags(3)
			driver.sweep(t, result, nil, func() error { return visit(crowd) }, device.ValidationError)
		})
		options = plain() // once is enough for the rest
	}

	t.Run("a frame with a new model", func(t *testing.T) {
		c, visit := start(plain())
		defer c.close()
		crowd := flags(3)
		check(t, visit(crowd))
		driver.sweep(t, vulkan.ErrorNoDeviceMemory, nil, func() error {
			c.unload(crowd.Model())
			crowd = flags(3)
			return visit(crowd)
		}, func() error { return cmp.Or(visit(crowd), device.ValidationError()) })
	})
	check(t, allFreed())

	t.Run("closing a lost device", func(t *testing.T) {
		driver.sweep(t, vulkan.ErrorLostDevice, losable, func() error {
			c, err := open(device, plain())
			if err != nil {
				return err
			}
			defer c.close()
			crowd := flags(3)
			if _, err = c.frame(crowd); err != nil {
				_, err = c.frame(crowd) // a caller that carries on hears it again
			}
			return err
		}, allFreed)
	})
}
