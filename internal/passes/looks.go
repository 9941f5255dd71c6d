package passes

import (
	"fmt"
	"math"

	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/vk"
)

// looks is a crowd's looks on the GPU. A crowd in which nobody has one holds the zero value.
type looks struct {
	records                *gpu.Buffer // as looks.glsl reads them
	lookRoom, outfitRoom   int
	lookClock, outfitClock uint64 // the state's, when records was last brought up to date

	// These stand in for the state's tables, which are empty until somebody has had a look.
	plainLook   []crowdstate.Look
	plainOutfit []crowdstate.Outfit

	census      *census
	listing     *listing
	tests, uses *gpu.Buffer // the listing's
	halvings    int         // how often the size of chunks has been halved, for their lists to fit a buffer
}

// release leaves the size of chunks as it is, since they may outlive it.
func (l *looks) release(frames *gpu.Frames) {
	frames.Release(l.records, l.tests, l.uses)
	*l = looks{halvings: l.halvings}
}

// stageLooks uploads the looks and outfits that have changed, and fits the crowd's lists to them.
func (p *Pipeline) stageLooks(rec *gpu.Recorder, c *crowd) error {
	l, uses := &c.looks, c.state.LookUses()
	if !p.options.Looks || uses.Any == 0 && !c.model.hidesParts {
		if l.census != nil {
			l.release(p.frames)
		}
		return nil
	}
	if l.census == nil {
		l.census = newCensus(c.model.Model.Model)
		l.plainLook = []crowdstate.Look{{Opacity: 1, CastsShadow: true, Stamp: 1}}
		l.plainOutfit = []crowdstate.Outfit{{Parts: crowdstate.PlainParts(c.model.Asset), Stamp: 1}}
	}
	records, outfits := c.state.Looks(), c.state.Outfits()
	if len(records) == 0 {
		records, outfits = l.plainLook, l.plainOutfit
	}
	if err := p.uploadLooks(rec, c, records, outfits); err != nil {
		return err
	}
	l.census.update(outfits, uses.Dressed < c.source.Len())
	options := listingOptions{shadows: p.options.Shadows, anyShadowless: uses.Shadowless > 0}
	if uses.Outlined > 0 {
		options.outlineCopies = outlineCopies(records)
	}
	if l.census.changed || l.listing.listingOptions != options {
		return p.fitListing(c, options)
	}
	return nil
}

// outlineCopies is how many copies outline.vert needs for the widest outline. Wide ones have inner rings,
// without which thin things would show as separate copies.
func outlineCopies(records []crowdstate.Look) int {
	const ringWidth, mostRings = 3, 3
	var widest float32
	for i := range records {
		if records[i].Users > 0 {
			widest = max(widest, records[i].OutlineWidth)
		}
	}
	rings := min(int(math.Ceil(float64(widest)/ringWidth)), mostRings)
	return 4 * rings * (rings + 1)
}

func (p *Pipeline) fitListing(c *crowd, options listingOptions) (err error) {
	l := &c.looks
	p.frames.Release(l.tests, l.uses)
	l.tests, l.uses, l.listing, l.census.changed = nil, nil, newListing(l.census, options), true
	if l.tests, l.uses, err = l.listing.upload(p.frames); err != nil {
		return err
	}
	p.meter.stats.UploadBytes += len(gpu.Bytes(l.listing.tests)) + len(gpu.Bytes(l.listing.uses))
	for l.listing.space(&c.model.Model, c.chunkSize()).end > largestBuffer(p.device) {
		if c.chunkSize() == 1 {
			return fmt.Errorf("the %d sections that its looks cut the model into are %w", len(l.listing.sections), vk.ErrLimit)
		}
		l.halvings++
		c.releaseChunks(p.frames)
		c.rows.forget()
	}
	l.census.changed = false
	return nil
}

