package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

func shownRGB(r, g, b float32) color.NRGBA { return srgb.Stored(mgl32.Vec3{r, g, b}) }

func against(background color.NRGBA) func(*scene.Scene) {
	return func(s *scene.Scene) { s.Background = background }
}

func glass(transmission, pbr, rest object) object {
	material := matt(pbr, rest)
	material["extensions"] = object{"KHR_materials_transmission": transmission}
	return material
}

func TestUnlitColoursIgnoreExposureAndToneMapping(t *testing.T) {
	options := bare()
	options.NoToneMapping = false
	offscreen := newOffscreen(t, gputest.Open(t), side, options)
	for _, want := range []color.NRGBA{grey(50), grey(255), {R: 255, G: 20, B: 130, A: 255}} {
		s := studio(crowdOf(card{material: unlit(object{"baseColorTexture": object{"index": 0}}, nil), pixels: [][]color.NRGBA{{want}}}.model(), scene.Spawn{}))
		s.Exposure = 3
		expect(t, "unlit", shoot(t, offscreen, s), middle, middle, want)
	}
}

func TestSpecularGlossinessMatchesTheMetalThatItDescribes(t *testing.T) {
	draw := cardShooter(t)
	glossy := func(values object) object {
		return object{"extensions": object{"KHR_materials_pbrSpecularGlossiness": values}}
	}
	black, texture := list{0, 0, 0, 1}, object{"index": 0}
	gold := shownRGB(0.61, 0.61*0.5, 0.61*0.216) // roughness 0.8 peaks at 1 / (4 · 0.8⁴)
	expect(t, "factors", draw(card{material: glossy(object{"diffuseFactor": black, "specularFactor": list{1, 0.5, 0.216}, "glossinessFactor": 0.2})}), middle, middle, gold)
	expect(t, "a map", draw(card{
		material: glossy(object{"diffuseFactor": black, "specularGlossinessTexture": texture, "glossinessFactor": 0.5}),
		pixels:   [][]color.NRGBA{{{R: 255, G: 188, B: 128, A: 102}}},
	}), middle, middle, gold)
	expect(t, "cloth", draw(card{
		material: glossy(object{"diffuseTexture": texture, "specularFactor": list{0, 0, 0}}), pixels: [][]color.NRGBA{{grey(188)}},
	}), middle, middle, shown(0.96*0.5))
}

func TestGlassShowsWhatIsBehindIt(t *testing.T) {
	draw, dark, full, texture := cardShooter(t), sunFrom(0, 0, -1), object{"transmissionFactor": 1}, object{"index": 0}
	thick := glass(full, nil, nil)
	thick["extensions"].(object)["KHR_materials_volume"] = object{"thicknessFactor": 2, "attenuationDistance": 1, "attenuationColor": list{1, 0.5, 1}}
	for name, c := range map[string]struct {
		card card
		want color.NRGBA
	}{
		"clear":      {card{material: glass(full, nil, nil)}, shown(0.96)},
		"half":       {card{material: glass(object{"transmissionFactor": 0.5}, nil, nil)}, shown(0.48)},
		"amber":      {card{material: glass(full, object{"baseColorFactor": list{0.8, 0.4, 0, 0.1}}, nil)}, shownRGB(0.768, 0.384, 0)},
		"stained":    {card{material: glass(full, object{"baseColorTexture": texture}, nil), pixels: [][]color.NRGBA{{{G: 255, B: 188, A: 255}}}}, shownRGB(0, 0.96, 0.48)},
		"mapped":     {card{material: glass(object{"transmissionFactor": 1, "transmissionTexture": texture}, nil, nil), pixels: [][]color.NRGBA{{{R: 51, A: 255}}}}, shown(0.192)},
		"metal":      {card{material: glass(full, object{"metallicFactor": 1}, nil)}, grey(0)},
		"thick":      {card{material: thick}, shownRGB(0.96, 0.24, 0.96)},
		"half there": {card{material: glass(full, object{"baseColorFactor": list{1, 0, 0, 0.5}}, object{"alphaMode": "BLEND"})}, shownRGB(0.98, 0.5, 0.5)},
		"cut away":   {card{material: glass(full, object{"baseColorFactor": list{1, 0, 0, 0.4}}, object{"alphaMode": "MASK"})}, grey(255)},
	} {
		expect(t, name, draw(c.card, dark, against(grey(255))), middle, middle, c.want)
	}
	// Roughness 0.4 peaks at 0.04 / (4 · 0.4⁴).
	expect(t, "a highlight", draw(card{material: glass(full, object{"roughnessFactor": 0.4}, nil)}, against(grey(0))), middle, middle, shown(0.385))
	leaning := card{material: glass(full, object{"roughnessFactor": 0}, nil), attributes: map[string][]float32{"NORMAL": each(0, 0.995, 0.1)}}
	expect(t, "the rim", draw(leaning, dark, against(grey(255))), middle, middle, shown(0.96*(1-math.Pow(0.9, 5))))
}

