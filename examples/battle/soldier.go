package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

const (
	reach     = 1.8  // metres from which a swing hits
	elbowRoom = 1.25 // metres that soldiers keep between them
	turnRate  = 3    // radians a second
	walk, run = 1.28, 3.5
)

// A soldier is a plain value, so that copying the slice of them saves them all.
type soldier struct {
	body                     graph.Character
	outfit                   scene.Outfit
	army, health, fullHealth int
	size                     float32
	selected, ordered        bool
	post, goal               mgl32.Vec3 // where it joined the battle, and where it is going

	ground   scene.Surface // under its feet
	heading  float32       // radians from +Z toward +X
	velocity mgl32.Vec3    // in its own space: +Z is forward and +X left
	drift    mgl32.Vec3    // in the world: a velocity beyond that of its clips
	aloft    float32       // 0 with its feet planted, and 1 in the air
	rest     float32       // seconds until it can swing
	down     float32       // seconds since it was slain
	flash    float32       // the glow of its last wound
}

func (s *soldier) facing() mgl32.Quat { return mgl32.QuatRotate(s.heading, up()) }

// survey finds the nearest foe in the cells around, a velocity that gets clear of the crush, and whether a friend
// is in the way.
func (b *battle) survey(s *soldier) (foe *soldier, distance float32, away mgl32.Vec3, blocked bool) {
	at, ahead := s.ground.Point, s.facing().Rotate(mgl32.Vec3{0, 0, 1})
	for i := range 9 {
		for _, other := range b.level.grid[cellIndex(at.X())+i/3-1][cellIndex(at.Z())+i%3-1].soldiers {
			if other == s || other.health <= 0 {
				continue
			}
			way, d := toward(at, other.ground.Point)
			away = away.Sub(way.Mul(4 * max(elbowRoom-d, 0)))
			blocked = blocked || other.army == s.army && d < 1.25*elbowRoom && way.Dot(ahead) > 0.8
			if other.army != s.army && (foe == nil || d < distance) {
				foe, distance = other, d
			}
		}
	}
	return foe, distance, away, blocked
}

// think makes for the nearest foe, or else for the goal.
func (b *battle) think(s *soldier, dt float32) {
	if s.drift = (mgl32.Vec3{}); s.health <= 0 {
		return
	}
	foe, _, away, blocked := b.survey(s)
	target, closeEnough := s.goal, float32(0.5)
	if foe != nil {
		target, closeEnough = foe.ground.Point, 0.85*reach
	}
	way, distance := toward(s.ground.Point, target)
	var speed float32
	if distance > closeEnough && (!blocked || s.ordered) {
		speed = min(walk+2*(distance-closeEnough), run)
	}
	if speed > 0 || foe != nil {
		bearing := math.Remainder(math.Atan2(float64(way.X()), float64(way.Z()))-float64(s.heading), 2*math.Pi)
		s.heading += mgl32.Clamp(float32(bearing), -turnRate*dt, turnRate*dt)
		speed *= max(float32(math.Cos(bearing)), 0.1) // turn first, so as not to circle the target
	}
	if s.rest -= dt; s.rest < 0 && foe != nil && distance < reach {
		s.rest = b.between(1, 2)
		check(b.crowd.SetTrigger(s.body, b.swing, true))
	}
	s.drift = away
	b.setGait(s, mgl32.Vec3{0, 0, speed}, dt)
}

func (b *battle) setGait(s *soldier, wanted mgl32.Vec3, dt float32) {
	s.velocity = s.velocity.Add(wanted.Sub(s.velocity).Mul(min(7*dt, 1)))
	check(b.crowd.SetFloat(s.body, b.left, s.velocity.X()))
	check(b.crowd.SetFloat(s.body, b.forward, s.velocity.Z()))
}

// strike answers the event that Swing fires as the blade lands. The hero's blows kill, and a third of the others miss.
func (b *battle) strike(s *soldier) {
	foe, distance, _, _ := b.survey(s)
	damage := min(int(b.between(0, 3)), 1)
	if s == b.hero() {
		damage = 3
	}
	if s.health <= 0 || foe == nil || distance > reach*s.size || damage == 0 {
		return
	}
	foe.flash = 0.6
	if foe.health -= damage; foe.health <= 0 {
		b.fallen[foe.army]++
		foe.selected = false
		check(b.crowd.SetBool(foe.body, b.slain, true))
	}
}

// move carries a soldier as far as its clips have travelled, so that its feet keep their grip, and stands it on the ground.
func (b *battle) move(s *soldier, dt float32) {
	travel, _, err := b.crowd.WorldRootDelta(s.body)
	check(err)
	s.ground = b.level.footing(s.ground.Point.Add(travel).Add(s.drift.Mul(dt)))
	rotation, lying := s.facing(), min(s.down, 1)
	if lying > 0 { // the slain lie along the slope
		rotation = mgl32.QuatNlerp(mgl32.QuatIdent(), mgl32.QuatBetweenVectors(up(), s.ground.Normal), lying).Mul(rotation)
	}
	check(b.crowd.SetTransform(s.body, placed(s.ground.Point, rotation, s.size)))
	check(b.crowd.PlantFeet(s.body, s.ground, 1-max(s.aloft, lying)))
}

// show makes the wounded flash and outlines the selected. The slain fade in their third second, and are then replaced.
func (b *battle) show(s *soldier, dt float32) {
	if s.flash = max(s.flash-3*dt, 0); s.health <= 0 {
		s.down += dt
	}
	look := scene.Look{Outfit: s.outfit, Glow: s.flash, Fade: s.down - 2}
	if s.selected {
		look.Outline, look.OutlineColor = 1.5, rgb(0xffff90)
	}
	if s == b.hero() {
		look.Fade = 0 // he lies there until a rewind
	}
	check(b.crowd.SetLook(s.body, look))
	if look.Fade >= 1 {
		check(b.crowd.Remove(s.body))
		b.move(b.enlist(s.army, s.post.Add(mgl32.Vec3{0, 0, float32(2*s.army-1) * (60 - mgl32.Abs(s.post.Z()))})), 0)
	}
}
