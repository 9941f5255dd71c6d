package graph

import (
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"slices"
)

// An identity is the graph and the model that give a character's records their meaning. It never
// changes, so snapshots can share it.
type identity struct {
	graph *Graph
	rig   Rig
	// fingerprint tells this graph and model from others, for Restore. Saved state holds it, so it may
	// take only what a user wrote, by name, and nothing that one machine may round differently from another.
	// A feature that is added must leave the fingerprints of graphs that don't use it as they are.
	fingerprint uint64
}

func (a *Animator) identify() *identity {
	if a.identity == nil {
		hash := fnv.New64a()
		fingerprinter{hash, a}.describeAll()
		a.identity = &identity{graph: a.graph, rig: a.rig, fingerprint: hash.Sum64()}
	}
	return a.identity
}

func describeTo(hash io.Writer, values ...any) {
	_, _ = fmt.Fprintln(hash, values...) // a hash takes anything
}

type fingerprinter struct {
	io.Writer
	*Animator
}

func (f fingerprinter) describeAll() {
	g, body := f.graph, len(f.rig.Joints)-f.rig.MeshJoints
	for _, joint := range f.rig.Joints[:body] {
		describeTo(f, "joint", joint.Name, joint.Parent)
	}
	for _, clip := range f.rig.Clips {
		describeTo(f, "clip", clip.Name, clip.Duration)
	}
	for _, p := range g.parameters {
		describeTo(f, "parameter", p.Name, p.Type, p.Value)
	}
	for i := range g.layers {
		l, mask := &g.layers[i], f.blendings[f.layerBlendings[i]].Mask
		describeTo(f, "layer", l.name, l.codeDriven, l.weight, l.additive, l.policy, mask[:min(len(mask), body)], l.reference, l.referenceTime)
		if weights := f.blendings[f.layerBlendings[i]].Weights; weights != nil || l.modelSpace || l.weightParameter >= 0 {
			describeTo(f, "blending", weights[:min(len(weights), body)], l.modelSpace, f.parameterNames(l.weightParameter))
		}
		for _, path := range slices.Sorted(maps.Keys(l.machines)) {
			describeTo(f, "machine", path)
			f.describeActions(l.machines[path].onEnter, l.machines[path].onLeave)
		}
		if s := l.space; s != nil {
			describeTo(f, "space", s.smoothing, f.parameterNames(s.sources[:]...))
		}
		for _, t := range l.transitions {
			describeTo(f, "transition", t.name)
		}
		f.describeTransitions(l.fromAny)
		for id := l.start; l.owns(id); id++ {
			f.describeState(&g.states[id])
		}
	}
}

// parameterNames gives an empty name for no parameter, and for the inputs of blend spaces.
func (f fingerprinter) parameterNames(indices ...int) []string {
	names := make([]string, len(indices))
	for i, index := range indices {
		if index >= 0 && index < len(f.graph.parameters) {
			names[i] = f.graph.parameters[index].Name
		}
	}
	return names
}

func (f fingerprinter) describeLeaves(leaves []int) {
	for _, leaf := range leaves {
		describeTo(f, "leaf", f.graph.saveLeaf(&f.graph.leaves[leaf]))
	}
}

func (f fingerprinter) describeActions(onEnter, onLeave []action) {
	for i, actions := range [][]action{onEnter, onLeave} {
		for _, a := range actions {
			for _, choice := range a.choices {
				describeTo(f, "action", i, a.kind, len(a.choices))
				f.describeLeaves(choice)
			}
		}
	}
}

func (f fingerprinter) describeState(s *state) {
	describeTo(f, "state", s.name, s.loop, s.resume, s.speed, f.parameterNames(s.speedParameter), rootMotions()[s.motion])
	f.describeActions(s.onEnter, s.onLeave)
	for _, group := range s.markerGroups {
		describeTo(f, "markers")
		f.describeLeaves(group.leaves)
	}
	f.describeTransitions(s.exits)
	for n := range s.root.all() {
		describeTo(f, "node", n.path, len(n.children), n.absSpeed, n.backward, n.ownClock, n.actedOn, f.parameterNames(n.inputs...))
		switch n.kind {
		case clipNode:
			describeTo(f, "plays", f.clips[n.leaf], f.unbound[n.leaf])
		case emptyNode:
			describeTo(f, "empty")
		case linearTree:
			describeTo(f, Tree1D, n.line.thresholds)
		case bandTree:
			describeTo(f, "2D", n.bands.points)
		case directTree:
			describeTo(f, TreeDirect, n.amounts)
		case indexTree:
			describeTo(f, TreeByIndex, n.amounts)
		}
	}
}

func (f fingerprinter) describeTransitions(list []transition) {
	for i := range list {
		t := &list[i]
		describeTo(f, "to", f.graph.states[t.to].name, t.index, t.reenters, t.sync, t.interruption.source(), t.time, t.exitTime, t.offset, t.elapsed)
		describeTo(f, curves()[t.curve], t.everyCycle, t.syncMarkers)
		for j := range t.tests {
			f.describeTest(&t.tests[j])
		}
		f.describeRules(t.rules)
	}
}

func (f fingerprinter) describeTest(t *test) {
	describeTo(f, "test", f.parameterNames(t.parameter), t.value, t.accepts&below != 0, t.accepts&level != 0, t.accepts&above != 0)
}

func (f fingerprinter) describeRules(rules []rule) {
	for i := range rules {
		r := &rules[i]
		describeTo(f, [...]string{testRule: "test", endedRule: "ended", andRule: "and", orRule: "or", xorRule: "xor"}[r.kind], r.inverted, len(r.terms))
		if r.kind == testRule {
			f.describeTest(&r.test)
		}
		f.describeLeaves(r.leaves)
		f.describeRules(r.terms)
	}
}
