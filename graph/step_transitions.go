package graph

import "math"

// This file chooses the transition that starts. step_crossfade.go starts it.

// A group is the transitions with one source.
type group uint8

const (
	noGroup group = iota
	fromCurrent
	fromPrevious
	fromInnerAny // the ANY of each sub-machine around the current state, which fromCurrent has too
	fromAny
)

// groups are those whose transitions are candidates, in order.
type groups [3]group

func groupsOf(source Interruption) groups {
	switch source {
	case InterruptPrevious:
		return groups{fromPrevious, fromInnerAny, fromAny}
	case InterruptNext:
		return groups{fromCurrent, fromAny}
	case InterruptPreviousThenNext:
		return groups{fromPrevious, fromCurrent, fromAny}
	case InterruptNextThenPrevious:
		return groups{fromCurrent, fromPrevious, fromAny}
	}
	return groups{}
}

// source is the inverse of groupsOf.
func (g groups) source() Interruption {
	for _, source := range interruptions() {
		if groupsOf(source) == g {
			return source
		}
	}
	return InterruptNone
}

func (g groups) has(member group) bool { return g[0] == member || g[1] == member || g[2] == member }

func (l *layerRef) openGroups() groups {
	if l.crossfading() {
		return l.fades.interruption
	}
	return groups{fromCurrent, fromAny}
}

// members returns a group's transitions, and the index of the instance whose progress times them.
func (l *layerRef) members(g group) (list []transition, timer int) {
	timer = l.instances() - 1
	switch g {
	case fromCurrent:
		return l.stateOf(l.current()).exits, timer
	case fromPrevious:
		return l.stateOf(l.instance(timer - 1)).leaving, timer - 1
	case fromInnerAny:
		return l.stateOf(l.current()).innerAny, timer
	case fromAny:
		return l.layer.fromAny, timer
	}
	return nil, timer
}

// firstDue returns the transition that starts with the step, if any.
func (l *layerRef) firstDue() *transition {
	noTrigger := l.character.flags&triggered == 0
	for _, g := range l.openGroups() {
		list, timer := l.members(g)
		for i := range list {
			t := &list[i]
			if t.needsTrigger && noTrigger {
				continue
			}
			if (t.exitTime == 0 || l.atStart() || l.overdue(t, l.instance(timer))) && l.allows(t, moment{}) {
				return t
			}
		}
	}
	return nil
}

// maxExits is the most exit-time transitions that one step follows in a layer.
const maxExits = 16

// overdue tells whether a once state is past an exit time at or after its end, which stays due.
func (t *transition) overdue(progress float64, loop bool) bool {
	return t.exitTime >= 1 && progress+slack >= t.exitTime && !loop
}

func (l *layerRef) overdue(t *transition, timer *stateInstance) bool {
	return t.overdue(timer.progress, l.stateOf(timer).loop)
}

// nextExit returns the first progress after the given one at which the exit time is passed.
func (t *transition) nextExit(progress float64, loop bool) float64 {
	progress += slack
	switch {
	case t.exitTime > progress:
		return t.exitTime
	case loop && (t.exitTime < 1 || t.everyCycle):
		return math.Floor(progress-t.exitTime) + 1 + t.exitTime
	}
	return math.Inf(1)
}

// A dueExit is a transition that an exit time starts, some seconds on.
type dueExit struct {
	*transition
	wait  float64
	timer *weightedState
}

// justBefore is the time until an instant before the exit, so that it is still to come in the next step.
func (e dueExit) justBefore(now *weighing) float64 {
	clock := &now.clocks[e.timer.clock]
	cycles := clock.cycles(e.wait)
	return clock.timeFor(max(cycles-3*slack-(e.timer.instance.progress+cycles)*1e-15, 0))
}

// earliestExit returns the first transition that an exit time starts within span, or else none after
// the whole span. Conditions hold steady until the span's last instant, so a chance that fails needs no visit.
func (l *layerRef) earliestExit(now *weighing, span float64, midStep bool) dueExit {
	earliest := dueExit{wait: span}
	if l.atStart() {
		return earliest
	}
	for _, g := range l.openGroups() {
		list, timer := l.members(g)
		if len(list) == 0 {
			continue
		}
		s := &now.states[timer]
		clock, progress := &now.clocks[s.clock], s.instance.progress
		for i := range list {
			t := &list[i]
			if t.exitTime == 0 {
				continue
			}
			var after float64
			if !midStep || !l.overdue(t, s.instance) {
				exit := t.nextExit(progress, s.state.loop)
				if exit > progress+clock.cycles(span)+slack {
					continue
				}
				after = min(clock.timeFor(max(exit-progress, 0)), span)
			}
			if (earliest.transition == nil || after < earliest.wait-slack) && l.allows(t, moment{now, after}) {
				earliest = dueExit{t, after, s}
			}
		}
	}
	return earliest
}

// missedExit tries the exit times that were passed while the fade that just ended shut them out.
func (l *layerRef) missedExit() *transition {
	current := l.current()
	for _, g := range (groups{fromCurrent, fromAny}) {
		if l.fades.interruption.has(g) {
			continue
		}
		list, _ := l.members(g)
		for i := range list {
			t := &list[i]
			if t.exitTime == 0 || t.fromAny && l.fades.interruption.has(fromAny) {
				continue
			}
			passed := t.nextExit(l.fades.entered, l.stateOf(current).loop) <= current.progress+slack
			if (passed || l.overdue(t, current)) && l.allows(t, moment{}) {
				return t
			}
		}
	}
	return nil
}
