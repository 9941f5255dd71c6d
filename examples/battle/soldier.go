package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

const (
	reach     = 1.7 // metres from which a swing hits
	elbowRoom = 1.6 // metres that soldiers keep between them
	turnRate  = 2.5 // radians a second
)

type soldier struct {
	body, sword  graph.Character
	army, health int
	foe          *soldier
	feet         [2]foot

	place    mgl32.Mat4 // as the step began
	position mgl32.Vec3
	velocity mgl32.Vec3 // in the soldier's own space: +Z is forward and +X left
	gait     mgl32.Vec3 // the velocity that it has chosen
	resolve  float32    // seconds until it chooses again
	gaze     mgl32.Vec3 // the point that it looks at
	rest     float32    // seconds until it can swing
	down     float32    // seconds since it was slain
	flash    float32    // the glow of its last wound
}

// toward returns the way to another soldier, in this one's own space.
func (s *soldier) toward(other *soldier) mgl32.Vec3 {
	return s.place.Mat3().Transpose().Mul3x1(other.position.Sub(s.position))
}

// survey picks the nearest foe, and returns the velocity that would get clear of the crush.
func (b *battle) survey(s *soldier) (away mgl32.Vec3) {
	s.foe = nil
	nearest := float32(math.MaxFloat32)
	for _, other := range b.soldiers {
		if other == s || other.health <= 0 {
			continue
		}
		distance := other.position.Sub(s.position).Len()
		if distance < elbowRoom {
			away = away.Sub(s.toward(other).Mul(2.5 * (elbowRoom - distance) / max(distance, 0.01)))
		}
		// A foe to one side counts as further off, which keeps the line spread out.
		if cost := distance + mgl32.Abs(other.position.Z()-s.position.Z()); other.army != s.army && cost < nearest {
			s.foe, nearest = other, cost
		}
	}
	return away
}

func (b *battle) fight(s *soldier, dt float32) {
	wanted := b.survey(s)
	if s.foe != nil {
		to := s.toward(s.foe)
		wanted = wanted.Add(to.Normalize().Mul(mgl32.Clamp(0.8*(to.Len()-reach)+0.7, 0, 3.5)))
		bearing := float32(math.Atan2(float64(to.X()), float64(to.Z())))
		turn := mgl32.Clamp(4*bearing, -turnRate, turnRate) * min(s.velocity.Len(), 1) // only while stepping
		check(b.bodies.SetTransform(s.body, s.place.Mul4(mgl32.HomogRotate3DY(turn*dt))))

		s.gaze = approach(s.gaze, s.foe.position.Add(mgl32.Vec3{0, 1.5, 0}), 8*dt)
		b.look(s, 1)

		if s.rest -= dt; s.rest < 0 && s.canHit() {
			s.rest = b.between(1.1, 2.2)
			check(b.bodies.SetTrigger(s.body, b.swing, true))
		}
	}
	if s.resolve -= dt; s.resolve < 0 || s.gait.Z() > 0 && s.canHit() {
		s.gait, s.resolve = nearestGait(wanted), b.between(0.5, 0.9)
	}
	s.velocity = approach(s.velocity, s.gait, 8*dt)
	check(b.bodies.SetFloat(s.body, b.left, s.velocity.X()))
	check(b.bodies.SetFloat(s.body, b.forward, s.velocity.Z()))
}

// nearestGait picks one of the tree's points. Between them strides are short and low, and feet scuff.
func nearestGait(wanted mgl32.Vec3) (best mgl32.Vec3) {
	for _, gait := range []mgl32.Vec3{{0, 0, 3.5}, {0, 0, 1.28}, {0, 0, -0.91}, {0.75, 0, 0}, {-0.75, 0, 0}} {
		if gait.Sub(wanted).Len() < best.Sub(wanted).Len() {
			best = gait
		}
	}
	return best
}

func (b *battle) look(s *soldier, weight float32) {
	check(b.bodies.SetLookAt(s.body, scene.LookAt{Joint: b.head, Target: s.gaze, MaxAngle: 1.1, Weight: weight}))
}

func (s *soldier) canHit() bool {
	if s.health <= 0 || s.foe == nil || s.foe.health <= 0 {
		return false
	}
	to := s.toward(s.foe)
	return to.Len() < reach && to.Z() > to.Len()/2
}

// strike answers the event that Swing fires as the blade lands. Half of all blows miss.
func (b *battle) strike(s *soldier) {
	if !s.canHit() || b.random.IntN(2) == 0 {
		return
	}
	s.foe.flash = 0.8
	if s.foe.health--; s.foe.health == 0 {
		b.fallen[s.foe.army]++
		check(b.bodies.SetBool(s.foe.body, b.slain, true))
	}
}

// lie leaves the slain on the ground a while, and then sends others in their place.
func (b *battle) lie(s *soldier, dt float32) {
	s.down += dt
	b.look(s, 1-5*s.down)
	if s.down > 6 {
		check(b.swords.Remove(s.sword))
		check(b.bodies.Remove(s.body))
		b.enlist(s.army, 22, b.between(-0.9*files, 0.9*files))
	}
}

// show makes the wounded flash, and the slain fade from their fourth second to their sixth. Below 0, both count as 0.
func (b *battle) show(s *soldier, dt float32) {
	s.flash -= 4 * dt
	fade := (s.down - 4) / 2
	check(b.bodies.SetLook(s.body, scene.Look{Fade: fade, Glow: s.flash}))
	check(b.swords.SetLook(s.sword, scene.Look{Fade: fade}))
}

func approach(from, to mgl32.Vec3, share float32) mgl32.Vec3 {
	return from.Add(to.Sub(from).Mul(min(share, 1)))
}
