package main

import (
	_ "embed"
	"fmt"
	"image/color"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

var (
	// The graph has three layers. Body moves by a 2D tree, whose points are its clips' own velocities
	// in metres a second, and falls. Arms swings from the spine up. Grip keeps a fist round the sword.
	//go:embed soldier.json
	soldierGraph []byte
	//go:embed sword.gltf
	swordModel []byte
)

const files, ranks = 16, 5 // of each army

type battle struct {
	bodies, swords *scene.Crowd
	soldiers       []*soldier // by the slot of each one's body
	fallen         [2]int
	time           float32
	random         *rand.Rand

	// Names are looked up once.
	forward, left graph.FloatID
	swing         graph.TriggerID
	slain         graph.BoolID
	head, hand    graph.JointID
	legs          [2]leg
}

func newBattle() *battle {
	figure := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	sword := must(scene.Decode(swordModel, scene.LoadOptions{}))
	g := must(graph.Compile(must(graph.Decode(soldierGraph))))
	b := &battle{
		bodies:   must(scene.NewCrowd(figure, g, graph.Options{})),
		swords:   must(scene.NewCrowd(sword, nil, graph.Options{})),
		soldiers: make([]*soldier, 2*files*ranks),
		random:   rand.New(rand.NewPCG(1, 2)),

		forward: must(g.FindFloat("forward")), left: must(g.FindFloat("left")), swing: must(g.FindTrigger("swing")), slain: must(g.FindBool("slain")),
		head: must(figure.FindJoint("Head")), hand: must(figure.FindJoint("RightHand")),
		legs: [2]leg{findLeg(figure, "Left"), findLeg(figure, "Right")},
	}
	for army := range 2 {
		for i := range files * ranks {
			b.enlist(army, 6+4.5*float32(i/files)+b.between(0, 2.5), 1.8*float32(i%files-files/2))
		}
	}
	return b
}

// enlist adds a soldier, sword in hand, some way back from the front and along it.
func (b *battle) enlist(army int, back, along float32) {
	side, shade := float32(2*army-1), uint8(b.between(0, 40))
	tint := [2]color.NRGBA{{R: 205 + shade, G: 45 + shade, B: 40, A: 255}, {R: 40, G: 95 + shade, B: 205 + shade, A: 255}}[army]
	place := mgl32.Translate3D(side*back, 0, along).Mul4(mgl32.HomogRotate3DY(-side * mgl32.DegToRad(90)))
	s := &soldier{army: army, health: 3, resolve: b.between(0, 0.6)}
	s.body = must(b.bodies.Add(scene.Spawn{Transform: place, Tint: tint, CycleOffset: b.between(0, 1)}))
	s.sword = must(b.swords.Add(scene.Spawn{}))
	check(b.swords.Attach(s.sword, scene.Mount{Crowd: b.bodies, Character: s.body, Joint: b.hand, Offset: mgl32.Translate3D(0.03, -0.085, 0)}))
	s.position = place.Col(3).Vec3()
	b.soldiers[s.body.Slot()] = s
}

func (b *battle) step(dt float32) {
	b.time += dt
	for _, s := range b.soldiers {
		s.place = must(b.bodies.Transform(s.body))
		s.position = s.place.Col(3).Vec3()
	}
	for _, s := range b.soldiers {
		if s.health > 0 {
			b.fight(s, dt)
		} else {
			b.lie(s, dt)
		}
	}
	check(b.bodies.Step(float64(dt)))
	b.bodies.ApplyRootMotion() // only the clips carry anyone forward, so feet keep their grip
	for _, s := range b.soldiers {
		b.plantFeet(s, dt)
		b.show(s, dt)
	}

	for _, event := range b.bodies.Events() {
		if event.Name == "strike" {
			b.strike(b.soldiers[event.Character.Slot()])
		}
	}
}

func (b *battle) scene() *scene.Scene {
	orbit := mgl32.Rotate3DY(0.03 * b.time)
	return &scene.Scene{
		Crowds:     []*scene.Crowd{b.bodies, b.swords},
		Camera:     scene.Camera{Eye: orbit.Mul3x1(mgl32.Vec3{0, 5, 20}), Target: mgl32.Vec3{0, 0, 7}, FieldOfView: mgl32.DegToRad(40)},
		Sun:        scene.Sun{From: mgl32.Vec3{-0.7, 0.8, 0.8}, Color: color.NRGBA{R: 255, G: 232, B: 200, A: 255}, Intensity: 3},
		Ground:     scene.Ground{Color: color.NRGBA{R: 140, G: 150, B: 112, A: 255}, Grid: -1},
		Background: color.NRGBA{R: 214, G: 218, B: 208, A: 255},
	}
}

func (b *battle) String() string {
	return fmt.Sprintf("after %.0f s, red has lost %d and blue %d", b.time, b.fallen[0], b.fallen[1])
}

func (b *battle) between(lo, hi float32) float32 { return lo + (hi-lo)*b.random.Float32() }
