package render_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

const impostorAcross, impostorCount = 16, 16 * 16

// impostorParade has characters who face every way, about 7 pixels tall in a picture of 192.
// They blend one pair of clips, which is quick to bake.
func impostorParade(t *testing.T) (*scene.Crowd, *scene.Scene) {
	t.Helper()
	crowd := parade(t, impostorAcross)
	tints := []color.NRGBA{{230, 90, 70, 255}, {90, 140, 230, 255}, {240, 210, 110, 255}}
	for i, character := range everyone(crowd) {
		place := mgl32.Translate3D(0.13*float32(i%7), 0, 0.11*float32(i%5)).Mul4(must(crowd.Transform(character)))
		check(t, crowd.SetTransform(character, place.Mul4(mgl32.HomogRotate3DY(float32(i)))))
		check(t, crowd.SetTint(character, tints[i%3]))
		check(t, crowd.Set(character, "speed", 0.3+float32(i%7)/10))
	}
	check(t, crowd.Step(0.1))
	camera := scene.Camera{Eye: mgl32.Vec3{0, 300, 400}, FieldOfView: 0.09}
	return crowd, &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: camera, Background: color.NRGBA{R: 255, B: 255, A: 255}}
}

// An imprint is what a crowd does to a picture.
type imprint struct {
	area   float64    // in pixels that it changes
	colour [3]float64 // their mean
}

func imprintOf(picture, empty *image.RGBA) (p imprint) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if x, y := i/4%picture.Rect.Dx(), i/4/picture.Rect.Dx(); apart(picture.RGBAAt(x, y), empty.RGBAAt(x, y)) > 12 {
			p.area++
			for k := range p.colour {
				p.colour[k] += float64(picture.Pix[i+k])
			}
		}
	}
	for k := range p.colour {
		p.colour[k] /= p.area
	}
	return p
}

func (p imprint) plus(other imprint, share float64) imprint {
	p.area += share * other.area
	for k := range p.colour {
		p.colour[k] += share * other.colour[k]
	}
	return p
}

// gaps returns how far an imprint is from another: as a share of its area, and in levels of 255.
func (p imprint) gaps(want imprint) (area, colour float64) {
	for k := range p.colour {
		colour = max(colour, math.Abs(p.colour[k]-want.colour[k]))
	}
	return math.Abs(p.area/want.area - 1), colour
}

// fineMeshes gives the picture that impostors are held to. At full detail a triangle would be finer than
// some drivers place a vertex, which brightens it.
func fineMeshes(options render.Options) render.Options {
	options.NoImpostors, options.LODError = true, 0.25
	return options
}

func emptyPicture(t *testing.T, offscreen *render.Offscreen, s *scene.Scene) *image.RGBA {
	t.Helper()
	empty := *s
	empty.Crowds = nil
	return shoot(t, offscreen, &empty)
}

func TestImpostorsKeepAreaColourAndLight(t *testing.T) {
	for name, change := range map[string]func(*scene.Crowd, *scene.Scene, *render.Options){
		"plain":        func(*scene.Crowd, *scene.Scene, *render.Options) {},
		"multisampled": func(_ *scene.Crowd, _ *scene.Scene, options *render.Options) { options.Samples = 4 },
		"mirrored, stretched and leaning, in looks, by a lamp, with no perspective": func(crowd *scene.Crowd, s *scene.Scene, _ *render.Options) {
			green := wearing(crowd.Model(), scene.OutfitOptions{Colors: map[string]color.NRGBA{crowd.Model().Parts()[0]: {R: 90, G: 255, B: 90}}})
			for i, character := range everyone(crowd) {
				warp := mgl32.HomogRotate3DX(0.05).Mul4(mgl32.Scale3D(float32(1-i%2*2), 0.9, 0.7))
				check(t, crowd.SetTransform(character, must(crowd.Transform(character)).Mul4(warp)))
				check(t, crowd.SetLook(character, scene.Look{Glow: float32(i%2) * 0.3, Outfit: green.Outfit}))
			}
			s.Camera.ProjectionMatrix = mgl32.Scale3D(1, -1, 0.5).Mul4(mgl32.Translate3D(0, 0, 1)).Mul4(mgl32.Ortho(-22, 22, -22, 22, 600, 400))
			s.Lights = []scene.Light{{Position: mgl32.Vec3{10, 8, 10}, Color: color.NRGBA{G: 255, A: 255}, Intensity: 300}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			crowd, s := impostorParade(t)
			device, options := gputest.Open(t), render.Options{Samples: 1, NoGround: true}
			change(crowd, s, &options)
			offscreen := newOffscreen(t, device, 192, options)
			meshes := newOffscreen(t, device, 192, fineMeshes(options))
			// One picture has too few pixels to measure by, so there are several, each from a little further along.
			const pictures = 3
			var got, want imprint
			for range pictures {
				check(t, crowd.Step(0.17))
				s.Camera.Target = s.Camera.Target.Add(mgl32.Vec3{0.08, 0.11, 0})
				empty := emptyPicture(t, meshes, s)
				got = got.plus(imprintOf(shoot(t, offscreen, s), empty), 1.0/pictures)
				want = want.plus(imprintOf(shoot(t, meshes, s), empty), 1.0/pictures)
			}
			if stats := offscreen.Stats(); stats.Impostors < impostorCount*9/10 || stats.Visible != impostorCount || stats.Posed > impostorCount/10 {
				t.Fatalf("of %d in view, %d were impostors and %d were posed", stats.Visible, stats.Impostors, stats.Posed)
			}
			area, colour := got.gaps(want)
			if area > 0.04 || colour > 3 {
				t.Errorf("their area is off by %.1f%%, and their colour by %.1f levels", 100*area, colour)
			}
		})
	}
}

