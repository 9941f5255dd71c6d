package scene_test

import (
	"testing"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/scene"
)

func TestProgressCountsEachStage(t *testing.T) {
	calls := map[string]int{}
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{Progress: func(p scene.Progress) {
		if p.Done < calls[p.Stage] || p.Done >= p.Total {
			t.Errorf("got %+v after %d calls", p, calls[p.Stage])
		}
		calls[p.Stage]++
	}})
	if err != nil {
		t.Fatal(err)
	}
	if calls["meshes"] == 0 || calls["clips"] != len(model.Rig().Clips) {
		t.Errorf("got calls %v", calls)
	}
}