// strands is red hair, of which 4 texels in 11 have the first alpha, on green that should never show.
func strands(on, off uint8) [][]color.NRGBA {
	pixels := make([][]color.NRGBA, 250)
	for y := range pixels {
		for x := range 253 {
			texel := color.NRGBA{G: 255, A: off}
			if (x+y/37)%11 < 4 {
				texel = color.NRGBA{R: 255, A: on}
			}
			pixels[y] = append(pixels[y], texel)
		}
	}
	return pixels
}

func tiled(times, alpha float64) object {
	return object{"baseColorFactor": list{1, 1, 1, alpha}, "baseColorTexture": object{
		"index": 0, "extensions": object{"KHR_texture_transform": object{"scale": list{times, times}}},
	}}
}

// meanLight averages a picture in linear light, but for a border.
func meanLight(picture *image.RGBA, border int) (mean mgl32.Vec3) {
	area := picture.Rect.Inset(border)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			mean = mean.Add(srgb.Linear(color.NRGBA(picture.RGBAAt(x, y)), srgb.White()))
		}
	}
	return mean.Mul(1 / float32(area.Dx()*area.Dy()))
}

type hair struct {
	on, off uint8
	alpha   float64
	mode    object
}

func hairs() map[string]hair {
	return map[string]hair{
		"hard":          {255, 0, 1, object{"alphaMode": "MASK"}},
		"a high cutoff": {255, 205, 1, object{"alphaMode": "MASK", "alphaCutoff": 0.9}},
		"a low cutoff":  {52, 0, 1, object{"alphaMode": "MASK", "alphaCutoff": 0.1}},
		"a factor":      {255, 170, 0.6, object{"alphaMode": "MASK"}},
		"blended":       {255, 0, 1, object{"alphaMode": "BLEND"}},
	}
}

// openForHair turns anisotropy off on the pretend card, where a software rasteriser takes minutes over it.
func openForHair(t *testing.T) *vk.Device {
	t.Helper()
	if device := gputest.Open(t); device.Info().Name != "Pretend card" {
		return device
	}
	return gputest.OpenForced(t, gpu.Force{DirtyMemory: true, Features: func(f *gpu.Features) { f.Anisotropy = false }})
}

func TestHairKeepsItsCoverageAndColourAtEveryDistance(t *testing.T) {
	device := openForHair(t)
	for _, samples := range []int{1, 4} {
		options := bare()
		options.Samples = samples
		offscreen := newOffscreen(t, device, side, options)
		for name, h := range hairs() {
			for _, times := range []float64{11.0 / 253, 0.35, 1, 2.7, 9, 300} {
				s := studio(crowdOf(card{material: unlit(tiled(times, h.alpha), h.mode), pixels: strands(h.on, h.off)}.model(), scene.Spawn{}))
				s.Background = grey(0)
				if mean := meanLight(shoot(t, offscreen, s), 0); mgl32.Abs(mean[0]-4.0/11) > 0.03 || mean[1] > 0.001 {
					t.Errorf("%s, %v times over, with %d samples: red covers %.3f and green %.3f, want 0.364 and 0", name, times, samples, mean[0], mean[1])
				}
			}
		}
	}
}

// shadowOf returns the share of the sun that a card keeps from a wall. It stands out of view.
func shadowOf(t *testing.T, offscreen *render.Offscreen, c card) float32 {
	t.Helper()
	wall := crowdOf(card{material: matt(nil, nil)}.model(), scene.Spawn{})
	caster := crowdOf(c.model(), scene.Spawn{Transform: mgl32.Translate3D(3, 0, 3).Mul4(mgl32.Scale3D(1.5, 1.5, 1))})
	light := func(crowds ...*scene.Crowd) float32 {
		s := studio(crowds...)
		s.Sun.From = mgl32.Vec3{1, 0, 1}
		return meanLight(shoot(t, offscreen, s), 4)[0]
	}
	return 1 - light(wall, caster)/light(wall)
}

