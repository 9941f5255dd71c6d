package graph

// chunkSize slots share an output, and one goroutine steps them, so that samples are packed without
// locks and in the same way on any number of threads.
const chunkSize = 256

// An output holds the poses of a chunk, one after another. Every step writes it afresh.
type output struct {
	poseLayers []PoseLayer
	samples    []Sample
	replaced   int // poses in it that refresh has written anew
}

// A view is a character's part of its chunk's output.
type view struct{ poseLayer, poseLayerEnd, sample, sampleEnd uint32 }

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
	c, out := &a.characters[slot], &a.outputs[uint(slot)/chunkSize]
	return out.poseLayers[c.poseLayer:c.poseLayerEnd], out.samples[c.sample:c.sampleEnd], c.generation < vacant
}

// Blendings returns the [Pose.Blendings] that all characters share. Only read them.
func (a *Animator) Blendings() []Blending { return a.blendings }

// refresh rewrites one character's pose between steps, at the end of its chunk's output.
func (a *Animator) refresh(slot int) {
	c, out, w := &a.characters[slot], &a.outputs[slot/chunkSize], a.crew.workers[0]
	c.view = view{}
	if out.replaced++; out.replaced > chunkSize {
		a.compact(slot / chunkSize)
	}
	w.output = *out
	w.turnTo(slot)
	c.poseLayer, c.sample = uint32(len(w.poseLayers)), uint32(len(w.samples))
	for i := range a.graph.layers {
		w.turnToLayer(i)
		w.hold()
	}
	if c.traits&driven != 0 && a.graph.codeLayer == 0 {
		w.emitDriven(1, 0)
	}
	c.poseLayerEnd, c.sampleEnd = uint32(len(w.poseLayers)), uint32(len(w.samples))
	*out = w.output
}

// compact drops the poses that refresh has replaced, so that memory stays level with no steps.
func (a *Animator) compact(chunk int) {
	old, out := &a.outputs[chunk], output{poseLayers: a.spare.poseLayers[:0], samples: a.spare.samples[:0]}
	for slot := chunk * chunkSize; slot < min((chunk+1)*chunkSize, len(a.characters)); slot++ {
		c := &a.characters[slot]
		poseLayer, sample := uint32(len(out.poseLayers)), uint32(len(out.samples))
		out.poseLayers = append(out.poseLayers, old.poseLayers[c.poseLayer:c.poseLayerEnd]...)
		out.samples = append(out.samples, old.samples[c.sample:c.sampleEnd]...)
		c.view = view{poseLayer, uint32(len(out.poseLayers)), sample, uint32(len(out.samples))}
	}
	old.poseLayers, old.samples = append(old.poseLayers[:0], out.poseLayers...), append(old.samples[:0], out.samples...)
	old.replaced, a.spare = 0, out
}
