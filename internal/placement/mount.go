package placement

import (
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
)

// A Carrier is a crowd that others ride. It is always a *scene.Crowd.
type Carrier interface {
	hidden.Holder[Table]
	Has(graph.Character) bool
}

// A Mount is the joint that a slot rides. The slot's transform is then its offset from that joint.
type Mount struct {
	Crowd     Carrier // nil when it rides nothing
	Character graph.Character
	Joint     int
}

// MountOf returns what a slot rides.
func (t *Table) MountOf(slot int) Mount {
	if slot < len(t.Mounts) {
		return t.Mounts[slot]
	}
	return Mount{}
}

// SetMount changes what a slot rides.
func (t *Table) SetMount(slot int, mount Mount) {
	old := t.MountOf(slot)
	if old == mount {
		return
	}
	if slot >= len(t.Mounts) {
		t.Mounts = append(t.Mounts, make([]Mount, slot+1-len(t.Mounts))...)
	}
	if i := slices.Index(t.Carriers, old.Crowd); i >= 0 {
		if t.riders[i]--; t.riders[i] == 0 {
			t.Carriers, t.riders = slices.Delete(t.Carriers, i, i+1), slices.Delete(t.riders, i, i+1)
		}
	}
	if i := slices.Index(t.Carriers, mount.Crowd); i >= 0 {
		t.riders[i]++
	} else if mount.Crowd != nil {
		t.Carriers, t.riders = append(t.Carriers, mount.Crowd), append(t.riders, 1)
	}
	t.Mounts[slot], t.Extent.Valid = mount, false
	t.touch(slot)
}

// Orphaned tells whether a slot rides a character that has been removed, or rides one that does.
func (t *Table) Orphaned(slot int) bool {
	mount := t.MountOf(slot)
	return mount.Crowd != nil && (!mount.Crowd.Has(mount.Character) || hidden.Of(mount.Crowd).Orphaned(mount.Character.Slot()))
}

// Standing returns a slot's transform or, for a rider, that of the character at the bottom of its chain.
func (t *Table) Standing(slot int) *layout.Affine {
	if mount := t.MountOf(slot); mount.Crowd != nil {
		return hidden.Of(mount.Crowd).Standing(mount.Character.Slot())
	}
	return &t.Instances[slot].Transform
}

// Depth is the length of the longest chain of crowds that this one rides.
func (t *Table) Depth() (depth int) {
	for _, carrier := range t.Carriers {
		depth = max(depth, 1+hidden.Of(carrier).Depth())
	}
	return depth
}

// Rides tells whether this crowd is, or rides through any chain, another.
func (t *Table) Rides(other *Table) bool {
	return t == other || slices.ContainsFunc(t.Carriers, func(carrier Carrier) bool { return hidden.Of(carrier).Rides(other) })
}
