package vk_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/vulkan"
	"github.com/throng/throng/vk"
)

func hostOf(d *vk.Device) vk.Host {
	h := hidden.Of(d).Handles
	return vk.Host{
		Instance: d.Instance(), APIVersion: vk.HostRequirements().APIVersion,
		PhysicalDevice: vk.PhysicalDevice(h.Physical), Device: vk.LogicalDevice(h.Device), QueueFamily: h.QueueFamily,
	}
}

func TestClosingAnAdoptedDeviceLeavesTheHosts(t *testing.T) {
	own := gputest.Open(t)
	loader, err := vulkan.Load()
	if err != nil {
		t.Fatal(err)
	}
	withLoader := hostOf(own)
	withLoader.GetInstanceProcAddr = loader.EntryPoint()
	for _, host := range []vk.Host{hostOf(own), withLoader} {
		d, err := vk.Adopt(host)
		if err != nil {
			t.Fatal(err)
		}
		buffer, err := hidden.Of(d).NewBuffer(16, 0, gpu.DeviceLocal)
		if err != nil || d.Info().Name != own.Info().Name {
			t.Fatalf("adopted %+v: %v", d.Info(), err)
		}
		if _, err := vk.NewSwapchain(d, 1, vk.SwapchainOptions{}); err == nil || hidden.Of(d).WaitIdle() == nil || d.Close() == nil {
			t.Error("it made a swapchain, waited, or closed while in use")
		}
		buffer.Destroy()
		if err := errors.Join(d.Close(), hidden.Of(own).WaitIdle()); err != nil {
			t.Error(err)
		}
	}
}

func TestAHostIsToldWhatItLacks(t *testing.T) {
	own := gputest.Open(t)
	for want, spoil := range map[string]func(*vk.Host){
		"VkInstance":       func(h *vk.Host) { h.Instance = 0 },
		"VkPhysicalDevice": func(h *vk.Host) { h.PhysicalDevice = 0 },
		"VkDevice":         func(h *vk.Host) { h.Device = 0 },
		"Vulkan 1.1":       func(h *vk.Host) { h.APIVersion = 1 << 22 },
		"queue family 99":  func(h *vk.Host) { h.QueueFamily = 99 },
	} {
		host := hostOf(own)
		spoil(&host)
		if _, err := vk.Adopt(host); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if err := host.Check(); (err == nil) != (want == "VkDevice") {
			t.Errorf("checking without %s: %v", want, err)
		}
	}
}
