package crowdstate

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/graph"
)

func TestEveryNthCountsOnlyOccupiedSlots(t *testing.T) {
	animator, err := graph.NewAnimator(nil, graph.Rig{}, graph.Options{})
	for i := 0; i < 1000 && err == nil; i++ {
		_, err = animator.Add(graph.CharacterOptions{})
	}
	state, random := New(animator, 1), rand.New(rand.NewPCG(1, 2))
	state.Sync(animator)
	var occupied []int
	for character := range animator.All() {
		if slot := character.Slot(); slot/200 == 2 || random.IntN(3) == 0 {
			err = cmp.Or(err, animator.Remove(character))
		} else {
			occupied = append(occupied, slot)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	state.Sync(animator)
	for _, n := range []int{1, 2, 63, 64, 200, 5000} {
		var want []int
		for i := n / 2; i < len(occupied); i += n {
			want = append(want, occupied[i])
		}
		if got := slices.Collect(state.View().EveryNth(n, n/2)); !slices.Equal(got, want) {
			t.Errorf("in steps of %d: got %v, want %v", n, got, want)
		}
	}
}
