package render_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func TestOneCallForAllLevelsDrawsTheSamePicture(t *testing.T) {
	able, s := gputest.Open(t), avenue(t)
	if !hidden.Of(able).Features.MultiDraw {
		t.Skip("the device draws one command at a time")
	}
	unable := gputest.OpenForced(t, gpu.Force{DirtyMemory: true, Features: func(f *gpu.Features) { f.MultiDraw = false }})
	options := render.Options{SkinBudget: 100_000}
	merged, apart := newOffscreen(t, able, 200, options), newOffscreen(t, unable, 200, options)
	// Lavapipe gets draw counts right so long as every indirect draw has one, as here.
	onLavapipe := strings.Contains(hidden.Of(able).Info.Name, "llvmpipe")
	counted := newOffscreen(t, gputest.OpenForced(t, gpu.Force{Features: func(f *gpu.Features) { f.DrawCount = f.DrawCount || onLavapipe }}), 200, options)
	compare := func(crowd string, calls int) {
		t.Helper()
		if count := differing(shoot(t, merged, s), shoot(t, apart, s), 0); count > 0 {
			t.Errorf("%s, %d pixels differ", crowd, count)
		}
		if count := differing(shoot(t, merged, s), shoot(t, counted, s), 0); count > 0 {
			t.Errorf("%s, %d pixels differ with draw counts", crowd, count)
		}
		few, many := merged.Stats(), apart.Stats()
		if few.ComputeSkinned == 0 || few.ComputeSkinned == few.Visible {
			t.Errorf("%s, %d of %d fitted the budget, so a path is untried", crowd, few.ComputeSkinned, few.Visible)
		}
		if few.DrawCalls != calls || many.DrawCalls < 8*calls {
			t.Errorf("%s, there were %d calls, want %d, and %d without the feature", crowd, few.DrawCalls, calls, many.DrawCalls)
		}
	}
	const cascades, paths, packed, ground = 4, 2, 1, 1
	compare("with no looks", cascades+paths+packed+ground)
	for i := range 16 {
		character, _ := s.Crowds[0].At(4 * i)
		check(t, s.Crowds[0].SetLook(character, scene.Look{Outline: 2, OutlineColor: color.NRGBA{R: 255, A: 255}}))
	}
	compare("with outlines", cascades+2*paths+packed+ground)
}
