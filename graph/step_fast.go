package graph

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/limits"
)

// The fast path steps a layer in which nothing fades, no transition can start, no clip event is passed,
// and one clip or one synced tree of clips plays. Most layers spend most steps so. It weighs from a flat
// table instead of walking the state's nodes, and has the full step's clock, events, travel and samples.

// A fastInput is where a layer's parameter stands in its plan. It has no segment if the plan has none, or the layer fades.
type fastInput struct {
	state   *layerState
	segment *segment
	upper   float64 // the weight of the segment's upper clip
}

// findFastInputs finds the input of every layer of some slots. It is kept apart from stepSegment because the
// processor runs so short a loop for several characters at once.
func (a *Animator) findFastInputs(inputs []fastInput, first int) {
	layers, plans := len(a.graph.layers), a.fastPlans
	states := a.layerStates[first*layers:][:len(inputs)]
	parameters, layer := first*a.width, 0
	for i := range states {
		s, input := &states[i], fastInput{state: &states[i]}
		if s.fades != 0 {
			// The full step will need the layer's fades. Asked for now, they reach the cache while other work goes on.
			f := &a.layerFades[first*layers+i]
			input.upper = f.elapsed + f.shares[0]
		} else if plan := &plans[s.state]; len(plan.segments) > 0 {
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

// stepSegment steps a layer and writes its samples, unless it needs the full step.
func (w *worker) stepSegment(input *fastInput, slot int, dt float64) bool {
	a, state, s, upper := w.animator, input.state, input.segment, input.upper
	from, to := state.progress, state.progress+cyclesIn(dt, (1-upper)*s.lower.length+upper*s.upper.length)
	rules, layer := s.rules, PoseLayer{state.weight, s.rules.blending, 1}
	// The weight reaches 1 only by rounding, between thresholds that are very far apart.
	if upper >= 1 || rules.hasEvents && s.mayFire(upper, from, to) {
		return false
	}
	if rules.readsParameters {
		parameters := a.parameters[slot*a.width:]
		if layer.Weight = rules.weight(state, parameters); rules.mayLeave(state, to, parameters) {
			return false
		}
	}
	state.progress, state.fresh = to, false
	out, phase := &w.output, wrap(to, rules.loop)
	out.samples = append(out.samples, s.lower.sample(phase, float32(1-upper)))
	if weight := float32(upper); weight > 0 {
		out.samples = append(out.samples, s.upper.sample(phase, weight))
		layer.Count++
	}
	out.layers = append(out.layers, layer)
	if a.travels && rules.hasSay {
		lower, cycles := 1-upper, to-from
		d := RootDelta{X: (lower*s.lower.perCycle[0] + upper*s.upper.perCycle[0]) * cycles, Z: (lower*s.lower.perCycle[1] + upper*s.upper.perCycle[1]) * cycles}
		if !rules.steady {
			if d = (RootDelta{}).plus(a.travel(&s.lower.playback, from, to), lower); upper > 0 {
				d = d.plus(a.travel(&s.upper.playback, from, to), upper)
			}
		}
		w.delta = a.layOver(w.delta, d, float64(layer.Weight), 0, rules.blending)
	}
	return true
}

// mayFire tells whether any clip that the layer's policy could choose has an event between two phases.
func (s *segment) mayFire(upper, from, to float64) bool {
	const margin = 4 * slack
	// The two sign bits count the bounds of a tie that the weight is past, with no branch.
	clips := s.firing[math.Float64bits(0.5-margin-upper)>>63+math.Float64bits(0.5+margin-upper)>>63]
	if len(clips) == 1 {
		return clips[0].events.mayFire(&clips[0].playback, from, to)
	}
	return slices.ContainsFunc(clips, func(c *segmentClip) bool { return c.events.mayFire(&c.playback, from, to) })
}

// stepPlane is stepSegment for a 2D tree.
func (w *worker) stepPlane(state *layerState, plan *fastPlan, slot int, dt float64) bool {
	a, clips := w.animator, plan.clips
	parameters := a.parameters[slot*a.width:]
	shares := plan.bands.appendShares(w.fastShares[:0], point{parameters[plan.parameter], parameters[plan.parameterY]})
	var sum, moving, heaviest, x, z float64
	for _, s := range shares {
		clip := &clips[s.child]
		if heaviest, x, z = atLeast(s.share, heaviest), x+s.share*clip.perCycle[0], z+s.share*clip.perCycle[1]; clip.length > 0 {
			sum, moving = sum+s.share*clip.length, moving+s.share
		}
	}
	if moving == 0 {
		sum, moving = 1, 1
	}
	length := sum / moving
	if plan.speeds[0] != 1 || plan.speeds[1] != 1 {
		length = length / plan.speeds[0] / plan.speeds[1]
	}
	from, to := state.progress, state.progress+cyclesIn(dt, length)
	if length < shortestCycle || plan.mayLeave(state, to, parameters) || plan.hasEvents && plan.mayFire(shares, heaviest, from, to) {
		return false
	}
	state.progress, state.fresh = to, false
	phase, layer, samples := wrap(to, plan.loop), PoseLayer{plan.weight(state, parameters), plan.blending, uint16(len(shares))}, w.output.samples
	for _, s := range shares {
		samples = append(samples, clips[s.child].sample(phase, float32(s.share)))
	}
	w.output.layers, w.output.samples = append(w.output.layers, layer), samples
	if a.travels && plan.hasSay {
		d := RootDelta{X: x * (to - from), Z: z * (to - from)}
		if !plan.steady {
			d = RootDelta{}
			for _, s := range shares {
				d = d.plus(a.travel(&clips[s.child].playback, from, to), s.share)
			}
		}
		w.delta = a.layOver(w.delta, d, float64(layer.Weight), 0, plan.blending)
	}
	return true
}

// mayFire is that of a segment, for a 2D tree.
func (p *fastPlan) mayFire(shares []childShare, heaviest, from, to float64) bool {
	if p.firesAll {
		return slices.ContainsFunc(p.clips, func(c segmentClip) bool { return c.events.mayFire(&c.playback, from, to) })
	}
	least := 0.0
	if p.firesHeaviest {
		least = heaviest - 2*limits.Children*slack // ties can chain
	}
	for _, s := range shares {
		if s.share >= least && p.clips[s.child].events.mayFire(&p.clips[s.child].playback, from, to) {
			return true
		}
	}
	return false
}

func (w *worker) stepEmpty(state *layerState, plan *fastPlan, slot int, dt float64) bool {
	to, parameters := state.progress+cyclesIn(dt, plan.emptyLength), w.animator.parametersOf(slot)
	if plan.mayLeave(state, to, parameters) {
		return false
	}
	state.progress, state.fresh = to, false
	w.output.endLayer(plan.weight(state, parameters), plan.blending, len(w.output.samples))
	return true
}

func (r *fastRules) weight(state *layerState, parameters []float64) float32 {
	if r.weightParameter < 0 {
		return state.weight
	}
	return float32(scaled(float64(state.weight), r.weightParameter, parameters))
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
