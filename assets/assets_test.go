package assets_test

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func figure(t *testing.T) *scene.Model {
	t.Helper()
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
	check(t, err)
	return model
}

func definition(t *testing.T, name string) *graph.Definition {
	t.Helper()
	data, err := assets.Graph(name)
	check(t, err)
	def, err := graph.Decode(data)
	check(t, err)
	return def
}

func TestFigureLoadsWithItsDocumentedClips(t *testing.T) {
	model := figure(t)
	if w := model.Warnings(); len(w) > 0 {
		t.Errorf("warnings: %q", w)
	}
	got := map[string]float32{}
	for _, c := range model.Rig().Clips {
		got[c.Name] = c.Duration
	}
	want := map[string]float32{
		"Idle": 2.4, "Walk": 1, "Run": 0.7, "WalkBack": 1.1, "StrafeLeft": 0.75, "StrafeRight": 0.75,
		"Jump": 1.4, "Wave": 2.2, "AimUp": 1, "Aim": 1, "AimDown": 1, "Swing": 1, "Fall": 1.6,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("clips (-want +got):\n%s", diff)
	}
	if m := model.Morphs(); len(m) != 2 || m[0].Name != "Smile" || m[1].Name != "Blink" {
		t.Errorf("morph targets: %v", m)
	}
}

func TestFigureIsACopy(t *testing.T) {
	clear(assets.Figure())
	if string(assets.Figure()[:4]) != "glTF" {
		t.Error("a caller's write reached the embedded file")
	}
}

func TestEveryListedGraphFitsTheFigure(t *testing.T) {
	names, rig := assets.GraphNames(), figure(t).Rig()
	if !slices.Contains(names, "figure") {
		t.Errorf("the default graph is not among %q", names)
	}
	for _, name := range names {
		if faults, warnings := graph.Check(definition(t, name), rig, graph.Options{}); len(faults)+len(warnings) > 0 {
			t.Errorf("%s: faults %v, warnings %v", name, faults, warnings)
		}
	}
}

func TestDefaultGraphFollowsItsParameters(t *testing.T) {
	rig := figure(t).Rig()
	g, err := graph.Compile(definition(t, "figure"))
	check(t, err)
	a, err := graph.NewAnimator(g, rig, graph.Options{})
	check(t, err)
	c, err := a.Add(graph.CharacterOptions{})
	check(t, err)
	for _, step := range []struct {
		parameter string
		value     any
		seconds   float64
		clip      string
	}{
		{"strafe", 0.0, 0.1, "Walk"},
		{"speed", 2.0, 0.1, "Run"},
		{"speed", -1.0, 0.1, "WalkBack"},
		{"speed", 0.0, 0.1, "Idle"},
		{"jump", true, 0.5, "Jump"},
		{"strafe", -1.0, 1, "StrafeLeft"},
		{"wave", true, 1, "Wave"},
		{"strafe", 1.0, 1.3, "StrafeRight"},
		{"aiming", true, 0.3, "Aim"},
		{"pitch", 1.0, 0.1, "AimUp"},
		{"pitch", -1.0, 0.1, "AimDown"},
		{"aiming", false, 0.3, "StrafeRight"},
	} {
		check(t, a.Set(c, step.parameter, step.value))
		check(t, a.Step(step.seconds))
		pose, err := a.Pose(c)
		check(t, err)
		if !slices.ContainsFunc(pose.Samples, func(s graph.Sample) bool {
			return s.Weight > 0.999 && rig.Clips[s.Clip].Name == step.clip
		}) {
			t.Errorf("%+v: playing %+v", step, pose.Samples)
		}
	}
}

func TestUnknownGraphListsTheKnown(t *testing.T) {
	for _, name := range []string{"", "nope", "../assets"} {
		_, err := assets.Graph(name)
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "figure") {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestFootstepsAlternateInEveryGraph(t *testing.T) {
	rig := figure(t).Rig()
	for _, name := range assets.GraphNames() {
		g, err := graph.Compile(definition(t, name))
		check(t, err)
		a, err := graph.NewAnimator(g, rig, graph.Options{})
		check(t, err)
		c, err := a.Add(graph.CharacterOptions{})
		check(t, err)
		check(t, a.Set(c, "speed", 1.5))
		check(t, a.Step(1.7)) // two cycles of an even blend of Walk and Run
		var feet []string
		for _, e := range a.Events() {
			feet = append(feet, e.Payload)
		}
		if !slices.Equal(feet, []string{"right", "left", "right", "left"}) {
			t.Errorf("%s: %q", name, feet)
		}
	}
}
