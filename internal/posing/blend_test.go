package posing_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
)

func joint(name string, parent int) asset.Joint {
	return asset.Joint{Name: name, Parent: parent, Rest: asset.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}}
}

// held is a channel that goes from one value at time 0 to each of the others a second later.
func held(path asset.Path, target int, values ...value) asset.Channel {
	return asset.Channel{Path: path, Target: target, Times: []float32{0, 1}[:len(values)], Values: keys(values...)}
}

// limb has two joints, the first resting at x = 1 and the second with a morph, and a clip for each channel.
func limb(channels ...asset.Channel) *asset.Model {
	m := &asset.Model{Joints: []asset.Joint{joint("Arm", asset.None), joint("Hand", 0)}, Morphs: []asset.Morph{{Joint: 1, Rest: 0.5}}}
	m.Joints[0].Rest.Translation[0] = 1
	for _, c := range channels {
		m.Clips = append(m.Clips, asset.Clip{Channels: []asset.Channel{c}})
	}
	return m
}

type layer struct {
	graph.Blending
	weight  float32
	samples []graph.Sample
}

func whole(samples ...graph.Sample) layer { return layer{weight: 1, samples: samples} }

func play(clip graph.ClipID, weight float32) graph.Sample {
	return graph.Sample{Clip: clip, Weight: weight}
}

func posed(t *testing.T, m *asset.Model, layers ...layer) posing.Posture {
	t.Helper()
	pose := graph.Pose{Blendings: []graph.Blending{{}}}
	for _, l := range layers {
		pose.Layers = append(pose.Layers, graph.PoseLayer{Weight: l.weight, Blending: uint16(len(pose.Blendings)), Count: uint16(len(l.samples))})
		pose.Blendings, pose.Samples = append(pose.Blendings, l.Blending), append(pose.Samples, l.samples...)
	}
	posture, err := posing.New(m).Pose(pose)
	if err != nil {
		t.Fatal(err)
	}
	return posture
}

// sameTurn compares rotations, of which q and -q are one.
func sameTurn(t *testing.T, what string, got, want value) {
	t.Helper()
	near(t, what, times(math.Copysign(1, got[3]*want[3]), got), want)
}

func TestLayersOfNumbers(t *testing.T) {
	m := limb(held(asset.Translation, 0, value{5}, value{7}), held(asset.Translation, 0, value{10}), held(asset.Scale, 1, value{2, 2, 2}))
	base, additive := whole(play(0, 1)), graph.Blending{Additive: true}
	from := func(clip graph.ClipID) graph.Blending {
		return graph.Blending{Additive: true, Reference: &graph.Sample{Clip: clip, Time: 1}}
	}
	for name, c := range map[string]struct {
		layers []layer
		want   float64
	}{
		"no layers":                      {nil, 1},
		"weighted sum":                   {[]layer{whole(play(0, 0.2), play(1, 0.8))}, 9},
		"weights are shares":             {[]layer{whole(play(0, 1), play(1, 4))}, 9},
		"missing channel takes the rest": {[]layer{whole(play(1, 0.5), play(2, 0.5))}, 5.5},
		"missing channel takes beneath":  {[]layer{base, whole(play(1, 0.5), play(2, 0.5))}, 7.5},
		"no samples":                     {[]layer{base, whole()}, 5},
		"samples of no weight":           {[]layer{base, whole(play(1, 0))}, 5},
		"overwrite":                      {[]layer{base, {graph.Blending{}, 0.2, []graph.Sample{play(1, 1)}}}, 6},
		"weight above 1":                 {[]layer{base, {graph.Blending{}, 3, []graph.Sample{play(1, 1)}}}, 10},
		"weight below 0":                 {[]layer{base, {graph.Blending{}, -1, []graph.Sample{play(1, 1)}}}, 5},
		"outside the mask":               {[]layer{base, {graph.Blending{Mask: []bool{false, true}}, 1, []graph.Sample{play(1, 1)}}}, 5},
		"additive":                       {[]layer{base, {additive, 0.5, []graph.Sample{play(1, 1)}}}, 5 + 0.5*(10-1)},
		"additive from a clip":           {[]layer{base, {from(0), 1, []graph.Sample{play(1, 1)}}}, 5 + 10 - 7},
		"additive missing channel":       {[]layer{base, {from(0), 1, []graph.Sample{play(1, 0.5), play(2, 0.5)}}}, 5 + 0.5*(10-7)},
		"reference lacks the channel":    {[]layer{base, {from(2), 1, []graph.Sample{play(1, 1)}}}, 5 + 10 - 1},
	} {
		near(t, name, posed(t, m, c.layers...).Value(asset.Translation, 0), value{c.want})
	}
}

func TestMaskCoversAMorphByItsJoint(t *testing.T) {
	m := limb(held(asset.MorphWeight, 0, value{1}))
	l := layer{graph.Blending{Mask: []bool{true, false}}, 0.5, []graph.Sample{play(0, 1)}}
	near(t, "outside", posed(t, m, l).Value(asset.MorphWeight, 0), value{0.5})
	l.Mask = []bool{false, true}
	near(t, "inside", posed(t, m, l).Value(asset.MorphWeight, 0), value{0.75})
}

