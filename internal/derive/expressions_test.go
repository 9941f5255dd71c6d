package derive_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/formats"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/posing"
)

// ramp goes from one weight at 0 s to another at 1 s.
func ramp(from, to float32) asset.Channel {
	return asset.Channel{Times: []float32{0, 1}, Values: [][4]float32{{from}, {to}}}
}

// retargetTracks puts a clip of expression tracks on a figure with some expressions.
func retargetTracks(t *testing.T, expressions []asset.Expression, tracks map[string]asset.Channel) (*asset.Model, error) {
	t.Helper()
	m, err := formats.Read(assets.Figure(), reading.Options{})
	if err != nil {
		t.Fatal(err)
	}
	lender := derive.Copy(m)
	m.Expressions, lender.Clips = expressions, []asset.Clip{{Name: "Face", Duration: 1}}
	for name, track := range tracks {
		track.Path, track.Target = asset.Translation, len(lender.Joints)
		lender.Joints = append(lender.Joints, asset.Joint{Name: name, Parent: asset.None, Rest: m.Joints[0].Rest})
		lender.Expressions = append(lender.Expressions, asset.Expression{Name: name, Track: track.Target})
		derive.SetChannel(&lender.Clips[0], track)
	}
	return derive.Retarget(m, lender)
}

func TestExpressionsBecomeMorphWeights(t *testing.T) {
	shows := func(name string, weight float32, binary bool, blink asset.Override) asset.Expression {
		e := asset.Expression{Name: name, Morphs: []asset.ExpressionMorph{{Weight: weight}}, Binary: binary, Track: asset.None}
		e.Overrides.Blink = blink
		return e
	}
	stepped := ramp(0.2, 0.6)
	stepped.Interpolation, stepped.Times = asset.Step, []float32{0, 0.5}
	for name, c := range map[string]struct {
		expressions  []asset.Expression
		happy, blink asset.Channel
		want         [3]float64 // at 0, 0.25 and 0.75 s
	}{
		"scaled, in any case":       {[]asset.Expression{shows("Happy", 0.5, false, 0)}, ramp(0, 1), ramp(1, 1), [3]float64{0, 0.125, 0.375}},
		"summed":                    {[]asset.Expression{shows("happy", 0.5, false, 0), shows("blink", 0.25, false, 0)}, ramp(0, 1), ramp(1, 1), [3]float64{0.25, 0.375, 0.625}},
		"stepped":                   {[]asset.Expression{shows("happy", 1, false, 0)}, stepped, ramp(0, 0), [3]float64{0.2, 0.2, 0.6}},
		"clamped":                   {[]asset.Expression{shows("happy", 1, false, 0)}, ramp(0, 2), ramp(0, 0), [3]float64{0, 0.5, 1}},
		"binary":                    {[]asset.Expression{shows("happy", 1, true, 0)}, ramp(0, 1), ramp(0, 0), [3]float64{0, 0, 1}},
		"blocked":                   {[]asset.Expression{shows("happy", 0, false, asset.OverrideBlock), shows("blink", 1, false, 0)}, ramp(0, 1), ramp(1, 1), [3]float64{1, 0, 0}},
		"blended":                   {[]asset.Expression{shows("happy", 0, false, asset.OverrideBlend), shows("blink", 1, false, 0)}, ramp(0, 1), ramp(0, 1), [3]float64{0, 0.1875, 0.1875}},
		"binary, and held at all":   {[]asset.Expression{shows("happy", 0, false, asset.OverrideBlend), shows("blink", 1, true, 0)}, ramp(0, 1), ramp(1, 1), [3]float64{1, 0, 0}},
		"held by one that's binary": {[]asset.Expression{shows("happy", 0, true, asset.OverrideBlend), shows("blink", 1, false, 0)}, ramp(0, 1), ramp(1, 1), [3]float64{1, 1, 0}},
	} {
		model, err := retargetTracks(t, c.expressions, map[string]asset.Channel{"happy": c.happy, "blink": c.blink})
		if err == nil {
			err = model.Validate()
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		channels := model.Clips[len(model.Clips)-1].Channels
		morph := slices.IndexFunc(channels, func(c asset.Channel) bool { return c.Path == asset.MorphWeight })
		if morph < 0 {
			t.Fatalf("%s: no morph moves", name)
		}
		for i, time := range []float64{0, 0.25, 0.75} {
			if got := posing.At(&channels[morph], time)[0]; math.Abs(got-c.want[i]) > 1e-6 {
				t.Errorf("%s: the weight at %g s is %g, want %g", name, time, got, c.want[i])
			}
		}
	}
}

func TestExpressionsThatGoOnForDaysAreRefused(t *testing.T) {
	long := ramp(0, 1)
	long.Times[1] = 1e9
	binary := asset.Expression{Name: "happy", Morphs: make([]asset.ExpressionMorph, 1000), Binary: true}
	if _, err := retargetTracks(t, []asset.Expression{binary}, map[string]asset.Channel{"happy": long}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}
