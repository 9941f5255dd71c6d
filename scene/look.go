package scene

import (
	"fmt"
	"image/color"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/hidden"
)

// A Look is how one character differs from the rest of its crowd. The zero value is the model as its
// file has it. Looks can be compared, and characters whose looks are equal share one record.
type Look struct {
	// Outfit says which parts show, and in what colours and materials.
	Outfit Outfit
	// Fade goes from 0, solid, to 1, unseen. A value past either end counts as that end.
	Fade float32
	// Glow is how much light of GlowColor the character gives off, beyond what its materials do.
	// At 1, it is as bright as a white surface in the sun. Below 0 it counts as 0.
	Glow      float32
	GlowColor color.NRGBA // the default is white
	// Outline is the width of a line around the character, in pixels, up to 16. Below 0 it counts as 0.
	Outline      float32
	OutlineColor color.NRGBA // the default is white
	// NoShadow keeps the character from casting a shadow.
	NoShadow bool
}

// SetLook changes how a character looks. It costs the same for any model, and is cheap enough to call for
// thousands of characters in every frame.
func (c *Crowd) SetLook(character graph.Character, look Look) error {
	if !c.Has(character) {
		return graph.ErrStale
	}
	if err := look.check(c.model); err != nil {
		return err
	}
	c.state().SetLook(c.slot(character), hidden.Of(c.model), look.key())
	return nil
}

// Look returns what [Crowd.SetLook] last gave a character, with each number brought into its range.
func (c *Crowd) Look(character graph.Character) (Look, error) {
	if !c.Has(character) {
		return Look{}, graph.ErrStale
	}
	key := c.view().LookKey(c.slot(character))
	return Look{
		Outfit: c.model.outfit(key.Outfit), Fade: key.Fade, NoShadow: key.NoShadow,
		Glow: key.Glow, GlowColor: key.GlowColor, Outline: key.Outline, OutlineColor: key.OutlineColor,
	}, nil
}

func (l *Look) check(model *Model) error {
	switch {
	case !finite(l.Fade, l.Glow, l.Outline):
		return fmt.Errorf("a look with Fade %v, Glow %v and Outline %v: %w", l.Fade, l.Glow, l.Outline, graph.ErrNotFinite)
	case l.Glow > crowdstate.MaxGlow:
		return fmt.Errorf("a Glow of %v is past the limit of %d", l.Glow, crowdstate.MaxGlow)
	case l.Outline > crowdstate.MaxOutline:
		return fmt.Errorf("an Outline of %v pixels is past the limit of %d", l.Outline, crowdstate.MaxOutline)
	case l.Outfit.model != nil && l.Outfit.model != hidden.Of(model):
		return fmt.Errorf("the outfit was made by another model than the crowd's %s; make it with crowd.Model().NewOutfit", model.Name())
	}
	return nil
}

func (l *Look) key() crowdstate.LookKey {
	return crowdstate.LookKey{
		Outfit: l.Outfit.key, Fade: min(max(l.Fade, 0), 1), NoShadow: l.NoShadow,
		Glow: max(l.Glow, 0), GlowColor: l.GlowColor, Outline: max(l.Outline, 0), OutlineColor: l.OutlineColor,
	}
}
