package bench

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/viewer/internal/stage"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// A Game is a scene of the kind that games draw, with a sky, ground and shadows, in which every
// character and the camera move. The zero value is none: the plain grid.
type Game string

// The games.
const (
	Horde  Game = "horde"  // seen from a hill
	Street Game = "street" // seen at eye level, on a graph of three layers
	Battle Game = "battle" // seen from a strategy game's camera
)

// Games lists the games.
func Games() []Game { return []Game{Horde, Street, Battle} }

// Count is the usual size of the scene's crowd.
func (g Game) Count() int {
	switch g {
	case Horde:
		return 100_000
	case Street:
		return 10_000
	case Battle:
		return 5000
	}
	return 1000
}

// A formation stands a crowd and its camera. Its lengths are in the longest side of the model, so that
// any model makes the same picture, and its heights are above the ground.
type formation struct {
	// stand gives a character's place, its heading from +Z, and its side.
	stand       func(i int, dice *stage.Dice) (x, z, heading float64, side int)
	eye, target mgl32.Vec3
	pan         float32 // how far the camera drifts to each side
}

func (g Game) formation(count int, eyeLevel float32) formation {
	switch g {
	case Street:
		return street(count, eyeLevel)
	case Battle:
		return battle(count)
	}
	return horde(count)
}

func centred(dice *stage.Dice) float64 { return dice.Roll() - 0.5 }

// scatter puts a character somewhere in its cell of a block, which stretches from the origin toward -Z.
func scatter(i, columns int, spacing float64, dice *stage.Dice) (x, z float64) {
	column, row := float64(i%columns)-float64(columns-1)/2, float64(i/columns)
	return spacing * (column + 0.6*centred(dice)), -spacing * (row + 0.6*centred(dice))
}

// horde is a square that advances on the camera.
func horde(count int) formation {
	const spacing = 0.85
	columns := int(math.Ceil(math.Sqrt(float64(count))))
	depth := spacing * float32(columns)
	hill := 2 + 0.06*depth
	return formation{
		stand: func(i int, dice *stage.Dice) (x, z, heading float64, side int) {
			x, z = scatter(i, columns, spacing, dice)
			return x, z, centred(dice), i % sides
		},
		eye: mgl32.Vec3{0, hill, 1.4 * hill}, target: mgl32.Vec3{0, 0, -0.14 * depth}, pan: hill / 2,
	}
}

// street is a long throng that comes and goes, in which the nearest hide most of the rest.
func street(count int, eyeLevel float32) formation {
	const spacing = 0.7
	columns := int(math.Ceil(math.Sqrt(float64(count)) / 2))
	return formation{
		stand: func(i int, dice *stage.Dice) (x, z, heading float64, side int) {
			x, z = scatter(i, columns, spacing, dice)
			return x, z, math.Pi*math.Round(dice.Roll()) + centred(dice), int(dice.Roll() * float64(sides))
		},
		eye: mgl32.Vec3{0, eyeLevel, 2.5}, target: mgl32.Vec3{0, 0.8 * eyeLevel, -5}, pan: 1,
	}
}

// battle is two armies face to face, in blocks of ten by ten.
func battle(count int) formation {
	const block, gap = 10, 2
	files := int(math.Ceil(math.Sqrt(float64(count))))
	spread := func(n int) float64 { return float64(n + n/block*gap) }
	front := spread(files - 1)
	back := 3 + 0.5*float32(front)
	return formation{
		stand: func(i int, dice *stage.Dice) (x, z, heading float64, side int) {
			side, i = i%2, i/2
			toward := float64(1 - 2*side)
			x, z = -toward*(1+spread(i/files)), spread(i%files)-front/2
			return x + 0.3*centred(dice), z + 0.3*centred(dice), toward*math.Pi/2 + 0.3*centred(dice), side
		},
		eye: mgl32.Vec3{0, back, 1.25 * back}, target: mgl32.Vec3{0, 0, 0.2 * back}, pan: back / 5,
	}
}

const sides = 4

