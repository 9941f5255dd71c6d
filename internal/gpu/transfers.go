package gpu

// Transfers gathers copies and fills, so that one barrier serves them all. No two of them may write
// the same bytes, and none may read what another writes. The zero value is empty.
type Transfers struct {
	list    []transfer
	regions []Region
	uses    []Use
}

// A transfer copies some of the regions or, with no source, fills one.
type transfer struct {
	dst, src   *Buffer
	first, end int
	word       uint32
}

// Copy adds what [Recorder.Copy] records. It leaves out an empty region, and joins one that continues the last.
func (t *Transfers) Copy(dst, src *Buffer, region Region) {
	t.add(transfer{dst: dst, src: src}, region)
}

// Fill adds what [Recorder.Fill] records.
func (t *Transfers) Fill(b *Buffer, offset, size int, word uint32) {
	t.add(transfer{dst: b, word: word}, Region{From: offset, To: offset, Size: size})
}

func (t *Transfers) add(next transfer, region Region) {
	if region.Size == 0 {
		return
	}
	if n := len(t.list); n > 0 && t.list[n-1].dst == next.dst && t.list[n-1].src == next.src && t.list[n-1].word == next.word {
		if last := &t.regions[len(t.regions)-1]; last.From+last.Size == region.From && last.To+last.Size == region.To {
			last.Size += region.Size
		} else {
			t.regions, t.list[n-1].end = append(t.regions, region), t.list[n-1].end+1
		}
		return
	}
	next.first, next.end = len(t.regions), len(t.regions)+1
	t.list, t.regions = append(t.list, next), append(t.regions, region)
	t.uses = append(t.uses, next.dst.As(TransferWrite), next.src.As(TransferRead))
}

// Clear drops all that has been gathered, and keeps the memory.
func (t *Transfers) Clear() {
	clear(t.list)
	clear(t.uses)
	t.list, t.regions, t.uses = t.list[:0], t.regions[:0], t.uses[:0]
}

// Transfer records the queued uploads, and then some transfers behind one barrier.
func (r *Recorder) Transfer(t *Transfers) {
	r.Use(t.uses...)
	for _, one := range t.list {
		regions := t.regions[one.first:one.end]
		for _, g := range regions {
			if r.fail(one.dst.holds(g.To, g.Size)) || one.src != nil && r.fail(one.src.holds(g.From, g.Size)) {
				return
			}
			if one.src == nil {
				r.vk.CmdFillBuffer(r.cmd, one.dst.handle, uint64(g.To), uint64(g.Size), one.word)
			}
		}
		if one.src != nil {
			r.copyRegions(one.dst, one.src, regions...)
		}
	}
}
