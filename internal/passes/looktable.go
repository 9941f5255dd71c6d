package passes

import (
	"fmt"

	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/vk"
)

// A lookEntry is one look, or two parts of an outfit. A crowd's table of them starts with the plain look and its
// outfit. Each member that has had others then has a block, with room for its looks and after those for its outfits.
type lookEntry [2]layout.Texel

// memberLooks is a member's part in its crowd's looks.
type memberLooks struct {
	first                  int // its block's first entry; 0 if it has none
	lookRoom, outfitRoom   int
	lookClock, outfitClock uint64 // the state's, when the block was last brought up to date
	seen                   uint64 // the state's clock of indices, when those were
	moved                  bool   // its block has, since then
	counted                []countedOutfit
}

// index returns where one of the member's looks lies in the crowd's table.
func (l *memberLooks) index(own uint32) uint32 { return own + uint32(l.first)*layout.Flag(own != 0) }

// outfitEntries is how many entries an outfit takes.
func (c *crowd) outfitEntries() int { return (len(c.model.Asset.Parts) + 1) / 2 }

// fitLookTable gives a block to each member that has outgrown its own. If the table is full, it makes another.
func (p *Pipeline) fitLookTable(c *crowd) (err error) {
	l, size := &c.looks, layout.Size[lookEntry]()
	if c.giveBlocks(2); l.records != nil && l.end*size <= l.records.Size() {
		return nil
	}
	p.frames.Release(l.records)
	l.records, l.plainUploaded = nil, false
	most := largestBuffer(p.device) / layout.Size[change[lookEntry]]() // so that a change to every entry fits a buffer too
	for _, growth := range [...]int{2, 1} {
		l.end = 1 + c.outfitEntries()
		for _, m := range c.members {
			m.looks.lookRoom = 0
		}
		if c.giveBlocks(growth); l.end <= most {
			l.records, err = p.device.NewBuffer(min(2*l.end, most)*size, gpu.StorageUsage, gpu.DeviceLocal)
			return err
		}
	}
	outfits := 0
	for _, m := range c.members {
		outfits += len(m.state.Outfits())
	}
	return fmt.Errorf("its %d different outfits of %d parts are %w, which allow %d bytes", outfits, len(c.model.Asset.Parts), vk.ErrLimit, most*size)
}

// giveBlocks puts a new block at the table's end for each member that needs one, some times as large as it needs.
func (c *crowd) giveBlocks(growth int) {
	const fewLooks = 16
	for _, m := range c.members {
		own, looks, outfits := &m.looks, len(m.state.Looks()), len(m.state.Outfits())
		if looks > own.lookRoom || outfits > own.outfitRoom {
			*own = memberLooks{first: c.looks.end, lookRoom: max(growth*looks, (growth-1)*fewLooks), outfitRoom: growth * outfits, moved: true, counted: own.counted}
			c.looks.end += own.lookRoom + own.outfitRoom*c.outfitEntries()
		}
	}
}

// uploadLooks sends the looks and outfits that have changed.
func (p *Pipeline) uploadLooks(c *crowd) error {
	if err := p.fitLookTable(c); err != nil {
		return err
	}
	l := &c.looks
	if l.changes.list = l.changes.list[:0]; !l.plainUploaded {
		l.addLook(0, &crowdstate.Look{Opacity: 1, CastsShadow: true}, 1)
		l.addOutfit(1, &l.plainOutfit[0])
		l.plainUploaded = true
	}
	for _, m := range c.members {
		own, looks, outfits := &m.looks, m.state.Looks(), m.state.Outfits()
		outfitAt := func(i int) int { return own.first + own.lookRoom + i*c.outfitEntries() }
		for i := 1; i < len(looks) && own.lookClock != m.state.LookClock(); i++ {
			if looks[i].Stamp > own.lookClock {
				l.addLook(own.first+i, &looks[i], outfitAt(int(looks[i].Outfit)))
			}
		}
		for i := 0; i < len(outfits) && own.outfitClock != m.state.OutfitClock(); i++ {
			if outfits[i].Stamp > own.outfitClock {
				l.addOutfit(outfitAt(i), &outfits[i])
			}
		}
		own.lookClock, own.outfitClock = m.state.LookClock(), m.state.OutfitClock()
	}
	return l.changes.send(p)
}

func (l *looks) addLook(at int, look *crowdstate.Look, outfitAt int) {
	color := look.OutlineColor
	record := layout.Look{
		Glow: look.Glow, Opacity: look.Opacity, Outfit: uint32(outfitAt * len(lookEntry{})),
		Outline: [2]uint32{layout.Halves(color[0], color[1]), layout.Halves(color[2], look.OutlineWidth)},
		Traits: layout.LookShows*layout.Flag(look.Opacity > 0) | layout.LookCastsShadow*layout.Flag(look.CastsShadow) |
			layout.LookOutlined*layout.Flag(look.OutlineWidth > 0),
	}
	l.changes.add(at, gpu.Slice[lookEntry](gpu.BytesOf(&record))[0])
}

func (l *looks) addOutfit(at int, outfit *crowdstate.Outfit) {
	for first := 0; first < len(outfit.Parts); first += 2 {
		var parts [2]layout.PartLook
		for i := range min(2, len(outfit.Parts)-first) {
			part := &outfit.Parts[first+i]
			parts[i] = layout.PartLook{Color: part.Color, Material: materialOf(part)}
		}
		l.changes.add(at+first/2, gpu.Slice[lookEntry](gpu.BytesOf(&parts))[0])
	}
}

// stageLookIndices sends the index of each row's look where it has changed.
func (p *Pipeline) stageLookIndices(ch *chunk) (err error) {
	ch.lookChanges.list = ch.lookChanges.list[:0]
	if ch.crowd.looks.records == nil {
		p.frames.Release(ch.lookIndices, ch.lookChanges.buffer)
		ch.lookIndices, ch.lookOfRow, ch.lookChanges = nil, nil, changes[uint32]{}
		return nil
	}
	if ch.lookIndices == nil {
		if ch.lookIndices, err = p.device.NewBuffer(4*ch.rowRoom, gpu.StorageUsage, gpu.DeviceLocal); err != nil {
			return err
		}
	}
	cleared := ch.lookOfRow == nil
	if cleared {
		ch.lookOfRow = make([]uint32, ch.rowRoom)
		p.transfers.Fill(ch.lookIndices, 0, ch.lookIndices.Size(), 0)
	}
	for i := range ch.spans {
		s := &ch.spans[i]
		own, first := &s.member.looks, s.uploaded
		if cleared || own.moved || own.seen != s.State.LookIndexClock() {
			first = 0
		}
		for k := first; k < len(s.Slots); k++ {
			if index := own.index(s.State.LookIndex(int(s.Slots[k]))); index != ch.lookOfRow[s.first+k] {
				ch.lookOfRow[s.first+k] = index
				ch.lookChanges.add(s.first+k, index)
			}
		}
	}
	return ch.lookChanges.send(p)
}
