package graph

import "math"

// A course is a state laid out for coasting: a step in which nothing fades, no transition can start,
// and one clip or a synced 1D tree of clips plays. Most layers spend most steps so. Coasting gives
// the results of worker.step from one small table, without walking a tree.
type course struct {
	stops     []float64 // the tree's points, rising; none for a lone clip
	stretches []stretch // before the first stop and after each; none if the state cannot coast
	parameter int
	loop      bool
	watchful  bool // the state has transitions
	blending  uint16
	exits     [2][]transition
}

// A stretch is a range of the input in which the same two clips play. Beyond the outer stops the
// scale is 0, and the lower clip plays alone.
type stretch struct {
	from, scale  float64 // the upper clip weighs (input − from) × scale
	lower, upper leg
}

// A leg is one clip of a course.
type leg struct {
	length       float64 // of a cycle in seconds, with all speeds counted
	origin, span float64 // the clip's time is origin + phase × span
	clip         ClipID
}

func (a *Animator) planCourses() {
	g := a.graph
	a.courses = make([]course, len(g.states))
	for i := range g.layers {
		l := &g.layers[i]
		for _, id := range l.byName {
			s := &g.states[id]
			c := a.planCourse(s)
			c.loop, c.blending = s.loop, a.blending[i]
			c.exits, c.watchful = [2][]transition{s.exits, l.fromAny}, len(s.exits)+len(l.fromAny) > 0
			a.courses[id] = c
		}
	}
}

func (a *Animator) planCourse(s *state) course {
	if s.memory > 0 || s.speedParameter >= 0 || s.speed == 0 {
		return course{}
	}
	var c course
	root, pace := s.root, math.Abs(s.speed)
	clips, stopOf := []node{*root}, []int{0}
	if root.kind == linearTree && len(root.line.stops) == len(root.children) {
		c.stops, c.parameter, clips, stopOf = root.line.stops, root.inputs[0], root.children, root.line.stopOf
		pace *= root.pace
	}
	legs := make([]leg, len(clips))
	for i, n := range clips {
		if n.kind != clipNode {
			return course{}
		}
		clip := a.clips[n.leaf]
		l := leg{length: a.durations[clip] / n.pace / pace, span: a.durations[clip], clip: clip}
		if l.length < shortestCycle {
			return course{}
		}
		if n.backward != (s.speed < 0) {
			l.origin, l.span = l.span, -l.span
		}
		legs[stopOf[i]] = l
	}
	c.stretches = []stretch{{lower: legs[0]}}
	for i, stop := range c.stops {
		next := stretch{from: stop, lower: legs[i]}
		if i+1 < len(legs) {
			next.scale, next.upper = 1/(c.stops[i+1]-stop), legs[i+1]
		}
		c.stretches = append(c.stretches, next)
	}
	return c
}

// coast steps a track that is not busy, unless it needs more than coasting.
func (w *worker) coast(t *track, parameters []float64, dt float64) bool {
	c := &w.animator.courses[t.state]
	if len(c.stretches) == 0 || c.watchful && c.mayLeave(t.state, parameters) {
		return false
	}
	var x float64
	if len(c.stops) > 0 {
		x = parameters[c.parameter]
	}
	s := &c.stretches[stopsPassed(c.stops, x)]
	upper := (x - s.from) * s.scale
	if upper >= 1 { // by rounding, between stops that are very far apart
		return false
	}
	t.progress += dt / ((1-upper)*s.lower.length + upper*s.upper.length)
	phase, mix := wrap(t.progress, c.loop), Mix{t.weight, c.blending, 1}
	w.samples = append(w.samples, s.lower.sample(phase, float32(1-upper)))
	if weight := float32(upper); weight > 0 {
		w.samples = append(w.samples, s.upper.sample(phase, weight))
		mix.Count++
	}
	w.mixes = append(w.mixes, mix)
	return true
}

func (l *leg) sample(phase float64, weight float32) Sample {
	return Sample{Clip: l.clip, Time: float32(l.origin + phase*l.span), Weight: weight}
}

// mayLeave tells whether the conditions of any transition hold.
func (c *course) mayLeave(current stateID, parameters []float64) bool {
	for _, group := range &c.exits {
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
