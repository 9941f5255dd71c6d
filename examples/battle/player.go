package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scene"
	"github.com/throng/throng/window"
)

// input is what the player did in one frame. It comes from the window, or from the film's script.
type input struct {
	size                 image.Point // of the picture
	forward, left, turn  float32     // from -1 to 1
	zoom                 float32     // notches of the wheel
	jump, strike, rewind bool
	box, order           window.Button
}

func (b *battle) steerHero(in input, dt float32) {
	s := b.hero()
	foe, _, away, _ := b.survey(s)
	gaze := scene.LookAt{Joint: b.head, From: &b.spine, Up: up(), MaxAngle: 1}
	if foe != nil && s.health > 0 {
		way, distance := toward(s.ground.Point, foe.ground.Point)
		gaze.Target, gaze.Weight = s.ground.Point.Add(way.Mul(5)).Add(up().Mul(1.7)), mgl32.Clamp((cellSize-distance)/2, 0, 1)
	}
	check(b.crowd.SetLookAt(s.body, gaze))
	if s.drift = (mgl32.Vec3{}); s.health <= 0 {
		return
	}
	s.heading += 0.6 * turnRate * in.turn * dt
	b.setGait(s, mgl32.Vec3{0.75 * in.left, 0, max(run*in.forward, -0.91)}, dt)
	check(b.crowd.SetTrigger(s.body, b.jump, in.jump))
	if in.strike { // it waits for the last swing to end
		check(b.crowd.SetTrigger(s.body, b.swing, true))
	}

	s.drift, s.aloft = away, max(s.aloft-8*dt, 0)
	if must(b.crowd.Status(s.body, 0)).State == "Jump/Air" { // the clip stays on the spot, so the game carries him
		s.drift, s.aloft = s.facing().Rotate(s.velocity.Mul(1.5)), min(s.aloft+16*dt, 1)
	}
}

// followHero puts the camera behind the hero, and in front of any hill, house or tree that would hide him.
func (b *battle) followHero(in input) {
	b.zoom = mgl32.Clamp(b.zoom*float32(math.Pow(0.85, float64(in.zoom))), 4, 70)
	hero := b.hero()
	back := hero.facing().Rotate(mgl32.Vec3{0, 0.38 + b.zoom/400, -1})
	boom := scene.Ray{Origin: hero.ground.Point.Add(up().Mul(1.8)), Direction: back, Length: b.zoom}
	if hit, found := b.level.Pick(boom); found {
		boom.Length = max(hit.Distance-0.5, 0.1)
	}
	b.scene.Camera = scene.Camera{Eye: boom.At(boom.Length), Target: boom.Origin.Add(up().Mul(boom.Length / 9)), Near: 0.2}
}

// command selects the player's soldiers in a box, and sends them to form a square at the point that was clicked.
func (b *battle) command(in input) {
	view := must(b.scene.Camera.Viewport(in.size.X, in.size.Y))
	if in.box.Released {
		for i := range b.soldiers {
			b.soldiers[i].selected = false
		}
		for _, body := range b.crowd.AppendInRectangle(nil, view, in.box.From, in.box.To) {
			s := &b.soldiers[body.Slot()]
			s.selected = s.army == blue && s.health > 0 && s != b.hero()
		}
	}
	if !in.order.Pressed {
		return
	}
	hit, found := b.level.Pick(view.Ray(in.order.From))
	if !found {
		return
	}
	var squad []*soldier
	for i := range b.soldiers {
		if b.soldiers[i].selected {
			squad = append(squad, &b.soldiers[i])
		}
	}
	side := int(math.Ceil(math.Sqrt(float64(len(squad)))))
	for i, s := range squad {
		place := mgl32.Vec3{float32(2*(i%side) - side + 1), 0, float32(2*(i/side) - side + 1)}.Mul(0.75)
		s.goal, s.ordered = b.level.footing(hit.Point.Add(place)).Point, true
	}
}
