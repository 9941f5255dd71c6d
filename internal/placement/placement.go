// Package placement holds where a crowd's characters stand, as the GPU wants it, and what has changed.
package placement

import (
	"iter"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
)

// A Table has an entry for each slot of a crowd.
//
// Changes are stamped, not queued, so that any number of renderers can each catch up in their own time.
type Table struct {
	Instances []layout.Instance
	Held      map[int]graph.Pose // by slot: poses that stand in for the graph's
	Mirrored  int                // how many of the transforms mirror
	Tinted    int                // how many of the slots have a tint
	Clock     uint64             // the stamp of the latest change

	Constraints [][]layout.Constraint // by slot, as far as any has had one
	Constrained int                   // how many there are in all
	Overturned  bool                  // an override has had a negative scale
	MorphWeight float32               // the largest that an override has had
	Joints      map[int]JointUse
	JointClock  uint64 // counts the changes to Joints and MorphWeight

	Mounts   []Mount   // by slot, as far as any has had one
	Carriers []Carrier // the crowds that any slot rides
	riders   []int     // by carrier
	Removals uint64    // counts the characters that have been removed

	// Extent is kept by the crowd, and is out of date unless Valid.
	Extent Extent

	stamps []uint64
}

// Origin returns the placement of a character that was given none.
func Origin() layout.Instance {
	return layout.Instance{Transform: layout.Affine{{0: 1}, {1: 1}, {2: 1}}, Tint: [4]float32{1, 1, 1, 1}}
}

// Fit makes entries for all slots below the given number.
func (t *Table) Fit(slots int) {
	for len(t.Instances) < slots {
		t.Clock++
		t.Instances, t.stamps = append(t.Instances, Origin()), append(t.stamps, t.Clock)
	}
}

// Move sets a slot's transform.
func (t *Table) Move(slot int, transform layout.Affine) {
	old := &t.Instances[slot].Transform
	if *old == transform {
		return
	}
	t.Extent.Valid = false
	if t.Mirrored > 0 && old.Mirrors() {
		t.Mirrored--
	}
	if transform.Mirrors() {
		t.Mirrored++
	}
	*old = transform
	t.touch(slot)
}

// Tint sets a slot's colour.
func (t *Table) Tint(slot int, tint [4]float32) {
	old, white := t.Instances[slot].Tint, [4]float32{1, 1, 1, 1}
	if old == tint {
		return
	}
	t.Tinted += int(layout.Flag(old == white)) - int(layout.Flag(tint == white))
	t.Instances[slot].Tint = tint
	t.touch(slot)
}

func (t *Table) touch(slot int) {
	t.Clock++
	t.stamps[slot] = t.Clock
}

// Changed yields the runs of slots, between from and to, that have changed since a reading of
// Clock. It bridges short gaps, since one more copy costs a GPU more than a few more bytes.
func (t *Table) Changed(since uint64, from, to int) iter.Seq2[int, int] {
	const longestGap = 3
	return func(yield func(first, end int) bool) {
		if since == t.Clock {
			return
		}
		first, end := 0, 0
		for slot := from; slot < to; slot++ {
			if t.stamps[slot] <= since {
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

// NewTable returns an empty Table.
func NewTable() *Table { return &Table{Held: map[int]graph.Pose{}, Joints: map[int]JointUse{}} }
