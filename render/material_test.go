package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

const (
	middle = side / 2
	near   = side / 4     // the middle of the left or top half
	far    = side * 3 / 4 // of the right or bottom half
)

func shown(linear float64) color.NRGBA {
	return grey(uint8(255*(1.055*math.Pow(linear, 1/2.4)-0.055) + 0.5))
}

// lit is how a fully rough grey surface shows in a sun of π, seen along its normal or along the light,
// by the formulas of the glTF specification: at roughness 1 the lobe is 1 / (2 (n·l + n·v)).
func lit(albedo, cosine float64) color.NRGBA {
	return shown((0.96*albedo + 0.04/(2*(cosine+1))) * cosine)
}

func quadrants() [][]color.NRGBA {
	return [][]color.NRGBA{{{R: 255, A: 255}, {G: 255, A: 255}}, {grey(128), {R: 255, G: 128, A: 255}}}
}

func nearest() object { return object{"magFilter": 9728, "minFilter": 9728} }

type shooter func(c card, adjust ...func(*scene.Scene)) *image.RGBA

func cardShooter(t *testing.T) shooter {
	t.Helper()
	offscreen := newOffscreen(t, gputest.Open(t), side, bare())
	return func(c card, adjust ...func(*scene.Scene)) *image.RGBA {
		s := studio(crowdOf(c.model(), scene.Spawn{}))
		for _, f := range adjust {
			f(s)
		}
		return shoot(t, offscreen, s)
	}
}

func sunFrom(x, y, z float32) func(*scene.Scene) {
	return func(s *scene.Scene) { s.Sun.From = mgl32.Vec3{x, y, z} }
}

func placed(transform mgl32.Mat4) func(*scene.Scene) {
	return func(s *scene.Scene) { s.Crowds[0] = crowdOf(s.Crowds[0].Model(), scene.Spawn{Transform: transform}) }
}

func TestColoursAreMultipliedInLinearLightAndShownAsSRGB(t *testing.T) {
	draw, half, texture := cardShooter(t), list{0.5, 0.5, 0.5, 1}, object{"index": 0}
	flat := [][]color.NRGBA{{grey(128)}} // 0.2159 in linear light
	expect(t, "a factor", draw(card{material: unlit(object{"baseColorFactor": half}, nil)}), middle, middle, grey(188))
	expect(t, "a texture", draw(card{material: unlit(object{"baseColorTexture": texture}, nil), pixels: flat}), middle, middle, grey(128))
	expect(t, "both", draw(card{material: unlit(object{"baseColorFactor": half, "baseColorTexture": texture}, nil), pixels: flat}), middle, middle, shown(0.108))
	expect(t, "vertex colours", draw(card{material: unlit(nil, nil), attributes: map[string][]float32{"COLOR_0": each(0.5, 0.5, 0.5)}}), middle, middle, grey(188))
	expect(t, "a tint", draw(card{material: unlit(nil, nil)}, func(s *scene.Scene) {
		s.Crowds[0] = crowdOf(s.Crowds[0].Model(), scene.Spawn{Tint: color.NRGBA{R: 200, G: 100, B: 50}})
	}), middle, middle, color.NRGBA{R: 200, G: 100, B: 50, A: 255})
	expect(t, "half a tint", draw(card{material: unlit(nil, nil), attributes: map[string][]float32{"_TINT": each(0.5)}}, func(s *scene.Scene) {
		s.Crowds[0] = crowdOf(s.Crowds[0].Model(), scene.Spawn{Tint: grey(0)})
	}), middle, middle, grey(188))
	expect(t, "an emissive map", draw(card{material: matt(nil, object{"emissiveFactor": list{1, 1, 1}, "emissiveTexture": texture}), pixels: flat},
		sunFrom(0, 0, -1)), middle, middle, grey(128))
	expect(t, "light", draw(card{material: matt(object{"baseColorFactor": half}, nil)}), middle, middle, lit(0.5, 1))
}

