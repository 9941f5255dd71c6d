package graph

import (
	"math"

	"github.com/throng/throng/internal/limits"
)

// This file puts the stages of a step in order. Each has a file of its own:
//
//	transitions  start one whose conditions hold, or whose exit time comes
//	weights      find the clips, their weights and their clocks, changing nothing
//	commit       write what the states remember of that
//	travel       add up the root motion of the coming span of time
//	events       report the clip events in it
//	clocks       let it pass
//	output       write the samples
//
// step_fast.go has the same step for a layer in which nothing changes but a phase.

// stepLayer advances one layer of a character, and writes its samples.
func (w *worker) stepLayer(l *layerRef, dt float64) {
	if l.character.flags&paused != 0 {
		w.holdLayer(l, true)
		return
	}
	w.sweeper.begin(l)
	weight := float64(l.state.weight)
	if l.state.fades&weightFading != 0 {
		weight = l.advanceWeight(dt)
	}
	if weight = scaled(weight, l.layer.weightParameter, l.parameters); l.layer.codeDriven {
		w.runCode(l, dt, weight)
	} else {
		w.runMachine(l, dt, weight)
	}
	w.sweeper.end(l)
}

// maxCuts is the most times that the ends of clips and of by-index fades cut one step of a layer.
// Each does so once in an instance, so it only guards against a cut that rounding keeps from moving a clock.
const maxCuts = 2 * maxInstances * limits.StateNodes

// runMachine steps a machine or a blend space, whose mean weight over the step is given. Weights hold
// only for a span of time, so the step is cut wherever a fade ends, an exit time starts a transition,
// a by-index tree settles, or a clip that a rule asks about ends.
func (w *worker) runMachine(l *layerRef, dt, weight float64) {
	if t := l.firstDue(); t != nil {
		l.take(t)
	}
	now := &w.weighing
	var travel RootDelta
	var empty float64 // the mean share of empty states
	whole := dt
	for exits, cuts, more := 0, 0, true; more; {
		now.weighMachine(l, 0)
		now.commit(l)

		span, fadeEnds := dt, l.crossfading() && l.fades.endsWithin(dt)
		if fadeEnds {
			span = atMost(atLeast(l.fades.left(), 0), dt)
		}
		change := atMost(atMost(now.settles, now.holds), now.untilWatchedEnd())
		cut := change < span-slack && cuts < maxCuts
		if cut {
			span = change
		}
		exit := l.earliestExit(now, span, exits+cuts > 0)
		next := exit.transition
		if span = exit.wait; next != nil && exits == maxExits {
			// The rest of the step is dropped, so that the exit is not lost.
			next, span, cut, fadeEnds = nil, exit.justBefore(now), false, false
		}

		if l.animator.travels && span > 0 {
			travel, empty = travel.then(w.travelOfSpan(l, span)), empty+now.emptyShare(l, span)*span/whole
		}
		w.sweeper.fireMachine(l, now, span)
		now.advance(span)
		if dt -= span; l.crossfading() {
			l.fades.elapsed += span
		}

		switch {
		case next != nil:
		case cut:
			cuts++
		case fadeEnds && (exits < maxExits || l.missedExit() == nil): // else the fade ends in the next step
			if l.finishFade(); exits < maxExits {
				next = l.missedExit()
			}
		default:
			more = false
		}
		if next != nil {
			l.take(next)
			exits++
		}
	}
	if !math.IsInf(now.settles, 1) {
		now.weighMachine(l, 0)
	}
	l.state.ended = now.ended(now.current())
	w.output.writeMachine(l, now)
	// At START a layer has no pose, and so no say in root motion.
	if l.animator.travels && (!l.atStart() || travel != RootDelta{}) {
		w.delta = l.animator.layOver(w.delta, travel, weight, empty, l.blending())
	}
}

// holdLayer writes a layer's samples without letting time pass. At START it shows what the layer would
// enter, and leaves the choice to the next step.
func (w *worker) holdLayer(l *layerRef, commit bool) {
	now := &w.weighing
	switch {
	case l.layer.codeDriven:
		held := l.codeStates()
		weights := held.weights()
		now.weighCode(l, held, &weights)
		w.output.writeCode(l, now, held, &weights)
		return
	case l.atStart():
		w.weighCurrent(l, weighOptions{})
	default:
		if now.weighMachine(l, 0); commit {
			now.commit(l)
			l.state.ended = now.ended(now.current())
		}
	}
	w.output.writeMachine(l, now)
}

// weighCurrent weighs a layer's current state alone or, at START, the one that the next step would enter.
func (w *worker) weighCurrent(l *layerRef, options weighOptions) {
	instance, memory := l.current(), l.memoryOf(l.current())
	if l.atStart() {
		if t := l.firstDue(); t != nil {
			w.previewMemory = zeroes(w.previewMemory, int(l.animator.graph.states[t.to].memory))
			w.preview = l.newInstance(t, w.previewMemory)
			instance, memory = &w.preview, w.previewMemory
		}
	}
	w.weighing.reset(options)
	w.weighing.weighState(l, instance, memory)
}
