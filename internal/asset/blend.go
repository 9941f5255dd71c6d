package asset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
)

// A Posture is a model with a value for everything that clips can animate.
type Posture struct {
	model *Model
	// values has a slot for the translation, rotation and scale of each joint, then one for each morph.
	values []mgl64.Vec4
}

const slotsPerJoint = int(MorphWeight)

func (m *Model) slot(path Path, target int) int {
	if path == MorphWeight {
		return slotsPerJoint*len(m.Joints) + target
	}
	return slotsPerJoint*target + int(path)
}

// owner returns what a slot holds, and the joint by which a mask covers it.
func (m *Model) owner(slot int) (path Path, joint int) {
	if morph := slot - slotsPerJoint*len(m.Joints); morph >= 0 {
		return MorphWeight, m.Morphs[morph].Joint
	}
	return Path(slot % slotsPerJoint), slot / slotsPerJoint
}

// Value returns what a [Channel] with this path and target would set.
func (p Posture) Value(path Path, target int) [4]float64 { return p.values[p.model.slot(path, target)] }

// Rest returns the model as it stands with no clip playing.
func (m *Model) Rest() Posture {
	values := make([]mgl64.Vec4, 0, slotsPerJoint*len(m.Joints)+len(m.Morphs))
	for _, j := range m.Joints {
		rest := j.Rest.values()
		values = append(values, rest[:]...)
	}
	for _, morph := range m.Morphs {
		values = append(values, mgl64.Vec4{float64(morph.Rest)})
	}
	return Posture{m, values}
}

func (t Transform) values() [slotsPerJoint]mgl64.Vec4 {
	return [...]mgl64.Vec4{
		Translation: widen3(t.Translation).Vec4(0),
		Rotation:    unit(widen(t.Rotation.V.Vec4(t.Rotation.W))),
		Scale:       widen3(t.Scale).Vec4(0),
	}
}

// Pose applies a pose's layers, lowest first, over the rest pose. It is the reference for the shaders.
// A layer's sample weights are taken as shares of their sum.
func (m *Model) Pose(pose graph.Pose) (Posture, error) {
	posture, samples := m.Rest(), pose.Samples
	for i, mix := range pose.Layers {
		blending, err := m.checkLayer(mix, samples, pose.Blendings)
		if err != nil {
			return Posture{}, fmt.Errorf("layer %d: %w", i, err)
		}
		posture.apply(heaviestFirst(samples[:mix.Count]), blending, mgl64.Clamp(float64(mix.Weight), 0, 1))
		samples = samples[mix.Count:]
	}
	if len(samples) > 0 {
		return Posture{}, fmt.Errorf("%d of the pose's samples belong to no layer", len(samples))
	}
	return posture, nil
}

// heaviestFirst returns the samples that have weight, in an order that does not depend on the given one.
func heaviestFirst(samples []graph.Sample) []graph.Sample {
	samples = slices.DeleteFunc(slices.Clone(samples), func(s graph.Sample) bool { return s.Weight == 0 })
	slices.SortFunc(samples, func(a, b graph.Sample) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.Clip, b.Clip), cmp.Compare(a.Time, b.Time))
	})
	return samples
}

// apply lays one layer over the posture.
func (p Posture) apply(samples []graph.Sample, blending graph.Blending, weight float64) {
	if len(samples) == 0 || weight == 0 {
		return
	}
	// A missing channel takes the value that changes nothing.
	neutral := p
	if blending.Additive {
		neutral = p.model.reference(blending)
	}
	for slot, value := range neutral.mix(samples) {
		path, joint := p.model.owner(slot)
		switch {
		case blending.Mask != nil && !blending.Mask[joint]:
		case blending.Additive:
			p.values[slot] = add(path, p.values[slot], value, neutral.values[slot], weight)
		default:
			p.values[slot] = overwrite(path, p.values[slot], value, weight)
		}
	}
}

// reference returns the posture that an additive layer is measured from.
func (m *Model) reference(blending graph.Blending) Posture {
	if blending.Reference == nil {
		return m.Rest()
	}
	return Posture{m, m.Rest().sample(*blending.Reference)}
}

