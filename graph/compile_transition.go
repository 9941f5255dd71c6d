package graph

import (
	"cmp"
	"slices"
)

// transitions hands each of a layer's transitions to the state it leaves, in candidate order.
func (c *compiler) transitions(l *layer, def *Layer) {
	states := c.graph.states
	first := l.start
	if len(l.names) > 0 {
		first++
	}
	if len(def.Transitions) == 0 {
		if first != l.start {
			states[l.start].exits = []transition{{from: l.start, to: first, index: byCode}}
		}
		return
	}
	compiled, order := make([]transition, len(def.Transitions)), make([]int, len(def.Transitions))
	for i := range def.Transitions {
		compiled[i], order[i] = c.transition(l.at.in("transition", i, def.Transitions[i].Name), l, &def.Transitions[i]), i
		compiled[i].index, l.transitions = int32(i), append(l.transitions, transitionName{def.Transitions[i].Name, def.Transitions[i].From, def.Transitions[i].To})
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Compare(def.Transitions[i].Priority, def.Transitions[j].Priority)
	})
	entry := first
	opening := slices.IndexFunc(order, func(i int) bool { return l.marker(def.Transitions[i].From) == Start })
	if opening >= 0 {
		entry = compiled[order[opening]].to
	}
	for _, i := range order {
		t := compiled[i]
		if l.marker(def.Transitions[i].To) == End {
			t.to, t.reenters = entry, true
		}
		if t.fromAny {
			l.fromAny = append(l.fromAny, t)
		} else if l.marker(def.Transitions[i].From) != End {
			states[t.from].exits = append(states[t.from].exits, t)
		}
	}
	if opening < 0 && len(l.fromAny) == 0 {
		c.warn(l.at, "no transition leaves START, so it plays nothing until code sends it to a state")
	}
}

func (c *compiler) transition(at *place, l *layer, def *Transition) transition {
	c.unknownKeys(at, def)
	t := transition{
		from:     c.endpoint(at, l, "from", def.From),
		to:       c.endpoint(at, l, "to", def.To),
		fromAny:  l.marker(def.From) == Any,
		reenters: def.Self,
		sync:     def.Sync,
		time:     c.seconds(at, "time", def.Time),
		exitTime: c.seconds(at, "exitTime", def.ExitTime),
		elapsed:  c.seconds(at, "elapsed", def.Elapsed),
		offset:   c.finite(at, "transitionOffset", def.Offset),
	}
	c.finite(at, "priority", def.Priority)
	source := cmp.Or(def.Interruption, InterruptNone)
	t.interruption = groupsOf(choose(c, at, "interruptionSource", source, interruptions()))
	switch from, to := l.marker(def.From), l.marker(def.To); {
	case to == Any:
		c.fault(at, "a transition cannot lead to ANY")
	case from == Start && to == End:
		c.fault(at, "a transition from START cannot lead to END, which leads where START does")
	case from == End:
		c.warn(at, "a transition from END is never taken")
	}
	for i := range def.Conditions {
		r := c.rule(at.in("condition", i, ""), &t, &def.Conditions[i])
		if r.kind != testRule {
			t.rules = append(t.rules, r)
			continue
		}
		if r.inverted {
			r.test.accepts ^= below | level | above
		}
		t.tests = append(t.tests, r.test)
	}
	return t
}

// endpoint finds a transition's state. For a marker, and after a fault, it returns START.
func (c *compiler) endpoint(at *place, l *layer, key, name string) stateID {
	id, ok := l.byName[name]
	switch {
	case name == "":
		c.fault(at, "%q is missing", key)
	case ok:
		return id
	case l.marker(name) == "":
		hint := cmp.Or(c.hint(name, l.names), c.hint(name, []string{Start, End, Any}))
		c.fault(at, "%q names the unknown state %.80q%s", key, name, hint)
	}
	return l.start
}