// Of 0°, 120° and 240°, whichever sets the hemisphere has the other two on either side, and is the mean.
func TestRotationsJoinTheHeaviestSample(t *testing.T) {
	m := limb(held(asset.Rotation, 0, aboutZ(120), aboutZ(0)), held(asset.Rotation, 0, aboutZ(240)), held(asset.Rotation, 0, aboutZ(0)))
	for name, c := range map[string]struct {
		samples []graph.Sample
		want    float64
	}{
		"heaviest":     {[]graph.Sample{play(0, 0.3), play(1, 0.4), play(2, 0.3)}, 240},
		"lower clip":   {[]graph.Sample{play(1, 1./3), play(0, 1./3), play(2, 1./3)}, 120},
		"earlier time": {[]graph.Sample{{Time: 1, Weight: 1. / 3}, play(0, 1./3), play(1, 1./3)}, 120},
	} {
		for range 2 {
			sameTurn(t, name, posed(t, m, whole(c.samples...)).Value(asset.Rotation, 0), aboutZ(c.want))
			slices.Reverse(c.samples)
		}
	}
}

func TestLayersOfRotations(t *testing.T) {
	half := math.Sqrt(0.5)
	m := limb(
		held(asset.Rotation, 0, times(-1, aboutZ(90))),
		held(asset.Rotation, 0, value{half, 0, 0, half}),    // 90° about x
		held(asset.Rotation, 0, value{0.5, -0.5, 0.5, 0.5}), // that, times 90° about z
	)
	turn := func(layers ...layer) value { return posed(t, m, layers...).Value(asset.Rotation, 0) }
	first := []graph.Sample{play(0, 1)}
	sameTurn(t, "overwrite by the shorter arc", turn(layer{graph.Blending{}, 0.5, first}), aboutZ(45))
	sameTurn(t, "overwrite is a lerp", turn(layer{graph.Blending{}, 0.25, first}), aboutZ(math.Atan2(half, 3+half)*360/math.Pi))
	sameTurn(t, "additive by the shorter arc", turn(whole(first...), layer{graph.Blending{Additive: true}, 0.5, first}), aboutZ(135))
	sameTurn(t, "additive turns on the right", turn(whole(play(1, 1)), layer{graph.Blending{Additive: true}, 1, first}), value{0.5, -0.5, 0.5, 0.5})
	fromX := graph.Blending{Additive: true, Reference: &graph.Sample{Clip: 1}}
	sameTurn(t, "the reference is undone on the left", turn(layer{fromX, 1, []graph.Sample{play(2, 1)}}), aboutZ(90))
}

func TestVerticesAreMorphedThenSkinned(t *testing.T) {
	m := limb(held(asset.Rotation, 1, aboutZ(90)))
	mesh := &asset.Mesh{
		Positions: []mgl32.Vec3{{1, 0, 0}}, Targets: []asset.Target{{Positions: []mgl32.Vec3{{4, 0, 0}}}},
		Influences: 4, Joints: []uint16{0, 1, 0, 0}, Weights: []float32{0.25, 0.75, 0, 0},
	}
	unbind := mgl32.Translate3D(-1, 0, 0)
	m.Skins = []asset.Skin{{Joints: []int{0, 1}, InverseBind: []mgl32.Mat4{unbind, unbind}}}
	m.Parts = []asset.Part{{Joint: 1, Mesh: mesh}, {Joint: 1, Skin: asset.None, Mesh: mesh}}
	posture := posed(t, m, whole(play(0, 1)))
	near(t, "vertices", posture.Vertices(), [][]mgl32.Vec3{{{1.5, 1.5, 0}}, {{1, 3, 0}}})
	lo, hi := posture.Bounds()
	near(t, "bounds", []mgl32.Vec3{lo, hi}, []mgl32.Vec3{{1, 1.5, 0}, {1.5, 3, 0}})
}

func TestPoseThatDoesNotFitIsAnError(t *testing.T) {
	m, nan, one := limb(held(asset.Scale, 0, value{})), float32(math.NaN()), []graph.PoseLayer{{Count: 1}}
	for want, pose := range map[string]graph.Pose{
		"sample 0: there is no clip 1":  {Layers: one, Samples: []graph.Sample{{Clip: 1}}},
		"its time is NaN":               {Layers: one, Samples: []graph.Sample{{Time: nan}}},
		"its weight is -1":              {Layers: one, Samples: []graph.Sample{{Weight: -1}}},
		"layer 0: its weight is NaN":    {Layers: []graph.PoseLayer{{Weight: nan}}},
		"counts 1 samples, but 0":       {Layers: one},
		"belong to no layer":            {Samples: []graph.Sample{{}}},
		"there is no blending 1":        {Layers: []graph.PoseLayer{{Blending: 1}}},
		"its mask has 1 joints":         {Layers: []graph.PoseLayer{{}}, Blendings: []graph.Blending{{Mask: []bool{true}}}},
		"reference: there is no clip 5": {Layers: []graph.PoseLayer{{}}, Blendings: []graph.Blending{{Reference: &graph.Sample{Clip: 5}}}},
	} {
		if _, err := posing.New(m).Pose(pose); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
