package passes

import (
	"cmp"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// Each sorted part is a draw of its own, so only the nearest characters' are sorted, and only while they are large.
const (
	mostSortedCharacters = 64
	mostSortedParts      = 256
	leastSortedPixels    = 16 // across the character's bounds
)

// A SortedDraw is one blended part of one near character. The crowd's own blended draws leave it out.
type SortedDraw struct {
	Batch     int
	Section   *Section
	Offset    int // of its command, in the batch's Plan
	Constants layout.SkinConstants
	Flat      bool // no face of it is likely to lie behind another

	depth float32
}

// A blendedPart is a part that some material of its model may draw blended.
type blendedPart struct {
	centre   partCentre
	measured bool   // centre is known
	ranges   uint32 // where its indices at each level are listed, among the ranges of the model's level table
}

// A nearCharacter is one whose blended parts are to be sorted.
type nearCharacter struct {
	chunk *chunk
	span  *Span
	row   int // in the span
	depth float32
}

// appendBlendedParts notes the parts that may be blended, and appends their ranges to the level table.
func (m *model) appendBlendedParts(table []uint32) []uint32 {
	blends := func(material asset.Material) bool { return material.Alpha == asset.Blend }
	if !slices.ContainsFunc(m.Asset.Materials, blends) {
		return table
	}
	m.blended = map[[2]int]*blendedPart{}
	for g, group := range m.Groups {
		for _, run := range group.Runs {
			m.blended[[2]int{g, run.Part}] = &blendedPart{ranges: uint32(len(table)-layout.MaxLevels) / 2}
			for _, indices := range run.Ranges {
				table = append(table, indices.First, indices.Count)
			}
		}
	}
	return table
}

// sortedBytes is the room that a chunk's plan keeps for sorted parts.
func (m *model) sortedBytes() int {
	return int(layout.Flag(m.blended != nil)) * mostSortedParts * layout.Size[layout.SortedPart]()
}

// sortBlended orders the blended parts of the nearest characters from back to front, across all crowds.
func (p *Pipeline) sortBlended(view *View) error {
	p.near = p.near[:0]
	p.batches = 0
	for _, c := range p.order {
		for i := 0; c.characters > 0 && i < len(c.chunks); i, p.batches = i+1, p.batches+1 {
			ch := c.chunks[i]
			if ch.batch, ch.sorted = p.batches, ch.sorted[:0]; view.Depth != (mgl32.Vec4{}) && c.drawsBlended() {
				for k := range ch.spans {
					p.findNear(ch, &ch.spans[k], view)
				}
			}
		}
	}
	for _, near := range p.near {
		if room, err := p.addSorted(near, view.Depth); err != nil {
			return near.span.member.explain(err)
		} else if !room {
			break
		}
	}
	for i, near := range p.near {
		ch := near.chunk
		if len(ch.sorted) > 0 && !slices.ContainsFunc(p.near[:i], func(other nearCharacter) bool { return other.chunk == ch }) {
			to, err := p.write(ch.plan, ch.lists.end, len(gpu.Bytes(ch.sorted)))
			if err != nil {
				return err
			}
			copy(to, gpu.Bytes(ch.sorted))
		}
	}
	clear(p.near)
	slices.SortStableFunc(p.List.Sorted, func(a, b SortedDraw) int { return cmp.Compare(b.depth, a.depth) })
	return nil
}

func (c *crowd) sections() []Section { return c.listing().sections }

func (c *crowd) drawsBlended() bool {
	return c.model.blended != nil && slices.ContainsFunc(c.sections(), func(s Section) bool { return c.model.Asset.Materials[s.Material].Alpha == asset.Blend })
}

// findNear merges a span's characters into the list of the nearest that are in view. A rider counts as
// standing where its carrier does.
func (p *Pipeline) findNear(ch *chunk, s *Span, view *View) {
	m, planes := s.member, view.Planes()
	w, pixelsPerUnit := view.ViewProjection.Row(3), view.PixelsPerUnit()
	middle, reach := mgl32.Vec3(m.bounds[:3]), m.bounds[3]
	for row, slot := range s.Slots {
		if !m.state.Occupied(int(slot)) || m.state.Orphaned(int(slot)) {
			continue
		}
		t := m.state.Standing(int(slot))
		origin := mgl32.Vec4{t[0][3], t[1][3], t[2][3], 1}
		depth, full := view.Depth.Dot(origin), len(p.near) == mostSortedCharacters
		if full && depth >= p.near[len(p.near)-1].depth {
			continue
		}
		radius := (middle.Len() + reach) * mgl32.ExtractMaxScale(t.Matrix())
		outside := func(plane mgl32.Vec4) bool { return plane.Dot(origin) < -radius }
		if 2*radius*pixelsPerUnit < leastSortedPixels*w.Dot(origin) || !m.state.Mount(int(slot)).Rides() && slices.ContainsFunc(planes[:], outside) {
			continue
		}
		at := sort.Search(len(p.near), func(i int) bool { return p.near[i].depth > depth })
		p.near = slices.Insert(p.near[:min(len(p.near), mostSortedCharacters-1)], at, nearCharacter{ch, s, row, depth})
	}
}

// addSorted adds the draws of all of a character's blended parts or, if there is no room for all, of none.
func (p *Pipeline) addSorted(near nearCharacter, along mgl32.Vec4) (room bool, err error) {
	ch, c, m := near.chunk, near.chunk.crowd, near.span.member
	slot, draws, records := int(near.span.Slots[near.row]), p.List.Sorted, ch.sorted
	for i := range c.sections() {
		section := &c.sections()[i]
		if c.model.Asset.Materials[section.Material].Alpha != asset.Blend {
			continue
		}
		for _, run := range section.Runs {
			if !m.shows(slot, run.Part, section.Material) {
				continue
			}
			if len(draws) == mostSortedParts {
				return false, nil
			}
			part := c.model.blendedPart(section.Group, run.Part)
			draw := SortedDraw{Batch: ch.batch, Section: section, Offset: ch.lists.end + len(records)*layout.Size[layout.SortedPart](), Flat: part.centre.isFlat()}
			if draw.depth, err = part.centre.depth(m.source, m.state.Occupant(slot), along); err != nil {
				return false, err
			}
			mesh := c.model.Groups[section.Group].Mesh
			draw.Constants = c.model.SkinConstants(mesh, 0)
			draw.Constants.List, draw.Constants.FirstWearer = planWord(draw.Offset), planWord(ch.lists.wearers)
			draw.Constants.FirstPart = uint32(c.model.Meshes[mesh].FirstPart)
			draws, records = append(draws, draw), append(records, layout.SortedPart{Slot: uint32(near.span.first + near.row), Ranges: part.ranges})
		}
	}
	p.List.Sorted, ch.sorted = draws, records
	return true, nil
}

// blendedPart finds a part's centre when that is first needed, as most parts are never blended.
func (m *model) blendedPart(group, part int) *blendedPart {
	found := m.blended[[2]int{group, part}]
	if !found.measured {
		found.centre, found.measured = newPartCentre(m.Asset, &m.Asset.Parts[part]), true
	}
	return found
}

// shows tells whether a character's look draws a part, and in a given material.
func (m *member) shows(slot, part, material int) bool {
	if m.crowd.looks.records == nil {
		return true
	}
	outfit := &m.crowd.looks.plainOutfit[0]
	if index := m.state.LookIndex(slot); index != 0 {
		look := &m.state.Looks()[index]
		if outfit = &m.state.Outfits()[look.Outfit]; look.Opacity == 0 {
			return false
		}
	}
	return materialOf(&outfit.Parts[part]) == uint32(material)
}
