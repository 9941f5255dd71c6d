package main

import (
	"image"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

const tick = 1.0 / tickRate

var size = image.Pt(640, 360)

// hold plays one input for some seconds, and calls each function after every step.
func hold(b *battle, in input, seconds float32, each ...func()) {
	in.size = size
	for range max(int(seconds*tickRate), 1) {
		b.step(in, tick)
		for _, f := range each {
			f()
		}
	}
}

// peace leaves the hero and the blue army alone on the field.
func peace(b *battle) {
	for i := range b.soldiers {
		if s := &b.soldiers[i]; s.army == red {
			s.ground.Point = s.ground.Point.Add(mgl32.Vec3{0, 0, 90})
		}
		b.soldiers[i].goal = b.level.footing(b.soldiers[i].ground.Point).Point
	}
	hold(b, input{}, 0)
}

func TestTheModelAndTheGraphGiveNoWarning(t *testing.T) {
	model := soldierModel()
	faults, warnings := graph.Check(must(graph.Decode(soldierGraph)), model.Rig(), graph.Options{})
	if len(faults)+len(warnings)+len(model.Warnings()) > 0 {
		t.Errorf("faults %v, warnings %v and %v", faults, warnings, model.Warnings())
	}
}

func TestTheHeroObeysTheKeys(t *testing.T) {
	b := newBattle(1)
	peace(b)
	for _, c := range []struct {
		in   input
		want mgl32.Vec3
	}{{input{forward: 1}, mgl32.Vec3{0, 0, run}}, {input{forward: -1}, mgl32.Vec3{0, 0, -0.91}}, {input{left: 1}, mgl32.Vec3{0.75, 0, 0}}, {}} {
		hold(b, c.in, 1)
		from := b.hero().ground.Point
		hold(b, c.in, 1)
		way, distance := toward(from, b.hero().ground.Point)
		if got := b.hero().facing().Inverse().Rotate(way.Mul(distance / b.hero().size)); got.Sub(c.want).Len() > 0.05 {
			t.Errorf("he went %v in a second, want %v", got, c.want)
		}
	}

	var states []string
	hold(b, input{jump: true}, 0)
	hold(b, input{}, 2, func() { states = append(states, must(b.crowd.Status(b.hero().body, 0)).State) })
	if states = slices.Compact(states); !slices.Equal(states, []string{"Jump/Crouch", "Jump/Air", "Jump/Land", "Move"}) {
		t.Errorf("a jump went through %v", states)
	}
}

func TestFeetStandOnTheSlope(t *testing.T) {
	b := newBattle(60)
	peace(b)
	hold(b, input{}, 2)
	for _, s := range b.soldiers {
		var lifts [2]float32
		for i, name := range []string{"LeftToes", "RightToes"} {
			toes := must(b.crowd.JointTransform(s.body, must(b.crowd.Model().FindJoint(name)))).Col(3).Vec3()
			ground, _ := b.level.Ground(toes.Add(up()))
			lifts[i] = (toes.Y() - ground.Point.Y()) / s.size
		}
		// The toe joint rests 3 cm up. A foot may be on the next triangle, whose slope differs a little.
		if s.velocity.Len() < 0.01 && (min(lifts[0], lifts[1]) < 0 || max(lifts[0], lifts[1]) > 0.06) {
			t.Errorf("at %v the toes are %v over the ground", s.ground.Point, lifts)
		}
	}
}

func TestABoxSelectsAndAClickSends(t *testing.T) {
	b := newBattle(60)
	peace(b)
	b.zoom = 30
	var in input
	in.box.From, in.box.To, in.box.Released = mgl32.Vec2{220, 360}, mgl32.Vec2{0, 0}, true
	hold(b, in, 0)
	view, selected := must(b.scene.Camera.Viewport(size.X, size.Y)), 0
	for i, s := range b.soldiers {
		at, ahead := view.Pixel(s.ground.Point.Add(up()))
		mine, inside := i > 0 && s.army == blue, ahead && point(at).In(image.Rect(0, 0, 220, 360))
		if s.selected && (!mine || at.X() > 250) || !s.selected && mine && inside {
			t.Errorf("soldier %d of army %d, at pixel %v: selected is %v", i, s.army, at, s.selected)
		}
		if s.selected {
			selected++
		}
	}
	if selected < 10 || selected > 50 {
		t.Fatalf("the box holds %d of 60", selected)
	}

	target, before := b.level.footing(mgl32.Vec3{8, 0, 6}).Point, slices.Clone(b.soldiers)
	in = input{}
	in.order.From, in.order.Pressed = view.Pixel(target)
	hold(b, in, 0)
	hold(b, input{}, 15)
	for i, s := range b.soldiers {
		if _, distance := toward(s.ground.Point, target); s.selected && distance > 7 || !s.selected && s.goal != before[i].goal {
			t.Errorf("soldier %d ended %.1f m from the click; selected is %v", i, distance, s.selected)
		}
	}
}

func TestNobodyWalksThroughAHouse(t *testing.T) {
	b := newBattle(300)
	b.hero().heading, b.hero().health = 1.34, 1000 // straight at the nearest
	house, touched := mgl32.Vec3{17, height(17, 1), 1}, false
	hold(b, input{forward: 1}, 12, func() {
		for i, s := range b.soldiers {
			_, distance := toward(house, s.ground.Point)
			touched = touched || i == 0 && distance < 5
			// Whoever is in a house has its roof overhead. Branches are narrower.
			var covered int
			for _, side := range []mgl32.Vec3{{0, 2.6, 0}, {0.5, 2.6, 0}, {-0.5, 2.6, 0}, {0, 2.6, 0.5}, {0, 2.6, -0.5}} {
				if _, found := b.level.Pick(scene.Ray{Origin: s.ground.Point.Add(side), Direction: up()}); found && distance < 6 {
					covered++
				}
			}
			if covered == 5 || mgl32.Abs(s.ground.Point.Y()-height(s.ground.Point.X(), s.ground.Point.Z())) > 0.2 {
				t.Fatalf("soldier %d stands at %v", i, s.ground.Point)
			}
		}
	})
	if !touched {
		t.Error("the hero never reached the house")
	}
}

func TestTheSlainFadeAndAreReplaced(t *testing.T) {
	b := newBattle(60)
	veterans, fades := slices.Clone(b.soldiers), map[graph.Character]float32{}
	hold(b, input{}, 15, func() {
		for _, s := range b.soldiers {
			fades[s.body] = must(b.crowd.Look(s.body)).Fade
			if state := must(b.crowd.Status(s.body, 0)).State; fades[s.body] > 0 && (s.health > 0 || state != "Fall") {
				t.Fatalf("one fades with health %d, in state %s", s.health, state)
			}
		}
	})
	gone := slices.DeleteFunc(veterans, func(s soldier) bool { return b.crowd.Has(s.body) })
	if min(b.fallen[blue], b.fallen[red]) == 0 || len(gone) == 0 || b.crowd.Len() != len(b.soldiers) {
		t.Errorf("%v; %d have left, and there are %d bodies", b, len(gone), b.crowd.Len())
	}
	for _, s := range gone {
		if fades[s.body] < 0.9 {
			t.Errorf("one vanished at a fade of %v", fades[s.body])
		}
	}
}

func TestARewindAndTheSameInputsGiveTheSameBattle(t *testing.T) {
	type moment struct {
		game   state
		looks  []scene.Look
		joints []mgl32.Mat4
	}
	b := newBattle(60)
	now := func() (m moment) {
		m.game.copyFrom(&b.state)
		for _, s := range b.soldiers {
			m.looks, m.joints = append(m.looks, must(b.crowd.Look(s.body))), append(m.joints, must(b.crowd.JointTransform(s.body, b.head)))
		}
		return m
	}
	inputAt := func(i int) input {
		in := script(i, size)
		in.rewind, in.zoom = false, 0 // the camera's distance is no part of the battle
		return in
	}
	var first []moment
	for i := range 10 * tickRate {
		b.step(inputAt(i), tick)
		first = append(first, now())
	}
	for range 2 { // the second time, from saves that the replay made
		b.history.rewind(&b.state, b.crowd)
		from := 1 + slices.IndexFunc(first, func(m moment) bool { return m.game.time == b.time })
		if back := float32(len(first)-from) * tick; back < 5 || back > 5.3 {
			t.Fatalf("it went back %v s", back)
		}
		if !slices.ContainsFunc(first[len(first)-1].game.soldiers, func(s soldier) bool { return !b.crowd.Has(s.body) }) {
			t.Fatal("nobody was replaced in those seconds")
		}
		for i := from; i < len(first); i++ {
			if b.step(inputAt(i), tick); !reflect.DeepEqual(now(), first[i]) {
				t.Fatalf("the replay differs at tick %d", i)
			}
		}
	}
	hold(b, input{rewind: true}, 1) // pressed again and again, it stops at the oldest save
	if b.time < 4.7 || b.time > 5.1 {
		t.Errorf("it went back to %v s", b.time)
	}
}
