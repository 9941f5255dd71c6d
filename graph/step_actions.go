package graph

import "math/rand/v2"

func (l *layerRef) act(actions []action) {
	for _, a := range actions {
		choices := a.choices
		if a.kind == EnableRandom {
			choices = choices[l.draw(len(choices)):][:1]
		}
		for _, leaves := range choices {
			for _, i := range leaves {
				if leaf := &l.animator.graph.leaves[i]; a.kind == Rewind {
					l.rewind(leaf)
				} else {
					l.animator.disabledOf(l.slot).set(leaf.node.disabledBit, a.kind == Disable)
				}
			}
		}
	}
}

// A bitSet has a bit for each clip that an action names.
type bitSet []uint8

func (s bitSet) has(bit int) bool { return s[bit/8]&(1<<(bit%8)) != 0 }

func (s bitSet) set(bit int, on bool) {
	if s[bit/8] &^= 1 << (bit % 8); on {
		s[bit/8] |= 1 << (bit % 8)
	}
}

func (l *layerRef) disabled(n *node) bool { return l.animator.disabledOf(l.slot).has(n.disabledBit) }

// draw picks a number below n, from the character's seed and the count of its draws so far.
func (l *layerRef) draw(n int) int {
	h := &l.animator.histories[l.slot]
	h.draws++
	var source rand.PCG
	source.Seed(uint64(h.seed), h.draws<<8|uint64(l.index))
	return int(source.Uint64() % uint64(n))
}

// rewind takes a clip to its start in every copy of its state. A lone clip takes the state's progress
// with it, so that exit times come again.
func (l *layerRef) rewind(leaf *leaf) {
	s := &l.animator.graph.states[leaf.state]
	rewind := func(instance *stateInstance) {
		if instance == nil || instance.state != leaf.state {
			return
		}
		l.memoryOf(instance)[leaf.node.phase], instance.fresh = 0, true
		if leaf.node == s.root {
			instance.progress = 0
		}
	}
	for i := range l.instances() {
		rewind(l.instance(i))
	}
	if s.resume {
		rewind(l.resumable(leaf.state))
	}
}
