package passes

import (
	"slices"

	"github.com/throng/throng/internal/gpu"
)

// placeMembers gives new characters their rows, and each member a run of the crowd's rows to hold its own.
// A member stays where it is while it can, since one that moves is uploaded again.
func (c *crowd) placeMembers() {
	for _, m := range c.members {
		m.uploaded = min(m.uploaded, m.cover())
		if m.room > 0 && len(m.rows.slots) > m.room {
			c.grow(m)
		}
	}
	for _, m := range c.members {
		if m.room == 0 && len(m.rows.slots) > 0 {
			c.place(m, len(m.rows.slots))
		}
	}
}

// grow finds room for a member that has outgrown its own. If others are in its way, the smaller side moves.
func (c *crowd) grow(m *member) {
	after, size := slices.Index(c.placed, m)+1, len(m.rows.slots)
	if after == len(c.placed) || m.first+size <= c.placed[after].first {
		m.room = size
		return
	}
	room, end, inTheWay := size+size/4+1, after, 0
	for ; end < len(c.placed) && c.placed[end].first < m.first+room; end++ {
		inTheWay += len(c.placed[end].rows.slots)
	}
	if inTheWay >= size {
		c.unplace(m)
		c.place(m, room)
		return
	}
	for _, other := range c.placed[after:end] {
		other.room = 0
	}
	c.placed, m.room = slices.Delete(c.placed, after, end), room
}

// place puts a member in the first gap that has some room, or else after all the others.
func (c *crowd) place(m *member, room int) {
	i, first := 0, 0
	for ; i < len(c.placed) && first+room > c.placed[i].first; i++ {
		first = c.placed[i].first + c.placed[i].room
	}
	c.placed = slices.Insert(c.placed, i, m)
	m.first, m.room, m.uploaded = first, room, 0
	m.rows.version++
}

func (c *crowd) unplace(m *member) {
	c.placed, m.room = slices.DeleteFunc(c.placed, func(other *member) bool { return other == m }), 0
}

// shrinkRows takes back the rows of each member that has long used under half of them, and then does the same for the crowd.
func (p *Pipeline) shrinkRows(c *crowd) {
	used, room := 0, 0
	for _, m := range c.members {
		if p.shouldShrink(&m.rows.spareFrames, max(m.size(), fewRows), len(m.rows.slots)) {
			c.unplace(m)
			m.rows.forget()
			c.spareFrames = shrinkDelay // those rows have waited already
		}
		used += max(len(m.rows.slots), m.size())
	}
	for _, ch := range c.chunks {
		room += ch.rowRoom
	}
	if p.shouldShrink(&c.spareFrames, max(used, fewRows), room) {
		c.startAfresh(p.frames)
	}
}

// startAfresh frees the chunks, so that the members are next placed with no gaps.
func (c *crowd) startAfresh(frames *gpu.Frames) {
	c.keepChunks(frames, 0)
	for _, m := range c.placed {
		m.room = 0
	}
	c.placed = nil
}
