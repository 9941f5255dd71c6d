package scene_test

import (
	"encoding/json"
	"fmt"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func armies() (knights, horses *scene.Crowd) {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	def := graph.Blend("speed", "Walk", "Run")
	def.Layers[0].States[0].RootMotion = graph.Travel
	compiled := must(graph.Compile(def))
	return must(scene.NewCrowd(model, compiled, graph.Options{})), must(scene.NewCrowd(model, compiled, graph.Options{}))
}

func ExampleCheckpoint() {
	knights, horses := armies()
	hero := must(knights.Add(scene.Spawn{}))

	var checkpoint scene.Checkpoint
	try(checkpoint.Save(knights, horses))

	try(knights.Remove(hero))
	recruit := must(knights.Add(scene.Spawn{}))

	try(checkpoint.Restore(knights, horses))
	fmt.Println(knights.Has(hero), knights.Has(recruit)) // true false
	// Output: true false
}

func ExampleCheckpoint_MarshalBinary() {
	knights, horses := armies()
	hero := must(knights.Add(scene.Spawn{}))
	var checkpoint scene.Checkpoint
	try(checkpoint.Save(knights, horses))

	type savedGame struct {
		Crowds []byte
		Health map[graph.Character]int
	}
	file := must(json.Marshal(savedGame{must(checkpoint.MarshalBinary()), map[graph.Character]int{hero: 80}}))

	knights, horses = armies() // as another run of the game would

	var game savedGame
	var loaded scene.Checkpoint
	try(json.Unmarshal(file, &game))
	try(loaded.UnmarshalBinary(game.Crowds))
	try(loaded.Restore(knights, horses))
	for knight := range knights.All() {
		fmt.Println(game.Health[knight])
	}
	// Output: 80
}

func ExampleCrowd_prediction() {
	knights, _ := armies()
	hero, other := must(knights.Add(scene.Spawn{})), must(knights.Add(scene.Spawn{}))
	unconfirmed := []float32{0, 0.5, 1}

	for _, speed := range unconfirmed {
		try(knights.Set(hero, "speed", speed))
		try(knights.StepOne(hero, 1.0/60))
		knights.ApplyRootMotion()
	}
	fmt.Println(must(knights.Transform(hero))[14] > 0, must(knights.Transform(other))[14])
	// Output: true 0
}
