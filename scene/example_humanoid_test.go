package scene_test

import (
	"fmt"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/scene"
)

func ExampleModel_WithHumanoid() {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))

	model = must(model.WithHumanoid(map[string]string{"upperChest": "Chest", "leftHand": ""}))
	bones := must(model.Humanoid())

	_, hasHand := bones["leftHand"]
	fmt.Println(model.Rig().Joints[bones["upperChest"]].Name, hasHand)
	// Output: Chest false
}
