package crowdstate

import (
	"slices"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
)

// A Mount is the joint that a slot rides. The slot's transform is then its offset from that joint.
// The zero value rides nothing.
type Mount struct {
	Carrier   View
	Character graph.Character
	Joint     int

	IgnoresScale bool // it takes only the joint's position and rotation, in the carrier's own space
}

// Rides tells whether the mount is on anything.
func (m Mount) Rides() bool { return m.Carrier.state != nil }

// Reaches tells whether the mount is on a character, or on one that rides it through any chain.
// To give that character this mount would make a circle.
func (m Mount) Reaches(crowd View, character graph.Character) bool {
	for ; m.Rides() && m.Carrier.Owner().Has(m.Character); m = m.Carrier.Mount(m.Character.Slot()) {
		if m.Carrier == crowd && m.Character == character {
			return true
		}
	}
	return false
}

type mounts struct {
	bySlot   []Mount // as far as any slot has had one
	carriers []View  // the crowds that any slot rides
	riders   []int   // how many ride each of carriers
}

// SetMount changes what a slot rides, and notes that the place of that joint is needed.
func (s *State) SetMount(slot int, mount Mount) {
	m, old := &s.mounts, s.View().Mount(slot)
	if old == mount {
		return
	}
	if slot >= len(m.bySlot) {
		m.bySlot = append(m.bySlot, make([]Mount, slot+1-len(m.bySlot))...)
	}
	if i := slices.Index(m.carriers, old.Carrier); i >= 0 {
		if m.riders[i]--; m.riders[i] == 0 {
			m.carriers, m.riders = slices.Delete(m.carriers, i, i+1), slices.Delete(m.riders, i, i+1)
		}
	}
	if i := slices.Index(m.carriers, mount.Carrier); i >= 0 {
		m.riders[i]++
	} else if mount.Rides() {
		m.carriers, m.riders = append(m.carriers, mount.Carrier), append(m.riders, 1)
	}
	if mount.Rides() {
		// To ignore a joint's scale, the attach pass needs its own matrix, with no folded joints multiplied in.
		mount.Carrier.state.constraints.use(mount.Joint, JointUse{Placed: mount.IgnoresScale})
	}
	m.bySlot[slot], s.extentFresh = mount, false
	s.touch(slot)
}

// Mount returns what a slot rides.
func (v View) Mount(slot int) Mount {
	if mounts := v.state.mounts.bySlot; slot < len(mounts) {
		return mounts[slot]
	}
	return Mount{}
}

// Carriers returns the crowds that any slot rides.
func (v View) Carriers() []View { return v.state.mounts.carriers }

// Orphaned tells whether a slot rides a character that has been removed, or rides one that does.
func (v View) Orphaned(slot int) bool {
	mount := v.Mount(slot)
	return mount.Rides() && (!mount.Carrier.Owner().Has(mount.Character) || mount.Carrier.Orphaned(mount.Character.Slot()))
}

// Standing returns a slot's transform or, for a rider, that of the character at the bottom of its chain.
// A chain ends at a carrier that has gone, whose slot may be another's, or missing from a crowd that was loaded.
func (v View) Standing(slot int) *layout.Affine {
	if mount := v.Mount(slot); mount.Rides() && mount.Carrier.Owner().Has(mount.Character) {
		return mount.Carrier.Standing(mount.Character.Slot())
	}
	return v.Transform(slot)
}

// MostStacked returns the most of this crowd's riders that are in any one chain. Where it rides
// none of its own, that is taken to be 1.
func (v View) MostStacked() int {
	most := min(len(v.Carriers()), 1)
	if !slices.Contains(v.Carriers(), v) {
		return most
	}
	for _, mount := range v.state.mounts.bySlot {
		count := 0
		for in := v; mount.Rides() && mount.Carrier.Owner().Has(mount.Character); in, mount = mount.Carrier, mount.Carrier.Mount(mount.Character.Slot()) {
			count += int(layout.Flag(in == v))
		}
		most = max(most, count)
	}
	return most
}