func TestShadowsAreAsDarkAsWhatCastsThem(t *testing.T) {
	options := bare()
	options.NoShadows = false
	offscreen := newOffscreen(t, openForHair(t), side, options)
	casts := func(name string, c card, want float32) {
		if got := shadowOf(t, offscreen, c); mgl32.Abs(got-want) > 0.04 {
			t.Errorf("%s stops %.3f of the sun, want %.3f", name, got, want)
		}
	}
	for name, h := range hairs() {
		for _, times := range []float64{1, 300} {
			casts(name, card{material: matt(tiled(times, h.alpha), h.mode), pixels: strands(h.on, h.off)}, 4.0/11)
		}
	}
	full := object{"transmissionFactor": 1}
	casts("a board", card{material: matt(nil, nil)}, 1)
	casts("clear glass", card{material: glass(full, nil, nil)}, 0)
	casts("smoked glass", card{material: glass(full, object{"baseColorFactor": list{0.25, 0.25, 0.25, 1}}, nil)}, 0.75)
	casts("metal", card{material: glass(full, object{"metallicFactor": 1}, nil)}, 1)
}

func TestOneImageServesMaterialsThatReadItsAlphaDifferently(t *testing.T) {
	materials := list{
		unlit(tiled(9, 1), object{"alphaMode": "MASK"}),
		unlit(tiled(9, 1), object{"alphaMode": "MASK", "alphaCutoff": 0.1}),
		unlit(tiled(9, 1), object{"alphaMode": "BLEND"}),
		unlit(tiled(9, 1), nil),
	}
	picture := cardShooter(t)(card{pixels: strands(255, 51), edit: func(document object) {
		var meshes, nodes list
		for i := range materials {
			attributes := document["meshes"].(list)[0].(object)["primitives"].(list)[0].(object)["attributes"]
			meshes = append(meshes, object{"primitives": list{object{"attributes": attributes, "mode": 5, "material": i}}})
			nodes = append(nodes, object{"mesh": i, "scale": list{1, 0.25, 1}, "translation": list{0, 0.75 - 0.5*float64(i), 0}})
		}
		document["materials"], document["meshes"], document["nodes"] = materials, meshes, nodes
	}}, against(grey(0)))
	for i, green := range []float32{0, 7.0 / 11, 0.2 * 7 / 11, 7.0 / 11} {
		mean := meanLight(picture.SubImage(image.Rect(0, i*side/4, side, (i+1)*side/4)).(*image.RGBA), 0)
		if want := (mgl32.Vec3{4.0 / 11, green, 0}); mean.Sub(want).Len() > 0.03 {
			t.Errorf("material %d shows %.3f, want %.3f", i, mean, want)
		}
	}
}

func TestMultisamplingReadsNothingFromBeyondASmallTriangle(t *testing.T) {
	options := bare()
	options.Samples = 4
	offscreen := newOffscreen(t, gputest.Open(t), side, options)
	red, green := color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}
	var spawns []scene.Spawn
	for i := range 50 {
		spawns = append(spawns, scene.Spawn{Transform: mgl32.Translate3D(float32(i)*0.0371-0.9, 0, 0).Mul4(mgl32.Scale3D(0.005, 1, 1))})
	}
	for name, c := range map[string]card{
		"a palette": {
			material: unlit(object{"baseColorTexture": object{"index": 0}}, nil), pixels: [][]color.NRGBA{{green, red, green}}, sampler: nearest(),
			attributes: map[string][]float32{"TEXCOORD_0": {0.35, 0, 0.65, 0, 0.35, 0, 0.65, 0}},
		},
		"vertex colours": {material: unlit(nil, nil), attributes: map[string][]float32{"COLOR_0": {1, 0, 0, 1, 0.1, 0, 1, 0, 0, 1, 0.1, 0}}},
	} {
		s := studio(crowdOf(c.model(), spawns...))
		s.Background = grey(0)
		picture := shoot(t, offscreen, s)
		for x := range side {
			if light := srgb.Linear(color.NRGBA(picture.RGBAAt(x, middle)), grey(0)); light[1] > 0.105*light[0] {
				t.Errorf("%s: column %d shows %.3f, which no point of the card has", name, x, light)
			}
		}
		if meanLight(picture, 0)[0] < 0.1 {
			t.Errorf("%s: the cards do not show", name)
		}
	}
}
