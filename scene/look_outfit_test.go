package scene_test

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

// worn returns the parts as a renderer gets them.
func worn(model *scene.Model, opts scene.OutfitOptions) []crowdstate.PartLook {
	crowd, hero := alone(model, nil)
	try(crowd.SetLook(hero, scene.Look{Outfit: must(model.NewOutfit(opts)), NoShadow: true}))
	view := hidden.Of(crowd).View()
	return view.Outfits()[view.Looks()[view.LookIndex(hero.Slot())].Outfit].Parts
}

// sketch names the material of each part, with "-" for a hidden one.
func sketch(model *scene.Model, opts scene.OutfitOptions) string {
	var words []string
	for _, part := range worn(model, opts) {
		if words = append(words, "-"); part.Shown {
			words[len(words)-1] = hidden.Of(model).Materials[part.Material].Name
		}
	}
	return strings.Join(words, " ")
}

// armoured is the soldier with a second one's parts, under other names.
func armoured(body *scene.Model) *scene.Model {
	text := strings.NewReplacer(`"Body"`, `"Mail"`, `"Sword"`, `"Dagger"`, `"Axe"`, `"Mace"`, `"Winter"`, `"Summer"`, `"Fur"`, `"Silk"`).Replace(testenv.Soldier)
	return must(body.WithMeshes(must(scene.Decode([]byte(text), scene.LoadOptions{}))))
}

func TestAModelNamesItsPartsMaterialsAndVariants(t *testing.T) {
	sameDescription(t, soldier().Parts(), []string{"Body", "Sword", "Axe", "#4"})
	model := soldier()
	sameDescription(t, model.HiddenParts(hiding(model, "Hand")), []string{"Sword", "Axe"})
	sameDescription(t, figure().HiddenParts(hiding(model, "Hand")), []string{})
	sameDescription(t, len(soldier().Materials()), 5)
	sameDescription(t, armoured(soldier()).Variants(), []string{"Gilded", "Winter", "Summer"})
}

func TestOutfitsFindTheirParts(t *testing.T) {
	type names = []string
	for want, opts := range map[string]scene.OutfitOptions{
		"Cloth Steel Leather Steel Cloth": {},
		"Cloth - - Steel Cloth":           {Hide: names{"Sword"}},
		"- Steel Leather Steel -":         {Hide: names{"Torso", "#4"}},
		"Cloth - - - Cloth":               {Hide: names{"Hand"}},
		"Cloth Steel Leather - Cloth":     {Hide: names{"Hand"}, Show: names{"Sword"}},
		"- - - Steel Cloth":               {Hide: names{"Sword", "Body"}, Show: names{"Hand"}},
		"Fur Gold Leather Gold Cloth":     {Variants: names{"Gilded", "Winter"}},
	} {
		sameDescription(t, sketch(soldier(), opts), want)
	}
	opts := scene.OutfitOptions{Hide: names{"Hand"}, Show: names{"Mace"}, Variants: names{"Summer", "Gilded"}}
	sameDescription(t, sketch(armoured(soldier()), opts), "Cloth - - - Cloth Silk - - Gold Cloth")
}

func TestTheNarrowestNameGivesAPartItsColour(t *testing.T) {
	red, green, blue, white := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{1, 1, 1}
	colours := map[string]color.NRGBA{"Hand": {R: 255}, "Steel": {G: 255}, "Axe": {B: 255}, "Fur": {R: 255}}
	for variant, want := range map[string][]mgl32.Vec3{"Gilded": {white, green, red, blue, white}, "Winter": {red, green, red, blue, white}} {
		for i, part := range worn(soldier(), scene.OutfitOptions{Colors: colours, Variants: []string{variant}}) {
			within(t, variant, part.Color, want[i], 0)
		}
	}
}

func TestOutfitsThatDrawTheSameAreEqual(t *testing.T) {
	model := soldier()
	if hiding(model, "Hand") != hiding(model, "Axe", "Blade") || hiding(model, "Axe") == hiding(model, "Sword") || hiding(model) != (scene.Outfit{}) {
		t.Error("outfits are not compared by what they draw")
	}
}

func TestWrongNamesInAnOutfitGetSuggestions(t *testing.T) {
	for want, opts := range map[string]scene.OutfitOptions{
		`soldier has no part "sword"; did you mean "Sword"?`: {Hide: []string{"sword"}},
		`no part "Hands"; did you mean "Hand"?`:              {Show: []string{"Hands"}},
		`no part ""; it has ["Body" "Sword" "Axe" "#4"`:      {Hide: []string{""}},
		`no variant "Autumn"; it has ["Gilded" "Winter"]`:    {Variants: []string{"Autumn"}},
		`no part or material "Stele"; did you mean "Steel"?`: {Colors: map[string]color.NRGBA{"Stele": {}}},
	} {
		_, err := soldier().NewOutfit(opts)
		failsWith(t, err, want)
	}
}