func TestImpostorsKeepWhatTheirMaterialsDo(t *testing.T) {
	red, gap := color.NRGBA{R: 200, G: 40, B: 40, A: 255}, color.NRGBA{G: 255}
	textured := object{"baseColorTexture": object{"index": 0}}
	device, options := gputest.Open(t), render.Options{Samples: 4, NoGround: true, NoShadows: true}
	sprites := newOffscreen(t, device, 160, options)
	meshes := newOffscreen(t, device, 160, fineMeshes(options))
	for name, c := range map[string]card{
		"unlit":       {material: unlit(object{"baseColorFactor": list{0.2, 0.6, 0.1, 1}}, object{"doubleSided": true})},
		"emissive":    {material: matt(object{"baseColorFactor": list{0.1, 0.1, 0.1, 1}}, object{"emissiveFactor": list{0.9, 0.4, 0}})},
		"metal":       {material: matt(object{"baseColorFactor": list{0.9, 0.6, 0.1, 1}, "metallicFactor": 1, "roughnessFactor": 0.6}, nil)},
		"cut out":     {material: matt(textured, object{"alphaMode": "MASK"}), pixels: slices.Repeat([][]color.NRGBA{append(slices.Repeat([]color.NRGBA{red}, 32), slices.Repeat([]color.NRGBA{gap}, 32)...)}, 64), sampler: object{}},
		"see-through": {material: matt(object{"baseColorFactor": list{1, 0, 0, 0.5}}, object{"alphaMode": "BLEND"})},
	} {
		c.node = object{"name": "Head"}
		model := must(figure().WithMeshes(c.model()))
		s := midClip(t, model)
		s.Camera.FieldOfView = 0.2
		got, count := shoot(t, sprites, s), sprites.Stats().Impostors
		if (count == 0) != (name == "see-through") {
			t.Errorf("%s: %d were impostors", name, count)
		}
		want, empty := shoot(t, meshes, s), emptyPicture(t, meshes, s)
		if area, colour := imprintOf(got, empty).gaps(imprintOf(want, empty)); count > 0 && (area > 0.08 || colour > 5) {
			t.Errorf("%s: their area is off by %.1f%%, and their colour by %.1f levels", name, 100*area, colour)
		}
	}
}

func TestWhoSpritesCannotShowIsAMesh(t *testing.T) {
	crowd, s := impostorParade(t)
	offscreen, all := newOffscreen(t, gputest.Open(t), 64, render.Options{Samples: 1}), everyone(crowd)
	expect := func(when string, want int) {
		t.Helper()
		if shoot(t, offscreen, s); offscreen.Stats().Impostors != want {
			t.Errorf("%s, %d were impostors, want %d", when, offscreen.Stats().Impostors, want)
		}
	}
	expect("at first", impostorCount)
	keepPosed(t, crowd, []graph.Character{all[0], all[77], all[impostorCount-1]})
	expect("with three constrained", impostorCount-3)
	check(t, crowd.SetLook(all[1], scene.Look{Glow: 1}))
	expect("with one glowing", impostorCount-3)
	check(t, crowd.SetLook(all[2], scene.Look{Outline: 1}))
	expect("with one outlined", impostorCount-4)
	check(t, crowd.SetLook(all[3], scene.Look{Fade: 0.5}))
	check(t, crowd.SetLook(all[4], scene.Look{NoShadow: true}))
	check(t, crowd.SetLook(all[5], hiding(crowd.Model(), crowd.Model().Parts()[0])))
	expect("with one faded, one shadowless and one that hides a part", impostorCount-7)

	rider := crowdOf(card{material: unlit(nil, nil)}.model(), scene.Spawn{})
	check(t, rider.Attach(everyone(rider)[0], scene.Mount{Crowd: crowd, Character: all[9], Joint: must(crowd.Model().FindJoint("Head"))}))
	s.Crowds = append(s.Crowds, rider)
	expect("carrying a rider", impostorCount-7)
}
