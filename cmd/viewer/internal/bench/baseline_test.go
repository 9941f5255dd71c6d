package bench

import (
	"testing"

	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

func TestTheBaselineDrawsTheSamePicture(t *testing.T) {
	cast, err := stage.Load(stage.Source{Blend: []string{"Idle", "Walk", "Run"}})
	if err != nil {
		t.Fatal(err)
	}
	b := Bench{
		Device: gputest.Open(t), Cast: cast, Frames: 1,
		Load:     func(r interface{ Load(*scene.Model) error }, m *scene.Model) error { return r.Load(m) },
		Progress: func(string, int) (tick, end func()) { return func() {}, func() {} },
	}
	var pixels [2][]byte
	for i, posing := range []Posing{Matched, Baseline} {
		_, last, err := b.Run(Case{Count: 6, Heavy: true, Posing: posing})
		if err != nil {
			t.Fatal(err)
		}
		pixels[i] = last.Pix
	}
	differing := 0
	for i, ours := range pixels[0] {
		if theirs := pixels[1][i]; max(ours, theirs)-min(ours, theirs) > 2 {
			differing++
		}
	}
	if differing > 60 {
		t.Errorf("%d channels differ", differing)
	}
}
