package graph

import "math"

// maxExits is the most exit-time transitions that one step follows in a layer.
const maxExits = 16

// overdue tells whether a once state is past an exit time at or after its end, which stays due.
func (w *worker) overdue(t *transition, p *play) bool {
	return t.exitTime >= 1 && p.progress+slack >= t.exitTime && !w.stateOf(p).loop
}

// nextExit returns the first progress after the given one at which an exit time is passed.
func nextExit(exitTime, progress float64, loop bool) float64 {
	progress += slack
	switch {
	case exitTime > progress:
		return exitTime
	case loop && exitTime < 1:
		return math.Floor(progress-exitTime) + 1 + exitTime
	}
	return math.Inf(1)
}

// earliestExit returns the first transition that an exit time starts within span, and the time until
// then. Conditions hold steady until the span's last instant, so a chance that fails needs no visit.
func (w *worker) earliestExit(span float64, midStep bool) (*transition, float64) {
	if w.track.state == w.layer.start {
		return nil, span
	}
	var earliest *transition
	wait := span
	for _, g := range w.openGroups() {
		list, p := w.members(g)
		for i := range list {
			t := &list[i]
			if t.exitTime == 0 {
				continue
			}
			v := &w.voices[len(w.voices)-1]
			if g == fromPrevious {
				v = &w.voices[len(w.voices)-2]
			}
			var after float64
			if !midStep || !w.overdue(t, p) {
				exit := nextExit(t.exitTime, p.progress, v.state.loop)
				if exit > p.progress+v.cycles(span)+slack {
					continue
				}
				after = min(v.timeFor(max(exit-p.progress, 0)), span)
			}
			if (earliest == nil || after < wait-slack) && w.allows(t, after) {
				earliest, wait = t, after
			}
		}
	}
	return earliest, wait
}

// missedExit tries the exit times that were passed while the fade that just ended shut them out.
func (w *worker) missedExit() *transition {
	for _, g := range (groups{fromCurrent, fromAny}) {
		if w.fade.interruption.has(g) {
			continue
		}
		list, p := w.members(g)
		for i := range list {
			t := &list[i]
			if t.exitTime == 0 {
				continue
			}
			passed := nextExit(t.exitTime, w.fade.entered, w.stateOf(p).loop) <= p.progress+slack
			if (passed || w.overdue(t, p)) && w.allows(t, 0) {
				return t
			}
		}
	}
	return nil
}
