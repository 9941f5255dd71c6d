package graph

// Pose returns what a character plays. It has a [PoseLayer] for every layer, and those of joint-rooted
// states after the code-driven layer's. It has no sample of weight 0. It is the animator's own memory:
// only read it, and only until the next step or call that adds or changes a character.
func (a *Animator) Pose(c Character) (Pose, error) {
	if !a.Has(c) {
		return Pose{}, ErrStale
	}
	layers, samples, _ := a.SamplesAt(c.Slot())
	return Pose{Layers: layers, Samples: samples, Blendings: a.blendings}, nil
}

// SamplesAt returns the layers and samples of the [Animator.Pose] in a slot, if it has a character.
// With [Animator.Blendings] it is for a renderer's loop over a whole crowd, where it takes half the time.
func (a *Animator) SamplesAt(slot int) (layers []PoseLayer, samples []Sample, present bool) {
	if uint(slot) >= uint(len(a.characters)) {
		return nil, nil, false
	}
	c := &a.characters[slot]
	layers, samples = c.in(&a.chunks[uint(slot)/chunkSize].output)
	return layers, samples, c.generation < vacant
}

// Blendings returns the [Pose.Blendings] that all characters share. Only read them.
func (a *Animator) Blendings() []Blending { return a.blendings }

// A RootDelta is how a character's root moved in one step, in the model's units and in the frame that the
// root had before it: first move by X and Z, then turn.
type RootDelta struct {
	X, Z float64
	Turn float64 // radians about +Y, so that a positive turn takes +Z toward +X
	Y    float64 // upward, from [Climb] and [ClimbAndTurn] only
}

// RootDelta returns what the last step took out of the states that play with [Travel] or
// its kin, weighted as their samples are. It is zero until a character's first step, and
// after [Animator.Reset] and [Animator.Restore].
func (a *Animator) RootDelta(c Character) (RootDelta, error) {
	if !a.Has(c) {
		return RootDelta{}, ErrStale
	}
	if c.Slot() >= len(a.deltas) {
		return RootDelta{}, nil
	}
	return a.deltas[c.slot], nil
}

// RootDeltas returns every slot's [Animator.RootDelta], with no check of handles. Vacant slots have zero, as do
// any past its end. Only read it, and only until the animator next changes.
func (a *Animator) RootDeltas() []RootDelta { return a.deltas }

// refresh rewrites one character's pose between steps, at the end of its chunk's output. With commit,
// its trees remember the present parameters, as they would in a step.
func (a *Animator) refresh(slot int, commit bool) {
	c, ch, w := &a.characters[slot], a.dropPose(slot), a.pool.workers[0]
	layers := len(a.graph.layers)
	if c.flags&codeDriven != 0 && a.graph.codeLayer == noLayer {
		layers++
	}
	w.output = ch.output
	c.begin(&w.output)
	for i := range layers {
		var l layerRef
		w.point(&l, slot, i, &a.queue.waiting)
		w.holdLayer(&l, commit)
	}
	c.end(&w.output)
	ch.output = w.output
}

// dropPose forgets a slot's pose, and returns the chunk at whose end its next is to be written.
func (a *Animator) dropPose(slot int) *chunk {
	ch := &a.chunks[slot/chunkSize]
	a.characters[slot].poseRange = poseRange{}
	if ch.replaced++; ch.replaced > chunkSize {
		a.compact(slot / chunkSize)
	}
	return ch
}

// compact drops the poses that have been replaced, so that memory stays level with no steps.
func (a *Animator) compact(index int) {
	ch, out := &a.chunks[index], a.spare.emptied()
	for slot := index * chunkSize; slot < min((index+1)*chunkSize, len(a.characters)); slot++ {
		c := &a.characters[slot]
		layers, samples := c.in(&ch.output)
		c.begin(&out)
		out.layers, out.samples = append(out.layers, layers...), append(out.samples, samples...)
		c.end(&out)
	}
	ch.output = output{append(ch.output.layers[:0], out.layers...), append(ch.output.samples[:0], out.samples...)}
	ch.replaced, a.spare = 0, out
}
