package main

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

const tick = 1.0 / 60

func TestTheGraphGivesNoWarning(t *testing.T) {
	rig := must(scene.Decode(assets.Figure(), scene.LoadOptions{})).Rig()
	if faults, warnings := graph.Check(must(graph.Decode(soldierGraph)), rig, graph.Options{}); len(faults)+len(warnings) > 0 {
		t.Errorf("faults %v, warnings %v", faults, warnings)
	}
}

func TestTheFallenAreReplaced(t *testing.T) {
	b := newBattle()
	veterans := slices.Clone(b.soldiers)
	for range 14 * 60 {
		b.step(tick)
	}
	gone := slices.DeleteFunc(veterans, func(s *soldier) bool { return b.bodies.Has(s.body) || b.swords.Has(s.sword) })
	if min(b.fallen[0], b.fallen[1]) == 0 || len(gone) == 0 || b.bodies.Len() != len(b.soldiers) || b.swords.Len() != len(b.soldiers) {
		t.Errorf("%v; %d have left, and there are %d bodies and %d swords", b, len(gone), b.bodies.Len(), b.swords.Len())
	}
}

// A foot is planted while its toe joint, which rests 3 cm up, is within 3 mm of that.
func TestPlantedFeetStayPut(t *testing.T) {
	b := newBattle()
	last := map[graph.Character]mgl32.Vec3{}
	var slips []float32 // in metres a second
	for range 8 * 60 {
		b.step(tick)
		for _, s := range b.soldiers {
			now := must(b.bodies.JointTransform(s.body, b.legs[0].toes)).Col(3).Vec3()
			if before, seen := last[s.body]; seen && s.health > 0 && max(now.Y(), before.Y()) < 0.033 {
				slips = append(slips, mgl32.Vec2{now.X() - before.X(), now.Z() - before.Z()}.Len()/tick)
			}
			last[s.body] = now
		}
	}
	slices.Sort(slips)
	median, most := slips[len(slips)/2], slips[len(slips)*9/10]
	t.Logf("of %d planted feet, half move under %.3f m/s and nine in ten under %.3f", len(slips), median, most)
	if median > 0.02 || most > 0.2 {
		t.Error("feet slide")
	}
}
