package graph

import (
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"slices"

	"github.com/throng/throng/internal/codec"
)

// The first release saved a character's records as they lay in memory, with a hash of that layout. This
// file alone knows it. It numbers states, leaves and parameters in file order, as the compiled graph
// does; the fixtures in testdata fail if that ever parts.

// version1 is saved state of the first release.
type version1 struct {
	data          []byte // all of it, to be written back as it was
	hash          uint64
	paused        bool
	speed, offset float32
	parameters    []float64
	pulses        []int32
	states        []layerState // an instance's memory field holds its cell
	fades         []layerFades
	memory        []float64
	rebindings    []rebinding
	code          codeStates
}

const (
	version1Paused                       = 1
	version1Fading, version1WeightFading = 1, 2

	version1Cells = 9 // each layer has room for so many instances of its largest state
)

// What a layer keeps of a state that resumes.
const (
	version1Played = iota
	version1Progress
	version1Backward
	version1Fresh
	version1Memory // the instance's, to the end
)

func readVersion1List[T any](c *codec.Codec, list *[]T, each func(*T, *codec.Codec)) {
	var length int32
	c.Fields(&length)
	c.Failed = c.Failed || length < 0
	codec.Items(c, list, int(length), each)
}

func readVersion1Count(c *codec.Codec, count *uint8, most int) int {
	if c.Fields(count); int(*count) > most {
		*count, c.Failed = 0, true
	}
	return int(*count)
}

func readVersion1Instance(c *codec.Codec, i *stateInstance) {
	var cell uint8
	c.Fields(&i.progress, &i.state, &cell, &i.backward, &i.fresh)
	i.memory = int32(cell)
}

func readVersion1CodeState(c *codec.Codec, s *codeState) {
	c.Fields(&s.progress, &s.weight, &s.target, &s.fadeTime, &s.joint, (*uint16)(&s.clip), (*uint8)(&s.motion))
	c.Fields(&s.once, &s.synced, &s.fresh, &s.started)
}

func (v *version1) read(c *codec.Codec) {
	var flags uint8
	c.Fields(&v.hash, &flags, &v.speed, &v.offset)
	v.paused = flags&version1Paused != 0
	readVersion1List(c, &v.parameters, codeNumber)
	readVersion1List(c, &v.pulses, func(i *int32, c *codec.Codec) { c.Fields(i) })
	readVersion1List(c, &v.states, func(s *layerState, c *codec.Codec) {
		var busy uint8
		readVersion1Instance(c, &s.stateInstance)
		c.Fields(&s.weight, &s.previous, &busy, &s.ended)
		s.fades = crossfading*fadeFlags(oneIf(busy&version1Fading != 0)) | weightFading*fadeFlags(oneIf(busy&version1WeightFading != 0))
	})
	readVersion1List(c, &v.fades, func(f *layerFades, c *codec.Codec) {
		var interruption [3]uint8
		c.Fields(&f.elapsed, &f.time, &f.entered, &f.sync, &f.dropped, &f.transition, &interruption)
		for _, source := range interruptions() {
			if version1Groups(source) == interruption {
				f.interruption = groupsOf(source)
			}
		}
		for i := range readVersion1Count(c, &f.count, version1Cells-1) {
			readVersion1Instance(c, &f.older[i])
			c.Fields(&f.shares[i])
		}
		c.Fields(&f.weight.from, &f.weight.to, &f.weight.elapsed, &f.weight.time)
	})
	readVersion1List(c, &v.memory, codeNumber)
	readVersion1List(c, &v.rebindings, func(r *rebinding, c *codec.Codec) {
		var leaf int32
		c.Fields(&leaf, (*uint16)(&r.clip))
		r.leaf = int(leaf)
	})
	for i := range readVersion1Count(c, &v.code.count, 16) {
		readVersion1CodeState(c, &v.code.states[i])
	}
	if c.Fields(&v.code.hasBase); v.code.hasBase {
		readVersion1CodeState(c, &v.code.base)
	}
}

func version1Groups(source Interruption) [3]uint8 {
	const current, previous, anyState = 1, 2, 3
	return map[Interruption][3]uint8{
		InterruptPrevious: {previous, anyState}, InterruptPreviousThenNext: {previous, current, anyState},
		InterruptNext: {current, anyState}, InterruptNextThenPrevious: {current, previous, anyState},
	}[source]
}

// A version1Layout says where the first release put each number of a character's memory. For each layer it
// had the cells, and then what outlasts an instance. After the last came the seed and the count of draws.
type version1Layout struct {
	size    int
	layers  []struct{ first, cell, kept int }
	resumed []int // for each state that resumes, where it is kept
	nodes   map[*node]version1Node
	hashes  map[uint64]bool // see version1Hashes
}

