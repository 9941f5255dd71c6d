package graph

import "math"

// A course is a state laid out for coasting: a step in which nothing fades, no transition can start,
// and one clip or a synced 1D tree of clips plays. Most layers spend most steps so. Coasting gives
// the results of worker.step from one small table, without walking a tree.
type course struct {
	stops     []float64 // rising; nil if the state cannot coast
	legs      []leg     // one for each stop
	parameter int       // -1 for a lone clip
	loop      bool
	watchful  bool // the state has transitions
	blending  uint16
	exits     [2][]transition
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
	root, pace := s.root, math.Abs(s.speed)
	c, clips, stopOf := course{stops: []float64{0}, parameter: -1}, []node{*root}, []int{0}
	if root.kind == linearTree && len(root.line.stops) == len(root.children) {
		c.stops, c.parameter, clips, stopOf = root.line.stops, root.inputs[0], root.children, root.line.stopOf
		pace *= root.pace
	}
	c.legs = make([]leg, len(clips))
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
		c.legs[stopOf[i]] = l
	}
	return c
}

// coast steps a track that is not busy, unless it needs more than coasting.
func (w *worker) coast(t *track, slot int, dt float64) bool {
	a := w.animator
	c := &a.courses[t.state]
	if len(c.stops) == 0 || c.watchful && c.mayLeave(t.state, a.parameters[slot*a.width:]) {
		return false
	}
	lower, along := 0, 0.0
	if c.parameter >= 0 {
		lower, along = locate(c.stops, a.parameters[slot*a.width+c.parameter])
	}
	first := &c.legs[lower]
	if share := float32(along); share > 0 && along < 1 {
		second := &c.legs[lower+1]
		t.progress += dt / ((1-along)*first.length + along*second.length)
		phase := wrap(t.progress, c.loop)
		w.samples = append(w.samples, first.sample(phase, float32(1-along)), second.sample(phase, share))
		w.mixes = append(w.mixes, Mix{t.weight, c.blending, 2})
		return true
	} else if share > 0 { // rounding has put the input on the next stop
		first = &c.legs[lower+1]
	}
	t.progress += dt / first.length
	w.samples = append(w.samples, first.sample(wrap(t.progress, c.loop), 1))
	w.mixes = append(w.mixes, Mix{t.weight, c.blending, 1})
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
