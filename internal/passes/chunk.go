package passes

import (
	"fmt"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/vk"
)

// chunk is a run of a crowd's rows, with the buffers that its passes work in.
type chunk struct {
	crowd *crowd
	id    uint32 // no other chunk has it, and it is not 0
	first int    // its first row
	rows  int
	spans []Span // in the order of their rows; the rows between them are free

	sent            []sentRow
	moves           layout.MoveConstants // in this frame
	instanceChanges frameBuffer
	mounts          chunkMounts

	rowRoom                                       int
	instances, starts, marks, counts, plan, drawn *gpu.Buffer
	casts, locals, palettes, morphWeights         *gpu.Buffer

	impostors   *gpu.Buffer // nil while its model has none
	posedBounds *gpu.Buffer // for occlusion culling

	turn   int    // in which it is posed
	lender *chunk // whose locals it works in; in the first turn, itself

	sampleCount, sampleRoom int
	sampleSlack             spareFrames
	packingRoom             []int // by worker: its samples in mapped memory
	samples, cursors        *gpu.Buffer

	constraintCount                 int  // in this frame
	solves, overridesMorphs, places bool // which of the passes those need
	constraints                     frameBuffer

	legs                 *layout.Legs // nil unless this frame places feet
	footings, footErrors frameBuffer

	// These are for a crowd with looks.
	lookIndices *gpu.Buffer
	lookOfRow   []uint32 // what lookIndices holds
	lookChanges changes[uint32]
	lists       listSpace

	batch  int                 // its index in the draw list
	sorted []layout.SortedPart // this frame's, which follow the lists in its plan

	jobs     []job      // its own, and then one for each mesh
	drawSets []*gpu.Set // by mesh
}

// size is the number of the chunk's rows.
func (ch *chunk) size() int { return ch.rows }

// A Span is the part of one of the scene's crowds that lies in one chunk.
type Span struct {
	ListedCrowd
	Slots []int32 // by row, in rising order; some may be vacant

	member   *member
	first    int // its first row in the chunk
	uploaded int // how many rows, from its first, hold the slot that they had at the last upload
}

func (ch *chunk) fitRows(frames *gpu.Frames) (err error) {
	if ch.size() <= ch.rowRoom {
		return nil
	}
	ch.releaseRows(frames)
	m, room := ch.crowd.model, roomFor(ch.size(), ch.crowd.chunkSize())
	buffer := func(size int) (b *gpu.Buffer) {
		if err == nil {
			b, err = frames.Device().NewBuffer(size, gpu.ViewedUsage|gpu.VertexUsage, gpu.DeviceLocal)
		}
		return b
	}
	ch.instances = buffer(room * layout.Size[layout.Instance]())
	ch.starts = buffer(4 * (room + 1))
	ch.marks = buffer(4 * room)
	ch.casts = buffer(4 * room)
	ch.counts = buffer(4 * (layout.Bins + layout.FarCounts) * cullGroups(room))
	ch.drawn = buffer(room * layout.Size[layout.Drawn]())
	ch.palettes = buffer(room * m.paletteBytes())
	ch.morphWeights = buffer(4 * room * (m.Tracks - m.Joints))
	if err != nil {
		return err
	}
	ch.rowRoom, ch.sent = room, make([]sentRow, room)
	for i := range ch.spans {
		ch.spans[i].uploaded = 0
	}
	ch.crowd.version++
	return nil
}

// fitPlan makes the plan buffer, with room for the crowd's lists if it has any.
func (p *Pipeline) fitPlan(ch *chunk) (err error) {
	m := ch.crowd.model
	ch.lists = ch.crowd.listing().space(&m.Model, ch.rowRoom)
	size := ch.lists.end + m.sortedBytes()
	if ch.plan != nil && size <= ch.plan.Size() && ch.plan.Size() < 2*size {
		return nil
	}
	p.frames.Release(ch.plan)
	if ch.plan, err = p.device.NewBuffer(size, gpu.StorageUsage|gpu.IndirectUsage, gpu.DeviceLocal); err != nil {
		return err
	}
	if err = p.frames.Upload(ch.plan, m.boneMapOffset(), gpu.Bytes(m.BoneMap)); err != nil {
		p.frames.Release(ch.plan)
		ch.plan = nil
	}
	return err
}

func (ch *chunk) fitSamples(frames *gpu.Frames, samples int) (err error) {
	most := largestBuffer(frames.Device()) / layout.Size[layout.Cursor]()
	if samples > most {
		return fmt.Errorf("%d samples for %d characters are %w, which allow %d", samples, ch.size(), vk.ErrLimit, most)
	}
	frames.Release(ch.samples, ch.cursors)
	ch.samples, ch.cursors, ch.sampleRoom = nil, nil, 0
	room := roomFor(samples, most)
	if ch.cursors, err = frames.Device().NewBuffer(room*layout.Size[layout.Cursor](), gpu.ViewedUsage, gpu.DeviceLocal); err != nil {
		return err
	}
	if ch.samples, err = frames.Device().NewBuffer(room*layout.Size[layout.Sample](), gpu.StorageUsage, gpu.DeviceLocal); err != nil {
		return err
	}
	ch.sampleRoom = room
	return nil
}

func (ch *chunk) releaseRows(frames *gpu.Frames) {
	for _, b := range [...]**gpu.Buffer{&ch.impostors, &ch.instances, &ch.starts, &ch.marks, &ch.casts, &ch.counts, &ch.plan, &ch.drawn, &ch.locals, &ch.palettes, &ch.morphWeights, &ch.lookIndices, &ch.posedBounds} {
		frames.Release(*b)
		*b = nil
	}
	ch.mounts.release(frames)
	ch.rowRoom, ch.lookOfRow = 0, nil
}

func (ch *chunk) release(frames *gpu.Frames) {
	for i := range ch.jobs {
		ch.jobs[i].unbind(frames)
	}
	ch.releaseRows(frames)
	frames.Release(ch.samples, ch.cursors, ch.constraints.buffer, ch.footings.buffer, ch.footErrors.buffer, ch.instanceChanges.buffer, ch.lookChanges.buffer)
}

func cullGroups(rows int) int {
	return (rows + layout.CullGroupSize - 1) / layout.CullGroupSize
}
