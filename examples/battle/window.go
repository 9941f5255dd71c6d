package main

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/throng/throng/render"
	"github.com/throng/throng/vk"
)

func init() { runtime.LockOSThread() } //nolint:gochecknoinits // GLFW needs the thread that started the program

// play shows the battle until the window is closed or Escape is pressed.
func play(b *battle, options vk.Options) (err error) {
	check(glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	window := must(glfw.CreateWindow(width, height, "Battle", nil, nil))
	window.SetInputMode(glfw.StickyKeysMode, glfw.True)

	options.InstanceExtensions = window.GetRequiredInstanceExtensions()
	options.Surface = func(instance vk.Instance) (vk.Surface, error) { return surface(window, instance), nil }
	device := must(vk.Open(options))
	defer func() { err = errors.Join(err, device.Close()) }()
	swapchain := must(vk.NewSwapchain(device, surface(window, device.Instance()), vk.SwapchainOptions{}))
	defer swapchain.Close()
	renderer := must(render.NewWindow(device, swapchain, render.Options{}))
	defer renderer.Close()

	for last := glfw.GetTime(); !window.ShouldClose() && window.GetKey(glfw.KeyEscape) != glfw.Press; glfw.PollEvents() {
		now := glfw.GetTime()
		b.step(float32(min(now-last, 0.05))) // a slow machine gets slow motion
		last = now
		window.SetTitle("Battle: " + b.String())
		swapchain.Resize(window.GetFramebufferSize())
		check(renderer.Draw(b.scene()))
	}
	return nil
}

// surface bridges to GLFW's binding, which takes the instance as a pointer and returns the surface's address.
func surface(window *glfw.Window, instance vk.Instance) vk.Surface {
	address := must(window.CreateWindowSurface(*(**byte)(unsafe.Pointer(&instance)), nil))
	return **(**vk.Surface)(unsafe.Pointer(&address))
}
