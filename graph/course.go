package graph

import (
	"math"
	"slices"
)

// A course is a state laid out for coasting: a step in which nothing fades, no transition can start,
// no clip event is passed, and one clip or a synced 1D tree of clips plays. Most layers spend most
// steps so. Coasting gives the results of worker.step from one small table, without walking a tree.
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
	motion       RootMotion
	blending     uint16
	alarms       *alarms // nil if no event can fire
}

// A leg is one clip of a course.
type leg struct {
	length       float64 // of a cycle in seconds, with all speeds counted
	origin, span float64 // the clip's time is origin + phase × span
	clip         ClipID
	motion       RootMotion // as its samples show it
}

// alarms are the phases at which events may fire on a stretch: while the lower clip is the heavier,
// at a tie, and while the upper is. Each list rises, and ends in the first alarm after this cycle.
type alarms [3][]float64

// maxAlarms is the most events that coasting looks through. With more, the full step searches faster.
const maxAlarms = 128

func (a *Animator) planCourses() {
	g := a.graph
	a.courses = make([]course, len(g.states))
	for i := range g.layers {
		for _, id := range g.layers[i].byName {
			a.courses[id] = a.planCourse(i, &g.states[id])
		}
	}
}

func (a *Animator) planCourse(layer int, s *state) course {
	l, legs := &a.graph.layers[layer], a.legsOf(s)
	if legs == nil {
		return course{}
	}
	c := course{stops: s.root.line.stops, exits: [2][]transition{s.exits, l.fromAny}}
	if len(c.stops) > 0 {
		c.parameter = s.root.inputs[0]
	}
	for i := range len(c.stops) + 1 {
		next := stretch{loop: s.loop, motion: s.motion, watchful: len(s.exits)+len(l.fromAny) > 0, blending: a.blending[layer]}
		playing := legs[max(i-1, 0):min(i+1, len(legs))]
		if next.lower = playing[0]; len(playing) == 2 {
			next.from, next.scale, next.upper = c.stops[i-1], 1/(c.stops[i]-c.stops[i-1]), playing[1]
		}
		if l.policy == FireAll {
			playing = legs
		}
		if count := a.countMarks(playing); count > maxAlarms {
			return course{}
		} else if count > 0 {
			next.alarms = a.planAlarms(playing, l.policy, s.loop)
		}
		c.stretches = append(c.stretches, next)
	}
	return c
}

// legsOf returns a state's clips in the order of their points, or nil if it cannot coast.
func (a *Animator) legsOf(s *state) []leg {
	if s.memory > 0 || s.speedParameter >= 0 || s.speed == 0 || s.resume {
		return nil
	}
	root, pace := s.root, math.Abs(s.speed)
	clips, stopOf := []node{*root}, []int{0}
	if root.kind == linearTree && len(root.line.stops) == len(root.children) {
		clips, stopOf, pace = root.children, root.line.stopOf, pace*root.pace
	}
	legs := make([]leg, len(clips))
	for i, n := range clips {
		if n.kind != clipNode {
			return nil
		}
		clip := a.clips[n.leaf]
		l := leg{length: a.durations[clip] / n.pace / pace, span: a.durations[clip], clip: clip, motion: s.motion.shown()}
		if l.length < shortestCycle {
			return nil
		}
		if n.backward != (s.speed < 0) {
			l.origin, l.span = l.span, -l.span
		}
		legs[stopOf[i]] = l
	}
	return legs
}

func (a *Animator) countMarks(legs []leg) (count int) {
	for i := 0; a.marks != nil && i < len(legs); i++ {
		count += len(a.marks[legs[i].clip])
	}
	return count
}

func (a *Animator) planAlarms(heard []leg, policy EventPolicy, loop bool) *alarms {
	all := a.alarmsOf(heard, loop)
	if policy == FireHeaviest && len(heard) == 2 {
		return &alarms{a.alarmsOf(heard[:1], loop), all, a.alarmsOf(heard[1:], loop)}
	}
	return &alarms{all, all, all}
}

func (a *Animator) alarmsOf(legs []leg, loop bool) []float64 {
	var phases []float64
	for _, l := range legs {
		for _, m := range a.marks[l.clip] {
			if l.span < 0 {
				m.phase = 1 - m.phase
			}
			phases = append(phases, m.phase)
		}
	}
	slices.Sort(phases)
	if phases = slices.Compact(phases); loop && len(phases) > 0 {
		return append(phases, phases[0]+1)
	}
	return append(phases, math.Inf(1))
}
