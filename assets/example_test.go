package assets_test

import (
	"fmt"
	"log"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func Example() {
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	text, err := assets.Graph("walk-run")
	if err != nil {
		log.Fatal(err)
	}
	def, err := graph.Decode(text)
	if err != nil {
		log.Fatal(err)
	}
	faults, _ := graph.Check(def, model.Rig(), graph.Options{})
	fmt.Println(len(model.Rig().Clips), "clips; the graph takes", def.Parameters[0].Name, "and has", len(faults), "faults")
	// Output: 13 clips; the graph takes speed and has 0 faults
}
