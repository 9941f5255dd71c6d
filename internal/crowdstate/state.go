// Package crowdstate holds what a crowd adds to its animator: each character's transform, tint, look,
// held pose, constraints, placed joints, footing and mount.
//
// A scene.Crowd owns a [State] and is alone in changing it. The passes and the renderer read it through
// a [View], which has no way to write.
package crowdstate

import (
	"iter"
	"math/bits"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
)

// An Owner is the crowd that a State belongs to. It is always a *scene.Crowd.
type Owner interface {
	Has(graph.Character) bool
}

// A State has an entry for each slot of a crowd.
//
// Changes are stamped with a clock instead of queued, so that any number of renderers can each catch
// up in their own time.
type State struct {
	owner   Owner
	threads int

	// These are by slot.
	occupants []graph.Character // the zero value in a vacant slot
	instances []layout.Instance
	stamps    []uint64 // the clock at the last change of the instance or the mount
	held      map[int]graph.Pose
	exact     exactPlaces

	occupied             []uint64 // a bit for each slot
	count                int      // how many slots are occupied
	mirrored, tinted     int      // how many instances mirror, and how many have a tint
	clock                uint64
	arrivals, departures uint64
	synced               uint64 // the animator's count of both at the last Sync
	rolledBack           bool   // so an arrival may make a stale handle good again

	constraints constraints
	placements  placements
	footings    footings
	mounts      mounts
	looks       looks

	extent      Extent
	extentFresh bool
}

// New returns the state of an empty crowd, which at most some goroutines may read at once.
func New(owner Owner, threads int) *State {
	return &State{owner: owner, threads: threads, held: map[int]graph.Pose{}, constraints: constraints{joints: map[int]JointUse{}}}
}

// defaultInstance stands at the origin, with no tint.
func defaultInstance() layout.Instance {
	return layout.Instance{Transform: layout.Affine{{0: 1}, {1: 1}, {2: 1}}, Tint: [3]float32{1, 1, 1}}
}

// Slot returns the slot of a living character, for the methods that take one. If the slot last held
// another character, it is reset first. Characters can come and go through the animator without the
// crowd being told, so every use of a slot starts here or with [State.Sync].
func (s *State) Slot(character graph.Character) int {
	slot := character.Slot()
	if slot >= len(s.occupants) || s.occupants[slot] != character {
		s.reset(slot, character)
	}
	return slot
}

// Vacate forgets the character that was in a slot.
func (s *State) Vacate(slot int) { s.reset(slot, graph.Character{}) }

// reset gives a slot to a character, or to nobody, with nothing left of the one before. It is the only
// way that a slot changes hands, so whatever is kept by slot must be cleared here.
func (s *State) reset(slot int, occupant graph.Character) {
	for len(s.occupants) <= slot {
		if len(s.occupants)%64 == 0 {
			s.occupied = append(s.occupied, 0)
		}
		s.occupants, s.instances, s.stamps = append(s.occupants, graph.Character{}), append(s.instances, defaultInstance()), append(s.stamps, 0)
	}
	s.SetTransform(slot, defaultInstance().Transform)
	s.SetTint(slot, defaultInstance().Tint)
	s.SetLook(slot, nil, LookKey{})
	s.exact.clear(slot)
	s.Release(slot)
	s.SetMount(slot, Mount{})
	s.constraints.clear(slot)
	s.Unplace(slot)
	s.SetFooting(slot, layout.Footing{})

	word, bit := &s.occupied[slot/64], uint64(1)<<(slot%64)
	if *word&bit != 0 {
		*word, s.count = *word&^bit, s.count-1
		s.departures++
	}
	if occupant != (graph.Character{}) {
		*word, s.count = *word|bit, s.count+1
		s.arrivals++
		s.departures += uint64(layout.Flag(s.rolledBack))
	}
	s.occupants[slot], s.extentFresh = occupant, false
	s.touch(slot)
}

// Sync catches up with the characters that were added and removed through the animator. If any
// have been, it costs a comparison for each character.
func (s *State) Sync(animator *graph.Animator) {
	turnover := *hidden.Of(animator)
	if turnover == s.synced {
		return
	}
	s.synced = turnover
	for slot := range s.slots() {
		if !animator.Has(s.occupants[slot]) {
			s.Vacate(slot)
		}
	}
	for slot := 0; s.count < animator.Len() && slot < animator.Slots(); slot++ {
		if character, present := animator.At(slot); present {
			s.Slot(character)
		}
	}
}

// slots yields the occupied slots in rising order. It passes over vacant ones 64 at a time.
func (s *State) slots() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s.occupied {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// SetTransform sets where a slot stands or, for a rider, its offset from the joint.
func (s *State) SetTransform(slot int, transform layout.Affine) {
	old := &s.instances[slot].Transform
	if *old == transform {
		return
	}
	if s.mirrored > 0 && old.Mirrors() {
		s.mirrored--
	}
	if transform.Mirrors() {
		s.mirrored++
	}
	*old, s.extentFresh = transform, false
	s.touch(slot)
}

// SetTint sets a slot's colour.
func (s *State) SetTint(slot int, tint [3]float32) {
	old, white := s.instances[slot].Tint, defaultInstance().Tint
	if old == tint {
		return
	}
	s.tinted += int(layout.Flag(old == white)) - int(layout.Flag(tint == white))
	s.instances[slot].Tint = tint
	s.touch(slot)
}

// Hold shows a pose in a slot, in place of the one that its graph plays.
func (s *State) Hold(slot int, pose graph.Pose) { s.held[slot] = pose }

// Release ends a [State.Hold].
func (s *State) Release(slot int) { delete(s.held, slot) }

func (s *State) touch(slot int) {
	s.clock++
	s.stamps[slot] = s.clock
}
