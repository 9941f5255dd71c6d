package graph

import (
	"fmt"
	"maps"
	"slices"

	"github.com/throng/throng/internal/suggest"
)

func (rig Rig) blendingOf(l *layer, r *report) Blending {
	b := Blending{Additive: l.additive, ModelSpace: l.modelSpace}
	if l.mask != nil || len(l.exclude) > 0 {
		weights := slices.Repeat([]float32{1}, len(rig.Joints))
		if l.mask != nil {
			weights = rig.maskWeights(l.at, l.mask, r)
		}
		for i, excluded := range rig.maskWeights(l.at, l.exclude, r) {
			weights[i] *= 1 - excluded
		}
		b.Mask = make([]bool, len(weights))
		for i, weight := range weights {
			if b.Mask[i] = weight > 0; weight > 0 && weight < 1 {
				b.Weights = weights
			}
		}
	}
	if l.reference != "" {
		if clip, err := rig.findClip(l.reference, r.hint); err != nil {
			r.fault(l.at, `"referenceClip": %v`, err)
		} else {
			b.Reference = &Sample{Clip: clip, Time: min(float32(l.referenceTime), rig.Clips[clip].Duration), Weight: 1}
		}
	}
	return b
}

// maskWeights gives each joint the weight of the nearest entry that takes it, or 0.
func (rig Rig) maskWeights(at *place, mask Mask, r *report) []float32 {
	own, branch := map[JointID]float32{}, map[JointID]float32{}
	for i, path := range slices.Sorted(maps.Keys(mask)) {
		joint, err := rig.findJoint(path, r.hint)
		if err != nil {
			r.fault(at.in("mask entry", i, path), "%v", err)
			continue
		}
		entry, weight := mask[path], float32(1)
		if entry.Weight != nil {
			weight = float32(*entry.Weight)
		}
		if entry.Children {
			branch[joint] = weight
		} else if !entry.Off {
			own[joint] = weight
		}
	}
	weights, inherited := make([]float32, len(rig.Joints)), make([]float32, len(rig.Joints))
	for i, joint := range rig.Joints {
		weight, taken := branch[JointID(i)]
		if !taken && joint.Parent >= 0 {
			weight = inherited[joint.Parent]
		}
		inherited[i], weights[i] = weight, weight
		if weight, taken := own[JointID(i)]; taken {
			weights[i] = weight
		}
	}
	return weights
}

// findJoint finds the joint of a code-driven state, and remembers it for the next frame's call.
func (b *binding) findJoint(path string) (int32, error) {
	if path == "" {
		return wholeBody, nil
	}
	if joint, known := b.namedJoints[path]; known {
		return joint, nil
	}
	joint, err := b.rig.findJoint(path, suggest.Hint)
	if err != nil {
		return wholeBody, err
	}
	if b.namedJoints == nil {
		b.namedJoints = map[string]int32{}
	}
	b.namedJoints[path] = int32(joint)
	return int32(joint), nil
}

// internJoint makes the Blending that all states on a joint share: the code-driven layer's, cut down to
// the joint and all below it.
func (a *Animator) internJoint(joint int32) error {
	if joint == wholeBody || a.jointBlendings != nil && a.jointBlendings[joint] != 0 {
		return nil
	}
	if len(a.blendings) >= maxBlendings {
		return fmt.Errorf("a state on the joint %q needs more than %d blendings, which is the limit", a.rig.Joints[joint].Name, maxBlendings)
	}
	var b Blending
	if layer := a.graph.codeLayer; layer != noLayer {
		b = a.blendings[a.layerBlendings[layer]]
	}
	moved := make([]bool, len(a.rig.Joints))
	for i, other := range a.rig.Joints {
		moved[i] = i == int(joint) || other.Parent >= 0 && moved[other.Parent]
	}
	for i, allowed := range b.Mask {
		moved[i] = moved[i] && allowed
	}
	if a.jointBlendings == nil {
		a.jointBlendings = make([]uint16, len(moved))
	}
	b.Mask, a.jointBlendings[joint] = moved, uint16(len(a.blendings))
	a.blendings = append(a.blendings, b)
	return nil
}
