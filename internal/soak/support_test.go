package soak_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

const side = 24 // of a test picture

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

// flagFile is one textured square on two joints, with a morph and two clips: a little of everything
// that a model puts on the GPU.
var flagFile = func() []byte {
	var bin, texture bytes.Buffer
	for _, values := range []any{
		[]float32{-0.5, 0, 0, 0.5, 0, 0, -0.5, 1, 0, 0.5, 1, 0},   // positions
		[]float32{0, 1, 1, 1, 0, 0, 1, 0},                         // UVs
		[]uint8{0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},   // joints
		[]float32{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, // weights
		[]float32{0, 0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0, 0},           // morph
		[]float32{0, 1},             // times, and the morph's weights
		[]float32{0, 0, 0, 1, 0, 0}, // translations
	} {
		must(0, binary.Write(&bin, binary.LittleEndian, values))
	}
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(pixels.Pix, []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255})
	must(0, png.Encode(&texture, pixels))
	return fmt.Appendf(nil, `{
		"asset": {"version": "2.0"},
		"nodes": [{"name": "Cloth", "mesh": 0, "skin": 0}, {"name": "Foot", "children": [2]}, {"name": "Top"}],
		"skins": [{"joints": [1, 2]}],
		"meshes": [{"primitives": [{"mode": 5, "material": 0, "targets": [{"POSITION": 4}],
			"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}],
		"materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}}}],
		"textures": [{"source": 0}],
		"images": [{"uri": "data:image/png;base64,%s"}],
		"animations": [
			{"name": "Lean", "samplers": [{"input": 5, "output": 6}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},
			{"name": "Swell", "samplers": [{"input": 5, "output": 5}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}],
		"accessors": [
			{"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
			{"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
			{"bufferView": 0, "byteOffset": 80, "componentType": 5121, "count": 4, "type": "VEC4"},
			{"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 4, "type": "VEC4"},
			{"bufferView": 0, "byteOffset": 160, "componentType": 5126, "count": 4, "type": "VEC3"},
			{"bufferView": 0, "byteOffset": 208, "componentType": 5126, "count": 2, "type": "SCALAR"},
			{"bufferView": 0, "byteOffset": 216, "componentType": 5126, "count": 2, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 240}],
		"buffers": [{"byteLength": 240, "uri": "data:application/octet-stream;base64,%s"}]
	}`, base64.StdEncoding.EncodeToString(texture.Bytes()), base64.StdEncoding.EncodeToString(bin.Bytes()))
}()

// flags returns a row of flags in mid-move, with a model and a graph of their own.
func flags(count int) *scene.Crowd {
	model := must(scene.Decode(flagFile, scene.LoadOptions{}))
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Blend("wind", "Lean", "Swell"))), graph.Options{}))
	for i := range count {
		plant(crowd, i)
	}
	must(0, crowd.Step(0.4))
	return crowd
}

func plant(crowd *scene.Crowd, place int) graph.Character {
	flag := must(crowd.Add(scene.Spawn{
		Transform:   mgl32.Translate3D(float32(place%3-1), 0, -0.1*float32(place%32)),
		CycleOffset: 0.3 * float32(place), Tint: color.NRGBA{R: 255, G: uint8(255 - place%100), B: 255, A: 255},
	}))
	must(0, crowd.Set(flag, "wind", 0.5))
	must(0, crowd.SetLookAt(flag, scene.LookAt{Joint: must(crowd.Model().FindJoint("Top")), Target: mgl32.Vec3{0, 1, 9}, Weight: 0.5}))
	return flag
}

// riders returns a crowd of one that rides the first of another. It has a look, and its carriers have none.
func riders(carriers *scene.Crowd) *scene.Crowd {
	crowd := must(scene.NewCrowd(carriers.Model(), nil, graph.Options{}))
	mount(crowd, must(crowd.Add(scene.Spawn{})), carriers, first(carriers))
	must(0, crowd.SetLook(first(crowd), scene.Look{Glow: 0.2}))
	return crowd
}

func mount(crowd *scene.Crowd, rider graph.Character, carriers *scene.Crowd, carrier graph.Character) {
	top := must(carriers.Model().FindJoint("Top"))
	must(0, crowd.Attach(rider, scene.Mount{Crowd: carriers, Character: carrier, Joint: top, Offset: mgl32.Translate3D(0, 0.5, 0.1)}))
}

func first(crowd *scene.Crowd) graph.Character {
	character, _ := crowd.At(0)
	return character
}

func show(crowds ...*scene.Crowd) *scene.Scene {
	return &scene.Scene{Crowds: crowds, Camera: scene.Camera{Eye: mgl32.Vec3{0, 1.5, 4}, Target: mgl32.Vec3{0, 0.5, 0}}}
}

// quick leaves out the passes that cost a software driver most, however small the picture.
func quick() render.Options { return render.Options{Samples: 1, NoShadows: true, NoGround: true} }

func newOffscreen(t testing.TB, device *vk.Device, options render.Options) *render.Offscreen {
	t.Helper()
	offscreen, err := render.NewOffscreen(device, side, side, options)
	check(t, err)
	t.Cleanup(offscreen.Close)
	return offscreen
}

func shoot(offscreen *render.Offscreen, s *scene.Scene) (*image.RGBA, error) {
	if err := offscreen.Draw(s); err != nil {
		return nil, err
	}
	return offscreen.Image()
}

// reference draws a scene, and makes sure that its crowds show.
func reference(t testing.TB, offscreen *render.Offscreen, s *scene.Scene) *image.RGBA {
	t.Helper()
	empty, err := shoot(offscreen, show())
	check(t, err)
	picture, err := shoot(offscreen, s)
	check(t, err)
	if bytes.Equal(picture.Pix, empty.Pix) {
		t.Fatal("the picture shows nobody")
	}
	return picture
}

func drawsAs(offscreen *render.Offscreen, s *scene.Scene, want *image.RGBA) error {
	got, err := shoot(offscreen, s)
	if err == nil && !bytes.Equal(got.Pix, want.Pix) {
		return fmt.Errorf("the picture of %d crowds is not as it should be", len(s.Crowds))
	}
	return err
}
