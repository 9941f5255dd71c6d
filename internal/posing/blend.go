package posing

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
)

// A layer is one layer of a pose, with its samples and its blending.
type layer struct {
	graph.Blending
	samples []graph.Sample
	weight  float64
}

// layersOf yields the layers that show, lowest first.
func layersOf(pose *graph.Pose) iter.Seq[layer] {
	return func(yield func(layer) bool) {
		samples := pose.Samples
		for _, poseLayer := range pose.Layers {
			l := layer{samples: samples[:poseLayer.Count], weight: mgl64.Clamp(float64(poseLayer.Weight), 0, 1)}
			samples = samples[poseLayer.Count:]
			if int(poseLayer.Blending) < len(pose.Blendings) {
				l.Blending = pose.Blendings[poseLayer.Blending]
			}
			if len(l.samples) > 0 && l.weight > 0 && !yield(l) {
				return
			}
		}
	}
}

// MaskWeight returns what multiplies a layer's weight on a joint.
func MaskWeight(blending *graph.Blending, joint int) float32 {
	switch {
	case blending.Mask != nil && (joint >= len(blending.Mask) || !blending.Mask[joint]):
		return 0
	case joint < len(blending.Weights):
		return min(max(blending.Weights[joint], 0), 1)
	}
	return 1
}

// EmptyShare returns what a layer's samples leave to the layers beneath.
func EmptyShare(samples []graph.Sample) float32 {
	const rounding = 1e-5
	share := float32(1)
	for i := range samples {
		share -= samples[i].Weight
	}
	if share > rounding {
		return share
	}
	return 0
}

// Blend returns one value under a pose, which must fit the model: its layers, lowest first, over
// the rest value. It looks at no other value, save the rotations above a joint that a layer turns in
// the model's space.
func (m *Model) Blend(pose *graph.Pose, path asset.Path, target int) mgl64.Vec4 {
	value := m.rest(path, target)
	for l := range layersOf(pose) {
		if path == asset.Rotation && m.TurnsInModelSpace(&l.Blending, target) {
			return m.modelSpaceRotation(pose, target)
		}
		value = m.layOver(value, &l, path, target)
	}
	return value
}

// layOver returns a value with one more layer on it, in its joint's own space.
func (m *Model) layOver(below mgl64.Vec4, l *layer, path asset.Path, target int) mgl64.Vec4 {
	// A property of no joint goes with the root, so that it is masked as the body is.
	weight := l.weight * float64(MaskWeight(&l.Blending, max(m.Owner(path, target), 0)))
	if weight == 0 {
		return below
	}
	// An empty state, or a clip that lacks this channel, counts as leaving the value unchanged.
	empty := EmptyShare(l.samples)
	if !l.Additive {
		return overwrite(path, below, m.mix(l.samples, empty, path, target, below), weight)
	}
	reference := m.rest(path, target)
	if l.Reference != nil {
		reference = m.sample(*l.Reference, path, target, reference)
	}
	return add(path, below, m.mix(l.samples, empty, path, target, reference), reference, weight)
}

func (m *Model) blendJoint(pose *graph.Pose, joint int) [slotsPerJoint]mgl64.Vec4 {
	return [...]mgl64.Vec4{m.Blend(pose, asset.Translation, joint), m.Blend(pose, asset.Rotation, joint), m.Blend(pose, asset.Scale, joint)}
}

// JointMatrix returns the matrix from one joint's space to the model's under a pose, from the
// joint's ancestors alone.
func (m *Model) JointMatrix(pose *graph.Pose, joint int) mgl64.Mat4 {
	matrix := mgl64.Ident4()
	for ; joint != asset.None; joint = m.Joints[joint].Parent {
		matrix = localMatrix(&m.Joints[joint], m.blendJoint(pose, joint)).Mul4(matrix)
	}
	return matrix
}

func (m *Model) sample(s graph.Sample, path asset.Path, target int, missing mgl64.Vec4) mgl64.Vec4 {
	index := m.indexed()
	if value, changed := index.roots[s.Clip].Corrected(path, target, s.RootMotion, float64(s.Time)); changed {
		return value
	}
	channel := index.channels[channelKey{int32(s.Clip), int32(m.slot(path, target))}]
	if channel == nil {
		return missing
	}
	return At(channel, float64(s.Time))
}

// mix returns the weighted mean of the samples, and of missing with the weight empty. Rotations are
// summed in the hemisphere of the heaviest, and a sample wins a tie with the empty share.
func (m *Model) mix(samples []graph.Sample, empty float32, path asset.Path, target int, missing mgl64.Vec4) mgl64.Vec4 {
	lead := Heaviest(samples)
	if samples[lead].Weight == 0 {
		return missing
	}
	heaviest := m.sample(samples[lead], path, target, missing)
	pivot := heaviest
	if empty > samples[lead].Weight {
		pivot = missing
	}
	var sum mgl64.Vec4
	var total float64
	include := func(value mgl64.Vec4, weight float32) {
		if path == asset.Rotation {
			value = maths.Beside(value, pivot)
		}
		sum, total = sum.Add(value.Mul(float64(weight))), total+float64(weight)
	}
	include(heaviest, samples[lead].Weight)
	for i, s := range samples {
		if i != lead {
			include(m.sample(s, path, target, missing), s.Weight)
		}
	}
	if empty > 0 {
		include(missing, empty)
	}
	if sum = sum.Mul(1 / total); path == asset.Rotation {
		return maths.Unit(sum)
	}
	return sum
}

// Heaviest returns the index of the sample with the most weight. A tie goes to the lower clip and then
// to the earlier time, so that the samples' order never matters.
func Heaviest(samples []graph.Sample) int {
	best := 0
	for i := range samples {
		s, b := &samples[i], &samples[best]
		if s.Weight > b.Weight || s.Weight == b.Weight && (s.Clip < b.Clip || s.Clip == b.Clip && s.Time < b.Time) {
			best = i
		}
	}
	return best
}

func overwrite(path asset.Path, below, layer mgl64.Vec4, weight float64) mgl64.Vec4 {
	if path == asset.Rotation {
		return maths.Nlerp(below, layer, weight)
	}
	return maths.Lerp(below, layer, weight)
}

func add(path asset.Path, below, layer, reference mgl64.Vec4, weight float64) mgl64.Vec4 {
	if path == asset.Rotation {
		turn := maths.FromQuat(maths.ToQuat(reference).Conjugate().Mul(maths.ToQuat(layer)))
		return maths.FromQuat(maths.ToQuat(below).Mul(maths.ToQuat(maths.Nlerp(maths.NoTurn(), turn, weight))))
	}
	return below.Add(layer.Sub(reference).Mul(weight))
}
