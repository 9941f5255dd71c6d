package bench

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/viewer/internal/stage"
)

func blendCast(t *testing.T, clips ...string) *stage.Cast {
	t.Helper()
	cast, err := stage.Load(stage.Source{Blend: clips})
	if err != nil {
		t.Fatal(err)
	}
	return cast
}

func gameOf(t *testing.T, c Case, clips ...string) (w *workload, step func()) {
	t.Helper()
	cast, _, err := c.cast(blendCast(t, clips...))
	if err == nil {
		w, err = c.workload(cast)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w, func() {
		if err := w.step(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestInAGameEveryoneMovesAndNobodyStrays(t *testing.T) {
	for _, game := range Games() {
		w, step := gameOf(t, Case{Game: game, Count: 7}, "Idle", "Walk", "Run")
		transforms := func() (all []mgl32.Mat4) {
			for _, character := range w.stage.Characters {
				transform, err := w.stage.Crowd.Transform(character)
				if err != nil {
					t.Fatal(err)
				}
				all = append(all, transform)
			}
			return all
		}
		step()
		first, eye := transforms(), w.stage.Scene.Camera.Eye
		step()
		for i, now := range transforms() {
			moved := now.Col(3).Sub(first[i].Col(3))
			if moved.Normalize().Dot(now.Col(2)) < 0.99 || moved.Len() == 0 || eye == w.stage.Scene.Camera.Eye {
				t.Errorf("%s: character %d faces %v and moved by %v", game, i, now.Col(2), moved)
			}
		}
		for frame := range 100_000 {
			if err := w.motion.step(w.stage, frame); err != nil {
				t.Fatal(err)
			}
		}
		for i, now := range transforms() {
			if now.Col(3).Sub(first[i].Col(3)).Len() > 10*w.stage.Grid.Spacing || mgl32.Abs(now.Col(2).Len()-1) > 0.01 {
				t.Errorf("%s: character %d went from %v to %v", game, i, first[i], now)
			}
		}
	}
}

func TestTheStreetPlaysAllOfItsGraph(t *testing.T) {
	for _, clips := range [][]string{{"Idle", "Walk", "Run"}, {"1"}} {
		w, step := gameOf(t, Case{Game: Street, Count: 20}, clips...)
		played := map[string]bool{}
		for range 600 {
			step()
			for _, character := range w.stage.Characters {
				for layer := range 3 {
					status, err := w.stage.Crowd.Status(character, layer)
					if err != nil {
						t.Fatal(err)
					}
					played[status.State] = true
				}
			}
		}
		if missed := slices.DeleteFunc([]string{"Rest", "Move", "Hold", "Act", "Breathe", "Action0", "Action9"}, func(state string) bool {
			return played[state]
		}); len(missed) > 0 {
			t.Errorf("%q: nobody played %q", clips, missed)
		}
	}
}
