package assets_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/scene"
)

func TestFigureLoadsWithItsDocumentedClips(t *testing.T) {
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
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

func TestEveryListedGraphIsJSON(t *testing.T) {
	names := assets.GraphNames()
	if !slices.Contains(names, "figure") {
		t.Errorf("the default graph is not among %q", names)
	}
	for _, name := range names {
		if data, err := assets.Graph(name); err != nil || !json.Valid(data) {
			t.Errorf("%q is not JSON (error: %v)", name, err)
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
