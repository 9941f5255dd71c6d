package graph

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/limits"
)

// Sub-machines leave no trace in a step but their actions. A transition into or out of one becomes an
// ordinary transition for each plain state that it may end in, with all the conditions on the way.

// flatten hands each plain state the transitions that may leave it, in candidate order.
func (c *machineCompiler) flatten() {
	c.links()
	top, l, states := c.scopes[0], c.layer, c.graph.states
	for _, in := range slices.Backward(c.scopes[1:]) { // inner ones first, since entering goes through them
		in.entries = c.routesOf(in.fromStart)
		if len(in.fromStart) == 0 {
			in.entries = c.routesToFirst(in)
		}
	}
	start := &states[l.start]
	if start.exits = c.routesOf(top.fromStart); len(top.transitions) == 0 {
		start.exits = c.routesToFirst(top)
		if l.space != nil { // whose one state was not written
			start.exits = c.routes(transition{index: byCode}, top, endpoint{state: l.start + 1})
		}
	}
	l.fromAny = c.routesOf(top.fromAny)
	if len(top.transitions) > 0 && len(top.fromStart)+len(top.fromAny) == 0 {
		c.warn(l.at, "no transition leaves START, so it plays nothing until code sends it to a state")
	}
	if len(top.transitions) > 0 {
		c.hasRoomForRoutes(len(start.exits)+len(l.fromAny), 0)
	}

	// A state has the transitions of each sub-machine around it, from the inside out.
	around := map[*stateMachine][]transition{}
	for _, in := range c.scopes[1:] {
		if own := slices.Concat(c.routesOf(in.fromAny), c.routesOf(in.fromWhole)); len(own) == 0 {
			around[in.stateMachine] = around[in.parent]
		} else if c.hasRoomForRoutes(0, len(own)+len(around[in.parent])) {
			around[in.stateMachine] = slices.Concat(own, around[in.parent])
		}
	}
	for id := l.start + 1; l.owns(id); id++ {
		s, own := &states[id], c.routesOf(c.own[id])
		if !c.hasRoomForRoutes(len(own)+len(around[s.machine]), 0) {
			return
		}
		s.exits = slices.Concat(own, around[s.machine])
		s.leaving = s.exits
		if isAny := func(t transition) bool { return t.fromAny }; slices.ContainsFunc(s.exits, isAny) {
			s.leaving = slices.DeleteFunc(slices.Clone(s.exits), isAny)
			s.innerAny = slices.DeleteFunc(slices.Clone(s.exits), func(t transition) bool { return !t.fromAny })
		}
	}
}

// maxRouteSize bounds the work of flattening, since a few sub-machines can stand for very many ways through them.
const maxRouteSize = 16 * limits.Transitions

// hasRoomForRoutes counts the transitions that states are handed, and the parts that were copied to make them.
func (c *machineCompiler) hasRoomForRoutes(transitions, size int) bool {
	within := func() bool { return c.flattened <= limits.Transitions && c.routeSize <= maxRouteSize }
	if !within() {
		return false
	}
	if c.flattened, c.routeSize = c.flattened+transitions, c.routeSize+size; !within() {
		c.fault(c.layer.at, "more than %d transitions, counting each way into or out of a sub-machine for each state that has it, which is the limit",
			limits.Transitions)
	}
	return within()
}

func (c *machineCompiler) routesOf(links []*link) (routes []transition) {
	for _, k := range links {
		routes = append(routes, c.routes(k.transition, k.in, k.to)...)
	}
	return routes
}

func (c *machineCompiler) routesToFirst(in *scope) []transition {
	if len(in.names) == 0 {
		return nil
	}
	return c.routes(transition{index: byCode, keptDepth: math.MaxInt}, in, in.members[in.names[0]])
}

// routes follows a transition from an end that was written in a scope, to every plain state that it may reach.
func (c *machineCompiler) routes(t transition, in *scope, to endpoint) (routes []transition) {
	switch {
	case to.marker == nowhere:
	case to.inner != nil:
		t.target, t.keptDepth = to.inner.stateRange, min(t.keptDepth, to.inner.depth-1)
		return c.enter(t, to.inner.stateMachine)
	case to.marker == "":
		t.to, t.target = to.state, stateRange{to.state, to.state + 1}
		return []transition{t}
	case in.depth == 0 && to.marker == Start:
		return c.routes(t, in, endpoint{state: c.layer.start})
	case in.depth == 0:
		t.reenters = true
		return c.routes(t, in, c.layerEntry())
	case to.marker == Start || len(in.atEnd) == 0:
		t.reenters = true
		return c.enter(t, in.stateMachine)
	default:
		for _, k := range in.atEnd {
			if next, ok := c.join(t, &k.transition); ok {
				next.reenters, next.keptDepth = k.reenters, min(next.keptDepth, in.depth-1)
				routes = append(routes, c.routes(next, k.in, k.to)...)
			}
		}
	}
	return routes
}

// layerEntry is where the layer's END leads: where its first transition from START does, whatever the conditions.
func (c *machineCompiler) layerEntry() endpoint {
	switch top := c.scopes[0]; {
	case len(top.fromStart) > 0:
		return top.fromStart[0].to
	case len(top.names) > 0:
		return top.members[top.names[0]]
	}
	return endpoint{marker: Start}
}

func (c *machineCompiler) enter(t transition, m *stateMachine) (routes []transition) {
	for i := range m.entries {
		next, ok := c.join(t, &m.entries[i])
		if !ok {
			break
		}
		next.to = m.entries[i].to
		routes = append(routes, next)
	}
	return routes
}

// join adds the conditions of a further transition to one, which keeps its own fade, offset and exit time.
func (c *machineCompiler) join(t transition, next *transition) (transition, bool) {
	if !c.hasRoomForRoutes(0, 1+len(t.hops)+len(next.hops)+len(t.tests)+len(next.tests)+len(t.rules)+len(next.rules)) {
		return t, false
	}
	t.hops, t.keptDepth = slices.Concat(t.hops, next.hops), min(t.keptDepth, next.keptDepth)
	t.tests, t.rules, t.triggers = slices.Concat(t.tests, next.tests), slices.Concat(t.rules, next.rules), slices.Concat(t.triggers, next.triggers)
	return t, true
}
