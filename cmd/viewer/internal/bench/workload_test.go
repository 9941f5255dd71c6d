package bench

import (
	"math"
	"testing"

	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
)

func TestWorkloadFollowsItsFormula(t *testing.T) {
	cast, err := stage.Load(stage.Source{Blend: []string{"Idle", "Walk", "Run"}})
	if err != nil {
		t.Fatal(err)
	}
	w, err := newWorkload(cast, 4, 0)
	if err != nil {
		t.Fatal(err)
	}
	const phase, offset = 1015568748.0 / (1 << 32), 1586005467.0 / (1 << 32)
	progress := phase
	for frame := range 300 {
		if err := w.step(); err != nil {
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

func TestHeavyWorkloadUsesAllThatItClaims(t *testing.T) {
	for _, clips := range [][]string{{"Idle", "Walk", "Run"}, {"1"}} {
		plain, err := stage.Load(stage.Source{Blend: clips})
		if err != nil {
			t.Fatal(err)
		}
		cast, mask, err := heavy(plain, false)
		if err != nil || mask != "Chest" {
			t.Fatalf("the mask is %q, %v", mask, err)
		}
		w, err := newWorkload(cast, 4, 0)
		if err != nil {
			t.Fatal(err)
		}
		var steps, drained, reported, most int
		var transitions [2]int
		for range 240 {
			if err := w.step(); err != nil {
				t.Fatal(err)
			}
			drained += w.events
			for _, event := range w.stage.Crowd.Events() {
				reported++
				switch event.Type {
				case graph.ClipFired:
					steps++
				case graph.TransitionBegan:
					transitions[event.Layer]++
				}
			}
			pose, _ := w.stage.Crowd.Pose(w.stage.Characters[0])
			if most = max(most, int(pose.Layers[0].Count)); pose.Blendings[pose.Layers[1].Blending].Mask == nil {
				t.Fatal("the upper layer has no mask")
			}
		}
		if steps < 8 || min(transitions[0], transitions[1]) < 8 || drained != reported || most < len(clips) {
			t.Errorf("%q: %d footsteps, %v transitions, %d of %d events drained, at most %d samples", clips, steps, transitions, drained, reported, most)
		}
	}
}

func TestMedian(t *testing.T) {
	self := func(x float64) float64 { return x }
	if odd, even := median([]float64{9, 1, 2}, self), median([]float64{9, 1, 2, 3}, self); odd != 2 || even != 2.5 {
		t.Errorf("the medians are %v and %v", odd, even)
	}
}

// A crowd of this size has its memory measured first, on a sample that must play the same graph.
func TestALargeBuiltInCrowdPlaysTheHeavyGraph(t *testing.T) {
	_, step := gameOf(t, Case{Heavy: true, Count: 5000}, "Idle", "Walk", "Run")
	step()
}
