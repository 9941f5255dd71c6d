package graph

import "math"

// travelAlong lays the delta of a track that coasts to a new progress.
func (w *worker) travelAlong(s *stretch, t *track, progress, upper float64) {
	var d RootDelta
	if strides := w.animator.strides; s.motion.reports() {
		d = d.plus(strides[s.lower.clip].between(t.progress, progress, s.motion, s.loop, s.lower.span < 0), 1-upper)
		if upper > 0 {
			d = d.plus(strides[s.upper.clip].between(t.progress, progress, s.motion, s.loop, s.upper.span < 0), upper)
		}
	}
	w.lay(d, float64(t.weight), s.blending)
}

// travel adds a span, which is about to run, to the delta of the machine at hand.
func (w *worker) travel(span float64) {
	if !math.IsInf(w.settles, 1) {
		w.weighAhead(span / 2)
		defer w.weigh()
	}
	var d RootDelta
	for i := range w.voices {
		v := &w.voices[i]
		for j := 0; j < len(v.clips) && v.state.motion.reports(); j++ {
			c := &v.clips[j]
			from := v.phase(c.node)
			to := from + v.gain(c.node.clock, span)
			own := w.animator.strides[c.clip].between(from, to, v.state.motion, v.state.loop, c.node.backward != v.play.backward)
			d = d.plus(own, c.weight*w.shareAfter(i, v.middle(c.node.clock, from, span)))
		}
	}
	w.own = w.own.then(d)
}

// endTravel lays the delta of the machine at hand. At START it has no pose, and so no say.
func (w *worker) endTravel(weight float64, blending uint16) {
	if w.track.state != w.layer.start || w.own != (RootDelta{}) {
		w.lay(w.own, weight, blending)
	}
	w.own = RootDelta{}
}

// weighAhead gives the voices the weights that the fades of by-index trees will have reached after some
// time. Their lengths stay, since those are what the clocks run by.
func (w *worker) weighAhead(after float64) {
	var before [cells]voice
	copy(before[:], w.voices)
	memory := w.memory[:cells*w.layer.memory]
	w.saved = append(w.saved[:0], memory...)
	for _, v := range w.voices {
		for _, t := range v.tempos {
			if t.kind == byTime {
				v.memory[t.clock] += after
			}
		}
	}
	w.weigh()
	copy(memory, w.saved)
	for i := range w.voices {
		w.voices[i].length, w.voices[i].drift = before[i].length, before[i].drift
	}
}

// middle is the mean time at which a clock's gains in a span are made. A fade's weight there is its
// exact mean over the way, as it changes in a straight line.
func (v *voice) middle(clock int, from, span float64) float64 {
	rate, own := v.rateOf(clock)
	if left := max(1-from, 0); !v.state.loop && v.gain(clock, span) > left {
		if span = v.timeFor(left); own {
			span = left / rate
		}
	}
	if own || !(math.Abs(v.drift*span) > 1e-5*v.length) {
		return span / 2
	}
	return min(max((span/v.cycles(span)-v.length)/v.drift, 0), span)
}

// shareAfter is a voice's share of its layer some time on.
func (w *worker) shareAfter(voice int, after float64) float64 {
	if w.track.busy&fading == 0 {
		return 1
	}
	f := min((w.fade.elapsed+after)/w.fade.time, 1)
	if voice == len(w.voices)-1 {
		return f
	}
	return (1 - f) * w.fade.shares[voice]
}

// mean is the layer's mean weight over the coming step.
func (r *ramp) mean(dt float64) float64 {
	span := min(r.time-r.elapsed, dt)
	if span <= 0 {
		return r.to
	}
	return r.to + (r.from-r.to)*(1-(r.elapsed+span/2)/r.time)*span/dt
}

func (d *driver) reports() bool {
	for i := range d.held() {
		if d.states[i].motion.reports() {
			return true
		}
	}
	return d.based && d.base.motion.reports()
}

// travelDriven lays the delta of code-driven states whose weights have moved, and whose clocks have
// not yet. It cuts the step wherever a weight arrives or a clip ends.
func (w *worker) travelDriven(d *driver, before *[maxCodeStates]float64, dt, weight float64, blending uint16) {
	// Shares need not change in a straight line while weights do, so a long fade is cut finer.
	const longestSlice, mostSlices = 1.0 / 30, 64
	if dt == 0 {
		return
	}
	var lengths [maxCodeStates]float64
	for i := range d.held() {
		lengths[i] = d.length(&d.states[i], w.animator.durations)
	}
	var own RootDelta
	var beneath float64
	for from := 0.0; from < dt; {
		to := dt
		for i := range d.held() {
			s := d.states[i]
			s.weight = before[i]
			if arrival := s.arrival(); arrival > from {
				to = min(to, arrival, from+max(longestSlice, min(arrival, dt)/mostSlices))
			}
			if end := (1 - s.progress) * lengths[i]; s.once && end > from {
				to = min(to, end)
			}
		}
		slice, left := w.sliceDriven(d, before, &lengths, from, to, weight, blending)
		own, beneath, from = own.then(slice), beneath+left*(to-from)/dt, to
	}
	w.delta = own.plus(w.delta, beneath)
}

// sliceDriven returns the weighted delta of code-driven states between two times of the step, and the
// share that they leave to the layers beneath. It mixes as emitDriven does.
func (w *worker) sliceDriven(d *driver, before, lengths *[maxCodeStates]float64, from, to, weight float64, blending uint16) (own RootDelta, beneath float64) {
	a := w.animator
	deltaOf := func(s *codeState, length float64) RootDelta {
		if !s.motion.reports() {
			return RootDelta{}
		}
		return a.strides[s.clip].between(s.progress+from/length, s.progress+to/length, s.motion, !s.once, false)
	}
	var weights [maxCodeStates]float64
	var sum float64
	for i, s := range d.held() {
		s.weight = before[i]
		if weights[i] = s.weightAfter((from + to) / 2); s.joint == wholeBody {
			own, sum = own.plus(deltaOf(&s, lengths[i]), weights[i]), sum+weights[i]
		}
	}
	if d.based && spare(sum) > 0 {
		own, sum = own.plus(deltaOf(&d.base, d.length(&d.base, a.durations)), 1-sum), 1
	}
	if beneath = 1; sum > 0 {
		var share float64
		share, beneath = a.sway(weight, blending)
		own = RootDelta{}.plus(RootDelta{own.X / sum, own.Z / sum, own.Turn / sum}, share)
	}
	for i := range d.held() {
		if s := &d.states[i]; s.joint != wholeBody {
			share, left := a.sway(weight*min(weights[i], 1), a.jointBlendings[s.joint])
			own, beneath = RootDelta{}.plus(own, left).plus(deltaOf(s, lengths[i]), share), beneath*left
		}
	}
	return own, beneath
}
