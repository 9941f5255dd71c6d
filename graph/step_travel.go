package graph

import "math"

// travelOfSpan is the stage that finds a machine's root motion in a span that is about to pass.
func (w *worker) travelOfSpan(l *layerRef, span float64) (d RootDelta) {
	mix := &w.weighing
	if !math.IsInf(mix.settles, 1) {
		// A by-index tree is fading, so its weights are taken halfway. The states' clocks stay, since
		// those are what progress moves by.
		mix = &w.halfway
		mix.weighMachine(l, span/2)
		for i, s := range w.weighing.states {
			mix.clocks[mix.states[i].clock] = w.weighing.clocks[s.clock]
		}
	}
	slices := 1.0
	if l.crossfading() && mix.changesSpeed(l) {
		slices = min(math.Ceil(span/(longestSlice/4)), mostSlices)
	}
	for i := 0.0; i < slices; i++ {
		d = d.then(mix.travelOfSlice(l, span*i/slices, span*(i+1)/slices))
	}
	return d
}

// Where both weights and speeds change, their product is summed over slices of time.
const longestSlice, mostSlices = 1.0 / 30, 64

// changesSpeed tells whether any clip's root does, other than by a synced fade.
func (w *weighing) changesSpeed(l *layerRef) bool {
	for i := range w.clips {
		if c := &w.clips[i]; c.motion.reports() && (l.animator.strides[c.clip].keys != nil || w.clocks[c.clock].markers != nil) {
			return true
		}
	}
	return false
}

func (w *weighing) travelOfSlice(l *layerRef, from, to float64) (d RootDelta) {
	for i := range w.states {
		if s := &w.states[i]; s.state.motion.reports() {
			clips := w.clipsOf(s)
			for j := range clips {
				c := &clips[j]
				clock, share := &w.clocks[c.clock], 1.0
				if l.crossfading() {
					share = l.fades.meanShare(i, clock, from, max(c.movingTime(clock, to), from))
				}
				d = d.plus(l.animator.travel(&c.playback, c.phaseAfter(clock.cycles(from)), c.phaseAfter(clock.cycles(to))), c.weight*share)
			}
		}
	}
	return d
}

// meanShare is an instance's mean weight over the cycles that a clock gains between two times.
func (f *crossfade) meanShare(instance int, c *clock, from, to float64) float64 {
	later := *c
	later.length += c.drift * from
	curve := f.curve.at(f.fraction(from + later.middle(to-from)))
	if f.curve != linear { // the mean of a straight line is its middle, and that of a curve is a little off
		curve += f.curve.mean(f.fraction(from), f.fraction(to)) - f.curve.at(f.fraction((from+to)/2))
	}
	return f.shareAt(instance, curve)
}

// emptyShare is the mean weight of a layer's empty states over a span.
func (w *weighing) emptyShare(l *layerRef, span float64) (share float64) {
	for i := range w.states {
		if w.states[i].empty && !l.crossfading() {
			return 1
		} else if w.states[i].empty {
			share += l.fades.meanShare(i, &clock{length: 1}, 0, span)
		}
	}
	return share
}

// movingTime is how much of a span a clip moves for, before it holds its last pose.
func (c *weightedClip) movingTime(clock *clock, span float64) float64 {
	if left := atLeast(1-c.phase, 0); !c.loop && clock.cycles(span) > left {
		return clock.timeFor(left)
	}
	return span
}

// travelOfCode is the same stage for code-driven states, whose layer has the given mean weight. It
// returns their root motion, and the share that they leave to the layers beneath.
func travelOfCode(l *layerRef, w *weighing, held *codeStates, dt, weight float64) (d RootDelta, beneath float64) {
	for from := 0.0; from < dt; {
		to := dt
		for i, s := range held.all() {
			if arrival := s.weightFade().time; arrival > from {
				to = min(to, arrival, from+max(longestSlice, min(arrival, dt)/mostSlices))
			}
			if end := w.clocks[w.clips[i].clock].timeFor(1 - s.progress); s.once && end > from {
				to = min(to, end)
			}
		}
		shares := held.weightsAfter((from + to) / 2)
		left := l.codeRootShares(held, &shares, weight)
		var slice RootDelta
		for i := range w.clips {
			if c := &w.clips[i]; c.motion.reports() {
				clock := &w.clocks[c.clock]
				slice = slice.plus(l.animator.travel(&c.playback, c.phase+clock.cycles(from), c.phase+clock.cycles(to)), shares[i])
			}
		}
		d, beneath, from = d.then(slice), beneath+left*(to-from)/dt, to
	}
	return d, beneath
}

// codeRootShares turns the weights of code-driven states into their shares of the character's root
// motion, and returns the share of the layers beneath.
func (l *layerRef) codeRootShares(held *codeStates, weights *codeWeights, layerWeight float64) (beneath float64) {
	playing := held.mix(weights)
	beneath = 1
	for i := int(held.count) - 1; i >= 0; i-- {
		if joint := held.states[i].joint; joint != wholeBody {
			own, left := l.animator.rootShares(layerWeight*weights[i], l.animator.jointBlendings[joint])
			weights[i], beneath = own*beneath, beneath*left
		}
	}
	if !playing {
		return beneath
	}
	own, left := l.animator.rootShares(layerWeight, l.blending())
	for i := range held.count + 1 {
		if i == held.count || held.states[i].joint == wholeBody {
			weights[i] *= own * beneath
		}
	}
	return beneath * left
}

// rootShares returns the shares of a layer's own root motion and of that beneath it. A layer that leaves
// the hips alone has no say.
func (b *binding) rootShares(weight float64, blending uint16) (own, beneath float64) {
	if blending == 0 {
		return weight, 1 - weight
	}
	blend := &b.blendings[blending]
	if len(blend.Mask) > 0 && !blend.Mask[b.rig.Hips] {
		return 0, 1
	}
	if len(blend.Weights) > 0 {
		weight *= float64(blend.Weights[b.rig.Hips])
	}
	if blend.Additive {
		return weight, 1
	}
	return weight, 1 - weight
}

// layOver puts a layer's root motion over that of the layers beneath, which get the share of its empty states too.
func (b *binding) layOver(below, layer RootDelta, weight, empty float64, blending uint16) RootDelta {
	own, beneath := b.rootShares(weight, blending)
	return RootDelta{}.plus(below, beneath+(1-beneath)*empty).plus(layer, own)
}

// travel returns the root motion of one clip between two unwrapped phases.
func (b *binding) travel(p *playback, from, to float64) RootDelta {
	if !p.loop {
		from, to = atMost(from, 1), atMost(to, 1)
	}
	if p.backward() {
		from, to = 1-from, 1-to
	}
	s := &b.strides[p.clip]
	if s.isStraight(p.motion) {
		return RootDelta{X: imag(s.straight) * (to - from), Z: real(s.straight) * (to - from)}
	}
	return s.between(from, to, p.motion)
}