func (p *Pipeline) uploadLooks(rec *gpu.Recorder, c *crowd, records []crowdstate.Look, outfits []crowdstate.Outfit) (err error) {
	l, lookSize, outfitSize := &c.looks, layout.Size[layout.Look](), len(c.model.Asset.Parts)*layout.Size[layout.PartLook]()
	if len(records) > l.lookRoom || len(outfits) > l.outfitRoom {
		const fewLooks, fewOutfits = 64, 4
		most := largestBuffer(p.device)
		lookRoom, outfitRoom := max(2*len(records), fewLooks), max(2*len(outfits), fewOutfits)
		if lookRoom*lookSize+outfitRoom*outfitSize > most {
			lookRoom, outfitRoom = len(records), len(outfits)
		}
		size := lookRoom*lookSize + outfitRoom*outfitSize
		if size > most {
			return fmt.Errorf("its %d different outfits of %d parts are %w, which allow %d bytes", len(outfits), len(c.model.Asset.Parts), vk.ErrLimit, most)
		}
		p.frames.Release(l.records)
		l.lookRoom, l.outfitRoom, l.lookClock, l.outfitClock = 0, 0, 0, 0
		if l.records, err = p.device.NewBuffer(size, gpu.StorageUsage, gpu.DeviceLocal); err != nil {
			return err
		}
		l.lookRoom, l.outfitRoom = lookRoom, outfitRoom
	}
	// The plain records have a stamp of 1, even while the state's clocks are at 0.
	if clock := max(c.state.LookClock(), 1); clock != l.lookClock {
		err := p.uploadStale(rec, l.records, 0, lookSize, len(records), func(i int) bool { return records[i].Stamp > l.lookClock }, func(i int, to []byte) {
			outfit := l.lookRoom*lookSize + int(records[i].Outfit)*outfitSize
			gpu.Slice[layout.Look](to)[0] = lookRecord(&records[i], outfit/layout.Size[layout.Texel]())
		})
		if err != nil {
			return err
		}
		l.lookClock = clock
	}
	if clock := max(c.state.OutfitClock(), 1); clock != l.outfitClock {
		err := p.uploadStale(rec, l.records, l.lookRoom*lookSize, outfitSize, len(outfits), func(i int) bool { return outfits[i].Stamp > l.outfitClock }, func(i int, to []byte) {
			for k, part := range outfits[i].Parts {
				gpu.Slice[layout.PartLook](to)[k] = layout.PartLook{Color: part.Color, Material: materialOf(&part)}
			}
		})
		if err != nil {
			return err
		}
		l.outfitClock = clock
	}
	return nil
}

func lookRecord(look *crowdstate.Look, outfitTexel int) layout.Look {
	color := look.OutlineColor
	return layout.Look{
		Glow: look.Glow, Opacity: look.Opacity, Outfit: uint32(outfitTexel),
		Outline: [2]uint32{layout.Halves(color[0], color[1]), layout.Halves(color[2], look.OutlineWidth)},
		Traits: layout.LookShows*layout.Flag(look.Opacity > 0) | layout.LookCastsShadow*layout.Flag(look.CastsShadow) |
			layout.LookOutlined*layout.Flag(look.OutlineWidth > 0),
	}
}

// stageLookIndices uploads the index of each row's look where it has changed. It goes before
// [Pipeline.stageInstances], whose record of what is stale it reads.
func (p *Pipeline) stageLookIndices(rec *gpu.Recorder, ch *chunk) (err error) {
	state := ch.crowd.state
	switch {
	case ch.crowd.looks.records == nil:
		p.frames.Release(ch.lookIndices)
		ch.lookIndices, ch.lookOfRow = nil, nil
		return nil
	case ch.lookIndices == nil:
		if ch.lookIndices, err = p.device.NewBuffer(4*ch.rowRoom, gpu.StorageUsage, gpu.DeviceLocal); err != nil {
			return err
		}
		ch.lookOfRow = make([]uint32, ch.rowRoom)
		rec.Fill(ch.lookIndices, 0, ch.lookIndices.Size(), 0)
	case ch.seen == state.Clock() && ch.uploaded == ch.size():
		return nil
	}
	stale := func(row int) bool { return ch.lookOfRow[row] != state.LookIndex(int(ch.slots[row])) }
	err = p.uploadStale(rec, ch.lookIndices, 0, 4, ch.size(), stale, func(row int, to []byte) {
		ch.lookOfRow[row] = state.LookIndex(int(ch.slots[row]))
		gpu.Slice[uint32](to)[0] = ch.lookOfRow[row]
	})
	if err != nil {
		ch.uploaded = 0 // so that the next frame tries again
	}
	return err
}

// uploadStale writes those that are stale of some records of one size, which lie in a buffer from an offset on.
// It bridges short gaps, since one more copy costs a GPU more than a few more bytes.
func (p *Pipeline) uploadStale(rec *gpu.Recorder, buffer *gpu.Buffer, offset, size, count int, stale func(int) bool, write func(i int, to []byte)) error {
	const longestGap = 192 // bytes
	total := 0
	p.regions = p.regions[:0]
	for i := 0; i < count && size > 0; i++ {
		if !stale(i) {
			continue
		}
		at, last := offset+i*size, len(p.regions)-1
		if last < 0 || at-p.regions[last].To-p.regions[last].Size > longestGap {
			p.regions, last = append(p.regions, gpu.Region{From: total, To: at}), last+1
		}
		region := &p.regions[last]
		region.Size = at + size - region.To
		total = region.From + region.Size
	}
	if total == 0 {
		return nil
	}
	scratch, err := p.frames.Scratch(total)
	if err != nil {
		return err
	}
	for i, region := range p.regions {
		for at := 0; at < region.Size; at += size {
			write((region.To-offset+at)/size, scratch.Bytes[region.From+at:][:size])
		}
		p.regions[i].From += scratch.Offset
	}
	rec.Copy(buffer, scratch.Buffer, p.regions...)
	p.meter.stats.UploadBytes += total
	return nil
}
