package main

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/throng/throng/vk"
)

// Drivers never drop a pipeline from a cache, so one that has grown this large starts again.
const largestPipelineCache = 64 << 20

// keepPipelines gives a device the pipelines of the last run, and returns what stores them for the next.
// A cache only saves time, so the window runs as well without one, and no failure here is reported.
func keepPipelines(device *vk.Device) (store func()) {
	folder, err := os.UserCacheDir()
	if err != nil {
		return func() {}
	}
	path := filepath.Join(folder, "throng", "pipelines.bin")
	var saved []byte
	if info, err := os.Stat(path); err == nil && info.Size() <= largestPipelineCache {
		saved, _ = os.ReadFile(path)
	}
	_ = device.UsePipelineCache(saved)
	return func() {
		if data, err := device.PipelineCache(); err == nil && !bytes.Equal(data, saved) {
			_ = os.MkdirAll(filepath.Dir(path), 0o700)
			_ = atomic.WriteFile(path, bytes.NewReader(data))
		}
	}
}