func materialsUnder(model *scene.Model, variant string) (materials []asset.Material, textures []*image.NRGBA) {
	data := hidden.Of(model)
	for _, part := range worn(model, scene.OutfitOptions{Variants: []string{variant}}) {
		materials, textures = append(materials, data.Materials[part.Material]), append(textures, nil)
		if i := data.Materials[part.Material].Maps[asset.BaseColorMap].Image; i != asset.None {
			textures[len(textures)-1] = data.Images[i].Pixels
		}
	}
	return materials, textures
}

func TestADyeChangesOneHueAndKeepsItsShades(t *testing.T) {
	plain := soldier()
	model := must(plain.WithVariants(scene.Variant{Name: "Blue", Dyes: []scene.Dye{
		{From: color.NRGBA{200, 40, 40, 255}, To: color.NRGBA{20, 60, 220, 255}},
		{From: color.NRGBA{G: 188}, To: color.NRGBA{R: 255, G: 255, B: 255}},
	}}))
	succeeds(t, hidden.Of(model).Validate())
	materials, textures := materialsUnder(model, "Blue")
	sameDescription(t, textures[0].Pix, []uint8{20, 60, 220, 255, 10, 30, 110, 255, 240, 190, 150, 255, 128, 128, 128, 255})
	sameDescription(t, materials[2].BaseColor, mgl32.Vec4{1, 1, 1, 1})
	if added := len(hidden.Of(model).Materials) - len(hidden.Of(plain).Materials); textures[4] != textures[0] || added != 2 {
		t.Errorf("%d materials were added, or the texture was dyed twice", added)
	}
	if _, textures = materialsUnder(plain, "Gilded"); textures[0].Pix[0] != 200 || len(plain.Variants()) != 2 {
		t.Error("the first model was changed")
	}
}

func TestATextureIsCopiedIntoAVariant(t *testing.T) {
	atlas := image.NewNRGBA(image.Rect(0, 0, 3, 3))
	atlas.SetNRGBA(1, 2, color.NRGBA{9, 8, 7, 1})
	grey := &image.Gray{Pix: []uint8{50}, Stride: 1, Rect: image.Rect(5, 5, 6, 6)}
	model := must(soldier().WithVariants(
		scene.Variant{Name: "New", Texture: atlas.SubImage(image.Rect(1, 1, 2, 3))},
		scene.Variant{Name: "Gilded", Parts: []string{"Body"}, Texture: grey},
	))
	clear(atlas.Pix)
	succeeds(t, hidden.Of(model).Validate())
	_, textures := materialsUnder(model, "New")
	if sameDescription(t, textures[0].Pix, []uint8{0, 0, 0, 0, 9, 8, 7, 1}); textures[4] != textures[0] || textures[1] != nil {
		t.Error("it did not replace just the textures that there were")
	}
	materials, textures := materialsUnder(armoured(model), "Gilded")
	if sameDescription(t, textures[0].Pix, []uint8{50, 50, 50, 255}); textures[4].Pix[0] != 200 || materials[1].Name != "Gold" || materials[6].Name != "Gold" {
		t.Error("adding to a variant changed its other parts")
	}
}

func TestATextureIsHandedOutAsACopy(t *testing.T) {
	model := soldier()
	clear(must(model.Texture("Cloth")).Pix)
	sameDescription(t, must(model.Texture("Body")).NRGBAAt(1, 0), color.NRGBA{100, 20, 20, 255})
	for name, want := range map[string]string{"Hand": `no base colour texture on "Hand"`, "Bdoy": `did you mean "Body"?`} {
		_, err := model.Texture(name)
		failsWith(t, err, want)
	}
}

func TestBadVariantsAreRefused(t *testing.T) {
	texture, red := image.NewGray(image.Rect(0, 0, 1, 1)), color.NRGBA{R: 255}
	for want, variant := range map[string]scene.Variant{
		"give it a Name":                     {Texture: texture},
		"give it a Texture or Dyes":          {Name: "a"},
		`did you mean "Cloth"?`:              {Name: "a", Texture: texture, Parts: []string{"Cloths"}},
		`"Blade" has no texture coordinates`: {Name: "a", Texture: texture, Parts: []string{"Sword"}},
		"no pixels":                          {Name: "a", Texture: &image.Gray{}},
		"scale it down":                      {Name: "a", Texture: image.NewUniform(red)},
		"too near grey":                      {Name: "a", Dyes: []scene.Dye{{To: red}}},
		"from 0 to 180 degrees, not NaN":     {Name: "a", Dyes: []scene.Dye{{From: red, Range: float32(math.NaN())}}},
		"a hue near that of #0000ff":         {Name: "a", Dyes: []scene.Dye{{From: color.NRGBA{B: 255}}}},
	} {
		_, err := soldier().WithVariants(variant)
		failsWith(t, err, want)
	}
}
