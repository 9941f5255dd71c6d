package main

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/throng/throng/cmd/viewer/internal/stage"
)

type lookFlags struct {
	Hide     []string `sep:"none" placeholder:"PART" help:"Hide a part, or all that hang under a node. Repeatable."`
	Show     []string `sep:"none" placeholder:"PART" help:"Show a part that --hide or the file hides. Repeatable."`
	OneOf    []string `sep:"none" placeholder:"A,B,C" help:"Give each character one of these parts; an empty name is none of them. Repeatable."`
	Variant  []string `sep:"none" placeholder:"NAME" help:"Use a material variant. If repeated, each character has one of them."`
	Vary     bool     `help:"Choose --one-of and --variant from the model: overlapping parts on one joint, and all its variants."`
	Teams    []colour `placeholder:"COLOR,COLOR" help:"Divide the crowd into teams of these colours, such as red or 2860d8."`
	TeamPart []string `sep:"none" placeholder:"PART" help:"Colour only this part or material by team. Repeatable."`
	TeamHue  *colour  `placeholder:"COLOR" help:"Turn this colour of the textures into each team's, and leave other hues."`
}

// checkWith also checks the model's flags, whose AfterApply a command's own hides from kong.
func (f *lookFlags) checkWith(model *modelFlags) error {
	if len(f.Teams) == 0 && (len(f.TeamPart) > 0 || f.TeamHue != nil) {
		return errors.New("--team-part and --team-hue need --teams, as in --teams red,blue")
	}
	if len(f.Teams) > stage.MaxTeams {
		return fmt.Errorf("--teams: %d are past the limit of %d", len(f.Teams), stage.MaxTeams)
	}
	return model.AfterApply()
}

func (f *lookFlags) wardrobe() stage.Wardrobe {
	w := stage.Wardrobe{Hide: f.Hide, Show: f.Show, Variants: f.Variant, Vary: f.Vary, Teams: stage.Teams{Parts: f.TeamPart}}
	for _, list := range f.OneOf {
		names := strings.Split(list, ",")
		for i := range names {
			names[i] = strings.TrimSpace(names[i])
		}
		w.OneOf = append(w.OneOf, names)
	}
	for _, c := range f.Teams {
		w.Teams.Colors = append(w.Teams.Colors, color.NRGBA(c))
	}
	if f.TeamHue != nil {
		w.Teams.Hue = color.NRGBA(*f.TeamHue)
	}
	return w
}

func (f *lookFlags) dressed(src stage.Source) stage.Source {
	src.Wardrobe = f.wardrobe()
	return src
}

// A colour is written as in CSS: a name, or three or six hexadecimal digits with or without a #.
type colour color.NRGBA

func (c *colour) UnmarshalText(text []byte) error {
	word := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(string(text))), "#")
	if named, ok := colornames.Map[word]; ok {
		*c = colour(named)
		return nil
	}
	if len(word) == 3 {
		word = string([]byte{word[0], word[0], word[1], word[1], word[2], word[2]})
	}
	rgb, err := hex.DecodeString(word)
	if err != nil || len(rgb) != 3 {
		return fmt.Errorf("expected a colour such as red or 2860d8, not %q", text)
	}
	*c = colour{rgb[0], rgb[1], rgb[2], 255}
	return nil
}
