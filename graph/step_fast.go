package graph

import (
	"math"

	"github.com/throng/throng/internal/limits"
)

// The fast path steps a layer in which nothing fades, no transition can start, no clip event is passed,
// and one clip or one synced tree of clips plays. Most layers spend most steps so. It weighs from a flat
// table instead of walking the state's nodes, and has the full step's clock, events, travel and samples.

// A fastInput is where a layer's parameter stands in its plan. It has no segment if the plan has none, or the layer fades.
type fastInput struct {
	segment *segment
	upper   float64 // the weight of the segment's upper clip
}

// findFastInputs finds the input of every layer of some slots. It is kept apart from stepFast because the
// processor runs so short a loop for several characters at once.
func (a *Animator) findFastInputs(inputs []fastInput, first int) {
	layers, plans := len(a.graph.layers), a.fastPlans
	states := a.layerStates[first*layers:][:len(inputs)]
	parameters, layer := first*a.width, 0
	for i := range states {
		s, input := &states[i], fastInput{}
		if plan := &plans[s.state]; s.fades == 0 && len(plan.segments) > 0 {
			var x float64
			if len(plan.thresholds) > 0 {
				x = a.parameters[parameters+plan.parameter]
			}
			input.segment = &plan.segments[countUpTo(plan.thresholds, x)]
			input.upper = (x - input.segment.from) * input.segment.scale
		}
		inputs[i] = input
		if layer++; layer == layers {
			parameters, layer = parameters+a.width, 0
		}
	}
}

// stepFast steps a layer and writes its samples, unless it needs the full step.
func (w *worker) stepFast(state *layerState, input fastInput, slot int, dt float64) bool {
	a, s, upper := w.animator, input.segment, input.upper
	if s == nil {
		plan := &a.fastPlans[state.state]
		return state.fades == 0 && (plan.bands != nil && w.stepFastPlane(state, plan, slot, dt) || plan.emptyLength > 0 && w.stepFastEmpty(state, plan, slot, dt))
	}
	clock := clock{length: (1-upper)*s.lower.length + upper*s.upper.length}
	from, to := state.progress, state.progress+clock.cycles(dt)
	// The weight reaches 1 only by rounding, between thresholds that are very far apart.
	if upper >= 1 || s.hasExits && a.fastPlans[state.state].mayLeave(state, to, a.parametersOf(slot)) {
		return false
	}
	if a.hasEvents() {
		for _, c := range s.firingAt(upper) {
			if c.events.mayFire(&c.playback, from, to) {
				return false
			}
		}
	}
	weight := state.weight
	if s.weighted {
		weight = a.fastPlans[state.state].weight(state, a.parametersOf(slot))
	}
	if a.travels {
		var d RootDelta
		if s.lower.motion.reports() {
			if d = d.plus(a.travel(&s.lower.playback, from, to), 1-upper); upper > 0 {
				d = d.plus(a.travel(&s.upper.playback, from, to), upper)
			}
		}
		w.delta = a.layOver(w.delta, d, float64(weight), 0, s.blending)
	}
	state.progress, state.fresh = to, false
	out, phase, layer := &w.output, wrap(to, s.lower.loop), PoseLayer{weight, s.blending, 1}
	out.samples = append(out.samples, s.lower.sample(phase, float32(1-upper)))
	if weight := float32(upper); weight > 0 {
		out.samples = append(out.samples, s.upper.sample(phase, weight))
		layer.Count++
	}
	out.layers = append(out.layers, layer)
	return true
}

// firingAt lists the clips whose events may fire at a weight of the upper one.
func (s *segment) firingAt(upper float64) []*segmentClip {
	const margin = 4 * slack
	// The two sign bits count the bounds of a tie that the weight is past, with no branch.
	return s.firing[math.Float64bits(0.5-margin-upper)>>63+math.Float64bits(0.5+margin-upper)>>63]
}

// stepFastPlane is stepFast for a 2D tree.
func (w *worker) stepFastPlane(state *layerState, plan *fastPlan, slot int, dt float64) bool {
	a, clips := w.animator, plan.clips
	parameters, shares := a.parametersOf(slot), w.fastShares[:len(clips)]
	plan.bands.weigh(shares, point{parameters[plan.parameter], parameters[plan.parameterY]})
	var sum, moving, heaviest float64
	for i, share := range shares {
		if heaviest = atLeast(share, heaviest); clips[i].length > 0 {
			sum, moving = sum+share*clips[i].length, moving+share
		}
	}
	if moving == 0 {
		sum, moving = 1, 1
	}
	clock := clock{length: sum / moving}
	if plan.speeds != [2]float64{1, 1} {
		clock.length = clock.length / plan.speeds[0] / plan.speeds[1]
	}
	from, to := state.progress, state.progress+clock.cycles(dt)
	if clock.length < shortestCycle || plan.mayLeave(state, to, parameters) {
		return false
	}
	if a.hasEvents() {
		least := math.SmallestNonzeroFloat64 // the weight that a clip needs to fire
		if plan.firesAll {
			least = 0
		} else if plan.firesHeaviest {
			least = heaviest - 2*limits.Children*slack
		}
		for i, share := range shares {
			if c := &clips[i]; share >= least && c.events.mayFire(&c.playback, from, to) {
				return false
			}
		}
	}
	state.progress, state.fresh = to, false
	var d RootDelta
	out, first, phase := &w.output, len(w.output.samples), wrap(to, plan.loop)
	for i, share := range shares {
		if c := &clips[i]; share > 0 {
			if out.samples = append(out.samples, c.sample(phase, float32(share))); c.motion.reports() {
				d = d.plus(a.travel(&c.playback, from, to), share)
			}
		}
	}
	weight := plan.weight(state, parameters)
	if out.endLayer(weight, plan.blending, first); a.travels {
		w.delta = a.layOver(w.delta, d, float64(weight), 0, plan.blending)
	}
	return true
}

// stepFastEmpty is stepFast for a state that plays nothing.
func (w *worker) stepFastEmpty(state *layerState, plan *fastPlan, slot int, dt float64) bool {
	clock, parameters := clock{length: plan.emptyLength}, w.animator.parametersOf(slot)
	to := state.progress + clock.cycles(dt)
	if plan.mayLeave(state, to, parameters) {
		return false
	}
	state.progress, state.fresh = to, false
	w.output.endLayer(plan.weight(state, parameters), plan.blending, len(w.output.samples))
	return true
}

func (p *fastPlan) weight(state *layerState, parameters []float64) float32 {
	return float32(scaled(float64(state.weight), p.weightParameter, parameters))
}

// mayLeave tells whether a transition may start before the state reaches a progress. Rules are left to the full step.
func (p *fastPlan) mayLeave(state *layerState, progress float64, parameters []float64) bool {
	for _, exits := range &p.exits {
		for i := range exits.guards {
			g := &exits.guards[i]
			if x := parameters[g.parameter]; x >= g.least && x <= g.most && p.mayTake(g.transition, state, progress, parameters) {
				return true
			}
		}
		for _, t := range exits.unguarded {
			if p.mayTake(t, state, progress, parameters) {
				return true
			}
		}
	}
	return false
}

func (p *fastPlan) mayTake(t *transition, state *layerState, progress float64, parameters []float64) bool {
	if t.exitTime > 0 && !t.overdue(state.progress, p.loop) && t.nextExit(state.progress, p.loop) > progress+2*slack {
		return false
	}
	for i := range t.tests {
		if test := &t.tests[i]; !test.passes(parameters[test.parameter]) {
			return false
		}
	}
	return !t.skippedIn(state.state)
}
