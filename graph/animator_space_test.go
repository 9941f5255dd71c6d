package graph

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func about(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Fatal(diff)
	}
}

func refused(t *testing.T, def *Definition, want string) {
	t.Helper()
	faults, _ := Check(def, testRig(), Options{})
	if len(faults) != 1 || !strings.Contains(faults[0].String(), want) {
		t.Errorf("got %q, want one fault with %s", lines(faults), want)
	}
}

func gait(smoothing float64) *Definition {
	def := define(nil)
	def.Layers[0] = Layer{Name: "gait", Space: &BlendSpace{Samples: []Node{at("Two", 1), at("One", 0)}, Smoothing: smoothing}}
	return def
}

func (r trial) input(x, y float32) trial {
	check(r.t, r.SetInput(r.c, 0, x, y))
	return r
}

func TestBlendSpaceInputsAndQueries(t *testing.T) {
	r := try(t, gait(0)).input(0.5, 0).step(0.25, 0.5).plays(sample(one, 0.5, 0.5), sample(two, 1, 0.5))
	asked := 0
	check(t, r.SetInputFunc(0, func(c Character) (x, y float32) {
		asked += int(oneIf(c == r.c))
		return 0.75, 0
	}))
	s := must(r.step(0).input(0, 0).Space(r.c, 0))
	about(t, []float64{s.X, s.Phase, s.Samples[0].Share, s.Samples[1].Share, float64(asked)}, 0.75, 0.5, 0.75, 0.25, 1)
	same(t, s.Samples[0].Name+" "+s.Samples[1].Name, "gait/Two gait/One")
	check(t, r.SetInputFunc(0, func(Character) (x, y float32) { return float32(math.NaN()), 0 }))
	r.step(0).plays(sample(one, 0.5, 0.25), sample(two, 1, 0.75))
	check(t, r.SetInputFunc(0, nil))
	r.step(0).plays(sample(one, 0.5, 1))

	def := gait(0)
	def.Layers[0].Space = &BlendSpace{Samples: []Node{at("One", 0, 0), at("Two", 0, 2)}, Parameters: []string{"x", "y"}, Unsynced: true}
	try(t, def).set("y", 0.5).step(0.5).plays(sample(one, 0.5, 0.75), sample(two, 0.5, 0.25))
	try(t, marked(gait(0), markAt("Two", 1, "unweighted"))).step(0.5).fires("unweighted")
}

func TestBlendSpaceSmoothsBeforeClamping(t *testing.T) {
	r := try(t, gait(2)).input(3, 1).step(1).input(0, 0).step(1, 1)
	s := must(r.Space(r.c, 0))
	about(t, []float64{s.X, s.Y, s.Samples[0].Share}, 3/math.E, 1/math.E, 1)
}

func TestBlendSpaceFadesWhole(t *testing.T) {
	r := try(t, gait(0))
	check(t, r.SetLayerWeight(r.c, 0, 0, 0.5))
	same(t, r.step(0.125).status().Weight, float32(0.75))
	same(t, r.step(0.5).in("gait", 0.625).status().Weight, float32(0))
}

func TestBlendSpaceFaults(t *testing.T) {
	twice, empty := gait(0), gait(0)
	twice.Layers = append(twice.Layers, Layer{Name: "again", Space: twice.Layers[0].Space})
	empty.Layers[0].Space.Samples = nil
	refused(t, twice, "already in the graph")
	refused(t, empty, "no samples")
	refused(t, gait(-1), "negative")
	if r := try(t, Play("One")); r.SetInput(r.c, 0, 0, 0) == nil {
		t.Error("a machine took an input")
	}
}

func TestHooksRunFirstAndInOrder(t *testing.T) {
	r := try(t, Blend("x", "One", "Two"))
	r.OnUpdate(func(Character, float64) { r.set("x", 0) })
	remove := r.OnUpdate(func(c Character, dt float64) {
		r.set("x", 2*dt)
		if check(t, r.SetLayerWeight(c, 0, 0.5, 0)); r.Step(1) == nil {
			t.Error("a hook stepped")
		}
	})
	same(t, r.step(0.5).plays(sample(two, 0.5, 1)).status().Weight, float32(0.5))
	remove()
	r.step(0.5).plays(sample(one, 0.75, 1))
}

func TestWeightFunctionsAlone(t *testing.T) {
	about(t, LinearWeights([]float64{4, 0, 2}, 3.5), 0.75, 0, 0.25)
	about(t, GradientBandWeights([][2]float64{{0, 0}, {1, 0}, {0, 1}}, 0.25, 0.25), 0.6, 0.2, 0.2)
	about(t, LayeredWeights([]float64{0, 0.5, 0.5}, 1), 0, 1, 0.5)
	about(t, LayeredWeights([]float64{0.5, 0.5}, 0.5), 1.0/3, 0.25)
	same(t, len(LinearWeights(nil, 0))+len(GradientBandWeights(nil, 0, 0)), 0)
}

func TestExclusionAndReference(t *testing.T) {
	def := Play("One")
	def.Layers = append(def.Layers,
		Layer{States: named("One"), Exclude: Mask{"Left": {Children: true}, "Hips": {}}, BlendType: Additive, ReferenceClip: "Two", ReferenceTime: 0.5},
		Layer{States: named("One"), Mask: Mask{"Spine": {Children: true}}, Exclude: Mask{"Right": {}}})
	r := try(t, def)
	same(t, must(r.Pose(r.c)).Blendings[1:], []Blending{
		{Additive: true, Mask: []bool{false, true, false, false, true, true, true}, Reference: new(sample(two, 0.5, 1))},
		{Mask: []bool{false, true, true, true, false, true, false}},
	})
	def.Layers[2].Exclude = Mask{"Tail": {}}
	refused(t, def, `no joint "Tail"`)
}
