package gpu

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"unsafe"

	"github.com/throng/throng/internal/vulkan"
)

// A saved pipeline cache is a checksum and then the driver's own bytes. Drivers trust those bytes, and
// some crash on damaged or foreign ones. The checksum covers the driver's identity too, so it catches both.

// UsePipelineCache makes later pipelines go through a cache, which starts from saved if that is intact
// and from this device and driver. It reports whether it was.
func (d *Device) UsePipelineCache(saved []byte) (accepted bool, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return false, fmt.Errorf("device: %w", ErrClosed)
	}
	if d.cache.Load() != 0 {
		return false, errors.New("the device already has a pipeline cache")
	}
	if len(saved) > sha256.Size {
		sum, data := saved[:sha256.Size], saved[sha256.Size:]
		if bytes.Equal(sum, d.cacheChecksum(data)) && d.createCache(data) == nil {
			return true, nil
		}
	}
	return false, d.createCache(nil)
}

func (d *Device) createCache(data []byte) error {
	var a vulkan.Arena
	defer a.Free()
	info := vulkan.PipelineCacheCreateInfo{InitialDataSize: uintptr(len(data)), PInitialData: vulkan.Raw(&a, data...)}
	var handle uint64
	if err := d.vk.CreatePipelineCache(d.handle, vulkan.Put(&a, info), &handle); err != nil {
		return err
	}
	d.cache.Store(handle)
	return nil
}

// PipelineCache returns what the cache now holds, for [Device.UsePipelineCache] in a later run.
func (d *Device) PipelineCache() ([]byte, error) {
	if err := d.retain("query"); err != nil {
		return nil, err
	}
	defer d.drop("query")
	cache := d.cache.Load()
	if cache == 0 {
		return nil, errors.New("the device has no pipeline cache; call UsePipelineCache before making renderers")
	}
	var size uintptr
	if _, err := d.vk.GetPipelineCacheData(d.handle, cache, &size, nil); err != nil {
		return nil, err
	}
	// If the cache has grown meanwhile, the driver writes as many whole entries as fit.
	data := make([]byte, size)
	if _, err := d.vk.GetPipelineCacheData(d.handle, cache, &size, unsafe.Pointer(unsafe.SliceData(data))); err != nil {
		return nil, err
	}
	return append(d.cacheChecksum(data[:size]), data[:size]...), nil
}

func (d *Device) cacheChecksum(data []byte) []byte {
	sum := sha256.New()
	sum.Write([]byte(d.identity))
	sum.Write(data)
	return sum.Sum(nil)
}
