package passes

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// stageSamples packs straight into mapped memory, where each worker has room of its own. If the samples
// outgrow that, it makes more and packs again.
func (p *Pipeline) stageSamples(ch *chunk) error {
	sampleSize, workers := layout.Size[layout.Sample](), p.workers.divide(ch)
	if p.shouldShrink(&ch.sampleSlack, max(ch.sampleCount, samplesInAFade*ch.size(), fewBytes/sampleSize), ch.sampleRoom) {
		ch.packingRoom = nil
		if err := ch.fitSamples(p.frames, ch.sampleCount); err != nil {
			return err
		}
	}
	if len(ch.packingRoom) != len(workers) {
		ch.packingRoom = make([]int, len(workers))
	}
	for {
		room := 0
		for _, own := range ch.packingRoom {
			room += own
		}
		startsSize := 4 * (ch.size() + 1)
		scratch, err := p.frames.Scratch(startsSize + room*sampleSize)
		if err != nil {
			return err
		}
		rest := gpu.Slice[layout.Sample](scratch.Bytes[startsSize:])
		for i, w := range workers {
			w.samples, rest = rest[:ch.packingRoom[i]], rest[ch.packingRoom[i]:]
		}
		began := clock.Now()
		p.workers.run(workers, (*worker).packRows)
		p.meter.stats.Pack += clock.Since(began)
		if fitted, err := p.fitPacked(ch, workers); err != nil {
			return err
		} else if fitted {
			p.sendSamples(ch, workers, scratch)
			return nil
		}
	}
}

// packRows packs the worker's rows. Those between spans are free.
func (w *worker) packRows() {
	w.starts, w.packed = slices.Grow(w.starts[:0], w.end-w.first+1)[:w.end-w.first+1], w.packed[:0]
	row, count, spans := w.first, 0, w.spans()
	skipTo := func(end int) {
		for ; row < end; row++ {
			w.starts[row-w.first] = uint32(count) | layout.FreeSlot
		}
	}
	for i := range spans {
		s := &spans[i]
		first, end := w.share(s)
		skipTo(s.first + first)
		packed := pack(s.member, s.Slots[first:end], w.starts[row-w.first:], w.samples, count)
		w.packed, row, count = append(w.packed, packed), s.first+end, packed.samples
	}
	skipTo(w.end)
	w.starts[w.end-w.first] = uint32(count)
}

func (w *worker) sampleCount() int { return int(w.starts[w.end-w.first]) }

// fitPacked fits the chunk and its members to what the workers packed, and tells whether all of them had room.
func (p *Pipeline) fitPacked(ch *chunk, workers []*worker) (fitted bool, err error) {
	total := 0
	fitted = true
	for i, w := range workers {
		needed, spans := 0, w.spans()
		for k, packed := range w.packed {
			if packed.longest > maxSamples {
				return false, fmt.Errorf("a character plays %d clips at once, past the limit of %d", packed.longest, maxSamples)
			}
			// The allowance for additive layers never falls, so that fades do not keep remaking the bounds.
			m := spans[k].member
			if packed.additiveLayers > m.additiveLayers {
				m.additiveLayers, m.boundsStale = packed.additiveLayers, true
			}
			m.modelSpace.allowFor(packed.modelSpaceLayers)
			needed = max(needed, packed.room)
		}
		if needed > 0 {
			ch.packingRoom[i], fitted = needed+needed/4, false
		}
		total += max(needed, w.sampleCount())
	}
	if ch.sampleCount = total; total > ch.sampleRoom || ch.samples == nil {
		if err = ch.fitSamples(p.frames, total); err != nil {
			ch.packingRoom, ch.sampleCount = nil, 0
		}
	}
	return fitted, err
}

// sendSamples closes the gaps between the workers' samples as it copies them.
func (p *Pipeline) sendSamples(ch *chunk, workers []*worker, scratch gpu.Scratch) {
	sampleSize, startsSize := layout.Size[layout.Sample](), 4*(ch.size()+1)
	starts, from, before := gpu.Slice[uint32](scratch.Bytes[:startsSize]), scratch.Offset+startsSize, 0
	for _, w := range workers {
		to := starts[w.first:w.end]
		for i, start := range w.starts[:len(to)] {
			to[i] = start + uint32(before)
		}
		p.copy(ch.samples, scratch.Buffer, gpu.Region{From: from, To: before * sampleSize, Size: w.sampleCount() * sampleSize})
		from, before = from+len(w.samples)*sampleSize, before+w.sampleCount()
	}
	starts[ch.size()] = uint32(before)
	p.copy(ch.starts, scratch.Buffer, gpu.Region{From: scratch.Offset, Size: startsSize})
}