func TestTexturesLieAsTheFileSays(t *testing.T) {
	draw, pixels := cardShooter(t), quadrants()
	textured := func(info object) object { info["index"] = 0; return unlit(object{"baseColorTexture": info}, nil) }
	moved := func(transform object) object {
		return textured(object{"extensions": object{"KHR_texture_transform": transform}})
	}
	wrapped := func(mode int) object { s := nearest(); s["wrapS"] = mode; return s }
	upright := draw(card{material: textured(object{}), pixels: pixels, sampler: nearest()})
	expect(t, "top left", upright, near, near, pixels[0][0])
	expect(t, "top right", upright, far, near, pixels[0][1])
	expect(t, "bottom left", upright, near, far, pixels[1][0])
	for name, c := range map[string]struct {
		card card
		want color.NRGBA // at the top left
	}{
		"second UV set": {card{material: textured(object{"texCoord": 1}), attributes: map[string][]float32{"TEXCOORD_1": each(0.75, 0.75)}, sampler: nearest()}, pixels[1][1]},
		"offset":        {card{material: moved(object{"offset": list{0, 0.5}}), sampler: nearest()}, pixels[1][0]},
		"rotation":      {card{material: moved(object{"rotation": math.Pi / 2}), sampler: nearest()}, pixels[1][0]}, // (u, v) becomes (v, -u)
		"repeat":        {card{material: moved(object{"offset": list{1, 0}}), sampler: wrapped(10497)}, pixels[0][0]},
		"mirror":        {card{material: moved(object{"offset": list{1.5, 0}}), sampler: wrapped(33648)}, pixels[0][0]},
		"clamp":         {card{material: moved(object{"offset": list{2, 0}}), sampler: wrapped(33071)}, pixels[0][1]},
	} {
		c.card.pixels = pixels
		expect(t, name, draw(c.card), near, near, c.want)
	}
}

func TestMipmapsAverageInLinearLight(t *testing.T) {
	checks := [][]color.NRGBA{{grey(0), grey(255)}, {grey(255), grey(0)}}
	tiny := object{"index": 0, "extensions": object{"KHR_texture_transform": object{"scale": list{333, 333}}}}
	picture := cardShooter(t)(card{material: unlit(object{"baseColorTexture": tiny}, nil), pixels: checks})
	expect(t, "far away", picture, near, near, grey(188))
	expect(t, "far away", picture, near+1, far, grey(188))
}

func TestNormalsFaceTheLightThroughEveryKindOfTransform(t *testing.T) {
	draw, white := cardShooter(t), matt(nil, nil)
	tilted := map[string][]float32{"NORMAL": each(0.6, 0, 0.8)}
	brightness := func(picture *image.RGBA) uint8 { return picture.RGBAAt(middle, middle).R }
	// Stretching x by 3 takes the normal to (0.2, 0, 0.8), and a mirror takes it to the other side.
	for name, c := range map[string]struct {
		picture *image.RGBA
		cosine  float64
	}{
		"plain":             {draw(card{material: white}, sunFrom(0, 0.8, 0.6)), 0.6},
		"no normals":        {draw(card{material: white, attributes: map[string][]float32{"NORMAL": nil}}, sunFrom(0, 0.8, 0.6)), 0.6},
		"tilted":            {draw(card{material: white, attributes: tilted}, sunFrom(1, 0, 0)), 0.6},
		"morphed":           {draw(card{material: white, morph: map[string][]float32{"NORMAL": each(0.6, 0, -0.2)}}, sunFrom(1, 0, 0)), 0.6},
		"stretched":         {draw(card{material: white, attributes: tilted, node: object{"scale": list{3, 1, 1}}}, sunFrom(1, 0, 0)), 0.2425},
		"mirrored node":     {draw(card{material: white, attributes: tilted, node: object{"scale": list{-1, 1, 1}}}, sunFrom(-1, 0, 0)), 0.6},
		"mirrored instance": {draw(card{material: white, attributes: tilted}, placed(mgl32.Scale3D(-1, 1, 1)), sunFrom(-1, 0, 0)), 0.6},
	} {
		expect(t, name, c.picture, middle, middle, lit(1, c.cosine))
	}
	if got := brightness(draw(card{material: white, attributes: tilted}, sunFrom(-1, 0, 0))); got != 0 {
		t.Errorf("a surface that faces away from the sun shows %d", got)
	}
}

