package graph

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/limits"
)

// The fast path steps a layer in which nothing fades, no transition can start, and one clip, one synced
// tree of clips or nothing plays. Most layers spend most steps so. It weighs from a flat table instead of
// walking the state's nodes, and has the full step's clock, events, travel and samples.

// A fastInput is where a layer's parameters stand in its state's plan.
type fastInput struct {
	state   *layerState
	segment *segment // nil if the plan has none, or the layer fades
	x, y    float64  // the weight of the segment's upper clip, or what bands.place gives
}

// findFastInputs finds the input of every layer of some slots. It is kept apart from the rest because the
// processor runs so short a loop for several characters at once.
func (a *Animator) findFastInputs(inputs []fastInput, first int) {
	layers, plans := len(a.graph.layers), a.fastPlans
	for layer := range layers {
		states, parameters := a.layerStates[first*layers:][:len(inputs)], first*a.width
		for i := layer; i < len(states); i, parameters = i+layers, parameters+a.width {
			s, input := &states[i], &inputs[i]
			switch plan := &plans[s.state]; {
			case s.fades != 0:
				// The full step will need the layer's fades. Read now, they reach the cache while other work goes on.
				f := &a.layerFades[first*layers+i]
				input.state, input.segment, input.x = s, nil, f.elapsed+f.shares[0]
			case len(plan.thresholds) > 0:
				x := a.parameters[parameters+plan.parameter]
				segment := &plan.segments[countUpTo(plan.thresholds, x)]
				input.state, input.segment, input.x = s, segment, (x-segment.from)*segment.scale
			case plan.bands != nil:
				input.state, input.segment = s, nil
				input.x, input.y = plan.bands.place(a.parameters[parameters+plan.parameter], a.parameters[parameters+plan.parameterY])
			default:
				input.state, input.segment, input.x = s, plan.loneClip, 0
			}
		}
	}
}

// stepSegment steps a layer and writes its samples, unless it needs the full step.
func (w *worker) stepSegment(input *fastInput, slot int, dt float64) bool {
	a, state, s, upper := w.animator, input.state, input.segment, input.x
	// The weight reaches 1 only by rounding, between thresholds that are very far apart.
	if upper >= 1 {
		return false
	}
	from, to := state.progress, state.progress+cyclesIn(dt, (1-upper)*s.lower.length+upper*s.upper.length)
	rules, layer := s.rules, PoseLayer{state.weight, s.rules.blending, 1}
	if rules.readsParameters {
		parameters := a.parameters[slot*a.width:]
		if layer.Weight = rules.weight(state, parameters); rules.mayLeave(state, to, parameters) {
			return false
		}
	}
	if rules.hasEvents {
		const margin = 4 * slack
		// The two sign bits count the bounds of a tie that the weight is past, with no branch.
		clips := s.firing[math.Float64bits(0.5-margin-upper)>>63+math.Float64bits(0.5+margin-upper)>>63]
		if len(clips) > 1 {
			if mayFireAny(clips, from, to) {
				return false
			}
		} else if c := clips[0]; c.events.mayFire(&c.playback, from, to) {
			w.fireAlone(c, slot, rules.layer, to)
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

func mayFireAny(clips []*segmentClip, from, to float64) bool {
	return slices.ContainsFunc(clips, func(c *segmentClip) bool { return c.events.mayFire(&c.playback, from, to) })
}

// fireAlone fires the events of the one clip that a layer's policy chooses, on its way to a progress.
func (w *worker) fireAlone(c *segmentClip, slot, layer int, to float64) {
	var l layerRef
	w.point(&l, slot, layer, &w.events)
	e := &w.sweeper
	e.begin(&l)
	e.sweeps = extend(e.sweeps[:0], 1)
	e.sweeps[0].cover(c.events, &c.playback, l.state.progress, to, l.state.fresh)
	e.sweeps[0].firing = 1
	e.fire(&l, 1)
	e.end(&l)
}

// stepPlane is stepSegment for a 2D tree.
func (w *worker) stepPlane(input *fastInput, plan *fastPlan, slot int, dt float64) bool {
	a, state, clips := w.animator, input.state, plan.clips
	parameters := a.parameters[slot*a.width:]
	shares := plan.bands.appendShares(w.fastShares[:0], point{parameters[plan.parameter], parameters[plan.parameterY]}, input.x, input.y)
	var sum, moving, x, z float64
	var heaviest uint64 // a share, which as an integer keeps its order, with its place in the low bits
	for i, s := range shares {
		clip := &clips[s.child]
		heaviest = max(heaviest, math.Float64bits(s.share)&^(limits.Children-1)|uint64(i))
		if x, z = x+s.share*clip.perCycle[0], z+s.share*clip.perCycle[1]; clip.length > 0 {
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
	if length < shortestCycle || plan.mayLeave(state, to, parameters) {
		return false
	}
	if plan.hasEvents {
		lead := shares[heaviest%limits.Children]
		if c := &clips[lead.child]; !plan.firesHeaviest || tied(shares, lead.share) {
			if plan.mayFire(shares, from, to) {
				return false
			}
		} else if c.events.mayFire(&c.playback, from, to) {
			w.fireAlone(c, slot, plan.layer, to)
		}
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

// tied tells whether more than one share is so near the heaviest that only the full step can choose.
func tied(shares []childShare, heaviest float64) bool {
	var near uint64
	for _, s := range shares {
		near += math.Float64bits(heaviest-4*slack-s.share) >> 63
	}
	return near > 1
}

// mayFire tells whether any clip of a 2D tree that the layer's policy could choose has an event between two phases.
func (p *fastPlan) mayFire(shares []childShare, from, to float64) bool {
	if p.firesAll {
		return slices.ContainsFunc(p.clips, func(c segmentClip) bool { return c.events.mayFire(&c.playback, from, to) })
	}
	return slices.ContainsFunc(shares, func(s childShare) bool { return p.clips[s.child].events.mayFire(&p.clips[s.child].playback, from, to) })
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
