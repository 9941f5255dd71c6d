package stage

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
)

func newStage(t *testing.T, src Source, count int) *Stage {
	t.Helper()
	cast, err := Load(src)
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(cast, count)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestGridAndDice(t *testing.T) {
	g := newStage(t, Source{}, 5).Grid
	if want := (mgl32.Vec3{-1, 0, 0.5}).Mul(g.Spacing); g.Columns != 3 || g.Rows != 2 || g.Place(3) != want || mgl32.Abs(g.Spacing-1.75) > 0.05 {
		t.Errorf("five stand on %+v, the fourth at %v", g, g.Place(3))
	}
	dice := Dice(1)
	if a, b := dice.Roll(), dice.Roll(); a != 1015568748.0/(1<<32) || b != 1586005467.0/(1<<32) {
		t.Errorf("the first rolls are %v and %v", a, b)
	}
}

func TestSpeedsVaryUnlessSet(t *testing.T) {
	set, blend := []Setting{{"speed", 1.5}}, []string{"Idle", " Walk", "2"}
	for name, c := range map[string]struct {
		src  Source
		vary bool
	}{
		"built in":     {Source{}, true},
		"built in set": {Source{Settings: set}, false},
		"blend":        {Source{Blend: blend}, true},
		"blend set":    {Source{Blend: blend, Settings: set}, false},
	} {
		s := newStage(t, c.src, 50)
		if err := s.Advance(3600); err != nil {
			t.Fatal(err)
		}
		lo, hi, progress := float32(math.Inf(1)), float32(0), map[float64]bool{}
		for _, character := range s.Characters {
			speed, _ := s.Crowd.Get(character, "speed")
			status, _ := s.Crowd.Status(character, 0)
			lo, hi, progress[status.Progress] = min(lo, speed.(float32)), max(hi, speed.(float32)), true
		}
		if c.vary && (lo > 0.2 || hi < 1.8) || !c.vary && (lo != 1.5 || hi != 1.5) || len(progress) < 40 {
			t.Errorf("%s: speeds run from %g to %g, at %d phases", name, lo, hi, len(progress))
		}
	}
}

func TestTheCameraHoldsAClipThatTravels(t *testing.T) {
	const aspect, frames = 1.5, 30
	model := filepath.Join(t.TempDir(), "hero.glb")
	if err := os.WriteFile(model, assets.Figure(), 0o644); err != nil {
		t.Fatal(err)
	}
	s := newStage(t, Source{Model: model, Play: "Run"}, 1)
	if _, err := s.Compose(aspect, 0, s.Cycle()); err != nil {
		t.Fatal(err)
	}
	toClip := s.Scene.Camera.Projection(aspect, false).Mul4(s.Scene.Camera.View())
	var furthest float32
	for range frames {
		pose, _ := s.Crowd.Pose(s.Characters[0])
		primitives, err := s.cast.Model.Vertices(pose)
		if err != nil {
			t.Fatal(err)
		}
		for _, position := range primitives[0].Positions {
			p := mgl32.TransformCoordinate(position, toClip)
			furthest = max(furthest, mgl32.Abs(p.X()), mgl32.Abs(p.Y()))
		}
		if err := s.Advance(s.Cycle() / frames); err != nil {
			t.Fatal(err)
		}
	}
	if furthest > 1 || furthest < 0.85 {
		t.Errorf("the runner reaches %g of the way to the picture's edge", furthest)
	}
}

func TestBuiltInClipsPlayInPlace(t *testing.T) {
	runner := newStage(t, Source{Play: "Run"}, 1)
	pose, _ := runner.Crowd.Pose(runner.Characters[0])
	if len(pose.Samples) != 1 || pose.Samples[0].RootMotion != graph.InPlace {
		t.Errorf("it plays %+v", pose.Samples)
	}
}