// colours tell the sides of the built-in character apart. Other models have --teams.
func colours() [sides]color.NRGBA {
	return [...]color.NRGBA{{235, 105, 85, 255}, {100, 150, 240, 255}, {245, 205, 105, 255}, {135, 195, 135, 255}}
}

// motion is what a game adds to a step: it moves the characters and the camera, and starts actions.
type motion struct {
	walkers []walker
	stride  float32 // the distance walked in a frame
	camera  scene.Camera
	pan     float32
	actions []graph.TriggerID
}

// A walker follows a wide circle, so the crowd stays together however long it runs.
type walker struct {
	x, z    float32
	heading complex64 // its cosine and sine
}

// newGame stands count characters in a game's scene.
func newGame(cast *stage.Cast, game Game, count int) (*workload, error) {
	lo, hi := cast.Model.Bounds()
	unit := stage.NewGrid(cast.Model, 1).Spacing
	if unit == 0 {
		unit = 1
	}
	f := game.formation(count, max(0.93*(hi.Y()-lo.Y())/unit, 0.1))
	inWorld := func(p mgl32.Vec3) mgl32.Vec3 { return p.Mul(unit).Add(mgl32.Vec3{0, lo.Y(), 0}) }
	m := &motion{stride: 0.7 * unit * dt, pan: f.pan * unit, camera: scene.Camera{Eye: inWorld(f.eye), Target: inWorld(f.target)}}
	w, dice := &workload{motion: m}, stage.Dice(1)
	var err error
	w.stage, err = stage.Arrange(cast, count, func(spawn *scene.Spawn) {
		x, z, heading, side := f.stand(len(m.walkers), &dice)
		sin, cos := math.Sincos(heading)
		one := walker{float32(x) * unit, float32(z) * unit, complex64(complex(cos, sin))}
		spawn.Transform, spawn.CycleOffset = one.transform(), float32(dice.Roll())
		if cast.Source.Model == "" {
			spawn.Tint = colours()[side]
		}
		m.walkers, w.offsets = append(m.walkers, one), append(w.offsets, uint32(dice.Roll()*(1<<32)))
	})
	if err != nil {
		return nil, err
	}
	w.addWaves(cast)
	w.stage.Scene.Camera, w.stage.Scene.Ground.Height = m.camera, lo.Y()
	for i := range actionCount {
		if action, err := cast.Graph.FindTrigger(actionName(i)); err == nil {
			m.actions = append(m.actions, action)
		}
	}
	// Everyone starts at rest at once, as in no game, so those first fades are played out.
	const headStart = 20
	for range headStart {
		if err := w.step(); err != nil {
			return nil, err
		}
	}
	return w, nil
}

func (w *walker) transform() mgl32.Mat4 {
	cos, sin := real(w.heading), imag(w.heading)
	return mgl32.Mat4{cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, w.x, 0, w.z, 1}
}

// step counts toward the host's time, so it turns headings by multiplying, with no trigonometry.
func (m *motion) step(s *stage.Stage, frame int) error {
	const turn, panSeconds, actionFrames = 0.15 * dt, 12, 300
	turns := [2]complex64{complex(1-turn*turn/2, turn), complex(1-turn*turn/2, -turn)}
	for i, character := range s.Characters {
		w := &m.walkers[i]
		w.heading *= turns[i/2%2]
		w.x, w.z = w.x+m.stride*imag(w.heading), w.z+m.stride*real(w.heading)
		if err := s.Crowd.SetTransform(character, w.transform()); err != nil {
			return err
		}
	}
	// Each character acts once in so many frames, and neighbours at different times.
	for i := frame * 127 % actionFrames; len(m.actions) > 0 && i < len(s.Characters); i += actionFrames {
		if err := s.Crowd.SetTrigger(s.Characters[i], m.actions[(i+frame/actionFrames)%len(m.actions)], true); err != nil {
			return err
		}
	}
	drift := mgl32.Vec3{m.pan * float32(math.Sin(2*math.Pi*float64(frame)*dt/panSeconds)), 0, 0}
	s.Scene.Camera.Eye, s.Scene.Camera.Target = m.camera.Eye.Add(drift), m.camera.Target.Add(drift)
	return nil
}
