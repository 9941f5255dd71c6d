package crowdstate

import (
	"iter"
	"math/bits"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
)

// A View reads a [State]. The slices and pointers that it returns are the state's own, and are only
// to be read. Two views of one state are equal.
type View struct{ state *State }

// View returns a view that is good for the slots that [State.Slot] or [State.Sync] has brought up to date.
func (s *State) View() View { return View{s} }

// Owner returns the crowd that is viewed.
func (v View) Owner() Owner { return v.state.owner }

// Threads is the most goroutines that may work on the crowd at once.
func (v View) Threads() int { return v.state.threads }

// Slots yields the occupied slots in rising order.
func (v View) Slots() iter.Seq[int] { return v.state.slots() }

// EveryNth yields every nth of the occupied slots, after skipping some. It counts those between 64 at a time.
func (v View) EveryNth(n, skip int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range v.state.occupied {
			for skip < bits.OnesCount64(word) {
				for range skip {
					word &= word - 1
				}
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
				word, skip = word&(word-1), n-1
			}
			skip -= bits.OnesCount64(word)
		}
	}
}

// Occupant returns the character in an occupied slot.
func (v View) Occupant(slot int) graph.Character { return v.state.occupants[slot] }

// Arrivals counts the characters that have been added.
func (v View) Arrivals() uint64 { return v.state.arrivals }

// Departures counts the characters that have been removed, and whatever else may change who has lost a carrier.
func (v View) Departures() uint64 { return v.state.departures }

// Transform returns where a slot stands or, for a rider, its offset from the joint.
func (v View) Transform(slot int) *layout.Affine { return &v.state.instances[slot].Transform }

// Instances returns the transforms and tints by slot, as far as any slot has been occupied.
func (v View) Instances() []layout.Instance { return v.state.instances }

// Clock returns the stamp of the latest change to an instance or a mount.
func (v View) Clock() uint64 { return v.state.clock }

// Stamps returns, by slot, the [View.Clock] at which its instance or mount last changed.
func (v View) Stamps() []uint64 { return v.state.stamps }

// Held returns the pose that a slot shows in place of its graph's, if it has one.
func (v View) Held(slot int) (graph.Pose, bool) {
	pose, held := v.state.held[slot]
	return pose, held
}

// AnyHeld tells whether any slot has a held pose.
func (v View) AnyHeld() bool { return len(v.state.held) > 0 }

// AnyTinted tells whether any slot has a tint.
func (v View) AnyTinted() bool { return v.state.tinted > 0 }

// MayMirror tells whether a transform, an override or a placed joint may turn triangles over.
func (v View) MayMirror() bool {
	return v.state.mirrored > 0 || v.state.constraints.mirrors || v.state.placements.mirrored > 0
}

// Occupied tells whether a slot that once held a character holds one now.
func (v View) Occupied(slot int) bool { return v.state.occupied[slot/64]>>(slot%64)&1 != 0 }
