package main

import (
	_ "embed"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// The graph has three layers. Body moves by a 2D tree, whose points are its clips' own velocities in metres a
// second, jumps by a sub-machine, and falls. Arms swings from the spine up. Grip keeps a fist round the sword.
//
//go:embed soldier.json
var soldierGraph []byte

const blue, red = 0, 1 // the player's army, and the enemy's

// state is all that a rewind puts back, apart from the crowd.
type state struct {
	soldiers []soldier // by the slot of each one's body; the hero is the first
	fallen   [2]int
	time     float32
	random   rand.PCG
}

type battle struct {
	state
	history history
	level   *level
	crowd   *scene.Crowd
	scene   scene.Scene
	zoom    float32 // metres from the hero to the camera
	outfits [3]scene.Outfit

	// Names are looked up once.
	forward, left graph.FloatID
	swing, jump   graph.TriggerID
	slain         graph.BoolID
	spine, head   graph.JointID
}

func newBattle(armySize int) *battle {
	model, g := soldierModel(), must(graph.Compile(must(graph.Decode(soldierGraph))))
	outfit := func(hide ...string) scene.Outfit { return must(model.NewOutfit(scene.OutfitOptions{Hide: hide})) }
	b := &battle{
		state: state{soldiers: make([]soldier, 1+2*armySize)},
		level: newLevel(), crowd: must(scene.NewCrowd(model, g, graph.Options{})), zoom: 10,
		outfits: [3]scene.Outfit{outfit(), outfit("Helmet"), outfit("Shield")},
		forward: must(g.FindFloat("forward")), left: must(g.FindFloat("left")), slain: must(g.FindBool("slain")),
		swing: must(g.FindTrigger("swing")), jump: must(g.FindTrigger("jump")),
		spine: must(model.FindJoint("Spine")), head: must(model.FindJoint("Head")),
	}
	b.scene = scene.Scene{
		Crowds: []*scene.Crowd{b.crowd}, Scenery: &b.level.Scenery,
		Sun:        scene.Sun{From: mgl32.Vec3{0.5, 0.62, -0.75}, Color: rgb(0xffe8c4), Intensity: 3},
		Background: rgb(0xc8d8e4), Fog: scene.Fog{Start: 35, End: 200}, ContactShadows: 0.7,
	}

	hero := b.enlist(blue, mgl32.Vec3{0, 0, -3})
	hero.size, hero.heading, hero.health, hero.fullHealth, hero.outfit = 1.2, 0.8, 30, 30, b.outfits[0]
	check(b.crowd.SetTint(hero.body, rgb(0xffc020)))
	// Companies are ten abreast, with lanes between them.
	files := 2 * int(math.Ceil(math.Sqrt(float64(armySize))))
	for i := range 2 * armySize {
		army, flank, file, rank := i%2, float32(i/2%2*2-1), i/2%files/2, i/2/files
		x, z := flank*(2.5+1.5*float32(file+file/10*2)), float32(2*army-1)*(11+1.7*float32(rank+rank/8*2))
		b.enlist(army, mgl32.Vec3{x + b.between(-0.2, 0.2), 0, z + b.between(-0.2, 0.2)})
	}
	return b
}

// enlist adds a soldier, who sets off for the far side of the field.
func (b *battle) enlist(army int, post mgl32.Vec3) *soldier {
	shade := uint8(b.between(0, 55))
	tint := [2]color.NRGBA{{R: 20 + shade, G: 75 + shade, B: 200 + shade, A: 255}, {R: 185 + shade, G: 25 + shade, B: 30, A: 255}}[army]
	body := must(b.crowd.Add(scene.Spawn{Tint: tint, CycleOffset: b.between(0, 1)}))
	s := &b.soldiers[body.Slot()]
	*s = soldier{
		body: body, army: army, health: 3, fullHealth: 3, size: b.between(0.9, 1.1), outfit: b.outfits[max(0, int(b.between(-7, 3)))],
		ground: b.level.footing(post), heading: math.Pi * float32(army), post: post, goal: mgl32.Vec3{post.X(), 0, -post.Z()},
	}
	return s
}

// step plays one frame. The same inputs and times always give the same battle.
func (b *battle) step(in input, dt float32) {
	if in.rewind {
		b.history.rewind(&b.state, b.crowd)
	}
	b.history.record(&b.state, b.crowd)
	b.time += dt

	b.fillGrid()
	b.steerHero(in, dt)
	for i := 1; i < len(b.soldiers); i++ {
		b.think(&b.soldiers[i], dt)
	}
	check(b.crowd.Step(float64(dt)))
	for _, event := range b.crowd.Events() {
		if event.Name == "strike" {
			b.strike(&b.soldiers[event.Character.Slot()])
		}
	}
	for i := range b.soldiers {
		b.move(&b.soldiers[i], dt)
		b.show(&b.soldiers[i], dt)
	}
	b.followHero(in)
	b.command(in)
}

func (b *battle) fillGrid() {
	for i := range cells * cells {
		c := &b.level.grid[i/cells][i%cells]
		c.soldiers = c.soldiers[:0]
	}
	for i := range b.soldiers {
		if s := &b.soldiers[i]; s.health > 0 {
			c := b.level.cell(s.ground.Point.X(), s.ground.Point.Z())
			c.soldiers = append(c.soldiers, s)
		}
	}
}

func (b *battle) hero() *soldier { return &b.soldiers[0] }

func (b *battle) String() string {
	return fmt.Sprintf("%.1f s: blue has lost %d and red %d", b.time, b.fallen[blue], b.fallen[red])
}

func (b *battle) between(lo, hi float32) float32 {
	return lo + (hi-lo)*float32(b.random.Uint64()>>44)/(1<<20)
}
