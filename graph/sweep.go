package graph

import (
	"math"
	"sort"
)

// A sweep is the stretch of one clip that its clock covers in a span of a step. Machines, blend spaces
// and code-driven states all describe time passing so, for whatever depends on the way as well as
// the end.
type sweep struct {
	clip     ClipID
	loop     bool
	backward bool
	fresh    bool    // the clock starts at from, so that instant counts
	from, to float64 // unwrapped phases
	weight   float64 // its share of its state, or of the whole-body mix
	heard    float64 // the seconds of the span during which its events fire; negative for none

	next, end float64 // the marks still to fire, numbered on through every cycle
}

const unheard = -1

// listens tells whether anything needs sweeps.
func (w *worker) listens() bool { return w.animator.marks != nil }

// openSweeps notes where every clip of the layer at hand stands before a span.
func (w *worker) openSweeps(span float64) {
	w.sweeps = w.sweeps[:0]
	policy, current := w.layer.policy, len(w.voices)-1
	for i := range w.voices {
		v, first := &w.voices[i], len(w.sweeps)
		for _, c := range v.clips {
			s := sweep{
				clip: c.clip, loop: v.state.loop, backward: c.node.backward != v.play.backward,
				fresh: v.play.fresh, from: v.phase(c.node), weight: c.weight, heard: unheard,
			}
			s.to = s.from + v.gain(c.node.clock, span)
			if policy == FireAll || policy == FireWeighted && (i == current || w.fade.shares[i] > 0) {
				s.heard = span
			}
			w.sweeps = append(w.sweeps, s)
		}
		if i == current {
			hearOne(w.sweeps[first:], policy, span)
		}
	}
}

// hearOne picks the sweep that fires, under the policies that pick one.
func hearOne(sweeps []sweep, policy EventPolicy, span float64) {
	var best *sweep
	for i := range sweeps {
		switch s := &sweeps[i]; {
		case s.weight == 0:
		case best == nil, policy == FireHeaviest && s.weight > best.weight+slack, policy == FireLightest && s.weight < best.weight-slack:
			best = s
		}
	}
	if best != nil && (policy == FireHeaviest || policy == FireLightest) {
		best.heard = span
	}
}

// beginListening starts a layer's step, before its weight moves.
func (w *worker) beginListening(policy EventPolicy, weight float32, r *ramp) {
	w.room, w.audible = w.animator.mailbox.room, math.Inf(1)
	switch {
	case policy == FireAll || r != nil && r.to > 0:
	case weight == 0:
		w.audible = unheard
	case r != nil:
		w.audible = r.time - r.elapsed
	}
}

func (w *worker) endListening() {
	if w.dropped > 0 {
		w.notify(EventsDropped, int64(min(w.dropped, 1<<62)))
		w.dropped = 0
	}
}

// fire reports the marks that the sweeps of a span pass, in order of time.
func (w *worker) fire(span float64) {
	var due float64
	for i := range w.sweeps {
		due += w.aim(&w.sweeps[i], span)
	}
	for ; due > 0 && w.room > 0; due, w.room = due-1, w.room-1 {
		var first *sweep
		var soonest float64
		var cue int
		for i := range w.sweeps {
			if s := &w.sweeps[i]; s.next < s.end {
				m := s.mark(w.animator.marks[s.clip])
				when := max(m.phase-s.from, 0) / max(s.to-s.from, slack) * span
				if first == nil || when < soonest-slack {
					first, soonest, cue = s, when, m.cue
				}
			}
		}
		if first == nil { // only by rounding, in counts far past any room
			break
		}
		first.next++
		w.notify(ClipFired, int64(cue))
	}
	w.dropped += due
	w.audible -= span
}

// aim finds the marks that a sweep fires, and counts them without visiting each.
func (w *worker) aim(s *sweep, span float64) float64 {
	marks, heard, to := w.animator.marks[s.clip], min(s.heard, w.audible), s.to
	if len(marks) == 0 || heard < 0 {
		return 0
	}
	if heard < span {
		to = s.from + (s.to-s.from)*heard/span
	}
	if w.animator.durations[s.clip] == 0 { // it has a start, and nothing to pass
		s.from, s.to, s.backward, to = 0, 0, false, 0
	}
	s.next, s.end = s.passed(marks, s.from+slack), s.passed(marks, to+slack)
	if s.fresh {
		s.next = s.passed(marks, s.from-slack)
		if s.loop { // the end of the cycle before is no part of the start
			s.next = max(s.next, math.Floor(s.from)*float64(len(marks)))
		}
	}
	return max(s.end-s.next, 0)
}

// passed counts the marks at or before an unwrapped phase.
func (s *sweep) passed(marks []mark, phase float64) float64 {
	var cycles float64
	if s.loop {
		cycles, phase = math.Floor(phase), frac(phase)
	}
	count := marksUpTo(marks, phase)
	if s.backward {
		count = len(marks) - marksUpTo(marks, 1-phase)
	}
	return cycles*float64(len(marks)) + float64(count)
}

func marksUpTo(marks []mark, phase float64) int {
	return sort.Search(len(marks), func(i int) bool { return marks[i].phase > phase })
}

// mark returns the next mark, at its unwrapped phase.
func (s *sweep) mark(marks []mark) mark {
	count := float64(len(marks))
	cycles, i := math.Floor(s.next/count), int(math.Mod(s.next, count))
	if s.backward {
		m := marks[len(marks)-1-i]
		return mark{cycles + 1 - m.phase, m.cue}
	}
	return mark{cycles + marks[i].phase, marks[i].cue}
}
