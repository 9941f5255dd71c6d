package render_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

func veil(red, blue float32) object {
	return unlit(object{"baseColorFactor": list{red, 0, blue, 0.75}}, object{"alphaMode": "BLEND", "doubleSided": true})
}

// veils is a red sheet and a blue one, at these places along z.
func veils(redAt, blueAt float32) *scene.Model {
	return card{material: veil(1, 0), edit: func(document object) {
		blue := object{"attributes": document["meshes"].(list)[0].(object)["primitives"].(list)[0].(object)["attributes"], "mode": 5, "material": 1}
		document["materials"] = append(document["materials"].(list), veil(0, 1))
		document["meshes"] = append(document["meshes"].(list), object{"primitives": list{blue}})
		document["nodes"] = list{
			object{"name": "Red", "mesh": 0, "translation": list{0, 0, redAt}},
			object{"name": "Blue", "mesh": 1, "translation": list{0, 0, blueAt}},
		}
	}}.model()
}

func TestBlendedPartsDrawBackToFront(t *testing.T) {
	at := func(z float32) scene.Spawn { return scene.Spawn{Transform: mgl32.Translate3D(0, 0, z)} }
	turned := scene.Spawn{Transform: mgl32.HomogRotate3DY(mgl32.DegToRad(180))}
	red, blue, white := card{material: veil(1, 0)}.model(), card{material: veil(0, 1)}.model(), card{material: veil(1, 1)}.model()
	tinted := func(z float32, tint color.NRGBA) scene.Spawn {
		return scene.Spawn{Transform: at(z).Transform, Tint: tint}
	}

	// Over black, the front sheet gives 3/4 of its colour and the other 3/16.
	redInFront, blueInFront := color.NRGBA{R: 225, B: 120, A: 255}, color.NRGBA{R: 120, B: 225, A: 255}
	offscreen := newOffscreen(t, gputest.Open(t), side, bare())
	for name, c := range map[string]struct {
		crowds []*scene.Crowd
		want   color.NRGBA
	}{
		"the first part in front": {[]*scene.Crowd{crowdOf(veils(0.3, 0), at(0))}, redInFront},
		"the last part in front":  {[]*scene.Crowd{crowdOf(veils(0, 0.3), at(0))}, blueInFront},
		"turned round":            {[]*scene.Crowd{crowdOf(veils(0, 0.3), turned)}, redInFront},
		"two crowds":              {[]*scene.Crowd{crowdOf(red, at(0.3)), crowdOf(blue, at(0))}, redInFront},
		"one crowd": {
			[]*scene.Crowd{crowdOf(white, tinted(0.3, color.NRGBA{B: 255, A: 255}), tinted(0, color.NRGBA{R: 255, A: 255}))}, blueInFront,
		},
	} {
		s := studio(c.crowds...)
		s.Background = grey(0)
		expect(t, name, shoot(t, offscreen, s), side/2, side/2, c.want)
	}
}

// However many there are, each is drawn once: in order if it is near, and with its crowd if not.
func TestBlendedPartsPastTheSortedDrawOnce(t *testing.T) {
	const across, cell = 10, 32
	var spawns []scene.Spawn
	for i := range across * across {
		x, y := float32(2*(i%across)+1)/across-1, float32(2*(i/across)+1)/across-1
		spawns = append(spawns, scene.Spawn{Transform: mgl32.Translate3D(x, y, -0.001*float32(i)).Mul4(mgl32.Scale3D(0.08, 0.08, 0.08))})
	}
	s := studio(crowdOf(card{material: veil(1, 0)}.model(), spawns...))
	s.Background = grey(0)
	offscreen := newOffscreen(t, gputest.Open(t), across*cell, bare())
	picture := shoot(t, offscreen, s)
	for i := range spawns {
		expect(t, "a sheet", picture, i%across*cell+cell/2, i/across*cell+cell/2, color.NRGBA{R: 225, A: 255})
	}
	if draws := offscreen.Stats().DrawCalls; draws < 64 || draws >= len(spawns) {
		t.Errorf("%d draws cannot be those of 64 sorted sheets and of the crowd", draws)
	}
}

func TestSortedPartsWearTheirLooks(t *testing.T) {
	model := veils(0.3, 0)
	crowd := crowdOf(model)
	outfit := must(model.NewOutfit(scene.OutfitOptions{Hide: []string{"Red"}}))
	check(t, crowd.SetLook(must(crowd.Add(scene.Spawn{})), scene.Look{Outfit: outfit}))
	check(t, crowd.SetLook(must(crowd.Add(scene.Spawn{})), scene.Look{Fade: 1}))
	s := studio(crowd)
	s.Background = grey(0)
	expect(t, "the blue sheet alone", shoot(t, newOffscreen(t, gputest.Open(t), side, bare()), s), side/2, side/2, color.NRGBA{B: 225, A: 255})
}
