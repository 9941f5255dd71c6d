package scene_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/scene"
)

func TestAReplayFromAnyCheckpointIsIdentical(t *testing.T) {
	model := figure()
	for seed := range uint64(8) {
		w, r := newWorld(model), rand.New(rand.NewPCG(seed, 2))
		var ring [4]struct {
			scene.Checkpoint
			seed        uint64
			then, after string
		}
		for round := range 40 {
			entry := &ring[r.IntN(len(ring))]
			if entry.then == "" || r.IntN(2) == 0 {
				succeeds(t, entry.Save(w.crowds...))
				entry.seed, entry.then = r.Uint64(), w.describe()
				entry.after = w.play(entry.seed, 80)
				continue
			}
			what := fmt.Sprintf("seed %d, round %d", seed, round)
			succeeds(t, entry.Restore(w.crowds...))
			sameLog(t, what+", restored", w.describe(), entry.then)
			sameLog(t, what+", replayed", w.play(entry.seed, 80), entry.after)
			w.play(r.Uint64(), 40)
		}
	}
}