type version1Node struct{ phase, memory, disabled int }

func version1LayoutOf(g *Graph) *version1Layout {
	v := &version1Layout{nodes: map[*node]version1Node{}}
	v.layers, v.resumed = extend(v.layers, len(g.layers)), make([]int, len(g.states))
	for i := range g.layers {
		layer := &v.layers[i]
		for id := g.layers[i].start + 1; g.layers[i].owns(id); id++ {
			s, size := &g.states[id], 0
			var place func(n *node, phase int)
			place = func(n *node, phase int) {
				at := version1Node{phase: phase}
				if n.hasPhase() {
					at.phase, size = size, size+1
				}
				if n.actedOn {
					at.disabled, layer.kept = layer.kept, layer.kept+1
				}
				v.nodes[n] = at
				for j := range n.children {
					place(&n.children[j], at.phase)
				}
			}
			if s.root != nil {
				place(s.root, -1)
			}
			for n := range s.root.all() {
				if at := v.nodes[n]; version1TreeSize(n) > 0 {
					at.memory, size = size, size+version1TreeSize(n)
					v.nodes[n] = at
				}
			}
			if layer.cell = max(layer.cell, size); s.resume {
				v.resumed[id], layer.kept = layer.kept, layer.kept+version1Memory+size
			}
		}
		layer.first, v.size = v.size, v.size+version1Cells*layer.cell+layer.kept
	}
	if g.random {
		v.size += 2
	}
	return v
}

// version1TreeSize counts a direct tree's last shares, or a by-index tree's pick, elapsed time and shares.
func version1TreeSize(n *node) int {
	return map[treeKind]int{directTree: len(n.children), indexTree: 2 + len(n.children)}[n.kind]
}

// version1Hashes returns the hashes that the first release would give the animator's graph and model:
// with none of the joints that came with added meshes, with the first of them, and so on.
func (a *Animator) version1Hashes(layout *version1Layout) map[uint64]bool {
	hashes := map[uint64]bool{}
	for joints := len(a.rig.Joints) - a.rig.MeshJoints; joints <= len(a.rig.Joints); joints++ {
		h := fnv.New64a()
		a.describeVersion1(h, layout, joints)
		hashes[h.Sum64()|1] = true
	}
	return hashes
}

func (a *Animator) describeVersion1(h io.Writer, layout *version1Layout, joints int) {
	g := a.graph
	describeTo(h, layout.size, g.initial, g.firstID, a.clips)
	for _, joint := range a.rig.Joints[:joints] {
		describeTo(h, joint.Name, joint.Parent)
	}
	for _, clip := range a.rig.Clips {
		describeTo(h, clip.Name, clip.Duration)
	}
	for i := range g.layers {
		l, mask := &g.layers[i], a.blendings[a.layerBlendings[i]].Mask
		names := namesIn(l.transitions, func(t *writtenTransition) string { return t.name })
		describeTo(h, l.name, l.start, layout.layers[i].cell, layout.layers[i].kept, names, l.codeDriven, l.weight, l.additive, l.policy)
		describeTo(h, mask[:min(len(mask), joints)], l.reference, l.referenceTime)
		if l.space != nil {
			describeTo(h, l.space.smoothing, l.space.sources)
		}
		describeVersion1Transitions(h, l.fromAny)
	}
	for i := range g.states {
		s := &g.states[i]
		describeTo(h, s.name, s.loop, s.resume, layout.resumed[i], s.speed, s.speedParameter, uint8(s.motion))
		for _, actions := range [][]action{s.onEnter, s.onLeave} {
			describeTo(h, len(actions))
			for _, a := range actions {
				describeTo(h, a.kind, a.choices)
			}
		}
		describeVersion1Transitions(h, s.exits)
		for n := range s.root.all() {
			at, kind := layout.nodes[n], slices.Index([]treeKind{clipNode, linearTree, bandTree, directTree, indexTree, emptyNode}, n.kind)
			describeTo(h, n.path, kind, at.phase, at.memory, at.disabled, len(n.children), n.absSpeed, n.backward)
			describeTo(h, n.inputs, n.amounts, n.line.thresholds, n.bands.points)
		}
	}
}

func describeVersion1Transitions(h io.Writer, list []transition) {
	for i := range list {
		t := &list[i]
		describeTo(h, t.index, t.to, t.reenters, t.sync, version1Groups(t.interruption.source()), t.time, t.exitTime, t.offset, t.elapsed)
		for _, test := range t.tests {
			describeTo(h, test.parameter, test.accepts, test.value)
		}
		describeVersion1Rules(h, t.rules)
	}
}