// sample returns a clip's values, and the posture's own where the clip has no channel.
func (p Posture) sample(s graph.Sample) []mgl64.Vec4 {
	values, clip := slices.Clone(p.values), &p.model.Clips[s.Clip]
	for _, c := range clip.Channels {
		values[p.model.slot(c.Path, c.Target)] = c.At(float64(s.Time))
	}
	if s.Root != graph.AsAuthored {
		if root := p.model.Root(clip); root.Joint != None {
			hips := &values[p.model.slot(Translation, root.Joint)]
			*hips = root.Apply(s.Root, float64(s.Time), *hips)
		}
	}
	return values
}

// mix returns the weighted sum of the samples, with rotations in the hemisphere of the first's.
func (p Posture) mix(samples []graph.Sample) []mgl64.Vec4 {
	total := 0.0
	for _, s := range samples {
		total += float64(s.Weight)
	}
	sum, heaviest := make([]mgl64.Vec4, len(p.values)), p.sample(samples[0])
	for _, s := range samples {
		for slot, value := range p.sample(s) {
			if path, _ := p.model.owner(slot); path == Rotation {
				value = beside(value, heaviest[slot])
			}
			sum[slot] = sum[slot].Add(value.Mul(float64(s.Weight) / total))
		}
	}
	for joint := range p.model.Joints {
		slot := p.model.slot(Rotation, joint)
		sum[slot] = unit(sum[slot])
	}
	return sum
}

func overwrite(path Path, below, layer mgl64.Vec4, weight float64) mgl64.Vec4 {
	if path == Rotation {
		return nlerp(below, layer, weight)
	}
	return lerp(below, layer, weight)
}

func add(path Path, below, layer, reference mgl64.Vec4, weight float64) mgl64.Vec4 {
	if path == Rotation {
		turn := fromQuat(toQuat(reference).Conjugate().Mul(toQuat(layer)))
		return fromQuat(toQuat(below).Mul(toQuat(nlerp(noTurn(), turn, weight))))
	}
	return below.Add(layer.Sub(reference).Mul(weight))
}

// checkLayer checks a layer whose samples begin samples, and returns its blending.
func (m *Model) checkLayer(mix graph.Mix, samples []graph.Sample, blendings []graph.Blending) (b graph.Blending, err error) {
	if int(mix.Blending) < len(blendings) {
		b = blendings[mix.Blending]
	} else if mix.Blending != 0 {
		return b, fmt.Errorf("there is no blending %d: the pose has %d", mix.Blending, len(blendings))
	}
	switch {
	case math.IsNaN(float64(mix.Weight)):
		return b, fmt.Errorf("its weight is %v", mix.Weight)
	case int(mix.Count) > len(samples):
		return b, fmt.Errorf("it counts %d samples, but %d are left", mix.Count, len(samples))
	case b.Mask != nil && len(b.Mask) != len(m.Joints):
		return b, fmt.Errorf("its mask has %d joints, but the model has %d", len(b.Mask), len(m.Joints))
	}
	if b.Reference != nil {
		if err := m.CheckSample(*b.Reference); err != nil {
			return b, fmt.Errorf("reference: %w", err)
		}
	}
	for i, s := range samples[:mix.Count] {
		if err := m.CheckSample(s); err != nil {
			return b, fmt.Errorf("sample %d: %w", i, err)
		}
	}
	return b, nil
}

// CheckSample says what is wrong with a sample that a user wrote, if anything is.
func (m *Model) CheckSample(s graph.Sample) error {
	switch {
	case int(s.Clip) >= len(m.Clips):
		return fmt.Errorf("there is no clip %d: the model has %d", s.Clip, len(m.Clips))
	case s.Root > graph.Pinned:
		return fmt.Errorf("there is no root-motion mode %d", s.Root)
	case math.IsNaN(float64(s.Time)):
		return fmt.Errorf("its time is %v", s.Time)
	case !(s.Weight >= 0 && s.Weight <= math.MaxFloat32):
		return fmt.Errorf("its weight is %v", s.Weight)
	}
	return nil
}
