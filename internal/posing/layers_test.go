package posing_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
)

func over(b graph.Blending, weight float32, samples ...graph.Sample) layer {
	return layer{b, weight, samples}
}

// nlerped is the angle that a straight mix of two turns about one axis gives.
func nlerped(from, to, f float64) float64 {
	half := (to - from) * math.Pi / 360
	return from + math.Atan2(f*math.Sin(half), 1-f+f*math.Cos(half))*360/math.Pi
}

func TestAnEmptyShareIsAMissingChannel(t *testing.T) {
	m := limb(held(asset.Rotation, 0, aboutZ(120)), held(asset.Rotation, 0, aboutZ(240)), held(asset.Rotation, 0, aboutZ(10)), held(asset.Translation, 0, value{9}), held(asset.Scale, 1, value{}))
	for _, b := range []graph.Blending{{}, {Additive: true}, {Additive: true, Reference: &graph.Sample{Clip: 2}}} {
		for _, weight := range []float32{1, 0.4} {
			// The empty share is the heaviest, ties with the heaviest, and is lighter.
			for _, w := range [][3]float32{{0.25, 0.125, 0.5}, {0.375, 0.125, 0.375}, {0.125, 0.5, 0.25}} {
				base, samples := whole(play(2, 1)), []graph.Sample{play(0, w[0]), play(1, w[1]), play(3, 0.125)}
				got, want := posed(t, m, base, over(b, weight, samples...)), posed(t, m, base, over(b, weight, append(samples, play(4, w[2]))...))
				near(t, "the joint", got.Local(0), want.Local(0))
			}
		}
	}
	near(t, "a number", posed(t, m, over(graph.Blending{}, 0.5, play(3, 0.25))).Value(asset.Translation, 0), value{2})
	sameTurn(t, "a rotation", posed(t, m, over(graph.Blending{}, 0.5, play(0, 0.25))).Value(asset.Rotation, 0), aboutZ(nlerped(0, 120, 0.25)/2))
}

func TestWeightsOfAPoseWithNoBlendingsAreShares(t *testing.T) {
	pose := graph.Pose{Layers: []graph.PoseLayer{{Weight: 1, Count: 2}}, Samples: []graph.Sample{play(0, 0.125), play(1, 0.375)}}
	posture, err := posing.New(limb(held(asset.Translation, 0, value{4}), held(asset.Translation, 0, value{8}))).Pose(pose)
	if err != nil || pose.Samples[0].Weight != 0.125 {
		t.Fatal(err, pose)
	}
	near(t, "the mean", posture.Value(asset.Translation, 0), value{7})
}

func TestMaskWeightsMultiplyTheLayers(t *testing.T) {
	m := limb(held(asset.Translation, 0, value{9}), held(asset.MorphWeight, 0, value{1.5}))
	for _, additive := range []bool{false, true} {
		b := graph.Blending{Additive: additive, Mask: []bool{true, true}, Weights: []float32{0.25, 0.5}}
		near(t, "a joint", posed(t, m, over(b, 0.5, play(0, 1))).Value(asset.Translation, 0), value{2})
		near(t, "its morph", posed(t, m, over(b, 0.5, play(1, 1))).Value(asset.MorphWeight, 0), value{0.75})
	}
}

// spine is an armature, hips, a still joint, a chest, a neck and a head. A clip gives turns by joint.
func spine(clips ...map[int]value) *asset.Model {
	m := &asset.Model{}
	for i := range 6 {
		m.Joints = append(m.Joints, joint("", i-1))
	}
	for _, turns := range clips {
		var clip asset.Clip
		for target, turn := range turns {
			clip.Channels = append(clip.Channels, held(asset.Rotation, target, turn))
		}
		m.Clips = append(m.Clips, clip)
	}
	return m
}

func inModelSpace(joints ...int) graph.Blending {
	b := graph.Blending{ModelSpace: true, Mask: make([]bool, 6)}
	for _, j := range joints {
		b.Mask[j] = true
	}
	return b
}

