package passes

import (
	"fmt"
	"iter"
	"time"

	"github.com/throng/throng/graph"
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
	chunks []*chunk
	depth  int    // how many crowds it rides, one on another
	frame  uint64 // the last that listed it

	references *gpu.Buffer
	blendings  int // how many of the graph's are in references

	bounds         [4]float32
	boundsStale    bool
	additiveLayers int             // the most that bounds allow for
	useClock       uint64          // the state's, when the rig was last fitted
	carried        map[int]float64 // by joint: how far its riders have reached

	mounts mounts
}

// stage records the copies that bring the GPU's side of a crowd up to date.
func (p *Pipeline) stage(rec *gpu.Recorder, c *crowd) error {
	slots := len(c.state.Instances())
	if c.source.Len() == 0 {
		return nil
	}
	if err := p.fitRig(c); err != nil {
		return err
	}
	if err := c.uploadReferences(p.frames); err != nil {
		return err
	}
	for i, first := 0, 0; first < slots; i, first = i+1, first+c.rig.chunkSize {
		if i == len(c.chunks) {
			c.chunks = append(c.chunks, p.newChunk(c, first))
		}
		ch := c.chunks[i]
		if err := ch.fitSlots(rec, p.frames, min(slots-first, c.rig.chunkSize)); err != nil {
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
		c.bounds, c.boundsStale = c.model.BoundsFor(c.additiveLayers, c.state, c.carried), false
	}
	return nil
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

// stageSamples packs straight into mapped memory, and again into more if that proves too little.
func (p *Pipeline) stageSamples(rec *gpu.Recorder, ch *chunk) error {
	startsSize := 4 * (ch.slots + 1)
	for {
		scratch, err := p.frames.Scratch(startsSize + ch.sampleRoom*layout.Size[layout.Sample]())
		if err != nil {
			return err
		}
		began := time.Now()
		packed := pack(ch.crowd.source.Animator, ch.crowd.state, ch.first, gpu.Slice[uint32](scratch.Bytes[:startsSize]), gpu.Slice[layout.Sample](scratch.Bytes[startsSize:]))
		p.meter.stats.Pack += time.Since(began)
		if packed.longest > maxSamples {
			return fmt.Errorf("a character plays %d clips at once, past the limit of %d", packed.longest, maxSamples)
		}
		if packed.room > ch.sampleRoom || ch.samples == nil {
			if err := ch.fitSamples(p.frames, packed.room); err != nil {
				return err
			}
			continue
		}
		// Bounds never shrink, so they do not flicker.
		if c := ch.crowd; packed.additiveLayers > c.additiveLayers {
			c.additiveLayers, c.boundsStale = packed.additiveLayers, true
		}
		size := packed.samples * layout.Size[layout.Sample]()
		rec.Copy(ch.starts, scratch.Buffer, gpu.Region{From: scratch.Offset, Size: startsSize})
		if size > 0 {
			rec.Copy(ch.samples, scratch.Buffer, gpu.Region{From: scratch.Offset + startsSize, Size: size})
		}
		p.meter.stats.UploadBytes += startsSize + size
		return nil
	}
}

// stageInstances patches the transforms and tints that have changed.
func (p *Pipeline) stageInstances(rec *gpu.Recorder, ch *chunk) error {
	state, size := ch.crowd.state, layout.Size[layout.Instance]()
	total := 0
	p.regions = p.regions[:0]
	for first, end := range changed(state, ch.seen, ch.first, ch.first+ch.slots) {
		p.regions = append(p.regions, gpu.Region{From: total, To: (first - ch.first) * size, Size: (end - first) * size})
		total += (end - first) * size
	}
	if total > 0 {
		scratch, err := p.frames.Scratch(total)
		if err != nil {
			return err
		}
		all := gpu.Bytes(state.Instances()[ch.first:])
		for i, region := range p.regions {
			copy(scratch.Bytes[region.From:], all[region.To:region.To+region.Size])
			p.regions[i].From += scratch.Offset
		}
		rec.Copy(ch.instances, scratch.Buffer, p.regions...)
		p.meter.stats.UploadBytes += total
	}
	ch.seen = state.Clock()
	return nil
}

// changed yields the runs of slots, between from and to, that have changed since a reading of the
// clock. It bridges short gaps, since one more copy costs a GPU more than a few more bytes.
func changed(state crowdstate.View, since uint64, from, to int) iter.Seq2[int, int] {
	const longestGap = 3
	return func(yield func(first, end int) bool) {
		if since == state.Clock() {
			return
		}
		first, end, stamps := 0, 0, state.Stamps()
		for slot := from; slot < to; slot++ {
			if stamps[slot] <= since {
				continue
			}
			if end == first || slot-end > longestGap {
				if end > first && !yield(first, end) {
					return
				}
				first = slot
			}
			end = slot + 1
		}
		if end > first {
			yield(first, end)
		}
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
	for _, ch := range c.chunks {
		for i := range ch.jobs {
			ch.jobs[i].unbind(frames)
		}
		ch.releaseSlots(frames)
		frames.Release(ch.samples, ch.cursors, ch.constraints)
	}
	c.mounts.release(frames)
	frames.Release(c.references)
	c.chunks, c.references, c.blendings = nil, nil, 0
}
