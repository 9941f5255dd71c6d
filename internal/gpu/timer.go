package gpu

import (
	"sync"
	"time"
	"unsafe"

	"github.com/throng/throng/internal/vulkan"
)

// Timer measures GPU time between numbered marks, and never waits: a frame's times are read when
// its slot comes round. On a device without timestamps it does nothing and has no times.
type Timer struct {
	pool    object
	marks   int
	written []bool // by slot
	stamps  []stamp
	period  float64 // nanoseconds a tick, when the stamps were collected
}

// stamp is a query's result as Vulkan writes it.
type stamp struct{ ticks, available uint64 }

// NewTimer makes a timer with marks numbered from 0 in each of the timeline's slots.
func (f *Frames) NewTimer(marks int) (*Timer, error) {
	d := f.dev
	t := &Timer{marks: marks, written: make([]bool, f.Slots()), stamps: make([]stamp, marks)}
	if d.Limits.TimestampBits == 0 {
		return t, nil
	}
	var a vulkan.Arena
	defer a.Free()
	var err error
	t.pool, err = create(d, "timer", &a, vulkan.QueryPoolCreateInfo{
		QueryType: vulkan.QueryTypeTimestamp, QueryCount: uint32(marks * f.Slots()),
	}, d.vk.CreateQueryPool, d.vk.DestroyQueryPool)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Begin collects the times that the current slot last held, and clears its marks. Call it once a
// frame, before any mark and outside a render pass.
func (t *Timer) Begin(r *Recorder) {
	if t.pool.handle == 0 {
		return
	}
	slot := r.frames.slot
	r.fail(t.Collect(slot))
	r.vk.CmdResetQueryPool(r.cmd, t.pool.handle, uint32(slot*t.marks), uint32(t.marks))
	t.written[slot] = true
}

// Mark notes when all earlier commands have finished. Each mark is set at most once a frame, outside
// a render pass.
func (t *Timer) Mark(r *Recorder, mark int) {
	if t.pool.handle == 0 || r.fail(within("a timer's mark", mark, t.marks-1)) {
		return
	}
	// A software driver stamps the time at once unless a barrier makes it finish its work.
	if r.dev.Info.Software {
		r.fullBarrier()
		defer r.fullBarrier()
	}
	r.vk.CmdWriteTimestamp(r.cmd, vulkan.PipelineStageBottomOfPipeBit, t.pool.handle, uint32(r.frames.slot*t.marks+mark))
}

// Collect reads the times of a slot that has finished, for a caller that has waited and wants them now.
func (t *Timer) Collect(slot int) error {
	if t.pool.handle == 0 || !t.written[slot] {
		return nil
	}
	t.written[slot] = false
	clear(t.stamps)
	d := t.pool.dev
	results := Bytes(t.stamps)
	_, err := d.vk.GetQueryPoolResults(d.handle, t.pool.handle, uint32(slot*t.marks), uint32(t.marks),
		uintptr(len(results)), unsafe.Pointer(&results[0]), 16, vulkan.QueryResult64Bit|vulkan.QueryResultWithAvailabilityBit)
	t.period = d.timestampPeriod()
	return err
}

// tickPeriod is the latest reading of a timestampPeriod that changes.
type tickPeriod struct {
	mu         sync.Mutex
	read       time.Time
	properties *vulkan.PhysicalDeviceProperties // apart from the device, whose Go pointers C may not see
}

// timestampPeriod returns the nanoseconds in a tick. On GPUs other than Apple's, MoltenVK measures that
// between one query of the device's properties and the next, so its first answers are rough. A query
// can stall the GPU, so there is at most one a second.
func (d *Device) timestampPeriod() float64 {
	if !d.portable {
		return d.Limits.TimestampPeriod
	}
	p := &d.period
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.properties == nil {
		p.properties = new(vulkan.PhysicalDeviceProperties)
	}
	if time.Since(p.read) >= time.Second {
		d.vk.GetPhysicalDeviceProperties(d.Handles.Physical, p.properties)
		p.read = time.Now()
	}
	return float64(p.properties.Limits.TimestampPeriod)
}

// Between returns the time from one mark to a later one in the frame last collected, if both were set.
func (t *Timer) Between(from, to int) (time.Duration, bool) {
	a, b := t.stamps[from], t.stamps[to]
	if a.available == 0 || b.available == 0 {
		return 0, false
	}
	limits := Limits{TimestampBits: t.pool.dev.Limits.TimestampBits, TimestampPeriod: t.period}
	return limits.elapsed(a.ticks, b.ticks), true
}

func (l *Limits) elapsed(from, to uint64) time.Duration {
	ticks := (to - from) & (1<<l.TimestampBits - 1) // the counter wraps at its own width
	if ticks>>(l.TimestampBits-1) != 0 {
		return 0 // with no barrier between them, two marks may be stamped in either order
	}
	return time.Duration(float64(ticks) * l.TimestampPeriod)
}

// Destroy frees the timer's queries.
func (t *Timer) Destroy() {
	if t != nil {
		t.pool.destroy()
	}
}
