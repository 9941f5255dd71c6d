package bench

import (
	"cmp"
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
)

// A workload is a crowd in which every character's speed changes in every frame. On the grid, it
// and its scene are simple enough to build again, exactly, in another engine.
type workload struct {
	stage   *stage.Stage
	waves   []wave
	offsets []uint32 // each character's place in the waves, of 2^32
	motion  *motion  // nil on the grid
	frame   int
	events  int // drained in the last step
}

// A wave takes a parameter from its peak to 0 and back.
type wave struct {
	parameter graph.FloatID
	peak      float32
	frames    int
}

// newWorkload stands count characters, of which visible are on a grid in view; 0 is all.
func newWorkload(cast *stage.Cast, count, visible int) (*workload, error) {
	visible = cmp.Or(visible, count)
	w := &workload{offsets: make([]uint32, 0, count)}
	seen, unseen := stage.NewGrid(cast.Model, visible), stage.NewGrid(cast.Model, count)
	behind := mgl32.Vec3{0, 0, 100*reach(seen) + float32(unseen.Rows)*unseen.Spacing}
	seenDice, unseenDice, shown := stage.Dice(1), stage.Dice(2), 0
	var err error
	w.stage, err = stage.Arrange(cast, count, func(spawn *scene.Spawn) {
		// Those in view are spread through the slots, as they would be in a game.
		slot := len(w.offsets)
		dice, place := &unseenDice, unseen.Place(slot).Add(behind)
		if slot*visible >= shown*count {
			dice, place = &seenDice, seen.Place(shown)
			shown++
		}
		spawn.Transform, spawn.CycleOffset = mgl32.Translate3D(place.Elem()), float32(dice.Roll())
		w.offsets = append(w.offsets, uint32(dice.Roll()*(1<<32)))
	})
	if err != nil {
		return nil, err
	}
	w.addWaves(cast)
	w.setScene(cast.Model, reach(seen))
	return w, nil
}

func (w *workload) addWaves(cast *stage.Cast) {
	fastest := float32(2)
	if clips := len(cast.Source.Blend); clips > 0 {
		fastest = float32(clips - 1)
	}
	w.addWave(cast, stage.BlendParameter, fastest, 240)
	w.addWave(cast, heavySideways, 2, 150)
}

// addWave sweeps a parameter, if the graph has it and the user has not set it.
func (w *workload) addWave(cast *stage.Cast, name string, peak float32, frames int) {
	fixed := slices.ContainsFunc(cast.Source.Settings, func(s stage.Setting) bool { return s.Name == name })
	if parameter, err := cast.Graph.FindFloat(name); err == nil && !fixed {
		w.waves = append(w.waves, wave{parameter, peak, frames})
	}
}

func reach(grid stage.Grid) float32 { return 0.9 * float32(grid.Columns+1) * grid.Spacing }

func (w *workload) setScene(model *scene.Model, reach float32) {
	lo, hi := model.Bounds()
	centre := lo.Add(hi).Mul(0.5)
	s := &w.stage.Scene
	s.Camera = scene.Camera{
		Eye: centre.Add(mgl32.Vec3{0, reach, reach}), Target: centre,
		FieldOfView: math.Pi / 4, Near: reach / 10, Far: 4 * reach,
	}
	s.Sun = scene.Sun{From: mgl32.Vec3{1, 2, 3}, Color: color.NRGBA{0xff, 0xff, 0xff, 0xff}, Intensity: 3}
	s.Background = color.NRGBA{0x30, 0x38, 0x40, 0xff}
}

// step sets the parameters, steps the graphs and drains their events.
func (w *workload) step() error {
	if w.motion != nil {
		if err := w.motion.step(w.stage, w.frame); err != nil {
			return err
		}
	}
	animator := w.stage.Crowd.Animator
	for _, wave := range w.waves {
		if err := wave.set(animator, w.stage.Characters, w.offsets, w.frame); err != nil {
			return err
		}
	}
	w.frame, w.events = w.frame+1, 0
	err := animator.Step(dt)
	for events, i := animator.Events(), 0; i < len(events); i++ {
		if events[i].Type != graph.EventsDropped {
			w.events++
		}
	}
	return err
}

// set counts toward the host's time, so it keeps phases in integers that wrap, which is cheaper than fractions.
func (v wave) set(animator *graph.Animator, characters []graph.Character, offsets []uint32, frame int) error {
	const sign = 1 << 31
	shift, scale := uint32(uint64(frame%v.frames)<<32/uint64(v.frames))+sign, v.peak/sign
	offsets = offsets[:len(characters)]
	for i, character := range characters {
		signed := float32(int32(offsets[i]+shift)) * scale
		if err := animator.SetFloat(character, v.parameter, math.Float32frombits(math.Float32bits(signed)&^sign)); err != nil {
			return err
		}
	}
	return nil
}
