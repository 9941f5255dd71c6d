package bench

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

const (
	width, height = 1280, 720
	dt            = 1.0 / 60
	sweepFrames   = 240
)

// A Workload is a crowd in which every character's speed changes in every frame. It and its scene
// are simple enough to build again, exactly, in another engine.
type Workload struct {
	stage   *stage.Stage
	threads int
	speed   graph.FloatID
	fastest float64
	offsets []float64 // each character's place in the sweep; nil if there is no speed to sweep
}

// NewWorkload stands count characters on a grid, all in view.
func NewWorkload(cast *stage.Cast, count int) (*Workload, error) {
	w := &Workload{threads: cast.Options.Threads, fastest: 2}
	dice := stage.Dice(1)
	var err error
	w.stage, err = stage.Arrange(cast, count, func(spawn *scene.Spawn) {
		spawn.CycleOffset = float32(dice.Roll())
		w.offsets = append(w.offsets, dice.Roll())
	})
	if err != nil {
		return nil, err
	}
	if clips := len(cast.Source.Blend); clips > 0 {
		w.fastest = float64(clips - 1)
	}
	fixed := slices.ContainsFunc(cast.Source.Settings, func(s stage.Setting) bool { return s.Name == stage.BlendParameter })
	if w.speed, err = cast.Graph.Float(stage.BlendParameter); err != nil || fixed {
		w.offsets = nil
	}
	w.setScene(cast.Model)
	return w, nil
}

func (w *Workload) setScene(model *scene.Model) {
	lo, hi := model.Bounds()
	centre := lo.Add(hi).Mul(0.5)
	reach := 0.9 * float32(w.stage.Grid.Columns+1) * w.stage.Grid.Spacing
	s := &w.stage.Scene
	s.Camera = scene.Camera{
		Eye: centre.Add(mgl32.Vec3{0, reach, reach}), Target: centre,
		FieldOfView: math.Pi / 4, Near: reach / 10, Far: 4 * reach,
	}
	s.Sun = scene.Sun{From: mgl32.Vec3{1, 2, 3}, Color: color.NRGBA{0xff, 0xff, 0xff, 0xff}, Intensity: 3}
	s.Background = color.NRGBA{0x30, 0x38, 0x40, 0xff}
}

// step sets each speed from a triangle wave, and steps the graphs.
func (w *Workload) step(frame int) error {
	crowd, swept := w.stage.Crowd, float64(frame%sweepFrames)/sweepFrames
	for i, offset := range w.offsets {
		phase := offset + swept
		speed := w.fastest * math.Abs(2*(phase-math.Floor(phase))-1)
		if err := crowd.SetFloat(w.stage.Characters[i], w.speed, float32(speed)); err != nil {
			return err
		}
	}
	return crowd.Step(dt)
}
