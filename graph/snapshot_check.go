package graph

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/limits"
)

// greatest bounds clocks and other saved numbers: beyond what steps reach, and far from overflow.
const greatest = 1e60

// unsound names the part of a snapshot that breaks what stepping takes for granted, if any does.
func (a *Animator) unsound(s *Snapshot) string {
	g := a.graph
	switch {
	case len(s.parameters) != a.width || len(s.tracks) != len(g.layers) || len(s.fades) != len(g.layers) || len(s.memory) != g.memory:
		return "sizes"
	case s.traits&^(paused|rebound|driven) != 0 || !upTo(limits.Step, float64(s.speed)) || !upTo(1, float64(s.offset)):
		return "settings"
	case !g.soundParameters(s):
		return "parameters"
	case !upTo(greatest, s.memory...):
		return "clocks or weights"
	case slices.ContainsFunc(s.rebindings, func(r rebinding) bool { return uint(r.leaf) >= uint(len(g.leaves)) || int(r.clip) >= len(a.durations) }):
		return "rebound clips"
	case !a.soundDriver(&s.driver, s.traits&driven != 0):
		return "code-driven states"
	}
	for i := range g.layers {
		if !g.soundLayer(i, s) {
			return "states or fades"
		}
	}
	return ""
}

// upTo tells whether numbers are all from 0 to most.
func upTo(most float64, numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !(x >= 0 && x <= most) })
}

// whole tells whether weights are shares of 1.
func whole(weights []float64) bool {
	var sum float64
	for _, w := range weights {
		sum += w
	}
	return upTo(2, weights...) && math.Abs(sum-1) < 1e-6
}

func (g *Graph) soundParameters(s *Snapshot) bool {
	for i, x := range s.parameters {
		if !upTo(2*math.MaxFloat32, math.Abs(x)) {
			return false
		}
		if i < len(g.parameters) {
			if stored, err := g.parameters[i].Type.store(x); err != nil || stored != x {
				return false
			}
		}
	}
	return !slices.ContainsFunc(s.pulses, func(i int) bool { return uint(i) >= uint(len(g.parameters)) || g.parameters[i].Type != Trigger })
}

func (a *Animator) soundDriver(d *driver, driven bool) bool {
	unsound := func(s codeState) bool {
		return int(s.clip) >= len(a.durations) || s.joint < wholeBody || int(s.joint) >= len(a.rig.Joints) || s.motion > Travel ||
			!upTo(greatest, s.progress) || !upTo(2*limits.Step, s.weight, s.target, s.fade)
	}
	if !driven {
		return d.count == 0 && !d.based
	}
	return !slices.ContainsFunc(d.held(), unsound) && (!d.based || !unsound(d.base) && d.base.joint == wholeBody)
}

func (g *Graph) soundLayer(index int, s *Snapshot) bool {
	l, t, f := &g.layers[index], &s.tracks[index], &s.fades[index]
	states, memory := g.states[l.start:][:1+len(l.byName)], s.memory[l.memoryAt:]
	owns := func(id stateID) bool { return id >= l.start && int(id-l.start) < len(states) }
	var taken [cells]bool
	soundPlay := func(p *play) bool {
		if !owns(p.state) || p.cell >= cells || taken[p.cell] || !upTo(greatest, p.progress) || p.state == l.start && t.busy&fading != 0 {
			return false
		}
		taken[p.cell] = true
		return g.states[p.state].soundMemory(memory[int(p.cell)*l.memory:])
	}
	ok := soundPlay(&t.play) && (t.previous == none || owns(t.previous)) && l.soundFade(t, f)
	for i := range f.count {
		ok = ok && soundPlay(&f.older[i])
	}
	for i := range states {
		if s := &states[i]; s.resume {
			ok = ok && s.soundMemory(memory[cells*l.memory+s.parked+parkedMemory:])
		}
	}
	return ok
}

func (l *layer) soundFade(t *track, f *fade) bool {
	if t.busy&^(fading|ramping) != 0 || !upTo(1, float64(t.weight), f.ramp.from, f.ramp.to) ||
		!upTo(greatest, f.elapsed, f.time, f.entered, f.ramp.elapsed, f.ramp.time) || slices.Max(f.interruption[:]) > fromAny {
		return false
	}
	if t.busy&fading == 0 {
		return f.count == 0
	}
	// The last cell is only for a previous state of weight 0.
	return f.time > 0 && t.previous != none && whole(f.shares[:f.count]) && f.shares[len(f.shares)-1] == 0 &&
		f.transition >= byCode && int(f.transition) < len(l.transitions)
}

// soundMemory checks what the trees of one play remember, which is all zeros until they are weighed.
func (s *state) soundMemory(memory []float64) bool {
	return s.memory == s.clocks || s.root.every(func(n *node) bool {
		switch n.kind {
		case directTree:
			last := memory[n.memory:][:len(n.children)]
			return upTo(0, last...) || whole(last)
		case indexTree:
			own := memory[n.memory:][:pickShares+len(n.children)]
			picked := own[pickedChild]
			if picked != math.Trunc(picked) || picked > float64(len(n.children)) {
				return false
			}
			return picked == 0 || n.amounts[int(picked)-1]-own[pickElapsed] <= slack || whole(own[pickShares:])
		}
		return true
	})
}
