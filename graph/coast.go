package graph

import "math"

// A heading is where a track's input stands on its course. It has no stretch if the track cannot coast.
type heading struct {
	stretch *stretch
	upper   float64
}

// head finds the heading of every track of some slots. Apart from coast, it is a short loop that the
// processor runs for several characters at once.
func (a *Animator) head(headings []heading, first int) {
	layers, courses := len(a.graph.layers), a.courses
	tracks := a.tracks[first*layers:][:len(headings)]
	parameters, layer := first*a.width, 0
	for i := range tracks {
		t, h := &tracks[i], heading{}
		if c := &courses[t.state]; t.busy == 0 && len(c.stretches) > 0 {
			var x float64
			if len(c.stops) > 0 {
				x = a.parameters[parameters+c.parameter]
			}
			h.stretch = &c.stretches[stopsPassed(c.stops, x)]
			h.upper = (x - h.stretch.from) * h.stretch.scale
		}
		headings[i] = h
		if layer++; layer == layers {
			parameters, layer = parameters+a.width, 0
		}
	}
}

// coast steps a track along its heading, unless it needs more than coasting.
func (w *worker) coast(t *track, h heading, slot int, dt float64) bool {
	s, upper := h.stretch, h.upper
	// The weight reaches 1 only by rounding, between stops that are very far apart.
	if s == nil || upper >= 1 || s.watchful && w.animator.mayLeave(t.state, slot) {
		return false
	}
	progress := t.progress + dt/((1-upper)*s.lower.length+upper*s.upper.length)
	if s.alarms != nil && s.mayFire(t.progress, progress, upper) {
		return false
	}
	if w.moves {
		w.travelAlong(s, t, progress, upper)
	}
	t.progress, t.fresh = progress, false
	phase, poseLayer := wrap(progress, s.loop), PoseLayer{t.weight, s.blending, 1}
	w.samples = append(w.samples, s.lower.sample(phase, float32(1-upper)))
	if weight := float32(upper); weight > 0 {
		w.samples = append(w.samples, s.upper.sample(phase, weight))
		poseLayer.Count++
	}
	w.poseLayers = append(w.poseLayers, poseLayer)
	return true
}

// mayFire tells whether an event lies in a range of progress, or so near that the full step must judge.
func (s *stretch) mayFire(from, to, upper float64) bool {
	const margin = 4 * slack
	if s.loop {
		cycles := math.Floor(from)
		from, to = from-cycles, to-cycles
	}
	phases := s.alarms[stopsPassed([]float64{0.5 - margin, 0.5 + margin}, upper)]
	return phases[stopsPassed(phases[:len(phases)-1], from-margin)] <= to+margin
}

func (l *leg) sample(phase float64, weight float32) Sample {
	return Sample{Clip: l.clip, RootMotion: l.motion, Time: float32(l.origin + phase*l.span), Weight: weight}
}

// mayLeave tells whether the tests of any transition pass. Its rules are left to the full step.
func (a *Animator) mayLeave(current stateID, slot int) bool {
	parameters := a.parameters[slot*a.width:]
	for _, group := range &a.courses[current].exits {
	candidates:
		for i := range group {
			t := &group[i]
			for j := range t.tests {
				if test := &t.tests[j]; !test.passes(parameters[test.parameter]) {
					continue candidates
				}
			}
			if t.to != current || t.reenters {
				return true
			}
		}
	}
	return false
}
