package render_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

func randomLook(random *rand.Rand, model *scene.Model, parts int) scene.Look {
	part := func() string { return fmt.Sprint(random.IntN(parts)) }
	options := scene.OutfitOptions{Hide: []string{part()}, Colors: map[string]color.NRGBA{part(): grey(uint8(100 * random.IntN(3)))}}
	if random.IntN(3) == 0 {
		options.Variants = []string{"green"}
	}
	look := wearing(model, options)
	look.Fade, look.NoShadow = float32(random.IntN(9))/8, random.IntN(4) == 0
	return look
}

// Records and slots are reused, tables grow, and sections split and join. None of it may leave anything stale.
func TestLooksThatKeepChangingDrawAsFreshOnesDo(t *testing.T) {
	const parts, rows = 6, side
	device, model, random := gputest.Open(t), strips(parts), rand.New(rand.NewPCG(1, 1))
	crowd, busy, fresh := stacked(model, rows), newOffscreen(t, device, side, bare()), newOffscreen(t, device, side, bare())
	for round := range 40 {
		for range []int{1, 3, rows, 2}[round%4] {
			slot := random.IntN(rows)
			if setLook(t, crowd, slot, randomLook(random, model, parts)); random.IntN(5) == 0 {
				character, _ := crowd.At(slot)
				transform := must(crowd.Transform(character))
				check(t, crowd.Remove(character))
				must(crowd.Add(scene.Spawn{Transform: transform}))
			}
		}
		for slot := 0; round%8 == 7 && slot < rows; slot++ {
			setLook(t, crowd, slot, scene.Look{})
		}
		shoot(t, fresh, studio()) // it forgets the crowd
		count := differing(shoot(t, busy, studio(crowd)), shoot(t, fresh, studio(crowd)), 0)
		if got, want := busy.Stats(), fresh.Stats(); count > 0 || got.DrawCalls != want.DrawCalls || got.Triangles != want.Triangles {
			t.Fatalf("in round %d, %d pixels differ: %+v, and afresh %+v", round, count, got, want)
		}
	}
}

func TestAFrameOfFadingLooksAllocatesNothing(t *testing.T) {
	model := strips(4)
	crowd, offscreen := stacked(model, 20), newOffscreen(t, gputest.Open(t), 16, bare())
	s, look := studio(crowd), hiding(model, "1")
	look.Outline = 2
	frame := func() {
		for slot := range 10 {
			look.Fade += 0.001
			character, _ := crowd.At(slot)
			check(t, crowd.SetLook(character, look))
		}
		check(t, offscreen.Draw(s))
	}
	for range 4 {
		frame()
	}
	if allocations := testing.AllocsPerRun(5, frame); allocations > 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}
