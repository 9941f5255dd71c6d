package stage

import (
	"fmt"
	"image/color"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/testenv"
)

func soldierIn(t *testing.T, w Wardrobe) Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), "soldier.gltf")
	if err := os.WriteFile(path, []byte(testenv.Soldier), 0o600); err != nil {
		t.Fatal(err)
	}
	return Source{Model: path, Wardrobe: w}
}

// kinds lists the distinct outfits in a crowd, each as its parts' materials, with "-" for a hidden part.
func kinds(s *Stage) string {
	view, seen := hidden.Of(s.Crowd).View(), map[string]bool{}
	for _, character := range s.Characters {
		var words []string
		for _, part := range view.Outfits()[view.Looks()[view.LookIndex(character.Slot())].Outfit].Parts {
			if words = append(words, "-"); part.Shown {
				words[len(words)-1] = hidden.Of(s.Crowd.Model()).Materials[part.Material].Name[:1]
			}
		}
		seen[strings.Join(words, "")] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(seen)), " ")
}

func TestAWardrobeDressesTheCrowd(t *testing.T) {
	type names = []string
	for want, w := range map[string]Wardrobe{
		"C---C":                               {Hide: names{"Hand"}},
		"C--SC CSL-C":                         {OneOf: []names{{"Sword", "Axe"}}, Show: names{"Axe"}},
		"C---C CSL-C":                         {OneOf: []names{{"Sword", "Axe", ""}}, Hide: names{"Axe"}},
		"CGLGC FSLSC":                         {Variants: names{"Gilded", "Winter"}},
		"C--GC C--SC CGL-C CSL-C F--SC FSL-C": {Vary: true},
	} {
		if got := kinds(newStage(t, soldierIn(t, w), 100)); got != want {
			t.Errorf("%+v gives %s, want %s", w, got, want)
		}
	}
}

func TestEveryNameIsCheckedEvenForOneCharacter(t *testing.T) {
	red := []color.NRGBA{{R: 255, A: 255}}
	for _, w := range []Wardrobe{{OneOf: [][]string{{"Sword", "Sword", "Ax"}}}, {Variants: []string{"", "winter"}}, {Teams: Teams{Colors: red, Parts: []string{"cloth"}}}} {
		if _, err := Load(soldierIn(t, w)); err == nil || !strings.Contains(err.Error(), "did you mean") {
			t.Errorf("%+v gave %v", w, err)
		}
	}
}

func TestTeamsStandInBandsAndColourOnlyWhatIsAsked(t *testing.T) {
	colours := []color.NRGBA{{G: 255, A: 255}, {B: 255, A: 255}}
	for want, teams := range map[string]Teams{
		"[0 0 1] [1 1 1] [1 1 1] 200": {Colors: colours},
		"[1 1 1] [0 0 1] [1 1 1] 200": {Colors: colours, Parts: []string{"Cloth"}},
		"[1 1 1] [1 1 1] [1 1 1] 0":   {Colors: colours, Hue: color.NRGBA{200, 40, 40, 255}},
	} {
		s := newStage(t, soldierIn(t, Wardrobe{Teams: teams, Hide: []string{"Axe"}}), 16)
		view, model := hidden.Of(s.Crowd).View(), hidden.Of(s.Crowd.Model())
		describe := func(i int) string { // its tint, the colours of its body and its sword, and the red in its first texel
			parts := view.Outfits()[view.Looks()[view.LookIndex(i)].Outfit].Parts
			return fmt.Sprint(view.Instances()[i].Tint, parts[0].Color, parts[1].Color, model.Images[model.Materials[parts[0].Material].Maps[0].Image].Pixels.Pix[0])
		}
		if describe(2) != want || describe(15) != want || describe(1) == want && view.LookIndex(1) == view.LookIndex(2) {
			t.Errorf("the second team has %s, want %s, and the first %s", describe(2), want, describe(1))
		}
	}
}

func TestEditingAWardrobe(t *testing.T) {
	model := newStage(t, soldierIn(t, Wardrobe{}), 1).Crowd.Model()
	w := Wardrobe{Hide: []string{"Hand"}}
	for _, step := range []struct {
		part  string
		shown bool
		want  string
	}{{"Axe", true, "[Sword] [Hand] [Axe]"}, {"Body", false, "[Body Sword] [Hand Body] [Axe]"}, {"Axe", false, "[Body Sword Axe] [Hand Body] []"}} {
		w, _ = w.Showing(model, step.part, step.shown)
		if unseen, err := w.Hidden(model); err != nil || fmt.Sprint(unseen, w.Hide, w.Show) != step.want {
			t.Errorf("after %+v: %v %v %v, %v", step, unseen, w.Hide, w.Show, err)
		}
	}
	two := Wardrobe{}.Moving("Axe", 0).Moving("Sword", 1).Allowing(1, true)
	one := two.Moving("Sword", 0)
	if got := fmt.Sprintf("%q %q %d %d", two.OneOf, one.OneOf, two.SetOf("Sword"), one.Moving("Axe", -1).SetOf("Axe")); got != `[["Axe"] ["Sword" ""]] [["Axe" "Sword"]] 1 -1` {
		t.Errorf("the sets are %s", got)
	}
}

func TestVaryFindsTheKnightsWeapons(t *testing.T) {
	model := newStage(t, Source{Model: testenv.Shared(t, "assets", "knight.glb")}, 1).Crowd.Model()
	sets := Wardrobe{Vary: true}.Resolved(model).OneOf
	if len(sets) != 2 || len(sets[0])+len(sets[1]) != 7 {
		t.Errorf("the sets are %q, want one for each hand", sets)
	}
}
