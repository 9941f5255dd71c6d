package passes

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
)

// A crowdKey is what the members of a crowd have in common.
type crowdKey struct {
	rig    *rig
	depth  int  // the wave that they are posed in
	ridden bool // they carry riders, which would widen the bounds of a horde and keep it from taking turns
	legs   [2][3]int32
	only   *member // if it shares with nobody
}

// A crowd is all of the scene's crowds that have one model, rig and wave. They are posed and drawn as one,
// in chunks that fit the device's limits.
type crowd struct {
	crowdKey
	model *model
	frame uint64 // the last that listed it

	enrolled   []*member // in the order that they joined
	members    []*member // the same, in the order that this frame lists them
	placed     []*member // those that have rows, in the order of those
	characters int

	chunks      []*chunk
	spareFrames spareFrames
	version     uint64 // counts the times that a chunk's buffers have lost their contents

	references blendingTable
	looks      looks
	occluding  bool // this frame culls by occlusion

	// These cover every member.
	modelSpace    modelSpace // only its layers
	bounds        [4]float32
	carries       bool // some character is ridden
	carriesOnLegs bool // by a joint that planted feet turn
}

// stage gathers the transfers that bring the GPU's side of a crowd up to date.
func (p *Pipeline) stage(c *crowd) error {
	p.shrinkRows(c)
	for _, m := range c.members {
		m.fitCarried()
	}
	if c.characters == 0 {
		return nil
	}
	if err := c.references.upload(p.frames); err != nil {
		return err
	}
	if err := p.stageLooks(c); err != nil {
		return err
	}
	c.placeMembers()
	p.cutIntoChunks(c)
	for _, ch := range c.chunks {
		if err := p.stageChunk(ch); err != nil {
			return err
		}
	}
	for _, m := range c.placed {
		m.seen, m.uploaded, m.looks.seen = m.state.Clock(), len(m.rows.slots), m.state.LookIndexClock()
		m.looks.moved = false
	}
	c.coverMembers()
	return p.fitLocals(c)
}

func (p *Pipeline) stageChunk(ch *chunk) error {
	if err := ch.fitRows(p.frames); err != nil {
		return err
	}
	for _, stage := range [...]func(*Pipeline, *chunk) error{
		(*Pipeline).fitPlan, (*Pipeline).stageLookIndices, (*Pipeline).stageSamples, (*Pipeline).stageInstances, (*Pipeline).stageConstraints,
		(*Pipeline).stageFootings, (*Pipeline).fitImpostors,
		(*Pipeline).fitPosedBounds,
	} {
		if err := stage(p, ch); err != nil {
			return err
		}
	}
	return nil
}

// coverMembers fits the crowd's bounds and shaders to all that its members play.
func (c *crowd) coverMembers() {
	first := true
	c.carries, c.carriesOnLegs = false, false
	for _, m := range c.members {
		if m.size() == 0 {
			continue
		}
		if m.boundsStale {
			m.bounds, m.boundsStale = m.model.Allowing(m.modelSpace.uses).BoundsFor(m.additiveLayers, m.state, m.reachInBounds), false
			m.bounds[3] += float32(m.reachInBounds[anyJoint])
		}
		if first {
			c.bounds, first = m.bounds, false
		}
		c.bounds = enclose(c.bounds, m.bounds)
		c.modelSpace.allowFor(m.modelSpace.layers)
		for joint, reach := range m.reachInBounds {
			c.carries = c.carries || reach > 0
			c.carriesOnLegs = c.carriesOnLegs || reach > 0 && m.isOnLeg(joint)
		}
	}
}

// enclose returns the smallest sphere that holds two others.
func enclose(a, b [4]float32) [4]float32 {
	if a[3] < b[3] {
		a, b = b, a
	}
	between := mgl32.Vec3(b[:3]).Sub(mgl32.Vec3(a[:3]))
	growth := (between.Len() + b[3] - a[3]) / 2
	if !(growth > 0) {
		return a
	}
	return mgl32.Vec3(a[:3]).Add(between.Mul(growth / between.Len())).Vec4(a[3] + growth)
}

// chunkSize is the most rows that one of the crowd's chunks has.
func (c *crowd) chunkSize() int { return min(c.rig.chunkSize, maxChunk>>c.looks.halvings) }

// cutIntoChunks shares the members' rows out among chunks.
func (p *Pipeline) cutIntoChunks(c *crowd) {
	last, size := c.placed[len(c.placed)-1], c.chunkSize()
	rows := last.first + len(last.rows.slots)
	count := (rows + size - 1) / size
	c.keepChunks(p.frames, count)
	for i := range count {
		if i == len(c.chunks) {
			c.chunks = append(c.chunks, p.newChunk(c, i*size))
		}
		ch := c.chunks[i]
		clear(ch.spans)
		ch.rows, ch.spans = min(size, rows-ch.first), ch.spans[:0]
	}
	for _, m := range c.placed {
		for done := 0; done < len(m.rows.slots); {
			ch, first := c.chunks[(m.first+done)/size], (m.first+done)%size
			slots := m.rows.slots[done:min(done+size-first, len(m.rows.slots))]
			ch.spans = append(ch.spans, Span{
				ListedCrowd: ListedCrowd{m.source, m.state}, Slots: slots,
				member: m, first: first, uploaded: min(max(m.uploaded-done, 0), len(slots)),
			})
			done += len(slots)
		}
	}
}

// forgetUploads has everything sent again, after a frame whose transfers or passes may not have been recorded.
func (c *crowd) forgetUploads() {
	for _, m := range c.enrolled {
		m.uploaded, m.looks.lookClock, m.looks.outfitClock = 0, 0, 0
	}
	for _, ch := range c.chunks {
		ch.lookOfRow, ch.mounts.ofRow = nil, nil
	}
	c.version++
	c.looks.plainUploaded = false
}

// explain says which crowd an error is about.
func (c *crowd) explain(err error) error { return explain(c.members[0].source, c.characters, err) }

// restBounds returns the box of the model's rest pose.
func (c *crowd) restBounds() (lo, hi mgl32.Vec3) { return c.members[0].source.Model().Bounds() }

func (c *crowd) release(frames *gpu.Frames) {
	c.keepChunks(frames, 0)
	frames.Release(c.references.buffer)
	c.references = blendingTable{}
	c.looks.release(frames)
}

// keepChunks frees the chunks past some count.
func (c *crowd) keepChunks(frames *gpu.Frames, count int) {
	if count < len(c.chunks) {
		for _, ch := range c.chunks[count:] {
			ch.release(frames)
		}
		c.chunks = slices.Delete(c.chunks, count, len(c.chunks))
	}
}
