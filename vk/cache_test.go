package vk_test

import (
	"errors"
	"testing"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/vk"
)

func TestAPipelineCacheIsMadeOnceAndBeforeClose(t *testing.T) {
	device := gputest.Open(t)
	if _, err := device.PipelineCache(); err == nil {
		t.Error("a device has a cache that nobody asked for")
	}
	if first, second := device.UsePipelineCache([]byte("rubbish")), device.UsePipelineCache(nil); first != nil || second == nil {
		t.Errorf("the first cache gives %v, and the second %v", first, second)
	}
	if data, err := device.PipelineCache(); err != nil || len(data) == 0 {
		t.Errorf("got %d bytes, %v", len(data), err)
	}
	if err := device.Close(); err != nil {
		t.Fatal(err)
	}
	for _, closed := range []*vk.Device{device, {}, nil} {
		if _, err := closed.PipelineCache(); !errors.Is(err, vk.ErrClosed) || !errors.Is(closed.UsePipelineCache(nil), vk.ErrClosed) {
			t.Errorf("a closed device gives %v", err)
		}
	}
}
