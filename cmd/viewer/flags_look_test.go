package main

import (
	"slices"
	"testing"

	"github.com/throng/throng/internal/testenv"
)

func TestColoursAreReadAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{"red", " Red", "f00", "#F00", "ff0000", "#FF0000 "} {
		var c colour
		if err := c.UnmarshalText([]byte(text)); err != nil || c != (colour{255, 0, 0, 255}) {
			t.Errorf("%q gives %v, %v", text, c, err)
		}
	}
	for _, text := range []string{"", "#", "ff00", "ff000000", "rød"} {
		if new(colour).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q is taken for a colour", text)
		}
	}
}

func TestInfoListsPartsAndVariants(t *testing.T) {
	inFolder(t, map[string]string{"soldier.gltf": testenv.Soldier})
	info := decodeLines[modelInfo](t, succeed(t, "info", "soldier.gltf", "--json").stdout)[0]
	if !slices.Equal(info.Parts, []string{"Body", "Sword", "Axe", "#4"}) || !slices.Equal(info.Variants, []string{"Gilded", "Winter"}) {
		t.Errorf("the parts are %q, and the variants %q", info.Parts, info.Variants)
	}
}
