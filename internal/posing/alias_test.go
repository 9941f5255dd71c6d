package posing_test

import (
	"testing"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
)

func TestAFilesNameFindsItsClip(t *testing.T) {
	rig := posing.New(&asset.Model{Name: "Hero.fbx", Clips: []asset.Clip{
		{Name: "mixamo.com"},
		{Name: "Take 001", File: "Walking.fbx"}, {Name: "mixamo.com", File: "Walking.fbx"},
		{Name: "Action", File: "clips/jump.v2.glb"},
		{Name: "Run", File: "library.glb"}, {Name: "Idle", File: "library.glb"},
		{Name: "mixamo.com", File: "Run.fbx"},
		{Name: "mixamo.com", File: "1.fbx"},
	}}).Rig()
	for name, want := range map[string]int{
		"Hero": 0, "mixamo.com": 0, "Walking": 2, "walking": 2, "Walking.fbx": 2, "Walking.fbx:mixamo.com": 2,
		"jump.v2": 3, "Run": 4, "Run.fbx": 6, "1": 1, "1.fbx": 7,
	} {
		if got, err := rig.FindClip(name); err != nil || int(got) != want {
			t.Errorf("%q is clip %d, %v; want %d", name, got, err, want)
		}
	}
	if got, err := rig.FindClip("library"); err == nil {
		t.Errorf("a file of two clips stands for clip %d", got)
	}
}
