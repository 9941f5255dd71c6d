package graph

import "math"

// A course is a state laid out for coasting: a step in which nothing fades, no transition can start,
// and one clip or a synced 1D tree of clips plays. Most layers spend most steps so. Coasting gives
// the results of worker.step from one small table, without walking a tree.
type course struct {
	stops     []float64 // the tree's points, rising; none for a lone clip
	stretches []stretch // before the first stop and after each; none if the state cannot coast
	parameter int
	exits     [2][]transition
}

// A stretch is a range of the input in which the same two clips play. Beyond the outer stops the
// scale is 0, and the lower clip plays alone.
type stretch struct {
	from, scale  float64 // the upper clip weighs (input − from) × scale
	lower, upper leg
	loop         bool
	watchful     bool // the state has transitions
	blending     uint16
}

// A leg is one clip of a course.
type leg struct {
	length       float64 // of a cycle in seconds, with all speeds counted
	origin, span float64 // the clip's time is origin + phase × span
	clip         ClipID
	motion       RootMotion
}

func (a *Animator) planCourses() {
	g := a.graph
	a.courses = make([]course, len(g.states))
	for i := range g.layers {
		l := &g.layers[i]
		for _, id := range l.byName {
			s := &g.states[id]
			c := a.planCourse(s)
			c.exits = [2][]transition{s.exits, l.fromAny}
			for j := range c.stretches {
				each := &c.stretches[j]
				each.loop, each.watchful, each.blending = s.loop, len(s.exits)+len(l.fromAny) > 0, a.blending[i]
			}
			a.courses[id] = c
		}
	}
}

func (a *Animator) planCourse(s *state) course {
	if s.memory > 0 || s.speedParameter >= 0 || s.speed == 0 || s.resume || a.hasMarks(s.root) {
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
		l := leg{length: a.durations[clip] / n.pace / pace, span: a.durations[clip], clip: clip, motion: s.motion}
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
	t.progress += dt / ((1-upper)*s.lower.length + upper*s.upper.length)
	phase, mix := wrap(t.progress, s.loop), Mix{t.weight, s.blending, 1}
	w.samples = append(w.samples, s.lower.sample(phase, float32(1-upper)))
	if weight := float32(upper); weight > 0 {
		w.samples = append(w.samples, s.upper.sample(phase, weight))
		mix.Count++
	}
	w.mixes = append(w.mixes, mix)
	return true
}

func (l *leg) sample(phase float64, weight float32) Sample {
	return Sample{Clip: l.clip, Root: l.motion, Time: float32(l.origin + phase*l.span), Weight: weight}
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
