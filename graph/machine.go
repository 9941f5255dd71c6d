package graph

import (
	"math"

	"github.com/throng/throng/internal/limits"
)

// A group is the transitions with one source.
type group uint8

const (
	noGroup group = iota
	fromCurrent
	fromPrevious
	fromAny
)

// groups are those whose transitions are candidates, in order.
type groups [3]group

func groupsOf(source Interruption) groups {
	switch source {
	case InterruptPrevious:
		return groups{fromPrevious, fromAny}
	case InterruptNext:
		return groups{fromCurrent, fromAny}
	case InterruptPreviousThenNext:
		return groups{fromPrevious, fromCurrent, fromAny}
	case InterruptNextThenPrevious:
		return groups{fromCurrent, fromPrevious, fromAny}
	}
	return groups{}
}

func (g groups) has(member group) bool { return g[0] == member || g[1] == member || g[2] == member }

func (w *worker) openGroups() groups {
	if w.track.busy&fading != 0 {
		return w.fade.interruption
	}
	return groups{fromCurrent, fromAny}
}

// members returns a group's transitions and the play that times them.
func (w *worker) members(g group) ([]transition, *play) {
	switch g {
	case fromCurrent:
		return w.stateOf(&w.track.play).exits, &w.track.play
	case fromPrevious:
		p := &w.fade.older[w.fade.count-1]
		return w.stateOf(p).exits, p
	case fromAny:
		return w.layer.fromAny, &w.track.play
	}
	return nil, nil
}

// step advances the layer at hand and writes its samples.
func (w *worker) step(dt float64) {
	if t := w.firstDue(); t != nil {
		w.take(t)
	}
	var r *ramp
	if w.track.busy&ramping != 0 {
		r = &w.fade.ramp
	}
	if w.listens() {
		w.beginListening(w.layer.policy, w.track.weight, r)
	}
	weight, blending := float64(w.track.weight), w.animator.blending[w.index]
	if r != nil {
		weight = r.mean(dt)
		w.runRamp(dt)
	}
	if w.layer.codeDriven {
		w.drive(dt, w.layer.policy, weight, blending)
		w.emitDriven(w.track.weight, blending)
	} else {
		w.pass(dt)
		w.emit()
		if w.moves {
			w.endTravel(weight, blending)
		}
	}
	w.endListening()
}

// maxTurns is the most times that the ends of clips and of by-index fades cut one step of a layer.
// Each does so once in a play, so it only guards against a cut that rounding keeps from moving a clock.
const maxTurns = 2 * cells * limits.StateNodes

// pass lets time pass for the machine at hand, and leaves it weighed. The step is cut at each instant
// when a fade ends, an exit time starts a transition, or weights or rules take a turn.
func (w *worker) pass(dt float64) {
	for exits, turns := 0, 0; ; {
		w.weigh()
		span, fadeEnds := dt, false
		if w.track.busy&fading != 0 {
			if left := w.fade.time - w.fade.elapsed; left <= dt+slack {
				span, fadeEnds = min(max(left, 0), dt), true
			}
		}
		turn := w.settles
		if w.layer.watchesEnds {
			turn = min(turn, w.untilAnEnd())
		}
		turning := turn < span-slack && turns < maxTurns
		if turning {
			span, fadeEnds = turn, false
		}
		var next *transition
		if exits < maxExits {
			next, span = w.earliestExit(span, exits+turns > 0)
		}
		w.run(span)
		dt -= span
		switch {
		case next != nil:
		case turning:
			turns++
		case fadeEnds:
			if w.finish(); exits < maxExits {
				next = w.missedExit()
			}
		default:
			if !math.IsInf(w.settles, 1) {
				w.weigh()
			}
			return
		}
		if next != nil {
			w.take(next)
			exits++
		}
	}
}

// hold writes the samples of the layer at hand without advancing it. At START it shows what the layer
// would enter, and leaves the choice to the next step.
func (w *worker) hold() {
	if w.layer.codeDriven {
		w.emitDriven(w.track.weight, w.animator.blending[w.index])
		return
	}
	if w.track.state == w.layer.start {
		saved := *w.track
		defer func() { *w.track = saved }()
		w.peekPastStart()
	}
	w.weigh()
	w.emit()
}

// peekPastStart enters the state that the next step would, with no actions or events.
func (w *worker) peekPastStart() {
	if t := w.firstDue(); t != nil {
		w.enter(t, &w.track.play)
	}
}

// firstDue returns the transition that starts with the step, if any.
func (w *worker) firstDue() *transition {
	for _, g := range w.openGroups() {
		list, p := w.members(g)
		for i := range list {
			t := &list[i]
			if (t.exitTime == 0 || p.state == w.layer.start || w.overdue(t, p)) && w.allows(t, 0) {
				return t
			}
		}
	}
	return nil
}

// allows tells whether a transition may start some seconds on, its exit time aside.
func (w *worker) allows(t *transition, after float64) bool {
	if t.to == w.track.state && !t.reenters {
		return false
	}
	for i := range t.tests {
		if !w.passes(&t.tests[i]) {
			return false
		}
	}
	for i := range t.rules {
		if !w.holds(&t.rules[i], after) {
			return false
		}
	}
	return true
}

func (w *worker) passes(t *test) bool {
	if t.trigger && w.hasUsed(t.parameter) {
		return t.passes(0)
	}
	return t.passes(w.parameters[t.parameter])
}

// A usedTrigger reads false in its layer for the rest of the step, and is cleared after the last layer.
type usedTrigger struct{ layer, parameter int }

func (w *worker) hasUsed(parameter int) bool {
	for _, used := range w.used {
		if used == (usedTrigger{w.index, parameter}) {
			return true
		}
	}
	return false
}

func (w *worker) take(t *transition) {
	for _, trigger := range t.triggers {
		if !w.hasUsed(trigger) {
			w.used = append(w.used, usedTrigger{w.index, trigger})
		}
	}
	w.begin(t)
}

func (w *worker) clearTriggers() {
	for _, used := range w.used {
		w.parameters[used.parameter] = 0
	}
	w.used = w.used[:0]
}
