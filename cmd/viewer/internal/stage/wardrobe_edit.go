package stage

import (
	"slices"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/scene"
)

// Resolved returns the wardrobe with what Vary stands for written out.
func (w Wardrobe) Resolved(model *scene.Model) Wardrobe {
	if w.Vary && len(w.OneOf) == 0 {
		w.OneOf = alternatives(hidden.Of(model))
	}
	if own := w.OwnVariants(model); w.Vary && len(w.Variants) == 0 && len(own) > 0 {
		w.Variants = append([]string{""}, own...)
	}
	w.Vary = false
	return w
}

// OwnVariants lists a model's variants, without those that dye the teams.
func (w Wardrobe) OwnVariants(model *scene.Model) []string {
	variants := model.Variants()
	for team := range w.Teams.Colors {
		variants = without(variants, TeamVariant(team))
	}
	return variants
}

// alternatives guesses which parts are meant to be shown one at a time: rigid ones that hang from the
// same joint and overlap there, as the weapons in a hand do, and two eyes do not.
func alternatives(model *asset.Model) [][]string {
	type cluster struct {
		parent int
		box    crowdstate.Extent
		names  []string
	}
	var clusters []cluster
	for i, positions := range posing.New(model).Rest().Vertices() {
		node := &model.Joints[model.Parts[i].Joint]
		if model.Parts[i].Skin != asset.None || node.Name == "" || node.Parent == asset.None {
			continue
		}
		box := crowdstate.NoExtent()
		for _, position := range positions {
			box.Add(position, position)
		}
		at := slices.IndexFunc(clusters, func(c cluster) bool {
			return c.parent == node.Parent && (slices.Contains(c.names, node.Name) || overlap(&c.box, &box))
		})
		if at < 0 {
			at, clusters = len(clusters), append(clusters, cluster{parent: node.Parent, box: box})
		}
		clusters[at].box.Join(&box)
		clusters[at].names = With(clusters[at].names, node.Name, true)
	}
	var sets [][]string
	for _, c := range clusters {
		if len(c.names) > 1 {
			sets = append(sets, c.names)
		}
	}
	return sets
}

func overlap(a, b *crowdstate.Extent) bool {
	aLo, aHi := a.Corners()
	bLo, bHi := b.Corners()
	for axis := range aLo {
		if aLo[axis] > bHi[axis] || bLo[axis] > aHi[axis] {
			return false
		}
	}
	return true
}

// With returns a copy of a list that has a name, or lacks it.
func With(names []string, name string, present bool) []string {
	if names = without(names, name); present {
		return append(names, name)
	}
	return names
}

// Hidden lists those of the model's parts that no character can show.
func (w Wardrobe) Hidden(model *scene.Model) ([]string, error) {
	outfit, err := model.NewOutfit(scene.OutfitOptions{Hide: w.Hide, Show: slices.Concat(w.Show, without(slices.Concat(w.choices()...), ""))})
	return model.HiddenParts(outfit), err
}

// Showing returns the wardrobe with a part shown or hidden. It lists the part only if it must.
func (w Wardrobe) Showing(model *scene.Model, part string, shown bool) (Wardrobe, error) {
	w.Hide, w.Show = without(w.Hide, part), without(w.Show, part)
	unseen, err := w.Hidden(model)
	if slices.Contains(unseen, part) == shown {
		w.Hide, w.Show = With(w.Hide, part, !shown), With(w.Show, part, shown)
	}
	return w, err
}

// SetOf returns the index of the set in OneOf that has a part, or -1.
func (w Wardrobe) SetOf(part string) int {
	return slices.IndexFunc(w.OneOf, func(set []string) bool { return slices.Contains(set, part) })
}

// Moving returns the wardrobe with a part in another set: a new one past the last, or none at -1.
// A set that is left with no part goes.
func (w Wardrobe) Moving(part string, to int) Wardrobe {
	var sets [][]string
	for i, set := range append(slices.Clip(w.OneOf), nil) {
		if set = With(set, part, i == to); len(without(set, "")) > 0 {
			sets = append(sets, set)
		}
	}
	w.OneOf = sets
	return w
}

// Allowing returns the wardrobe in which a character may, or may not, have none of a set's parts.
func (w Wardrobe) Allowing(set int, none bool) Wardrobe {
	w.OneOf = slices.Clone(w.OneOf)
	w.OneOf[set] = With(w.OneOf[set], "", none)
	return w
}
