package graph

// An output holds the poses of a chunk, one after another. Every step writes it afresh.
type output struct {
	layers  []PoseLayer
	samples []Sample
}

func (o *output) emptied() output { return output{o.layers[:0], o.samples[:0]} }

// A poseRange is a character's part of its chunk's output.
type poseRange struct{ firstLayer, endLayer, firstSample, endSample uint32 }

func (r *poseRange) begin(o *output) {
	r.firstLayer, r.firstSample = uint32(len(o.layers)), uint32(len(o.samples))
}
func (r *poseRange) end(o *output) {
	r.endLayer, r.endSample = uint32(len(o.layers)), uint32(len(o.samples))
}

func (r *poseRange) in(o *output) ([]PoseLayer, []Sample) {
	return o.layers[r.firstLayer:r.endLayer], o.samples[r.firstSample:r.endSample]
}

func (l *layerRef) blending() uint16 { return l.animator.layerBlendings[l.index] }

// writeMachine is the stage that writes the samples of a machine or a blend space.
func (o *output) writeMachine(l *layerRef, w *weighing) {
	first := len(o.samples)
	for i := range w.states {
		share, clips := l.share(i, 0), w.clipsOf(&w.states[i])
		for j := range clips {
			o.writeSample(&clips[j], share)
		}
	}
	o.endLayer(l.weight(), l.blending(), first)
}

// writeCode writes the whole-body mix of code-driven states, and then a layer for each joint-rooted one.
func (o *output) writeCode(l *layerRef, w *weighing, held *codeStates, weights *codeWeights) {
	held.mix(weights)
	first := len(o.samples)
	if held.hasBase {
		o.writeSample(&w.clips[held.count], weights[held.count])
	}
	for i := range held.all() {
		if held.states[i].joint == wholeBody {
			o.writeSample(&w.clips[i], weights[i])
		}
	}
	o.endLayer(l.weight(), l.blending(), first)
	for i := range held.all() {
		if joint := held.states[i].joint; joint != wholeBody && weights[i] > 0 {
			o.writeSample(&w.clips[i], 1)
			o.endLayer(l.weight()*float32(weights[i]), l.animator.jointBlendings[joint], len(o.samples)-1)
		}
	}
}

func (o *output) writeSample(c *weightedClip, share float64) {
	if weight := float32(share * c.weight); weight > 0 {
		o.samples = append(o.samples, c.sample(wrap(c.phaseAfter(0), c.loop), weight))
	}
}

func (o *output) endLayer(weight float32, blending uint16, firstSample int) {
	o.layers = append(o.layers, PoseLayer{weight, blending, uint16(len(o.samples) - firstSample)})
}
