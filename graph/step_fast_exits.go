package graph

import (
	"math"
	"slices"
)

// A guard rules a transition out without reading it: by the range in which a parameter must lie for one
// of its tests to pass. A transition with no test has no parameter, which is -1.
type guard struct {
	least, most float64
	parameter   int
	transition  *transition
}

func guardsOf(list []transition) (guards, triggered []guard) {
	for i := range list {
		t := &list[i]
		if len(t.tests) == 0 {
			guards = append(guards, guard{parameter: -1, transition: t})
			continue
		}
		trigger := slices.IndexFunc(t.tests, test.needsTrigger)
		test := &t.tests[max(trigger, 0)]
		g := guard{test.value, test.value, test.parameter, t}
		if test.accepts&below != 0 {
			g.least = math.Inf(-1)
		}
		if test.accepts&above != 0 {
			g.most = math.Inf(1)
		}
		if trigger >= 0 {
			triggered = append(triggered, g)
		} else {
			guards = append(guards, g)
		}
	}
	return guards, triggered
}

// mayLeave tells whether a transition may start before the state reaches a progress. Rules are left to the full step.
// Those that need a trigger are not tried here.
func (r *fastRules) mayLeave(state *layerState, progress float64, parameters []float64) bool {
	return (anyHolds(r.guards[0], parameters) || anyHolds(r.guards[1], parameters)) && r.mayTakeAny(&r.guards, state, progress, parameters)
}

// mayTakeByTrigger tells whether a transition that needs a trigger may start, at any progress.
func (r *fastRules) mayTakeByTrigger(state *layerState, parameters []float64) bool {
	return r.mayTakeAny(&r.triggered, state, math.Inf(1), parameters)
}

func (r *fastRules) mayTakeAny(lists *[2][]guard, state *layerState, progress float64, parameters []float64) bool {
	for _, guards := range lists {
		for i := range guards {
			if anyHolds(guards[i:i+1], parameters) && r.mayTake(guards[i].transition, state, progress, parameters) {
				return true
			}
		}
	}
	return false
}

func anyHolds(guards []guard, parameters []float64) bool {
	for i := range guards {
		if g := &guards[i]; uint(g.parameter) >= uint(len(parameters)) || parameters[g.parameter] >= g.least && parameters[g.parameter] <= g.most {
			return true
		}
	}
	return false
}

func (r *fastRules) mayTake(t *transition, state *layerState, progress float64, parameters []float64) bool {
	if t.exitTime > 0 && !t.overdue(state.progress, r.loop) && t.nextExit(state.progress, r.loop) > progress+2*slack {
		return false
	}
	for i := range t.tests {
		if test := &t.tests[i]; !test.passes(parameters[test.parameter]) {
			return false
		}
	}
	return !t.skippedIn(state.state)
}
