package graph

import "slices"

// StepOne is a step in which only one character moves, as a client predicts its own. That character ends
// as [Animator.Step] would leave it, bit for bit, and hooks and input functions are called for it alone.
//
// [Animator.Events] and [Animator.RootDeltas] then tell of this step, so they have nothing of the others.
func (a *Animator) StepOne(c Character, dt float64) error {
	if !a.Has(c) {
		return ErrStale
	}
	if err := a.checkStep(dt); err != nil {
		return err
	}
	slot := c.Slot()
	a.runHooks(dt, slot, slot+1)
	a.beginStep()
	a.keepOthersWaiting(c)
	for i := range a.chunks {
		a.chunks[i].events = a.chunks[i].events[:0]
	}
	if last := a.steppedAlone; last == (Character{}) {
		clear(a.deltas)
	} else if last.Slot() < len(a.deltas) {
		a.deltas[last.slot] = RootDelta{}
	}
	if a.steppedAlone = c; !a.Has(c) { // a hook has removed it
		return nil
	}

	w, ch := a.pool.workers[0], a.dropPose(slot)
	w.output, w.events = ch.output, ch.events
	w.stepSlots(slot, slot+1, dt)
	ch.output, ch.events = w.output, w.events
	for _, trigger := range a.triggers {
		if _, pulsed := a.pulses[pulse{c, trigger}]; pulsed {
			a.parametersOf(slot)[trigger] = 0
			a.keepTrigger(c, trigger)
		}
	}
	return nil
}

// keepOthersWaiting leaves the events of calls on other characters for a step that those take part in.
func (a *Animator) keepOthersWaiting(c Character) {
	q := &a.queue
	for _, e := range q.early {
		if e.character != c {
			q.waiting = append(q.waiting, e)
		}
	}
	q.early = slices.DeleteFunc(q.early, func(e queuedEvent) bool { return e.character != c })
}
