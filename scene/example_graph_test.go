package scene_test

import (
	"fmt"
	"testing/fstest"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func ExampleLoadGraphFS() {
	files := fstest.MapFS{ // or an embed.FS
		"models/hero.glb": {Data: assets.Figure()},
		"graphs/hero.json": {Data: []byte(`{
			"version": 2,
			"model": "../models/hero.glb",
			"derivedClips": [{"name": "Limp", "source": "Walk", "end": 0.5, "closeLoop": true}],
			"layers": [{"name": "Base", "states": [{"name": "Limp"}]}]
		}`)},
	}

	model, states, err := scene.LoadGraphFS(files, "graphs/hero.json")
	try(err)
	crowd := must(scene.NewCrowd(model, states, graph.Options{}))

	hero := must(crowd.Add(scene.Spawn{}))
	try(crowd.Step(0.1))
	fmt.Println(model.Name(), must(crowd.Status(hero, 0)).State)
	// Output: hero.glb Limp
}
