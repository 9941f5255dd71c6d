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

func TestLookFlagsReachThePicture(t *testing.T) {
	onGPU(t, map[string]string{"soldier.gltf": testenv.Soldier})
	count := func(flags ...string) (red, green, blue int) { // pixels in which that channel stands out
		succeed(t, append([]string{"render", "soldier.gltf", "-o", "a.png", "--size", "96x64", "--count", "4", "--no-ground", "--samples", "1"}, flags...)...)
		img := readPNG(t, "a.png")
		for y := range 64 {
			for x := range 96 {
				switch r, g, b, _ := img.At(x, y).RGBA(); {
				case 2*r > 3*max(g, b):
					red++
				case 2*g > 3*max(r, b):
					green++
				case 2*b > 3*max(r, g):
					blue++
				}
			}
		}
		return red, green, blue
	}
	plain, _, _ := count()
	if red, _, _ := count("--hide", "Body", "--hide", "#4"); plain == 0 || red > 0 {
		t.Errorf("%d of %d pixels of red cloth are left once it is hidden", red, plain)
	}
	if red, green, blue := count("--teams", "lime,blue", "--team-hue", "c82828"); red > 0 || green == 0 || blue == 0 {
		t.Errorf("dyed teams have %d red, %d green and %d blue pixels", red, green, blue)
	}
}

func TestInfoListsPartsAndVariants(t *testing.T) {
	inFolder(t, map[string]string{"soldier.gltf": testenv.Soldier})
	info := decodeLines[modelInfo](t, succeed(t, "info", "soldier.gltf", "--json").stdout)[0]
	if !slices.Equal(info.Parts, []string{"Body", "Sword", "Axe", "#4"}) || !slices.Equal(info.Variants, []string{"Gilded", "Winter"}) {
		t.Errorf("the parts are %q, and the variants %q", info.Parts, info.Variants)
	}
}
