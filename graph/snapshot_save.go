package graph

import "slices"

// save puts names in place of the numbers in a character's records.
func (id *identity) save(r *records) *savedState {
	g := id.graph
	s := &savedState{fingerprint: id.fingerprint, paused: r.flags&paused != 0, speed: r.speed, offset: r.offset, seed: r.seed, draws: r.draws}
	for i, p := range g.parameters {
		s.parameters = append(s.parameters, savedParameter{p.Name, r.parameters[i], slices.Contains(r.pulses, i)})
	}
	for i := range g.layers {
		s.layers = append(s.layers, g.saveLayer(r, i))
	}
	for i := 0; g.actedOn > 0 && i < len(g.leaves); i++ {
		if leaf := &g.leaves[i]; leaf.node.actedOn && r.disabled.has(leaf.node.disabledBit) {
			s.layers[leaf.layer].disabled = append(s.layers[leaf.layer].disabled, g.saveLeaf(leaf))
		}
	}
	for _, own := range r.rebindings {
		leaf := &g.leaves[own.leaf]
		s.layers[leaf.layer].rebound = append(s.layers[leaf.layer].rebound, savedRebinding{g.saveLeaf(leaf), id.rig.saveClip(own.clip)})
	}
	for _, state := range r.code.all() {
		s.codeStates = append(s.codeStates, id.rig.saveCodeState(state))
	}
	if r.code.hasBase {
		s.baseClip = []savedCodeState{id.rig.saveCodeState(r.code.base)}
	}
	return s
}

// twinOf counts the items before one that have its key.
func twinOf[T any, K comparable](list []T, index int, key func(*T) K) (twin int) {
	for i := range index {
		if key(&list[i]) == key(&list[index]) {
			twin++
		}
	}
	return twin
}

// indicesOf lists the items that have a key.
func indicesOf[T any, K comparable](list []T, wanted K, key func(*T) K) (indices []int) {
	for i := range list {
		if key(&list[i]) == wanted {
			indices = append(indices, i)
		}
	}
	return indices
}

func layerKey(l *layer) string                          { return l.name }
func transitionKey(t *writtenTransition) transitionName { return t.transitionName }
func stateKey(s *state) string                          { return s.name }
func clipKey(c *Clip) string                            { return c.Name }
func jointKey(j *Joint) string                          { return j.Name }

func (s *state) savedName() savedName { return savedName{s.name, s.twin} }
func (n *node) savedName() savedName  { return savedName{n.path, n.twin} }

func (g *Graph) saveLeaf(l *leaf) savedLeaf {
	return savedLeaf{g.states[l.state].savedName(), l.node.savedName()}
}

func (g *Graph) saveLayer(r *records, index int) savedLayer {
	l, state, fades := &g.layers[index], &r.states[index], &r.fades[index]
	s := savedLayer{name: savedName{l.name, twinOf(g.layers, index, layerKey)}, weight: state.weight, ended: state.ended, dropped: fades.dropped}
	if s.weightFading = state.fades&weightFading != 0; s.weightFading {
		s.weightFade = fades.weight
	}
	if state.previous != noState {
		s.previous = g.states[state.previous].savedName()
	}
	for i := range fades.count {
		s.playing = append(s.playing, g.saveInstance(r, &fades.older[i], fades.shares[i]))
	}
	s.playing = append(s.playing, g.saveInstance(r, &state.stateInstance, 0))
	if f := &fades.crossfade; f.count > 0 {
		s.playing[f.count].share = f.carried
		s.crossfade = savedCrossfade{fade: f.fade, entered: f.entered, interruption: f.interruption.source(), sync: f.sync, syncMarkers: f.syncMarkers, curve: curves()[f.curve]}
		if f.transition != byCode {
			s.crossfade.transition, s.crossfade.twin = l.transitions[f.transition].transitionName, twinOf(l.transitions, int(f.transition), transitionKey)
		}
	}
	for i := range r.resumable {
		if l.owns(r.resumable[i].state) {
			s.resumable = append(s.resumable, g.saveInstance(r, &r.resumable[i], 0))
		}
	}
	if l.space != nil {
		s.spaceInput = slices.Clone(r.parameters[l.space.at:][:spaceSize])
	}
	return s
}

func (g *Graph) saveInstance(r *records, instance *stateInstance, share float64) savedInstance {
	state, memory := &g.states[instance.state], r.memoryOf(g, instance)
	s := savedInstance{state: state.savedName(), progress: instance.progress, backward: instance.backward, fresh: instance.fresh, share: share}
	if len(memory) == 0 {
		return s
	}
	for n := range state.root.all() {
		if n.hasPhase() {
			s.phases = append(s.phases, savedNumber{n.savedName(), memory[n.phase]})
		}
		if tree := n.saveTree(memory); tree.picked != nil || tree.shares != nil {
			s.trees = append(s.trees, tree)
		}
	}
	return s
}

func (n *node) saveTree(memory []float64) savedTree {
	tree := savedTree{node: n.savedName()}
	var shares []float64
	switch n.kind {
	case directTree:
		shares = n.lastShares(memory)
	case indexTree:
		if p := n.indexFadeIn(memory); p.picked() >= 0 {
			tree.picked = []savedNumber{{node: n.children[p.picked()].savedName()}}
			if !p.fade().endsWithin(0) {
				tree.picked[0].value, shares = p.fade().elapsed, p.memory[pickShares:]
			}
		}
	}
	for i, share := range shares {
		if share != 0 {
			tree.shares = append(tree.shares, savedNumber{n.children[i].savedName(), share})
		}
	}
	return tree
}

func (rig *Rig) saveClip(id ClipID) savedClip {
	clip := &rig.Clips[id]
	return savedClip{savedName{clip.Name, twinOf(rig.Clips, int(id), clipKey)}, clip.File, len(indicesOf(rig.Clips, clip.Name, clipKey)) == 1}
}

func (rig *Rig) isMeshJoint(joint int32) bool { return int(joint) >= len(rig.Joints)-rig.MeshJoints }

func (rig *Rig) wholePath(joint JointID) string {
	path := rig.Joints[joint].Name
	for above := rig.Joints[joint].Parent; above >= 0; above = rig.Joints[above].Parent {
		path = rig.Joints[above].Name + "/" + path
	}
	return path
}

func (rig *Rig) saveCodeState(s codeState) savedCodeState {
	saved := savedCodeState{
		clip: rig.saveClip(s.clip), motion: rootMotions()[s.motion], progress: s.progress, weight: s.weight, target: s.target,
		fadeTime: s.fadeTime, once: s.once, synced: s.synced, fresh: s.fresh, started: s.started,
	}
	if s.joint != wholeBody {
		name := savedName{rig.Joints[s.joint].Name, twinOf(rig.Joints, int(s.joint), jointKey)}
		saved.joint = []savedJoint{{name, rig.wholePath(JointID(s.joint)), rig.isMeshJoint(s.joint)}}
	}
	return saved
}
