package passes

import (
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
)

// stageConstraints uploads a chunk's overrides, look-ats, IK chains and placed joints, with their joints as tracks.
func (p *Pipeline) stageConstraints(ch *chunk) error {
	ch.constraintCount, ch.solves, ch.overridesMorphs, ch.places = 0, false, false, false
	for i := range ch.spans {
		s := &ch.spans[i]
		for _, slot := range s.maybeConstrained() {
			ch.constraintCount += len(s.State.Constraints(int(slot))) + len(s.State.Placements(int(slot)))
		}
	}
	contents, err := p.refill(&ch.constraints, ch.constraintCount*layout.Size[layout.Constraint]())
	if err != nil || ch.constraintCount == 0 {
		return err
	}
	records := gpu.Slice[layout.Constraint](contents)
	for i := range ch.spans {
		records = ch.writeConstraints(records, &ch.spans[i])
	}
	return nil
}

// maybeConstrained returns the span's slots, unless it is known that none has a constraint.
func (s *Span) maybeConstrained() []int32 {
	if s.State.AnyConstrained() || s.State.AnyPlaced() {
		return s.Slots
	}
	return nil
}

// writeConstraints fills some records with a span's, and returns the rest.
func (ch *chunk) writeConstraints(records []layout.Constraint, s *Span) []layout.Constraint {
	for k, slot := range s.maybeConstrained() {
		row, list := uint32(s.first+k), s.State.Constraints(int(slot))
		for i, c := range list {
			ch.solves, ch.overridesMorphs = ch.solves || c.Kind != layout.Morph, ch.overridesMorphs || c.Kind == layout.Morph
			for k := 0; k < len(c.Joints) && c.Kind != layout.Morph; k++ {
				c.Joints[k] = ch.crowd.rig.TrackOf(c.Joints[k])
			}
			if c.Slot = row; i == 0 {
				c.Rest = uint32(len(list))
			}
			records[i] = c
		}
		records = records[len(list):]
		list = s.State.Placements(int(slot))
		for i, c := range list {
			c.Slot, c.Joints[0] = row, ch.crowd.rig.TrackOf(c.Joints[0])
			records[i], ch.places = c, true
		}
		records = records[len(list):]
	}
	return records
}
