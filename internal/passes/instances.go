package passes

import (
	"iter"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// stageInstances uploads the transforms and tints that have changed.
func (p *Pipeline) stageInstances(rec *gpu.Recorder, ch *chunk) error {
	state, size := ch.crowd.state, layout.Size[layout.Instance]()
	total := 0
	p.regions = p.regions[:0]
	for first, end := range ch.staleRuns() {
		p.regions = append(p.regions, gpu.Region{From: total, To: first * size, Size: (end - first) * size})
		total += (end - first) * size
	}
	if total > 0 {
		scratch, err := p.frames.Scratch(total)
		if err != nil {
			return err
		}
		for i, region := range p.regions {
			gatherInstances(gpu.Slice[layout.Instance](scratch.Bytes[region.From:]), state.Instances(), ch.slots[region.To/size:][:region.Size/size])
			p.regions[i].From += scratch.Offset
		}
		rec.Copy(ch.instances, scratch.Buffer, p.regions...)
		p.meter.stats.UploadBytes += total
	}
	ch.seen, ch.uploaded = state.Clock(), ch.size()
	return nil
}

// gatherInstances copies the instances of some rising slots, in one piece if there is no gap among them.
func gatherInstances(to, bySlot []layout.Instance, slots []int32) {
	if first, last := int(slots[0]), int(slots[len(slots)-1]); last-first == len(slots)-1 {
		copy(to, bySlot[first:last+1])
		return
	}
	for i, slot := range slots {
		to[i] = bySlot[slot]
	}
}

// staleRuns yields the runs of the chunk's rows whose instances the GPU lacks. It bridges short gaps,
// since one more copy costs a GPU more than a few more bytes.
func (ch *chunk) staleRuns() iter.Seq2[int, int] {
	const longestGap = 3
	return func(yield func(first, end int) bool) {
		state, seen, uploaded := ch.crowd.state, ch.seen, ch.uploaded
		if seen == state.Clock() && uploaded == ch.size() {
			return
		}
		first, end, stamps := 0, 0, state.Stamps()
		for row, slot := range ch.slots {
			if row < uploaded && stamps[slot] <= seen {
				continue
			}
			if end == first || row-end > longestGap {
				if end > first && !yield(first, end) {
					return
				}
				first = row
			}
			end = row + 1
		}
		if end > first {
			yield(first, end)
		}
	}
}