func describeVersion1Rules(h io.Writer, rules []rule) {
	for _, r := range rules {
		describeTo(h, r.kind, r.inverted, r.test.parameter, r.test.accepts, r.test.value, r.leaves, len(r.terms))
		describeVersion1Rules(h, r.terms)
	}
}

// savedFor gives the state names, if it was saved with the animator's graph and model.
func (v *version1) savedFor(a *Animator) (*savedState, error) {
	if a.version1 == nil {
		a.version1 = version1LayoutOf(a.graph)
		a.version1.hashes = a.version1Hashes(a.version1)
	}
	if !a.version1.hashes[v.hash] {
		return nil, ErrMismatch
	}
	if !v.inRange(a) {
		return nil, fmt.Errorf("%w: it has numbers that the graph and model do not", ErrDamaged)
	}
	return a.identify().save(v.records(a.graph, a.version1)), nil
}

// inRange checks every number that is used as an index. savedState.impossible checks the rest.
func (v *version1) inRange(a *Animator) bool {
	g := a.graph
	if len(v.parameters) != a.width || len(v.states) != len(g.layers) || len(v.fades) != len(g.layers) || len(v.memory) != a.version1.size {
		return false
	}
	ok := !slices.ContainsFunc(v.rebindings, func(r rebinding) bool { return uint(r.leaf) >= uint(len(g.leaves)) || int(r.clip) >= len(a.rig.Clips) })
	for _, s := range append(slices.Clone(v.code.all()), v.code.base)[:int(v.code.count)+int(oneIf(v.code.hasBase))] {
		ok = ok && int(s.clip) < len(a.rig.Clips) && s.joint >= wholeBody && int(s.joint) < len(a.rig.Joints) && s.motion <= Travel
	}
	for i := range g.layers {
		l, s, f := &g.layers[i], &v.states[i], &v.fades[i]
		for instance := range instancesIn(v.states[i:i+1], v.fades[i:i+1], nil) {
			ok = ok && l.owns(instance.state) && instance.memory < version1Cells
		}
		ok = ok && (s.previous == noState || l.owns(s.previous)) && (s.fades&crossfading != 0) == (f.count > 0) &&
			(f.count == 0 || f.transition >= byCode && int(f.transition) < len(l.transitions))
	}
	return ok
}

// records moves the state's numbers to where they are kept now.
func (v *version1) records(g *Graph, layout *version1Layout) *records {
	r := &records{
		speed: v.speed, offset: v.offset, parameters: v.parameters, states: slices.Clone(v.states), fades: slices.Clone(v.fades),
		disabled: make(bitSet, (g.actedOn+7)/8), rebindings: v.rebindings, code: v.code,
	}
	if v.paused {
		r.flags = paused
	}
	for _, i := range v.pulses {
		r.pulses = append(r.pulses, int(i))
	}
	if g.random {
		r.seed, r.draws = uint32(v.memory[layout.size-2]), uint64(v.memory[layout.size-1])
	}
	for i, at := range layout.layers {
		for instance := range instancesIn(r.states[i:i+1], r.fades[i:i+1], nil) {
			layout.move(g, r, instance, v.memory[at.first+int(instance.memory)*at.cell:])
		}
		kept := v.memory[at.first+version1Cells*at.cell:]
		for id := g.layers[i].start; g.layers[i].owns(id); id++ {
			if old := kept[layout.resumed[id]:]; g.states[id].resume && old[version1Played] != 0 {
				instance := stateInstance{progress: old[version1Progress], state: id, backward: old[version1Backward] != 0, fresh: old[version1Fresh] != 0}
				layout.move(g, r, &instance, old[version1Memory:])
				r.resumable = append(r.resumable, instance)
			}
			for n := range g.states[id].root.all() {
				if n.actedOn {
					r.disabled.set(n.disabledBit, kept[layout.nodes[n].disabled] != 0)
				}
			}
		}
	}
	return r
}

// move gives an instance its memory in the records.
func (v *version1Layout) move(g *Graph, r *records, instance *stateInstance, old []float64) {
	instance.memory = int32(len(r.numbers))
	r.numbers = extend(r.numbers, int(g.states[instance.state].memory))
	memory := r.memoryOf(g, instance)
	for n := range g.states[instance.state].root.all() {
		at := v.nodes[n]
		if n.hasPhase() {
			memory[n.phase] = old[at.phase]
		}
		switch own := old[at.memory:]; n.kind {
		case directTree:
			copy(n.lastShares(memory), own)
		case indexTree:
			if p := n.indexFadeIn(memory); upTo(float64(len(n.children)), own[0]) {
				p.memory[pickedChild], p.memory[pickElapsed] = math.Trunc(own[0]), own[1]
				copy(p.memory[pickShares:], own[2:])
			}
		}
	}
}
