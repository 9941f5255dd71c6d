package graph

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// An action holds, for each clip that it may pick, the leaves that play the clip.
type action struct {
	kind    ActionType
	choices [][]int
}

// actedOn returns the names, in lower case, that a layer's actions use.
func actedOn(def *Layer) map[string]bool {
	names := map[string]bool{}
	for _, s := range def.States {
		for _, a := range slices.Concat(s.OnEnter, s.OnLeave) {
			for _, name := range a.names() {
				names[strings.ToLower(name)] = true
			}
		}
	}
	return names
}

func (a *Action) names() []string {
	if a.Clip == "" {
		return a.Clips
	}
	return append([]string{a.Clip}, a.Clips...)
}

func (c *compiler) actions(at *place, key string, defs []Action) []action {
	actions := make([]action, len(defs))
	for i := range defs {
		def, at := &defs[i], at.in(key+" action", i, "")
		c.unknownKeys(at, def)
		a, names := &actions[i], def.names()
		a.kind = choose(c, at, "type", def.Type, actionTypes())
		c.graph.random = c.graph.random || a.kind == EnableRandom
		if len(names) == 0 {
			c.fault(at, "it names no clip")
		}
		for _, name := range names {
			a.choices = append(a.choices, c.leavesNamed(at, name))
		}
	}
	return actions
}

// A leafIndex finds the leaves of one layer by their own names and those of their clips.
type leafIndex struct {
	names         []string
	exact, folded map[string][]int
}

func (x *leafIndex) add(leaf int, names ...string) {
	if x.exact == nil {
		x.exact, x.folded = map[string][]int{}, map[string][]int{}
	}
	for _, name := range slices.Compact(names) {
		if name != "" {
			folded := strings.ToLower(name)
			x.names, x.exact[name], x.folded[folded] = append(x.names, name), append(x.exact[name], leaf), append(x.folded[folded], leaf)
		}
	}
}

func (c *compiler) leavesNamed(at *place, name string) []int {
	leaves := c.played.exact[name]
	if leaves == nil {
		leaves = c.played.folded[strings.ToLower(name)]
	}
	if leaves == nil {
		c.fault(at, "the layer plays no clip %.80q%s", name, c.hint(name, c.played.names))
	}
	return leaves
}

func (w *worker) act(actions []action) {
	for _, a := range actions {
		choices := a.choices
		if a.kind == EnableRandom {
			choices = choices[w.draw(len(choices)):][:1]
		}
		for _, leaves := range choices {
			for _, i := range leaves {
				if l := &w.animator.graph.leaves[i]; a.kind == Rewind {
					w.rewind(l)
				} else {
					w.kept()[l.node.disabled] = oneIf(a.kind == Disable)
				}
			}
		}
	}
}

// draw picks a number below n, from the character's seed and the count of its draws so far.
func (w *worker) draw(n int) int {
	dice := w.animator.diceOf(w.slot)
	dice[1]++
	var source rand.PCG
	source.Seed(uint64(dice[0]), uint64(dice[1])<<8|uint64(w.index))
	return int(source.Uint64() % uint64(n))
}

// diceSize numbers end a character's memory in a graph with random actions: its seed and its draws.
const diceSize = 2

func (a *Animator) diceOf(slot int) []float64 {
	return a.memory[(slot+1)*a.graph.memory-diceSize:][:diceSize]
}

// rewind takes a clip to its start in every copy of its state. A lone clip takes the state's progress
// with it, so that exit times come again.
func (w *worker) rewind(l *leaf) {
	s := &w.animator.graph.states[l.state]
	for i := range w.plays() {
		if p := w.newest(i); p.state == l.state {
			w.memoryOf(p)[l.node.clock], p.fresh = 0, true
			if l.node == s.root {
				p.progress = 0
			}
		}
	}
	if s.resume {
		parked := w.parkedOf(s)
		parked[parkedMemory+l.node.clock], parked[parkedFresh] = 0, 1
		if l.node == s.root {
			parked[parkedProgress] = 0
		}
	}
}

// What a layer keeps of a state that resumes.
const (
	parkedAtAll = iota
	parkedProgress
	parkedBackward
	parkedFresh
	parkedMemory // the play's own, to the end
)

func (w *worker) parkedOf(s *state) []float64 { return w.kept()[s.parked:][:parkedMemory+s.memory] }

func (w *worker) park(p *play) {
	parked := w.parkedOf(w.stateOf(p))
	parked[parkedAtAll], parked[parkedProgress] = 1, p.progress
	parked[parkedBackward], parked[parkedFresh] = oneIf(p.backward), oneIf(p.fresh)
	copy(parked[parkedMemory:], w.memoryOf(p))
}

// resume puts a play where its state last was, if it has played. Cycles count from here.
func (w *worker) resume(p *play) {
	s := w.stateOf(p)
	if parked := w.parkedOf(s); parked[parkedAtAll] != 0 {
		p.progress = wrap(parked[parkedProgress], s.loop)
		p.backward, p.fresh = parked[parkedBackward] != 0, parked[parkedFresh] != 0
		copy(w.memoryOf(p), parked[parkedMemory:])
	}
}
