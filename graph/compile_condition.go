package graph

import (
	"cmp"
	"iter"
	"slices"
)

// A rule is a condition that is more than a test of one parameter.
type rule struct {
	kind     ruleKind
	inverted bool
	test     test
	clip     string // of an endedRule, as written
	leaves   []int  // and where the layer plays that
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
func (c *compiler) rule(at *place, t *transition, def *Condition) rule {
	c.unknownKeys(at, def)
	r, forms := rule{inverted: def.Invert}, 0
	for i, terms := range [][]Condition{def.And, def.Or, def.Xor} {
		if len(terms) > 0 {
			r.kind = andRule + ruleKind(i)
			forms++
		}
		for j := range terms {
			r.terms = append(r.terms, c.rule(at.in("term", j, ""), t, &terms[j]))
		}
	}
	if def.Not != nil {
		r.kind, r.inverted, r.terms = andRule, !def.Invert, []rule{c.rule(at.in("term", 0, ""), t, def.Not)}
		forms++
	}
	if def.Ended != "" {
		r.kind, r.clip, r.leaves = endedRule, def.Ended, c.leavesNamed(at, def.Ended)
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

// leafRules yields the tests and the conditions on clips' ends that a rule is made of.
func (r *rule) leafRules() iter.Seq[*rule] {
	return func(yield func(*rule) bool) { r.walk(yield) }
}

func (r *rule) walk(yield func(*rule) bool) bool {
	more := r.kind != testRule && r.kind != endedRule || yield(r)
	for i := 0; more && i < len(r.terms); i++ {
		more = r.terms[i].walk(yield)
	}
	return more
}

// plainTest returns the test of a testRule, with the rule's inversion folded in.
func (r *rule) plainTest() test {
	t := r.test
	if r.inverted {
		t.accepts ^= below | level | above
	}
	return t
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

// A test compares a parameter with a value.
type test struct {
	parameter int
	trigger   bool
	accepts   ordering
	value     float64
}

// An ordering is a set of the ways that two numbers can compare.
type ordering uint8

const (
	below ordering = 1 << iota
	level
	above
)

func (t test) needsTrigger() bool { return t.trigger && !t.passes(0) }

func (t *test) passes(x float64) bool {
	found := level
	if x < t.value {
		found = below
	} else if x > t.value {
		found = above
	}
	return t.accepts&found != 0
}

func (c *compiler) test(at *place, def *Condition) test {
	t := test{parameter: c.input(at, def.Parameter)}
	t.accepts = map[Predicate]ordering{
		Greater: above, GreaterOrEqual: above | level,
		Less: below, LessOrEqual: below | level,
		Equal: level, NotEqual: above | below,
	}[choose(c, at, "predicate", cmp.Or(def.Predicate, Equal), predicates())]
	if t.parameter < 0 {
		return t
	}
	kind := c.graph.parameters[t.parameter].Type
	t.trigger = kind == Trigger
	value, ok := numberOf(def.Value)
	switch {
	case def.Value == nil && (kind == Bool || kind == Trigger):
		value = 1
	case def.Value == nil:
		c.fault(at, `"value" is missing`)
	case !ok:
		c.fault(at, `"value" must be a number, true or false, not a %T`, def.Value)
	}
	if t.value = c.finite(at, "value", value); kind == Float {
		t.value = float64(float32(t.value)) // as the parameter is, so that 0.1 equals 0.1
	}
	return t
}
