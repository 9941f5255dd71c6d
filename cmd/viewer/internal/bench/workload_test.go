package bench

import (
	"math"
	"testing"

	"github.com/throng/throng/cmd/viewer/internal/stage"
)

func TestWorkloadFollowsItsFormula(t *testing.T) {
	cast, err := stage.Load(stage.Source{Blend: []string{"Idle", "Walk", "Run"}})
	if err != nil {
		t.Fatal(err)
	}
	w, err := NewWorkload(cast, 4)
	if err != nil {
		t.Fatal(err)
	}
	const phase, offset = 1015568748.0 / (1 << 32), 1586005467.0 / (1 << 32)
	progress := phase
	for frame := range 300 {
		if err := w.step(frame); err != nil {
			t.Fatal(err)
		}
		speed := math.Abs(4*math.Mod(offset+float64(frame)/240, 1) - 2)
		idle, run := max(1-speed, 0), max(speed-1, 0)
		progress += 1.0 / 60 / (2.4*idle + (1 - idle - run) + 0.7*run)
	}
	if status, _ := w.stage.Crowd.Status(w.stage.Characters[0], 0); math.Abs(status.Progress-progress) > 1e-4 {
		t.Errorf("the first character has played %v cycles, want %v", status.Progress, progress)
	}
}

func TestMedian(t *testing.T) {
	self := func(x float64) float64 { return x }
	if odd, even := median([]float64{9, 1, 2}, self), median([]float64{9, 1, 2, 3}, self); odd != 2 || even != 2.5 {
		t.Errorf("the medians are %v and %v", odd, even)
	}
}