func TestNormalMapsPointUpAndRight(t *testing.T) {
	draw := cardShooter(t)
	material := matt(nil, object{"normalTexture": object{"index": 0}, "doubleSided": true})
	right, up := [][]color.NRGBA{{{R: 204, G: 128, B: 230, A: 255}}}, [][]color.NRGBA{{{R: 128, G: 204, B: 230, A: 255}}}
	mirror, turned := placed(mgl32.Scale3D(-1, 1, 1)), placed(mgl32.HomogRotate3DY(math.Pi))
	for name, attributes := range map[string]map[string][]float32{"derived": nil, "from the file": {"TANGENT": each(1, 0, 0, 1)}} {
		leaning := func(pixels [][]color.NRGBA) card {
			return card{material: material, attributes: attributes, pixels: pixels}
		}
		for what, picture := range map[string]*image.RGBA{
			"right":          draw(leaning(right), sunFrom(1, 0, 0)),
			"up":             draw(leaning(up), sunFrom(0, 1, 0)),
			"right mirrored": draw(leaning(right), mirror, sunFrom(-1, 0, 0)),
			"up mirrored":    draw(leaning(up), mirror, sunFrom(0, 1, 0)),
			"up from behind": draw(leaning(up), turned, sunFrom(0, -1, 0)),
		} {
			expect(t, name+", "+what, picture, middle, middle, lit(1, 0.6))
		}
	}
}

func TestOnlyDoubleSidedMaterialsShowTheirBacks(t *testing.T) {
	draw, background := cardShooter(t), studio().Background
	turn, mirror := mgl32.HomogRotate3DY(math.Pi), mgl32.Scale3D(1, 1, -1)
	for name, c := range map[string]struct {
		node      object
		transform mgl32.Mat4
	}{
		"turned": {nil, turn}, "mirrored instance": {nil, mirror}, "mirrored node": {object{"scale": list{1, 1, -1}}, mgl32.Ident4()},
		"both mirrored": {object{"scale": list{-1, 1, 1}}, mirror},
	} {
		expect(t, name, draw(card{material: matt(nil, nil), node: c.node}, placed(c.transform)), middle, middle, background)
		expect(t, name, draw(card{material: matt(nil, object{"doubleSided": true}), node: c.node}, placed(c.transform)), middle, middle, lit(1, 1))
	}
}

func TestAlphaModes(t *testing.T) {
	draw, background := cardShooter(t), studio().Background
	faint := func(alpha float64, rest object) *image.RGBA {
		return draw(card{material: unlit(object{"baseColorFactor": list{1, 0, 0, alpha}}, rest)})
	}
	red := color.NRGBA{R: 255, A: 255}
	expect(t, "opaque", faint(0.1, nil), middle, middle, red)
	expect(t, "under the cutoff", faint(0.6, object{"alphaMode": "MASK", "alphaCutoff": 0.7}), middle, middle, background)
	expect(t, "over the cutoff", faint(0.6, object{"alphaMode": "MASK"}), middle, middle, red)
	expect(t, "blended", faint(0.5, object{"alphaMode": "BLEND"}), middle, middle, color.NRGBA{R: 188, B: 146, A: 255})
	expect(t, "blended but solid", faint(1, object{"alphaMode": "BLEND"}), middle, middle, red)
}

func TestMetallicAndRoughnessComeFromBlueAndGreen(t *testing.T) {
	draw := cardShooter(t)
	surface := func(pixel color.NRGBA) card {
		return card{material: matt(object{"metallicFactor": 1, "metallicRoughnessTexture": object{"index": 0}}, nil), pixels: [][]color.NRGBA{{pixel}}}
	}
	expect(t, "no metal", draw(surface(color.NRGBA{R: 255, G: 255, A: 255})), middle, middle, lit(1, 1))
	expect(t, "rough metal", draw(surface(color.NRGBA{G: 255, B: 255, A: 255})), middle, middle, shown(0.25))
	// The map is data, not sRGB: roughness 0.8 peaks at 1 / (4 · 0.8⁴).
	expect(t, "smoother metal", draw(surface(color.NRGBA{G: 204, B: 255, A: 255})), middle, middle, shown(0.61))
}

func TestMorphWeightFromCodeShows(t *testing.T) {
	crowd := crowdOf(card{material: unlit(nil, nil), morph: map[string][]float32{"POSITION": each(9, 0, 0)}}.model())
	check(t, crowd.SetMorphWeight(must(crowd.Add(scene.Spawn{})), 0, 0, 1))
	expect(t, "the card, brought back", shoot(t, newOffscreen(t, gputest.Open(t), side, bare()), studio(crowd)), side/2, side/2, grey(255))
}
