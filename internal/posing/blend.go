package posing

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/maths"
)

// Blend returns one value under a pose, which must fit the model: its layers, lowest first, over
// the rest value. It looks at no other value, and allocates nothing.
func (m *Model) Blend(pose *graph.Pose, path asset.Path, target int) mgl64.Vec4 {
	rest, samples := m.rest(path, target), pose.Samples
	value := rest
	for _, poseLayer := range pose.Layers {
		layer, weight := samples[:poseLayer.Count], mgl64.Clamp(float64(poseLayer.Weight), 0, 1)
		samples = samples[poseLayer.Count:]
		var blending graph.Blending
		if int(poseLayer.Blending) < len(pose.Blendings) {
			blending = pose.Blendings[poseLayer.Blending]
		}
		if len(layer) == 0 || weight == 0 || !m.covers(blending.Mask, path, target) {
			continue
		}
		// A clip that lacks this channel counts as leaving the value unchanged.
		if !blending.Additive {
			value = overwrite(path, value, m.mix(layer, path, target, value), weight)
			continue
		}
		reference := rest
		if blending.Reference != nil {
			reference = m.sample(*blending.Reference, path, target, rest)
		}
		value = add(path, value, m.mix(layer, path, target, reference), reference, weight)
	}
	return value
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

func (m *Model) covers(mask []bool, path asset.Path, target int) bool {
	// A property of no joint goes with the root, so that it is masked as the body is.
	joint := max(m.Owner(path, target), 0)
	return mask == nil || joint < len(mask) && mask[joint]
}

func (m *Model) sample(s graph.Sample, path asset.Path, target int, missing mgl64.Vec4) mgl64.Vec4 {
	index := m.indexed()
	channel := index.channels[channelKey{int32(s.Clip), int32(m.slot(path, target))}]
	if channel == nil {
		return missing
	}
	value := At(channel, float64(s.Time))
	if root := &index.roots[s.Clip]; target == root.Joint {
		return root.Correct(path, s.RootMotion, float64(s.Time), value)
	}
	return value
}

// mix returns the weighted mean of the samples, with rotations in the hemisphere of the heaviest's.
func (m *Model) mix(samples []graph.Sample, path asset.Path, target int, missing mgl64.Vec4) mgl64.Vec4 {
	lead := Heaviest(samples)
	if samples[lead].Weight == 0 {
		return missing
	}
	pivot, total := m.sample(samples[lead], path, target, missing), float64(samples[lead].Weight)
	sum := pivot.Mul(total)
	for i, s := range samples {
		if i == lead {
			continue
		}
		value := m.sample(s, path, target, missing)
		if path == asset.Rotation {
			value = maths.Beside(value, pivot)
		}
		sum, total = sum.Add(value.Mul(float64(s.Weight))), total+float64(s.Weight)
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
