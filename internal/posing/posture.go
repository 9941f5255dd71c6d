package posing

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
)

// A Posture is a model with a value for everything that clips can animate.
type Posture struct {
	model  *Model
	values []mgl64.Vec4 // by slot
}

// Value returns what a [asset.Channel] with this path and target would set.
func (p Posture) Value(path asset.Path, target int) [4]float64 {
	return p.values[p.model.slot(path, target)]
}

// Rest returns the model as it stands with no clip playing.
func (m *Model) Rest() Posture { return m.posture(&graph.Pose{}) }

// Layer returns the model under one whole layer of samples, which must fit it.
func (m *Model) Layer(samples []graph.Sample) Posture {
	return m.posture(&graph.Pose{Layers: []graph.PoseLayer{{Count: uint16(len(samples)), Weight: 1}}, Samples: samples})
}

// Pose checks a pose and blends every value under it. It is the reference for the shaders.
func (m *Model) Pose(pose graph.Pose) (Posture, error) {
	samples := pose.Samples
	for i, mix := range pose.Layers {
		if err := m.checkLayer(mix, samples, pose.Blendings); err != nil {
			return Posture{}, fmt.Errorf("layer %d: %w", i, err)
		}
		samples = samples[mix.Count:]
	}
	if len(samples) > 0 {
		return Posture{}, fmt.Errorf("%d of the pose's samples belong to no layer", len(samples))
	}
	if len(pose.Blendings) == 0 {
		pose.Samples = asShares(pose)
	}
	return m.posture(&pose), nil
}

// asShares returns a copy of the samples in which each layer's sum to 1. A pose with no blendings was
// written by hand, not by an animator, so it has no empty states and its weights count as shares.
func asShares(pose graph.Pose) []graph.Sample {
	shares := slices.Clone(pose.Samples)
	rest := shares
	for _, poseLayer := range pose.Layers {
		samples, total := rest[:poseLayer.Count], 0.0
		rest = rest[poseLayer.Count:]
		for _, s := range samples {
			total += float64(s.Weight)
		}
		for i := 0; i < len(samples) && total > 0 && total < 1; i++ {
			samples[i].Weight = float32(float64(samples[i].Weight) / total)
		}
	}
	return shares
}

func (m *Model) posture(pose *graph.Pose) Posture {
	values := make([]mgl64.Vec4, 0, m.slot(asset.PropertyValue, len(m.Properties)))
	for joint := range m.Joints {
		local := m.blendJoint(pose, joint)
		values = append(values, local[:]...)
	}
	for morph := range m.Morphs {
		values = append(values, m.Blend(pose, asset.MorphWeight, morph))
	}
	for property := range m.Properties {
		values = append(values, m.Blend(pose, asset.PropertyValue, property))
	}
	return Posture{m, values}
}

// checkLayer checks a layer whose samples begin samples.
func (m *Model) checkLayer(mix graph.PoseLayer, samples []graph.Sample, blendings []graph.Blending) error {
	var b graph.Blending
	if int(mix.Blending) < len(blendings) {
		b = blendings[mix.Blending]
	} else if mix.Blending != 0 {
		return fmt.Errorf("there is no blending %d: the pose has %d", mix.Blending, len(blendings))
	}
	switch {
	case math.IsNaN(float64(mix.Weight)):
		return fmt.Errorf("its weight is %v", mix.Weight)
	case int(mix.Count) > len(samples):
		return fmt.Errorf("it counts %d samples, but %d are left", mix.Count, len(samples))
	case b.Mask != nil && len(b.Mask) != len(m.Joints):
		return fmt.Errorf("its mask has %d joints, but the model has %d", len(b.Mask), len(m.Joints))
	case b.Weights != nil && len(b.Weights) != len(m.Joints):
		return fmt.Errorf("its mask has %d weights, but the model has %d joints", len(b.Weights), len(m.Joints))
	case slices.ContainsFunc(b.Weights, func(w float32) bool { return math.IsNaN(float64(w)) }):
		return errors.New("its mask has a weight of NaN")
	case b.Additive && b.ModelSpace:
		return errors.New("it is additive, and so cannot be in the model's space")
	}
	if b.Reference != nil {
		if err := m.CheckSample(*b.Reference); err != nil {
			return fmt.Errorf("reference: %w", err)
		}
	}
	for i, s := range samples[:mix.Count] {
		if err := m.CheckSample(s); err != nil {
			return fmt.Errorf("sample %d: %w", i, err)
		}
	}
	return nil
}

// CheckSample says what is wrong with a sample that a user wrote, if anything is.
func (m *Model) CheckSample(s graph.Sample) error {
	switch {
	case int(s.Clip) >= len(m.Clips):
		return fmt.Errorf("there is no clip %d: the model has %d", s.Clip, len(m.Clips))
	case s.RootMotion >= RootModes:
		return fmt.Errorf("a sample cannot have the root-motion mode %d", s.RootMotion)
	case math.IsNaN(float64(s.Time)):
		return fmt.Errorf("its time is %v", s.Time)
	case !(s.Weight >= 0 && s.Weight <= math.MaxFloat32):
		return fmt.Errorf("its weight is %v", s.Weight)
	}
	return nil
}
