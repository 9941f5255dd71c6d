package studio

import (
	"math"
	"strings"
	"testing"

	"github.com/throng/throng/cmd/viewer/internal/stage"
)

func TestOnlyANewSizeOfCrowdMovesTheSelection(t *testing.T) {
	s := startAmongFiles(t, stage.Source{Model: "hero.glb", Graph: "walk.json"}, 1)
	succeed(t, s.SetCount(25))
	if front := 25 - s.Stage.Grid.Columns; s.Selected < front {
		t.Errorf("character %d is selected, but the front row starts at %d", s.Selected, front)
	}
	s.Selected = 3
	if succeed(t, s.SetCount(25)); s.Selected != 3 {
		t.Errorf("restaging the same crowd moved the selection from 3 to %d", s.Selected)
	}
}

func TestTooLargeACrowdIsRefusedAndTheOldOneStays(t *testing.T) {
	s := startAmongFiles(t, stage.Source{}, 4)
	if err := s.SetCount(math.MaxInt32); err == nil || !strings.Contains(err.Error(), "limit of 8000000") || len(s.Stage.Characters) != 4 {
		t.Errorf("the error is %v, and the crowd has %d characters", err, len(s.Stage.Characters))
	}
}
