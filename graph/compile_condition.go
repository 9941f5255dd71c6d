package graph

import (
	"math"
	"slices"
)

// A rule is a condition that is more than a test of one parameter.
type rule struct {
	kind     ruleKind
	inverted bool
	test     test
	leaves   []int // of an endedRule
	terms    []rule
}

type ruleKind uint8

const (
	testRule ruleKind = iota
	endedRule
	andRule
	orRule
	xorRule
)

// rule compiles a condition of a transition, and notes there the triggers that it tests.
func (c *compiler) rule(at *place, l *layer, t *transition, def *Condition) rule {
	c.unknownKeys(at, def)
	r, forms := rule{inverted: def.Invert}, 0
	for i, terms := range [][]Condition{def.And, def.Or, def.Xor} {
		if len(terms) > 0 {
			r.kind = andRule + ruleKind(i)
			forms++
		}
		for j := range terms {
			r.terms = append(r.terms, c.rule(at.in("term", j, ""), l, t, &terms[j]))
		}
	}
	if def.Not != nil {
		r.kind, r.inverted, r.terms = andRule, !def.Invert, []rule{c.rule(at.in("term", 0, ""), l, t, def.Not)}
		forms++
	}
	if def.Ended != "" {
		r.kind, r.leaves, l.watchesEnds = endedRule, c.leavesNamed(at, def.Ended), true
		c.watchEnds(at, def.Ended, r.leaves)
		forms++
	}
	if def.Parameter != "" || forms == 0 {
		if r.test = c.test(at, def); r.test.trigger && !slices.Contains(t.triggers, r.test.parameter) {
			t.triggers = append(t.triggers, r.test.parameter)
		}
		forms++
	}
	if forms > 1 {
		c.fault(at, `a condition has just one of "parameterName", "ended", "and", "or", "xor" and "not"; join them with "and"`)
	}
	return r
}

func (c *compiler) watchEnds(at *place, name string, leaves []int) {
	ends := false
	for _, i := range leaves {
		l := &c.graph.leaves[i]
		if s := &c.graph.states[l.state]; !s.loop {
			if ends = true; !l.watched {
				l.watched, s.watched = true, append(s.watched, l.node)
			}
		}
	}
	if !ends && len(leaves) > 0 {
		c.warn(at, `%.80q loops, so it never ends; give its state "loop": false`, name)
	}
}

// holds evaluates a rule as it will stand some seconds on. Looking ahead needs the layer weighed.
func (w *worker) holds(r *rule, after float64) bool {
	passed := 0
	for i := range r.terms {
		if w.holds(&r.terms[i], after) {
			passed++
		}
	}
	var result bool
	switch r.kind {
	case testRule:
		result = w.passes(&r.test)
	case endedRule:
		result = w.hasEnded(r.leaves, after)
	case andRule:
		result = passed == len(r.terms)
	case orRule:
		result = passed > 0
	case xorRule:
		result = passed%2 == 1
	}
	return result != r.inverted
}

// hasEnded asks the newest play that has any of the leaves.
func (w *worker) hasEnded(leaves []int, after float64) bool {
	for i := range w.plays() {
		p, found := w.newest(i), false
		for _, index := range leaves {
			l := &w.animator.graph.leaves[index]
			if l.state != p.state {
				continue
			}
			found = true
			phase := p.progress
			if l.node.clock >= 0 {
				phase = w.memoryOf(p)[l.node.clock]
			}
			if after > 0 {
				phase += w.voices[len(w.voices)-1-i].gain(l.node.clock, after)
			}
			if !w.stateOf(p).loop && phase+slack >= 1 {
				return true
			}
		}
		if found {
			return false
		}
	}
	return false
}

// untilAnEnd is the time until the next clip ends that a rule asks about.
func (w *worker) untilAnEnd() float64 {
	wait := math.Inf(1)
	for i := range w.voices {
		v := &w.voices[i]
		for _, n := range v.state.watched {
			left := 1 - v.phase(n)
			if left <= slack {
				continue
			}
			if rate, own := v.rateOf(n.clock); own {
				wait = min(wait, left/rate)
			} else if seconds := v.timeFor(left); seconds > 0 { // not NaN
				wait = min(wait, seconds)
			}
		}
	}
	return wait
}
