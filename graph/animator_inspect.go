package graph

// A Status tells where one layer of a character stands.
type Status struct {
	State    string  // the current state, which is the one being entered during a fade
	Previous string  // the state before it; empty at first
	Progress float64 // cycles of the current state since phase 0, never wrapped
	Fade     float64 // the current state's weight: from 0 to 1 in a fade, and 1 otherwise
	Ended    bool    // the current state plays once, and its weighted clips have ended
	Weight   float32 // of the layer
	Dropped  int     // states dropped so far, the lightest first, as no more than eight play at once

	// The transition that is fading, by its name and its index in [Layer.Transitions].
	// The index is -1 with no fade, and in that of [Animator.GoTo].
	Transition      string
	TransitionIndex int
}

// Status reports on a layer, by its index in [Graph.Layers].
func (a *Animator) Status(c Character, layer int) (Status, error) {
	w, err := a.open(c, layer)
	if err != nil {
		return Status{}, err
	}
	t, s := w.track, w.stateOf(&w.track.play)
	status := Status{
		State: s.name, Progress: t.progress, Fade: w.fraction(), Ended: t.ended,
		Weight: t.weight, Dropped: int(w.fade.dropped), TransitionIndex: byCode,
	}
	if t.busy&fading != 0 {
		status.Transition, status.TransitionIndex = w.layer.transitionName(int(w.fade.transition)), int(w.fade.transition)
	}
	if s.clocks == 0 { // coasting does not keep t.ended
		status.Ended = !s.loop && t.progress+slack >= 1
	}
	if t.previous != none {
		status.Previous = a.graph.states[t.previous].name
	}
	return status, nil
}

// A NodeWeight tells how much one clip or tree of a state plays.
type NodeWeight struct {
	Name   string  // the node's, or else its clip's; "space/clip" in a blend space
	Path   string  // as in [Options.Bindings]
	Parent int     // its index in the list; -1 for the root
	Share  float64 // of its parent: the weight on the connection
	Weight float64 // of the state: the shares multiplied down to it
	Phase  float64 // of its clock, from 0 to 1
}

// Weights lists the nodes of a layer's current state as the present parameters weigh them, each before
// its children, and a shared node at each use. It changes nothing, and reuses the memory of into,
// which may be nil. [Animator.Status] gives the weights of the state and of the layer.
func (a *Animator) Weights(c Character, layer int, into []NodeWeight) ([]NodeWeight, error) {
	w, err := a.open(c, layer)
	if err != nil {
		return nil, err
	}
	// Weighing leaves traces, so it gets copies.
	p := &w.probe
	p.track, p.fade, p.memory = *w.track, *w.fade, append(p.memory[:0], w.memory[:cells*w.layer.memory+w.layer.kept]...)
	w.track, w.fade, w.memory = &p.track, &p.fade, p.memory
	if w.track.state == w.layer.start {
		w.peekPastStart()
	}
	root := w.stateOf(&w.track.play).root
	if root == nil {
		return into[:0], nil
	}
	p.on, p.shares = true, zeroes(p.shares, root.size())
	w.forget()
	w.weighPlay(&w.track.play)
	p.on, p.shares[0] = false, 1
	return w.listWeights(into[:0], root, -1, 1), nil
}

// A probe is the scratch space of Weights.
type probe struct {
	on     bool
	track  track
	fade   fade
	memory []float64
	shares []float64 // by node.number
}

func (w *worker) listWeights(list []NodeWeight, n *node, parent int, above float64) []NodeWeight {
	v, share := &w.voices[0], w.probe.shares[n.number]
	list = append(list, NodeWeight{n.name, n.path, parent, share, above * share, wrap(v.phase(n), v.state.loop)})
	for i := range n.children {
		list = w.listWeights(list, &n.children[i], n.number, above*share)
	}
	return list
}
