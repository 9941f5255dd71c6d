package passes

import (
	"time"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// Stats are the passes' part of render.Stats, which describes them.
type Stats struct {
	Characters, UploadBytes                   int
	Visible, Posed, ComputeSkinned, Triangles int
	SkinnedVertices, ShadowTriangles, Far     int
	Impostors                                 int
	Occluded                                  int
	TestedOcclusion                           bool
	Pack, Upload, Cull, Pose, Skin            time.Duration
}

// Stats returns figures for recent frames.
func (p *Pipeline) Stats() Stats { return p.meter.stats }

// The instants that are timed.
const (
	began = iota
	uploaded
	culled
	posed
	skinned
	markCount
)

// meter reads the GPU's counts and times when a slot comes round again.
type meter struct {
	stats    Stats
	timer    *gpu.Timer // nil without timing
	readback *gpu.Buffer
	pending  []bool // by slot

	occluding      []bool // by slot: its frame culled by occlusion
	mostlyOccluded bool   // of the triangles that were tested, most were hidden
}

// totalsStride keeps slots in separate atoms of non-coherent memory.
const totalsStride = 256

func (m *meter) create(frames *gpu.Frames, timing bool) (err error) {
	m.pending, m.occluding = make([]bool, frames.Slots()), make([]bool, frames.Slots())
	if m.readback, err = frames.Device().NewBuffer(frames.Slots()*totalsStride, 0, gpu.Readback); err != nil || !timing {
		return err
	}
	m.timer, err = frames.NewTimer(markCount)
	return err
}

func (m *meter) begin(rec *gpu.Recorder, slot int) error {
	m.stats.Characters, m.stats.UploadBytes, m.stats.Pack = 0, 0, 0
	if err := m.collect(slot); err != nil {
		return err
	}
	if m.timer != nil {
		m.timer.Begin(rec)
	}
	return nil
}

func (m *meter) mark(rec *gpu.Recorder, instant int) {
	if m.timer != nil {
		m.timer.Mark(rec, instant)
	}
}

func (m *meter) end(rec *gpu.Recorder, totals *gpu.Buffer, slot int, occluding bool) {
	rec.Copy(m.readback, totals, gpu.Region{To: slot * totalsStride, Size: layout.Size[layout.Totals]()})
	rec.Use(m.readback.As(gpu.HostRead))
	m.pending[slot], m.occluding[slot] = true, occluding
}

func (m *meter) collectAll(lastSlot int) error {
	err := m.collect(lastSlot)
	clear(m.pending) // the other slots hold older frames, whose figures must not replace these
	return err
}

func (m *meter) collect(slot int) error {
	if !m.pending[slot] {
		return nil
	}
	m.pending[slot] = false
	if err := m.readback.Invalidate(slot*totalsStride, totalsStride); err != nil {
		return err
	}
	totals := gpu.Slice[layout.Totals](m.readback.Bytes()[slot*totalsStride:])[0]
	m.stats.Visible, m.stats.Posed, m.stats.ComputeSkinned = int(totals.Visible), int(totals.Posed), int(totals.ComputeSkinned)
	m.stats.SkinnedVertices = int(totals.SkinnedVertices)
	m.stats.TestedOcclusion = m.occluding[slot]
	m.stats.Occluded, m.mostlyOccluded = int(totals.Occluded), totals.OcclusionBalance > 0
	m.stats.Far = int(totals.Far)
	m.stats.Triangles = int(totals.TrianglesHigh)<<32 | int(totals.TrianglesLow)
	m.stats.ShadowTriangles = int(totals.CastHigh)<<32 | int(totals.CastLow)
	m.stats.Impostors = int(totals.Impostors)
	m.stats.Visible, m.stats.Triangles = m.stats.Visible+m.stats.Impostors, m.stats.Triangles+m.stats.Impostors
	m.stats.ShadowTriangles += int(totals.ImpostorCasters)
	if m.timer == nil {
		return nil
	}
	err := m.timer.Collect(slot)
	m.stats.Upload, _ = m.timer.Between(began, uploaded)
	m.stats.Cull, _ = m.timer.Between(uploaded, culled)
	m.stats.Pose, _ = m.timer.Between(culled, posed)
	m.stats.Skin, _ = m.timer.Between(posed, skinned)
	return err
}
