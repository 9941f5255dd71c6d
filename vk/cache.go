package vk

import (
	"fmt"

	"github.com/throng/throng/internal/hidden"
)

// UsePipelineCache makes the device keep the pipelines that it compiles, starting from what
// [Device.PipelineCache] returned in an earlier run, or from nil. Call it once, before making renderers.
//
// Bytes that are damaged, or from another device or driver, are ignored. The check is against accidents:
// the driver runs what a cache holds, so do not take one from a stranger.
func (d *Device) UsePipelineCache(saved []byte) error {
	dev := hidden.Of(d)
	if dev == nil {
		return fmt.Errorf("device: %w", ErrClosed)
	}
	accepted, err := dev.UsePipelineCache(saved)
	if err == nil {
		dev.Logger.Debug("made a pipeline cache", "savedBytes", len(saved), "accepted", accepted)
	}
	return err
}

// PipelineCache returns the pipelines compiled since [Device.UsePipelineCache] and those given to it, as
// bytes to store. It can be called at any time before Close, even once the renderers are closed.
func (d *Device) PipelineCache() ([]byte, error) {
	dev := hidden.Of(d)
	if dev == nil {
		return nil, fmt.Errorf("device: %w", ErrClosed)
	}
	return dev.PipelineCache()
}
