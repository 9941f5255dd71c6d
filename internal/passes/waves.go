package passes

import (
	"fmt"

	"github.com/throng/throng/internal/crowdstate"
)

// longestChain limits the waves of a crowd that is split, since each has barriers and buffers of its own.
const longestChain = 64

// waves says when each character of one of the scene's crowds is posed. Usually all are in the wave after the last
// of the crowds that they ride. Where crowds ride in a circle there is no last, so such a crowd, and any that rides
// it, is split: each character is in the wave after its own carrier's, and each wave has a member.
type waves struct {
	members []*member // by wave, nil where there is nobody; there is always a first, which has everyone unless split
	split   bool
	depth   int    // the wave of everyone, unless split
	frame   uint64 // the last that worked those out

	// These are for a crowd that is split.
	ofSlot  []uint8
	counts  []int  // by wave
	version uint64 // counts the times that a slot has changed members
}

// findDepth works out whether a member's crowd is split, and if not then its wave.
func (p *Pipeline) findDepth(first *member) error {
	w := first.waves
	if w.frame == p.frame {
		return nil
	}
	// It counts as split meanwhile, for a crowd that is reached from it and rides it.
	w.frame, w.split, w.depth = p.frame, true, 0
	split := false
	for _, view := range first.state.Carriers() {
		carrier := p.members[CrowdOf(view)]
		if carrier == nil {
			return first.explain(fmt.Errorf("it rides a crowd of %q, which the scene must list too", CrowdOf(view).Model().Name()))
		}
		if err := p.findDepth(carrier); err != nil {
			return err
		}
		split, w.depth = split || carrier.waves.split, max(w.depth, 1+carrier.waves.depth)
	}
	w.split = split
	return nil
}

// fitWaves gives a crowd a member for each wave that its characters are in.
func (p *Pipeline) fitWaves(first *member) error {
	w := first.waves
	if w.counts = append(w.counts[:0], 0); w.split {
		if err := p.splitIntoWaves(first); err != nil {
			return first.explain(err)
		}
	} else if w.ofSlot != nil {
		w.ofSlot = nil
		w.version++
	}
	for wave := 1; wave < max(len(w.members), len(w.counts)); wave++ {
		if wave == len(w.members) {
			w.members = append(w.members, nil)
		}
		switch m, wanted := w.members[wave], wave < len(w.counts) && w.counts[wave] > 0; {
		case wanted && m == nil:
			w.members[wave] = newMember(ListedCrowd{first.source, first.state}, first.model, w, wave)
		case !wanted && m != nil:
			p.leave(m)
			w.members[wave] = nil
		}
	}
	return nil
}

func (p *Pipeline) splitIntoWaves(first *member) error {
	w := first.waves
	if w.ofSlot == nil {
		w.version++
	}
	if slots := len(first.state.Instances()); slots > len(w.ofSlot) {
		w.ofSlot = append(w.ofSlot, make([]uint8, slots-len(w.ofSlot))...)
	}
	for slot := range first.state.Slots() {
		wave := p.waveOf(first.state, slot)
		if wave > longestChain {
			return fmt.Errorf("its chain of riders passes the limit of %d", longestChain)
		}
		for len(w.counts) <= wave {
			w.counts = append(w.counts, 0)
		}
		if w.counts[wave]++; w.ofSlot[slot] != uint8(wave) {
			w.ofSlot[slot] = uint8(wave)
			w.version++
		}
	}
	return nil
}

// waveOf returns the wave of a slot in a split crowd. Those whose carriers have gone are in the first, and are not drawn.
func (p *Pipeline) waveOf(state crowdstate.View, slot int) (wave int) {
	for mount := state.Mount(slot); mount.Rides() && wave <= longestChain; mount = mount.Carrier.Mount(mount.Character.Slot()) {
		if !mount.Carrier.Owner().Has(mount.Character) {
			return 0
		}
		if wave++; mount.Carrier == state {
			continue
		}
		if below := p.members[CrowdOf(mount.Carrier)].waves; !below.split {
			return wave + below.depth
		}
	}
	return wave
}

// carrierOf returns the member that has those of a crowd whom a member's characters can ride, or nil.
func (p *Pipeline) carrierOf(riders *member, crowd crowdstate.View) *member {
	w := p.members[CrowdOf(crowd)].waves
	switch {
	case !w.split:
		return w.members[0]
	case riders.wave == 0 || riders.wave > len(w.members):
		return nil
	}
	return w.members[riders.wave-1]
}

// all yields the members that there are.
func (w *waves) all(yield func(*member) bool) {
	for _, m := range w.members {
		if m != nil && !yield(m) {
			return
		}
	}
}

// depth is the wave that a member is posed in.
func (m *member) depth() int {
	if m.waves.split {
		return m.wave
	}
	return m.waves.depth
}

// size is how many characters a member has.
func (m *member) size() int {
	if m.waves.split {
		return m.waves.counts[m.wave]
	}
	return m.source.Len()
}

// has tells whether an occupied slot of its crowd is this member's.
func (m *member) has(slot int) bool { return !m.waves.split || int(m.waves.ofSlot[slot]) == m.wave }
