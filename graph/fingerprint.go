package graph

import (
	"fmt"
	"hash/fnv"
	"io"
)

// layoutHash stands for the graph and the model that give the numbers of a snapshot their meaning. It
// is never 0. Saved state holds it, so a change to what goes in needs a new stateVersion. It takes
// nothing that one machine may round differently from another.
func (a *Animator) layoutHash() uint64 {
	if a.layout != 0 {
		return a.layout
	}
	g, h := a.graph, fnv.New64a()
	describeTo(h, g.memory, g.initial, g.firstID, a.clips)
	for _, joint := range a.rig.Joints {
		describeTo(h, joint.Name, joint.Parent)
	}
	for _, clip := range a.rig.Clips {
		describeTo(h, clip.Name, clip.Duration)
	}
	for i := range g.layers {
		l := &g.layers[i]
		describeTo(h, l.name, l.start, l.memory, l.kept, l.transitions, l.codeDriven, l.weight, l.additive, l.policy)
		describeTo(h, a.blendings[a.blending[i]].Mask, l.reference, l.referenceTime)
		if l.space != nil {
			describeTo(h, l.space.smoothing, l.space.sources)
		}
		describeTransitions(h, l.fromAny)
	}
	for i := range g.states {
		g.states[i].describe(h)
	}
	a.layout = h.Sum64() | 1
	return a.layout
}

func (s *state) describe(h io.Writer) {
	describeTo(h, s.name, s.loop, s.resume, s.parked, s.speed, s.speedParameter, s.motion)
	for _, actions := range [][]action{s.onEnter, s.onLeave} {
		describeTo(h, len(actions))
		for _, a := range actions {
			describeTo(h, a.kind, a.choices)
		}
	}
	describeTransitions(h, s.exits)
	s.root.every(func(n *node) bool {
		describeTo(h, n.path, n.kind, n.clock, n.memory, n.disabled, len(n.children), n.pace, n.backward)
		describeTo(h, n.inputs, n.amounts, n.line.stops, n.bands.points)
		return true
	})
}

func describeTransitions(h io.Writer, list []transition) {
	for i := range list {
		t := &list[i]
		describeTo(h, t.index, t.to, t.reenters, t.sync, t.interruption, t.time, t.exitTime, t.offset, t.elapsed)
		for _, test := range t.tests {
			describeTo(h, test.parameter, test.accepts, test.value)
		}
		describeRules(h, t.rules)
	}
}

func describeRules(h io.Writer, rules []rule) {
	for _, r := range rules {
		describeTo(h, r.kind, r.inverted, r.test.parameter, r.test.accepts, r.test.value, r.leaves, len(r.terms))
		describeRules(h, r.terms)
	}
}

// every tells whether a node and all below it pass a test, which sees parents first.
func (n *node) every(test func(*node) bool) bool {
	if n == nil {
		return true
	}
	ok := test(n)
	for i := 0; ok && i < len(n.children); i++ {
		ok = n.children[i].every(test)
	}
	return ok
}

func describeTo(hash io.Writer, values ...any) {
	_, _ = fmt.Fprintln(hash, values...) // a hash takes anything
}
