package render_test

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

type (
	object = map[string]any
	list   = []any
)

const side = 64 // of a test picture

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func grey(x uint8) color.NRGBA { return color.NRGBA{R: x, G: x, B: x, A: 255} }

// A card is a model of one square from -1 to 1 that faces +Z, with UVs from its top left.
type card struct {
	material   object
	node       object
	attributes map[string][]float32 // beside POSITION and TEXCOORD_0; nil takes NORMAL away
	morph      map[string][]float32 // at weight 1
	pixels     [][]color.NRGBA      // texture 0, by row
	sampler    object
	vertices   int // if not 4
	edit       func(document object)
}

func each(values ...float32) (all []float32) {
	for range 4 {
		all = append(all, values...)
	}
	return all
}

func dataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

func (c card) model() *scene.Model {
	var bin []byte
	var accessors list
	count := cmp.Or(c.vertices, 4)
	add := func(all map[string][]float32) object {
		named := object{}
		for name, values := range all {
			if values != nil {
				named[name] = len(accessors)
				kind := []string{"SCALAR", "VEC2", "VEC3", "VEC4"}[len(values)/count-1]
				accessors = append(accessors, object{"bufferView": 0, "byteOffset": len(bin), "componentType": 5126, "count": count, "type": kind})
				bin = must(binary.Append(bin, binary.LittleEndian, values))
			}
		}
		return named
	}
	attributes := map[string][]float32{
		"POSITION": {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0}, "NORMAL": each(0, 0, 1), "TEXCOORD_0": {0, 1, 1, 1, 0, 0, 1, 0},
	}
	for name, values := range c.attributes {
		attributes[name] = values
	}
	primitive := object{"attributes": add(attributes), "mode": 5, "material": 0}
	mesh, node := object{"primitives": list{primitive}}, object{"mesh": 0}
	if c.morph != nil {
		primitive["targets"], mesh["weights"] = list{add(c.morph)}, list{1}
	}
	for key, value := range c.node {
		node[key] = value
	}
	document := object{
		"asset": object{"version": "2.0"}, "nodes": list{node}, "meshes": list{mesh}, "materials": list{c.material},
		"accessors": accessors, "bufferViews": list{object{"buffer": 0, "byteLength": len(bin)}},
		"buffers": list{object{"byteLength": len(bin), "uri": dataURI(bin)}},
	}
	if c.pixels != nil {
		texture := image.NewNRGBA(image.Rect(0, 0, len(c.pixels[0]), len(c.pixels)))
		for y, row := range c.pixels {
			for x, pixel := range row {
				texture.SetNRGBA(x, y, pixel)
			}
		}
		var encoded bytes.Buffer
		must(0, png.Encode(&encoded, texture))
		document["images"], document["textures"] = list{object{"uri": dataURI(encoded.Bytes())}}, list{object{"source": 0, "sampler": 0}}
		document["samplers"] = list{c.sampler}
	}
	if c.edit != nil {
		c.edit(document)
	}
	return must(scene.Decode(must(json.Marshal(document)), scene.LoadOptions{}))
}

// matt is a rough material that is no metal, with the given further keys.
func matt(pbr, rest object) object {
	surface, material := object{"metallicFactor": 0}, object{}
	for key, value := range pbr {
		surface[key] = value
	}
	for key, value := range rest {
		material[key] = value
	}
	material["pbrMetallicRoughness"] = surface
	return material
}

func unlit(pbr, rest object) object {
	material := matt(pbr, rest)
	material["extensions"] = object{"KHR_materials_unlit": object{}}
	return material
}

func crowdOf(model *scene.Model, spawns ...scene.Spawn) *scene.Crowd {
	crowd := must(scene.NewCrowd(model, nil, graph.Options{}))
	for _, spawn := range spawns {
		must(crowd.Add(spawn))
	}
	return crowd
}

// studio shows a card head on, just filling the picture, in a white sun of π from behind the camera.
func studio(crowds ...*scene.Crowd) *scene.Scene {
	return &scene.Scene{
		Crowds: crowds, Background: color.NRGBA{B: 200, A: 255},
		Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 10}, FieldOfView: float32(2 * math.Atan(0.1))},
		Sun:    scene.Sun{From: mgl32.Vec3{0, 0, 1}, Color: grey(255), Intensity: math.Pi},
	}
}

func bare() render.Options {
	return render.Options{Samples: 1, NoShadows: true, NoGround: true, NoSky: true, NoToneMapping: true}
}

func newOffscreen(t testing.TB, device *vk.Device, size int, options render.Options) *render.Offscreen {
	t.Helper()
	offscreen, err := render.NewOffscreen(device, size, size, options)
	check(t, err)
	t.Cleanup(offscreen.Close)
	return offscreen
}

func shoot(t testing.TB, offscreen *render.Offscreen, s *scene.Scene) *image.RGBA {
	t.Helper()
	check(t, offscreen.Draw(s))
	picture, err := offscreen.Image()
	check(t, err)
	return picture
}

func apart(a, b color.RGBA) int {
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A))
}

func expect(t testing.TB, what string, picture *image.RGBA, x, y int, want color.NRGBA) {
	t.Helper()
	if got := picture.RGBAAt(x, y); apart(got, color.RGBA(want)) > 3 {
		t.Errorf("%s: the pixel at %d, %d is %v, want %v", what, x, y, got, want)
	}
}

// differing counts the pixels of two pictures that are more than a tolerance apart.
func differing(a, b *image.RGBA, tolerance int) (count int) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if apart(a.RGBAAt(x, y), b.RGBAAt(x, y)) > tolerance {
				count++
			}
		}
	}
	return count
}

// parade is a square of built-in characters two metres apart, each at its own pace and phase.
func parade(t testing.TB, across int) *scene.Crowd {
	t.Helper()
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Blend("speed", "Idle", "Walk", "Run"))), graph.Options{}))
	for i := range across * across {
		at := mgl32.Translate3D(float32(2*(i%across)-across), 0, float32(2*(i/across)-across))
		character := must(crowd.Add(scene.Spawn{Transform: at, CycleOffset: float32(i) * 0.37, Tint: grey(uint8(255 - i%100))}))
		check(t, crowd.Set(character, "speed", float32(i%9)/4))
	}
	check(t, crowd.Step(0.1))
	return crowd
}
