package graph

// What a by-index tree remembers.
const (
	pickedChild = iota // counted from 1; 0 before the first pick
	pickElapsed
	pickShares // each child's weight when the fade began, to the end
)

// weighPick weighs a by-index tree, and starts a fade if its index has changed.
func (w *worker) weighPick(v *voice, n *node, shares []float64) {
	memory := v.memory[n.memory:][:pickShares+len(shares)]
	pick := int(min(max(w.parameters[n.inputs[0]], 0), float64(len(shares)-1)))
	if memory[pickedChild] == 0 {
		memory[pickedChild], memory[pickElapsed] = float64(pick+1), n.amounts[pick]
	}
	left := n.mixPick(memory, shares)
	if int(memory[pickedChild]) != pick+1 {
		copy(memory[pickShares:], shares)
		memory[pickedChild], memory[pickElapsed] = float64(pick+1), 0
		left = n.mixPick(memory, shares)
	}
	if left > slack {
		w.tempos = append(w.tempos, tempo{clock: n.memory + pickElapsed, rate: 1, kind: byTime})
		w.settles = min(w.settles, left)
	}
}

// mixPick writes the shares that a by-index tree's memory stands for, and returns the seconds left of its fade.
func (n *node) mixPick(memory, shares []float64) (left float64) {
	picked, f := int(memory[pickedChild])-1, 1.0
	if left = n.amounts[picked] - memory[pickElapsed]; left > slack {
		f = memory[pickElapsed] / n.amounts[picked]
	}
	for i := range shares {
		shares[i] = (1 - f) * memory[pickShares+i]
	}
	shares[picked] += f
	return left
}
