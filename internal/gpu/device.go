package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/throng/throng/internal/vulkan"
)

// Errors that callers tell apart. Package vk documents them.
var (
	ErrNoDriver     = vulkan.ErrNoDriver
	ErrDeviceLost   = vulkan.ErrDeviceLost
	ErrOutOfMemory  = vulkan.ErrOutOfMemory
	ErrNoValidation = errors.New("the Vulkan validation layer is not installed")
	ErrValidation   = errors.New("the Vulkan validation layer reported errors")
	ErrLimit        = errors.New("past the device's limits")
	ErrClosed       = errors.New("used after Close")
)

// Handles are the Vulkan objects behind a device.
type Handles struct {
	Instance, Physical, Device, Queue uintptr
	QueueFamily                       uint32
}

// Device makes resources. Its methods are safe for concurrent use, and its fields never change.
type Device struct {
	Info     Info
	Limits   Limits
	Features Features
	Handles  Handles
	Logger   *slog.Logger // never nil
	// DepthFormat is the most precise depth attachment, and ShadowFormat the most precise that can
	// also be sampled. Neither has stencil.
	DepthFormat, ShadowFormat Format

	vk         *vulkan.Table
	handle     uintptr
	owned      *instance // nil when the instance and the device are a host's
	canPresent bool
	portable   bool          // the driver is a layer over another API, as MoltenVK is over Metal
	identity   string        // of the device and its driver
	cache      atomic.Uint64 // a VkPipelineCache, or 0
	period     tickPeriod
	memory     allocator
	queueLock  sync.Mutex

	mu       sync.Mutex
	closed   bool
	live     map[string]int // objects by kind
	messages []string       // from validation
}

// newDevice wraps a logical device, whoever made it.
func newDevice(vk *vulkan.Table, ad adapter, h Handles, enabled Features, c Config) *Device {
	d := &Device{
		Info: ad.Info, Limits: queryLimits(vk, ad, enabled), Features: enabled, Handles: h,
		Logger: cmp.Or(c.Logger, slog.New(slog.DiscardHandler)),
		vk:     vk, handle: h.Device, live: map[string]int{},
		portable: slices.Contains(ad.extensions, portabilitySubset), identity: ad.identity,
	}
	if c.Force.Limits != nil {
		c.Force.Limits(&d.Limits)
	}
	d.memory.init(d, c.Force)
	d.DepthFormat, d.ShadowFormat = d.bestDepthFormat(CanDepth), d.bestDepthFormat(CanDepth|CanSample)
	return d
}

// Stats are running totals over all of a device's owners.
type Stats struct {
	DeviceBytes int // held in Vulkan allocations of every kind
	UsedBytes   int // the part of that which resources occupy
	Allocations int // live Vulkan allocations
	Objects     int // live resources
}

// Stats returns the totals now.
func (d *Device) Stats() Stats {
	s := d.memory.stats()
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, n := range d.live {
		s.Objects += n
	}
	return s
}

// WaitIdle waits for all that was submitted to the device's queue.
func (d *Device) WaitIdle() error {
	if err := d.retain("wait"); err != nil {
		return err
	}
	defer d.drop("wait")
	return d.waitIdle()
}

func (d *Device) waitIdle() error {
	if err := d.maySubmit(); err != nil {
		return err
	}
	d.queueLock.Lock()
	defer d.queueLock.Unlock()
	return d.vk.QueueWaitIdle(d.Handles.Queue)
}

// ValidationError returns all that validation has reported so far, or nil.
func (d *Device) ValidationError() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.validationError()
}

func (d *Device) validationError() error {
	if !d.closed && d.owned != nil && d.owned.log != nil {
		d.noteMessages(d.owned.log.Take())
	}
	if len(d.messages) == 0 {
		return nil
	}
	return fmt.Errorf("%w:\n%s", ErrValidation, strings.Join(d.messages, "\n"))
}

func (d *Device) noteMessages(messages []string) {
	const kept = 100
	for _, m := range messages {
		d.Logger.Error("Vulkan validation", "message", m)
		if len(d.messages) < kept {
			d.messages = append(d.messages, m)
		}
	}
}

// Close destroys the device and instance if they are ours, and returns what validation reported.
// While resources are alive it names them and leaves the device open, since their owners would
// otherwise crash in the driver.
func (d *Device) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return nil
	}
	if len(d.live) > 0 {
		var leaks []string
		for _, kind := range slices.Sorted(maps.Keys(d.live)) {
			leaks = append(leaks, fmt.Sprintf("%s: %d", kind, d.live[kind]))
		}
		return errors.Join(fmt.Errorf("the device is still in use (%s); close what was made from it first", strings.Join(leaks, ", ")), d.validationError())
	}
	d.closed = true
	if cache := d.cache.Swap(0); cache != 0 {
		d.vk.DestroyPipelineCache(d.handle, cache)
	}
	var err error
	if d.owned != nil {
		err = d.waitIdle()
		d.vk.DestroyDevice(d.handle)
		d.noteMessages(d.owned.destroy())
	}
	return errors.Join(err, d.validationError())
}

// retain counts an object as alive, which keeps the device open.
func (d *Device) retain(kind string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return fmt.Errorf("device: %w", ErrClosed)
	}
	d.live[kind]++
	return nil
}

func (d *Device) drop(kind string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.live[kind]--; d.live[kind] == 0 {
		delete(d.live, kind)
	}
}

// Resource is anything that a device made.
type Resource interface{ Destroy() }

// object is one Vulkan object and the way to destroy it. The zero value is no object.
type object struct {
	dev        *Device
	handle     uint64
	kind       string
	destructor func(device uintptr, handle uint64)
}

// create calls a vkCreate command. Whatever info points at must be in the arena.
func create[Info any](d *Device, kind string, a *vulkan.Arena, info Info,
	constructor func(uintptr, *Info, *uint64) error, destructor func(uintptr, uint64),
) (object, error) {
	if err := d.retain(kind); err != nil {
		return object{}, err
	}
	var handle uint64
	if err := constructor(d.handle, vulkan.Put(a, info), &handle); err != nil {
		d.drop(kind)
		return object{}, err
	}
	return object{d, handle, kind, destructor}, nil
}

func (o *object) destroy() {
	if o.handle != 0 {
		o.destructor(o.dev.handle, o.handle)
		o.handle = 0
		o.dev.drop(o.kind)
	}
}

// within returns an [ErrLimit] when need exceeds limit.
func within(what string, need, limit int) error {
	if need > limit {
		return fmt.Errorf("%w: %s is %d, and the most allowed is %d", ErrLimit, what, need, limit)
	}
	return nil
}

// AlignUp rounds n up to a multiple of alignment.
func AlignUp(n, alignment int) int { return (n + alignment - 1) / alignment * alignment }
