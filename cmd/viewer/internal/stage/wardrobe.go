package stage

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image/color"
	"slices"

	"github.com/throng/throng/scene"
)

// MaxTeams is the most teams that a crowd may have. Each may take a copy of the model's textures.
const MaxTeams = 16

// A Wardrobe says how a crowd's characters look. Its lists are replaced and never changed, so copies may share them.
type Wardrobe struct {
	Hide, Show []string
	// OneOf are sets of parts, of which each character shows one that is not in Hide. An empty name is none.
	OneOf [][]string
	// Variants are those of which each character has one. An empty name is the model's own materials.
	Variants []string
	// Vary fills OneOf and Variants from the model, where they are empty.
	Vary  bool
	Teams Teams
}

// Teams divide a crowd into bands, from left to right. With no Parts and no Hue, their colours are tints.
type Teams struct {
	Colors []color.NRGBA
	Parts  []string    // the parts or materials that take the colour
	Hue    color.NRGBA // unless zero, the colour in the textures that is dyed
}

// Dyes tells whether the teams need variants of the model.
func (t Teams) Dyes() bool { return len(t.Colors) > 0 && t.Hue != color.NRGBA{} }

// TeamVariant names the variant that dyes a team, which counts from 0.
func TeamVariant(team int) string { return fmt.Sprintf("(team %d)", team+1) }

// IsPlain tells whether the wardrobe leaves every character as the file has it.
func (w Wardrobe) IsPlain() bool {
	return !w.Vary && len(w.Hide)+len(w.Show)+len(w.OneOf)+len(w.Variants)+len(w.Teams.Colors) == 0
}

// prepare checks the wardrobe against a model, and returns the model with a variant for each team that is dyed.
func (w Wardrobe) prepare(model *scene.Model) (*scene.Model, error) {
	if err := w.check(model); err != nil || !w.Teams.Dyes() {
		return model, err
	}
	var variants []scene.Variant
	for team, to := range w.Teams.Colors {
		variants = append(variants, scene.Variant{Name: TeamVariant(team), Parts: w.Teams.Parts, Dyes: []scene.Dye{{From: w.Teams.Hue, To: to}}})
	}
	return model.WithVariants(variants...)
}

// check looks up every name, also those that no character happens to get.
func (w Wardrobe) check(model *scene.Model) error {
	isEmpty := func(name string) bool { return name == "" }
	_, err := model.NewOutfit(scene.OutfitOptions{
		Hide: w.Hide, Show: slices.Concat(w.Show, slices.DeleteFunc(slices.Concat(w.OneOf...), isEmpty)),
		Variants: slices.DeleteFunc(slices.Clone(w.Variants), isEmpty), Colors: colouring(w.Teams.Parts, color.NRGBA{}),
	})
	return err
}

func colouring(parts []string, c color.NRGBA) map[string]color.NRGBA {
	colours := map[string]color.NRGBA{}
	for _, part := range parts {
		colours[part] = c
	}
	return colours
}

// Dress gives each character its outfit, and leaves the rest of its look. A character keeps its choices
// while the wardrobe's sets stay the same. The teams must be those that the cast was loaded with.
func (s *Stage) Dress(w Wardrobe) error {
	model := s.Crowd.Model()
	if err := w.check(model); err != nil {
		return err
	}
	w = w.Resolved(model)
	sets, teams := append(w.choices(), w.Variants), w.Teams.Colors
	dice, picks, outfits := Dice(3), make([]string, len(sets)), map[string]scene.Outfit{}
	var key []byte
	for i, character := range s.Characters {
		team := i % s.Grid.Columns * len(teams) / s.Grid.Columns
		key = append(key[:0], byte(team))
		for k, set := range sets {
			pick := int(dice.Roll() * float64(len(set)))
			if key = binary.AppendUvarint(key, uint64(pick)); len(set) > 0 {
				picks[k] = set[pick]
			}
		}
		look, err := s.Crowd.Look(character)
		outfit, made := outfits[string(key)]
		if !made && err == nil {
			outfit, err = model.NewOutfit(w.outfit(picks[:len(w.OneOf)], picks[len(w.OneOf)], team))
			outfits[string(key)] = outfit
		}
		if len(teams) > 0 && len(w.Teams.Parts) == 0 && !w.Teams.Dyes() {
			err = cmp.Or(err, s.Crowd.SetTint(character, teams[team]))
		}
		look.Outfit = outfit
		if err := cmp.Or(err, s.Crowd.SetLook(character, look)); err != nil {
			return err
		}
	}
	return nil
}

// choices returns the sets of parts, without those that are hidden by name.
func (w Wardrobe) choices() (sets [][]string) {
	for _, set := range w.OneOf {
		sets = append(sets, without(set, w.Hide...))
	}
	return sets
}

// outfit describes one character's, given its part of each set.
func (w Wardrobe) outfit(parts []string, variant string, team int) scene.OutfitOptions {
	inSets := without(slices.Concat(w.OneOf...), "")
	opts := scene.OutfitOptions{
		Hide: slices.Concat(w.Hide, inSets), Show: slices.Concat(without(w.Show, inSets...), without(parts, "")),
		Variants: without([]string{variant}, ""),
	}
	if w.Teams.Dyes() {
		opts.Variants = append(opts.Variants, TeamVariant(team))
	} else if len(w.Teams.Colors) > 0 {
		opts.Colors = colouring(w.Teams.Parts, w.Teams.Colors[team])
	}
	return opts
}

// without returns a copy of a list that lacks some names.
func without(names []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}
