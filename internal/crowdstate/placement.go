package crowdstate

import (
	"iter"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
)

// placements are the joints that a crowd's characters have put at matrices in the world, as ragdolls do.
type placements struct {
	bySlot   []*placement // as far as any slot has had one; each is kept for the slot's next
	all      []*placement // those in use, in no order
	mirrored int          // how many of those mirror
	tracked  []bool       // by joint: its use has been noted
}

type placement struct {
	posing.Placed
	slot, index int // its index in all
}

// Place sets all of a slot's placed joints, from a copy.
func (s *State) Place(slot int, placed *posing.Placed) {
	if len(placed.Records) == 0 {
		s.Unplace(slot)
		return
	}
	p := &s.placements
	if slot >= len(p.bySlot) {
		p.bySlot = append(p.bySlot, make([]*placement, slot+1-len(p.bySlot))...)
	}
	if p.bySlot[slot] == nil {
		p.bySlot[slot] = &placement{slot: slot}
	}
	own := p.bySlot[slot]
	if len(own.Records) == 0 {
		own.index, p.all = len(p.all), append(p.all, own)
	}
	p.mirrored += int(layout.Flag(placed.Mirrors)) - int(layout.Flag(own.Mirrors))
	records := own.Records[:0]
	records = append(records, placed.Records...)
	own.Placed = *placed
	own.Records = records

	if joints := int(records[len(records)-1].Joints[0]) + 1; joints > len(p.tracked) {
		p.tracked = append(p.tracked, make([]bool, joints-len(p.tracked))...)
	}
	for i := range records {
		if joint := records[i].Joints[0]; !p.tracked[joint] {
			p.tracked[joint] = true
			s.constraints.use(int(joint), JointUse{Placed: true})
		}
	}
}

// Unplace removes a slot's placed joints.
func (s *State) Unplace(slot int) {
	if len(s.View().Placements(slot)) == 0 {
		return
	}
	p := &s.placements
	own, last := p.bySlot[slot], p.all[len(p.all)-1]
	p.all[own.index], last.index = last, own.index
	p.all = p.all[:len(p.all)-1]
	p.mirrored -= int(layout.Flag(own.Mirrors))
	own.Placed = posing.Placed{Records: own.Records[:0]}
	s.setStray(slot, 0)
}

// Placements returns a slot's placed joints, numbered as the model numbers them.
func (v View) Placements(slot int) []layout.Constraint {
	if all := v.state.placements.bySlot; slot < len(all) && all[slot] != nil {
		return all[slot].Records
	}
	return nil
}

// Placed yields the placed joints of each character that has any.
func (v View) Placed() iter.Seq[*posing.Placed] {
	return func(yield func(*posing.Placed) bool) {
		for _, p := range v.state.placements.all {
			if !yield(&p.Placed) {
				return
			}
		}
	}
}

// AnyPlaced tells whether any slot has placed joints.
func (v View) AnyPlaced() bool { return len(v.state.placements.all) > 0 }
