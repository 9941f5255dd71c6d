package passes

import (
	"fmt"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
)

// crowd is a scene.Crowd on the GPU, cut into chunks that fit the device's limits.
type crowd struct {
	source *scene.Crowd
	state  crowdstate.View
	model  *model
	rig    *rig
	rows   rows
	chunks []*chunk
	depth  int    // how many crowds it rides, one on another
	frame  uint64 // the last that listed it

	references *gpu.Buffer
	blendings  int // how many of the graph's are in references

	modelSpace modelSpace
	looks      looks

	bounds         [4]float32
	boundsStale    bool
	additiveLayers int             // the most that bounds allow for
	useClock       uint64          // the state's, when the rig was last fitted
	reachInBounds  map[int]float64 // by joint: the reach of riders that bounds allow for
	reachNow       map[int]float64 // by joint: the reach of this frame's riders

	// These are for its characters that ride others.
	riderReaches riderReaches
	mounts       mounts
}

// stage records the copies that bring the GPU's side of a crowd up to date.
func (p *Pipeline) stage(rec *gpu.Recorder, c *crowd) error {
	c.fitCarried()
	if p.shouldShrink(&c.rows.spareFrames, max(c.source.Len(), fewRows), len(c.rows.slots)) {
		c.releaseChunks(p.frames)
		c.rows.forget()
	}
	if c.source.Len() == 0 {
		return nil
	}
	if err := p.fitRig(c); err != nil {
		return err
	}
	if err := c.uploadReferences(p.frames); err != nil {
		return err
	}
	if err := p.stageLooks(rec, c); err != nil {
		return err
	}
	p.cutIntoChunks(c)
	for _, ch := range c.chunks {
		if err := ch.fitRows(rec, p.frames); err != nil {
			return err
		}
		if err := p.fitPlan(ch); err != nil {
			return err
		}
		if err := p.stageLookIndices(rec, ch); err != nil {
			return err
		}
		if err := p.stageSamples(rec, ch); err != nil {
			return err
		}
		if err := p.stageInstances(rec, ch); err != nil {
			return err
		}
		if err := p.stageConstraints(rec, ch); err != nil {
			return err
		}
	}
	if c.boundsStale {
		c.bounds, c.boundsStale = c.model.Allowing(c.modelSpace.uses).BoundsFor(c.additiveLayers, c.state, c.reachInBounds), false
	}
	return nil
}

// chunkSize is the most rows that one of the crowd's chunks has.
func (c *crowd) chunkSize() int { return min(c.rig.chunkSize, maxChunk>>c.looks.halvings) }

// cutIntoChunks gives new characters their rows, and shares the rows out among chunks.
func (p *Pipeline) cutIntoChunks(c *crowd) {
	firstChanged, size := c.rows.cover(c.state), c.chunkSize()
	for i, first := 0, 0; first < len(c.rows.slots); i, first = i+1, first+size {
		if i == len(c.chunks) {
			c.chunks = append(c.chunks, p.newChunk(c, first))
		}
		ch := c.chunks[i]
		ch.slots = c.rows.slots[first:min(first+size, len(c.rows.slots))]
		ch.uploaded = min(ch.uploaded, max(firstChanged-first, 0))
	}
}

// locate returns the chunk that holds an occupied slot, and its row in that chunk.
func (c *crowd) locate(slot int) (*chunk, uint32) {
	row := c.rows.of(slot)
	return c.chunks[row/c.chunkSize()], uint32(row % c.chunkSize())
}

func (c *crowd) uploadReferences(frames *gpu.Frames) error {
	blendings := c.source.Blendings()
	if len(blendings) == 0 {
		blendings = []graph.Blending{{}}
	}
	if len(blendings) == c.blendings {
		return nil
	}
	if len(blendings) > layout.MaxBlendings {
		return fmt.Errorf("its layers have had %d different masks, past the limit of %d", len(blendings), layout.MaxBlendings)
	}
	var references []layout.Reference
	for _, blending := range blendings {
		references = c.rig.AppendReferences(references, blending)
	}
	buffer, err := frames.NewBufferFrom(gpu.Bytes(references), gpu.StorageUsage)
	if err != nil {
		return err
	}
	frames.Release(c.references)
	c.references, c.blendings = buffer, len(blendings)
	return nil
}

// stageSamples packs straight into mapped memory. If the samples outgrow their room, it makes more and packs again.
func (p *Pipeline) stageSamples(rec *gpu.Recorder, ch *chunk) error {
	if p.shouldShrink(&ch.sampleSlack, max(ch.sampleCount, samplesInAFade*ch.size(), fewBytes/layout.Size[layout.Sample]()), ch.sampleRoom) {
		if err := ch.fitSamples(p.frames, ch.sampleCount); err != nil {
			return err
		}
	}
	startsSize := 4 * (ch.size() + 1)
	for {
		scratch, err := p.frames.Scratch(startsSize + ch.sampleRoom*layout.Size[layout.Sample]())
		if err != nil {
			return err
		}
		began := clock.Now()
		packed := pack(ch.crowd.source.Animator, ch.crowd.state, ch.slots, gpu.Slice[uint32](scratch.Bytes[:startsSize]), gpu.Slice[layout.Sample](scratch.Bytes[startsSize:]))
		p.meter.stats.Pack += clock.Since(began)
		if packed.longest > maxSamples {
			return fmt.Errorf("a character plays %d clips at once, past the limit of %d", packed.longest, maxSamples)
		}
		if packed.room > ch.sampleRoom || ch.samples == nil {
			if err := ch.fitSamples(p.frames, packed.room); err != nil {
				return err
			}
			continue
		}
		// The allowance for additive layers never falls, so that fades do not keep remaking the bounds.
		if c := ch.crowd; packed.additiveLayers > c.additiveLayers {
			c.additiveLayers, c.boundsStale = packed.additiveLayers, true
		}
		ch.crowd.modelSpace.allowFor(packed.modelSpaceLayers)
		ch.sampleCount = packed.samples
		size := packed.samples * layout.Size[layout.Sample]()
		rec.Copy(ch.starts, scratch.Buffer, gpu.Region{From: scratch.Offset, Size: startsSize})
		if size > 0 {
			rec.Copy(ch.samples, scratch.Buffer, gpu.Region{From: scratch.Offset + startsSize, Size: size})
		}
		p.meter.stats.UploadBytes += startsSize + size
		return nil
	}
}

// explain says which crowd an error is about.
func (c *crowd) explain(err error) error {
	return fmt.Errorf("a crowd of %d of %q: %w", c.source.Len(), c.source.Model().Name(), err)
}

func (c *crowd) mixedWinding() bool {
	return c.model.MayMirror || c.state.MayMirror() || c.mounts.mirrored
}

func (c *crowd) release(frames *gpu.Frames) {
	c.releaseChunks(frames)
	frames.Release(c.references)
	c.references, c.blendings = nil, 0
	c.looks.release(frames)
}

func (c *crowd) releaseChunks(frames *gpu.Frames) {
	for _, ch := range c.chunks {
		ch.release(frames)
	}
	c.mounts.release(frames)
	c.chunks = nil
}