func TestModelSpaceAngles(t *testing.T) {
	const hips, chest, neck, head = 1, 3, 4, 5
	m := spine(
		map[int]value{hips: aboutZ(60), chest: aboutZ(-20), neck: aboutZ(7)},
		map[int]value{hips: aboutZ(10), chest: aboutZ(-30), head: aboutZ(5)},
		map[int]value{hips: aboutZ(15)},
		map[int]value{neck: aboutZ(25)},
	)
	legs, upper, halved := whole(play(0, 1)), inModelSpace(chest, neck, head), inModelSpace(chest, neck, head)
	halved.Weights = []float32{0, 0, 0, 0.5, 1, 1}
	aim := over(upper, 1, play(1, 1))
	for name, c := range map[string]struct {
		layers []layer
		joint  int
		want   float64
	}{
		"as its clip has it":         {[]layer{legs, aim}, chest, -20},
		"the hips are left":          {[]layer{legs, aim}, hips, 60},
		"joints below follow":        {[]layer{legs, aim}, head, -20 + 7 + 5},
		"by the layer's weight":      {[]layer{legs, over(upper, 0.25, play(1, 1))}, chest, nlerped(40, -20, 0.25)},
		"by the mask's weight":       {[]layer{legs, over(halved, 0.5, play(1, 1))}, chest, nlerped(40, -20, 0.25)},
		"from an empty state":        {[]layer{legs, over(upper, 0.5, play(1, 0.25))}, chest, (40 + nlerped(40, -20, 0.25)) / 2},
		"a mix of clips":             {[]layer{legs, over(upper, 1, play(1, 0.5), play(2, 0.5))}, chest, 12.5 - 15},
		"missing channels rest":      {[]layer{legs, over(upper, 1, play(3, 1))}, chest, 0},
		"a layer above turns it":     {[]layer{legs, aim, over(graph.Blending{Additive: true}, 1, play(2, 1))}, chest, -5},
		"two on one joint":           {[]layer{legs, aim, over(upper, 0.5, play(2, 1))}, chest, -2.5},
		"a second one further down":  {[]layer{legs, aim, over(inModelSpace(head), 0.5, play(3, 1))}, head, (-8 + 25) / 2.},
		"a second one further up":    {[]layer{legs, over(inModelSpace(head), 1, play(3, 1)), over(inModelSpace(chest), 1, play(1, 1))}, head, 25 - 60},
		"a mask with a gap":          {[]layer{legs, over(inModelSpace(chest, head), 0.5, play(1, 1))}, head, (47 - 15) / 2.},
		"no mask is a usual overlay": {[]layer{legs, over(graph.Blending{ModelSpace: true}, 1, play(2, 1))}, chest, -5},
	} {
		near(t, name, posed(t, m, c.layers...).World()[c.joint], mgl64.HomogRotate3DZ(mgl64.DegToRad(c.want)))
	}
}

func TestModelSpaceKeepsTheAimUnderAnyArmature(t *testing.T) {
	for _, scale := range []mgl32.Vec3{{1, 1, 1}, {-2, 2, 2}, {2, -2, 2}, {-2, -2, 2}, {-1, -1, -1}} {
		m := spine(map[int]value{1: {0.6, 0, 0, 0.8}, 3: aboutZ(20)}, map[int]value{1: {0, 0.28, 0, 0.96}, 3: aboutZ(-50)})
		m.Joints[0].Rest = asset.Transform{Rotation: mgl32.QuatRotate(1, mgl32.Vec3{1, 0, 0}), Scale: mgl32.Vec3{0.5, -1, 3}}
		m.Joints[2].Rest = asset.Transform{Rotation: mgl32.QuatRotate(2, mgl32.Vec3{0, 0.6, 0.8}), Scale: scale}
		m.Joints[1].Rest.Scale = mgl32.Vec3{scale[2], scale[0], scale[1]}
		pose := graph.Pose{
			Layers:  []graph.PoseLayer{{Weight: 1, Count: 1}, {Weight: 1, Blending: 1, Count: 1}},
			Samples: []graph.Sample{play(0, 1), play(1, 1)}, Blendings: []graph.Blending{{}, inModelSpace(3, 4, 5)},
		}
		model := posing.New(m)
		near(t, "the head", model.JointMatrix(&pose, 5), posed(t, m, whole(play(1, 1))).World()[5])
		if allocations := testing.AllocsPerRun(2, func() { model.JointMatrix(&pose, 5) }); allocations > 0 {
			t.Errorf("a query allocates %v times", allocations)
		}
	}
}
