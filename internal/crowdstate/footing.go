package crowdstate

import "github.com/throng/throng/internal/layout"

// footings are the ground under a crowd's feet. A game may set them all in every frame, so they are kept as the GPU reads them.
type footings struct {
	bySlot []layout.Footing // as far as any slot has had one
	count  int              // how many are not zero
	legs   *layout.Legs
}

// SetLegs says which joints a footing moves. The legs must not change afterwards.
func (s *State) SetLegs(legs *layout.Legs) {
	s.footings.legs = legs
	for _, joints := range [...][]int32{{legs.Pelvis}, legs.Left[:], legs.Right[:]} {
		for _, joint := range joints {
			s.constraints.use(int(joint), JointUse{Constrained: true})
		}
	}
	s.constraints.useClock++ // the bounds depend on the legs too
}

// SetFooting sets the ground under a slot, or with the zero value takes it away. It does nothing to a pose while there are no legs.
func (s *State) SetFooting(slot int, footing layout.Footing) {
	f, has := &s.footings, footing != layout.Footing{}
	if slot >= len(f.bySlot) {
		if !has {
			return
		}
		f.bySlot = lengthen(f.bySlot, len(s.occupants))
	}
	f.count += int(layout.Flag(has)) - int(layout.Flag(f.bySlot[slot] != layout.Footing{}))
	f.bySlot[slot] = footing
}

// Legs returns the crowd's legs, with joints numbered as the model numbers them, or nil.
func (v View) Legs() *layout.Legs { return v.state.footings.legs }

// Footing returns the ground under a slot.
func (v View) Footing(slot int) layout.Footing {
	if all := v.state.footings.bySlot; slot < len(all) {
		return all[slot]
	}
	return layout.Footing{}
}

// Footings returns the ground under each slot, as far as any has had one.
func (v View) Footings() []layout.Footing { return v.state.footings.bySlot }

// AnyPlanted tells whether any slot has a footing that moves its legs.
func (v View) AnyPlanted() bool { return v.state.footings.count > 0 && v.state.footings.legs != nil }
