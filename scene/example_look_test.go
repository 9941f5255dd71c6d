package scene_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func ExampleCrowd_SetLook() {
	model := soldier() // it has a Body, and a Sword and an Axe that hang from its Hand
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))
	hero := must(crowd.Add(scene.Spawn{}))

	swordsman := must(model.NewOutfit(scene.OutfitOptions{
		Hide:     []string{"Hand"}, // all that hangs from it
		Show:     []string{"Sword"},
		Variants: []string{"Gilded"},
		Colors:   map[string]color.NRGBA{"Cloth": {R: 220, G: 60, B: 50}},
	}))
	try(crowd.SetLook(hero, scene.Look{Outfit: swordsman, Outline: 2}))

	const dt = 0.25
	for range 2 {
		look := must(crowd.Look(hero))
		look.Fade += dt / 2 // gone in two seconds
		look.Glow -= 5 * dt // what is left of a hit
		try(crowd.SetLook(hero, look))
	}

	look := must(crowd.Look(hero))
	fmt.Println(model.HiddenParts(look.Outfit), look.Fade, look.Glow, look.Outline)
	// Output: [Axe] 0.25 0 2
}

func ExampleModel_WithVariants() {
	model, crest := soldier(), image.Rect(3, 0, 4, 1) // where its crest is in its texture

	red, blue := color.NRGBA{R: 190, G: 30, B: 55}, color.NRGBA{R: 25, G: 85, B: 205}
	painted := must(model.Texture("Body"))
	draw.Draw(painted, crest, image.NewUniform(color.White), image.Point{}, draw.Src)
	model = must(model.WithVariants(
		scene.Variant{Name: "Blue team", Dyes: []scene.Dye{{From: red, To: blue}}},
		scene.Variant{Name: "Captain", Parts: []string{"Body"}, Texture: painted},
	))
	enemy := must(model.NewOutfit(scene.OutfitOptions{Variants: []string{"Blue team"}}))

	fmt.Printf("%q %v\n", model.Variants(), enemy != scene.Outfit{})
	// Output: ["Gilded" "Winter" "Blue team" "Captain"] true
}
