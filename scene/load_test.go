package scene_test

import (
	"os"
	"testing"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/internal/testenv"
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

func BenchmarkDecodeKnight(b *testing.B) {
	data := must(os.ReadFile(testenv.Shared(b, "assets", "knight.glb")))
	b.ReportAllocs()
	for b.Loop() {
		must(scene.Decode(data, scene.LoadOptions{}))
	}
}
