package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Frames is one owner's timeline of frames in flight. It records, and never submits or waits: the
// caller says when work has finished. It is for one goroutine at a time.
type Frames struct {
	dev      *Device
	recorder Recorder
	scratch  []linear // by slot
	slot     int
	open     bool   // between Begin and End
	busy     uint64 // a bit for each slot whose work may be unfinished
	released []released
	staging  linear // holds the data of the queued uploads
	uploads  []upload
	closed   bool
}

// released is a resource that waits for some slots to finish.
type released struct {
	resource Resource
	slots    uint64
}

// NewFrames makes a timeline with a slot for each frame in flight.
func (d *Device) NewFrames(slots int) (*Frames, error) {
	if slots < 1 || slots > 64 {
		return nil, fmt.Errorf("frames in flight must number 1 to 64, not %d", slots)
	}
	if err := d.retain("frame timeline"); err != nil {
		return nil, err
	}
	f := &Frames{dev: d, scratch: make([]linear, slots)}
	f.recorder = Recorder{frames: f, dev: d, vk: d.vk}
	return f, nil
}

// Device returns the device that made the timeline.
func (f *Frames) Device() *Device { return f.dev }

// Slots returns the number of slots.
func (f *Frames) Slots() int { return len(f.scratch) }

// Slot returns the slot last begun.
func (f *Frames) Slot() int { return f.slot }

// Begin starts a frame in a slot whose previous work the caller knows to have finished. It frees
// what waited for that.
func (f *Frames) Begin(slot int) error {
	if f.closed {
		return fmt.Errorf("frames: %w", ErrClosed)
	}
	if slot < 0 || slot >= len(f.scratch) {
		return fmt.Errorf("frame slot %d is not among the %d in flight", slot, len(f.scratch))
	}
	f.finish(1 << slot)
	f.scratch[slot].reset()
	f.slot, f.open = slot, true
	f.busy |= 1 << slot
	f.recorder.err, f.recorder.inPass, f.recorder.counts = nil, false, Counts{}
	return nil
}

// Record returns the timeline's one recorder, pointed at a command buffer of the current frame. It
// records nothing itself, so the command buffer may be inside a host's render pass.
func (f *Frames) Record(cmd CommandBuffer) *Recorder {
	f.recorder.cmd, f.recorder.pipeline = uintptr(cmd), nil
	return &f.recorder
}

// Scratch returns mapped memory, aligned for any binding, that lasts until the slot begins again.
// Fill it before [Frames.End].
func (f *Frames) Scratch(size int) (Scratch, error) {
	if !f.open {
		return Scratch{}, errors.New("scratch memory is to be had only during a frame")
	}
	return f.scratch[f.slot].take(f.dev, size)
}

// End shows the GPU the frame's scratch memory, and returns the first command that was refused. It
// records nothing. Submit the frame even after an error, or else stop using the resources that it
// touched: they remember what was recorded.
func (f *Frames) End() error {
	f.open = false
	return cmp.Or(f.recorder.err, f.scratch[f.slot].flush())
}

// Release destroys resources once the frames begun so far have finished, in the order given, and
// drops their queued uploads. Nil resources are ignored.
func (f *Frames) Release(resources ...Resource) {
	for _, r := range resources {
		if r == nil {
			continue
		}
		f.uploads = slices.DeleteFunc(f.uploads, func(u upload) bool { return u.target() == r })
		if f.busy == 0 {
			r.Destroy()
		} else {
			f.released = append(f.released, released{r, f.busy})
		}
	}
}

// Idle reports, between frames, that all of them have finished, and frees what waited for them.
func (f *Frames) Idle() { f.finish(f.busy) }

func (f *Frames) finish(slots uint64) {
	f.busy &^= slots
	for i := range f.released {
		r := &f.released[i]
		if r.slots &^= slots; r.slots == 0 {
			r.resource.Destroy()
		}
	}
	f.released = slices.DeleteFunc(f.released, func(r released) bool { return r.slots == 0 })
}

// Destroy frees staging and scratch memory and all that was released. Every frame must have finished.
func (f *Frames) Destroy() {
	if f == nil || f.closed {
		return
	}
	f.Idle()
	for i := range f.scratch {
		f.scratch[i].destroy()
	}
	f.staging.destroy()
	f.recorder.arena.Free()
	f.uploads, f.open, f.closed = nil, false, true
	f.dev.drop("frame timeline")
}
