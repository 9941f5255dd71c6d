package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

const (
	grounded = 0.04 // metres: the toe joint of a planted foot is lower than this
	leeway   = 0.35 // metres that a foot may be held from where the clips have it
)

type leg struct {
	chain scene.TwoBoneIK
	toes  graph.JointID
}

func findLeg(figure *scene.Model, side string) leg {
	joint := func(name string) graph.JointID { return must(figure.FindJoint(side + name)) }
	return leg{scene.TwoBoneIK{Root: joint("UpperLeg"), Middle: joint("LowerLeg"), End: joint("Foot")}, joint("Toes")}
}

type foot struct {
	toes  mgl32.Vec3 // where the clips last had them
	drift mgl32.Vec3 // how far the clips have dragged them since they landed
}

// plantFeet holds planted feet still with IK. Root motion alone does that at a steady gait, but a turn
// or a change of gait would drag them.
func (b *battle) plantFeet(s *soldier, dt float32) {
	for i, leg := range b.legs {
		f, ik := &s.feet[i], leg.chain
		toes := must(b.bodies.AnimatedJointTransform(s.body, leg.toes)).Col(3).Vec3()
		if s.health > 0 && toes.Y() < grounded && f.toes != (mgl32.Vec3{}) {
			f.drift = f.drift.Add(mgl32.Vec3{toes.X() - f.toes.X(), 0, toes.Z() - f.toes.Z()})
			f.drift = f.drift.Mul(leeway / max(f.drift.Len(), leeway))
		} else {
			f.drift = approach(f.drift, mgl32.Vec3{}, 15*dt)
		}
		f.toes = toes
		ik.Target, ik.Weight = must(b.bodies.AnimatedJointTransform(s.body, ik.End)).Col(3).Vec3().Sub(f.drift), 1
		check(b.bodies.SetTwoBoneIK(s.body, ik))
	}
}
