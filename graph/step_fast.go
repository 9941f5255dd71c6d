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

// A fastCharacter is what the fast path needs of the character whose layers it is stepping.
type fastCharacter struct {
	parameters []float64
	dt         float64
	triggered  bool
}

// stepSegment steps a layer and writes its samples, unless it needs the full step.
func (w *worker) stepSegment(state *layerState, s *segment, upper float64, c *fastCharacter) bool {
	a, rules := w.animator, s.rules
	clock := clock{length: (1-upper)*s.lower.length + upper*s.upper.length}
	from, to := state.progress, state.progress+clock.cycles(c.dt)
	// The weight reaches 1 only by rounding, between thresholds that are very far apart.
	if upper >= 1 || (rules.hasGuards || c.triggered) && rules.mayLeave(state, to, c) || rules.hasEvents && s.mayFire(upper, from, to) {
		return false
	}
	state.progress, state.fresh = to, false
	out, phase, layer := &w.output, wrap(to, rules.loop), PoseLayer{rules.weight(state, c), rules.blending, 1}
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
	for _, c := range s.firing[math.Float64bits(0.5-margin-upper)>>63+math.Float64bits(0.5+margin-upper)>>63] {
		if c.events.mayFire(&c.playback, from, to) {
			return true
		}
	}
	return false
}

// stepUnsegmented is stepSegment for a 2D tree or an empty state.
func (w *worker) stepUnsegmented(state *layerState, c *fastCharacter) bool {
	a := w.animator
	plan := &a.fastPlans[state.state]
	if plan.bands == nil {
		return plan.emptyLength > 0 && w.stepEmpty(state, plan, c)
	}
	clips := plan.clips
	shares := plan.bands.appendShares(w.fastShares[:0], point{c.parameters[plan.parameter], c.parameters[plan.parameterY]})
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
	clock := clock{length: sum / moving}
	if plan.speeds[0] != 1 || plan.speeds[1] != 1 {
		clock.length = clock.length / plan.speeds[0] / plan.speeds[1]
	}
	from, to := state.progress, state.progress+clock.cycles(c.dt)
	if clock.length < shortestCycle || plan.mayLeave(state, to, c) || plan.hasEvents && plan.mayFire(shares, heaviest, from, to) {
		return false
	}
	state.progress, state.fresh = to, false
	phase, layer, samples := wrap(to, plan.loop), PoseLayer{plan.weight(state, c), plan.blending, uint16(len(shares))}, w.output.samples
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

func (w *worker) stepEmpty(state *layerState, plan *fastPlan, c *fastCharacter) bool {
	clock := clock{length: plan.emptyLength}
	to := state.progress + clock.cycles(c.dt)
	if plan.mayLeave(state, to, c) {
		return false
	}
	state.progress, state.fresh = to, false
	w.output.endLayer(plan.weight(state, c), plan.blending, len(w.output.samples))
	return true
}

func (r *fastRules) weight(state *layerState, c *fastCharacter) float32 {
	if r.weightParameter < 0 {
		return state.weight
	}
	return float32(scaled(float64(state.weight), r.weightParameter, c.parameters))
}

// mayLeave tells whether a transition may start before the state reaches a progress. Rules are left to the full step.
func (r *fastRules) mayLeave(state *layerState, progress float64, c *fastCharacter) bool {
	if !c.triggered && !anyHolds(r.guards[0], c.parameters) && !anyHolds(r.guards[1], c.parameters) {
		return false
	}
	for _, guards := range [...][]guard{r.guards[0], r.guards[1], r.triggered[0], r.triggered[1]} {
		for i := range guards {
			if anyHolds(guards[i:i+1], c.parameters) && r.mayTake(guards[i].transition, state, progress, c.parameters) {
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
