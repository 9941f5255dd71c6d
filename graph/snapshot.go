package graph

import (
	"errors"
	"fmt"
)

// ErrMismatch is for a [Snapshot] that is empty, or was taken with another graph or model.
var ErrMismatch = errors.New("the snapshot was not taken with this graph and model")

// A Snapshot is a copy of a character's whole animation state. The zero value is empty, and one that
// is taken again reuses its memory. [Snapshot.MarshalBinary] turns it into bytes.
type Snapshot struct {
	// Numbers only, with no pointer into an animator.
	layout        uint64
	traits        traits
	speed, offset float32
	parameters    []float64
	pulses        []int
	tracks        []track
	fades         []fade
	memory        []float64
	rebindings    []rebinding
	driver        driver
	decoded       bool // it came from bytes, so its numbers may be anything
}

// Snapshot copies all that decides what a character plays from here on: parameters, states, clocks,
// fades, layer weights, inputs, code-driven states, rebound clips, speed, pause and seed.
func (a *Animator) Snapshot(c Character, into *Snapshot) error {
	if !a.Has(c) {
		return ErrStale
	}
	if into == nil {
		return errors.New("there is no snapshot to copy into")
	}
	record, slot, layers := &a.characters[c.slot], c.Slot(), len(a.graph.layers)
	*into = Snapshot{
		layout: a.layoutHash(), traits: record.traits, speed: record.speed, offset: record.offset,
		parameters: append(into.parameters[:0], a.parameters[slot*a.width:][:a.width]...),
		pulses:     into.pulses[:0],
		tracks:     append(into.tracks[:0], a.tracks[slot*layers:][:layers]...),
		fades:      append(into.fades[:0], a.fades[slot*layers:][:layers]...),
		memory:     append(into.memory[:0], a.memory[slot*a.graph.memory:][:a.graph.memory]...),
		rebindings: append(into.rebindings[:0], a.rebound[slot]...),
	}
	for i := range a.graph.parameters {
		if _, pulsed := a.pulses[pulse{c, i}]; pulsed {
			into.pulses = append(into.pulses, i)
		}
	}
	if record.traits&driven != 0 {
		into.driver = *a.drivers[slot]
	}
	return nil
}

// Restore puts a snapshot back, onto any character of an animator with the same graph and model.
// It fires no events. One from others gives [ErrMismatch], and one whose bytes held a state that no
// character can be in gives [ErrDamaged]. Neither changes anything.
func (a *Animator) Restore(c Character, from *Snapshot) error {
	if !a.Has(c) {
		return ErrStale
	}
	if from == nil || from.layout != a.layoutHash() {
		return ErrMismatch
	}
	if from.decoded {
		if part := a.unsound(from); part != "" {
			return fmt.Errorf("%w: it has impossible %s", ErrDamaged, part)
		}
	}
	for _, s := range from.driver.held() {
		if err := a.internJoint(s.joint); err != nil {
			return err
		}
	}
	record, slot := &a.characters[c.slot], c.Slot()
	if (record.traits|from.traits)&driven != 0 {
		*a.driverOf(slot) = from.driver
	}
	if (record.traits|from.traits)&rebound != 0 {
		a.rebound[slot] = append(a.rebound[slot][:0], from.rebindings...)
	}
	record.traits, record.speed, record.offset = from.traits, from.speed, from.offset
	copy(a.parameters[slot*a.width:], from.parameters)
	for i := range a.graph.parameters {
		a.keepTrigger(c, i)
	}
	for _, i := range from.pulses {
		a.pulses[pulse{c, i}] = struct{}{}
	}
	a.moves = a.moves || from.driver.reports()
	a.dropDelta(slot)
	a.restoreLayers(slot, from)
	a.refresh(slot)
	a.restoreLayers(slot, from) // trees remember being weighed, and the original's were not
	return nil
}

func (a *Animator) restoreLayers(slot int, from *Snapshot) {
	copy(a.tracks[slot*len(from.tracks):], from.tracks)
	copy(a.fades[slot*len(from.fades):], from.fades)
	copy(a.memory[slot*len(from.memory):], from.memory)
}
