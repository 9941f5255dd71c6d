package asset_test

import (
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/bake"
	"github.com/throng/throng/internal/posing"
)

var nan, infinity = float32(math.NaN()), float32(math.Inf(1))

// complete returns a valid model that has one of everything.
func complete() *asset.Model {
	rest := asset.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	three := func() []mgl32.Vec3 { return []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} }
	material := asset.Material{Name: "Skin"}
	for i := range material.Maps {
		material.Maps[i].Image = asset.None
	}
	material.Maps[asset.BaseColorMap].Image = 0
	lamp := asset.LightProperties("Lamp", "", 1)
	return &asset.Model{
		Joints: []asset.Joint{{Name: "Hips", Parent: asset.None, Rest: rest}, {Name: "Head", Rest: rest, Matrix: new(mgl32.Ident4())}},
		Hips:   new(0),
		Skins:  []asset.Skin{{Joints: []int{0, 1}, InverseBind: []mgl32.Mat4{mgl32.Ident4(), mgl32.Ident4()}}},
		Morphs: []asset.Morph{{Name: "Smile", Joint: 1}},
		Parts: []asset.Part{{Joint: 1, Mesh: &asset.Mesh{
			Name: "Body", Positions: three(), Normals: three(), Tangents: make([]mgl32.Vec4, 3), Colors: make([]mgl32.Vec4, 3),
			UVs: [2][]mgl32.Vec2{make([]mgl32.Vec2, 3), make([]mgl32.Vec2, 3)}, TintShares: make([][1]float32, 3),
			Influences: 4, Joints: slices.Repeat([]uint16{0, 1, 0, 0}, 3), Weights: slices.Repeat([]float32{0.3, 0.7, 0, 0}, 3),
			Targets: []asset.Target{{Positions: three(), Normals: three(), Tangents: three()}}, Indices: []uint32{0, 1, 2},
		}}},
		Materials:  []asset.Material{material},
		Images:     []asset.Image{{Name: "skin.png", Pixels: image.NewNRGBA(image.Rect(0, 0, 2, 2))}},
		Properties: lamp[:],
		Lights:     []asset.Light{{Joint: 1}},
		Clips: []asset.Clip{{Name: "Run", Duration: 1, Channels: []asset.Channel{
			{Times: []float32{-1, 1, 1}, Values: [][4]float32{{}, {1, 2, 3}, {}}},
			{Path: asset.Rotation, Interpolation: asset.CubicSpline, Times: []float32{0}, Values: [][4]float32{{}, {0, 0, 0, 1}, {}}},
			{Path: asset.MorphWeight, Interpolation: asset.Step, Times: []float32{0}, Values: [][4]float32{{1}}},
			{Path: asset.PropertyValue, Times: []float32{0}, Values: [][4]float32{{1, 1, 1, 1}}},
		}}},
	}
}

func TestValidModelsPass(t *testing.T) {
	twice, rigid := complete(), complete()
	twice.Clips, twice.Parts = slices.Repeat(twice.Clips, 2), slices.Repeat(twice.Parts, 2)
	rigid.Parts[0] = asset.Part{Skin: asset.None, Mesh: &asset.Mesh{Positions: make([]mgl32.Vec3, 1)}}
	for name, m := range map[string]*asset.Model{"empty": {}, "complete": complete(), "clips and parts twice": twice, "one rigid point": rigid} {
		if err := m.Validate(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestFaultsAreNamedWithTheirPlace(t *testing.T) {
	type model = *asset.Model
	const body, run = `part 0 ("Body"): `, `clip 0 ("Run"): `
	mesh := func(m model) *asset.Mesh { return m.Parts[0].Mesh }
	channel := func(m model, i int) *asset.Channel { return &m.Clips[0].Channels[i] }
	for want, spoil := range map[string]func(model){
		`joint 0 ("Hips"): its parent is joint 1, which does not come before it`: func(m model) { m.Joints[0].Parent = 1 },

		`joint 1 ("Head"): its rotation has length 2`:                         func(m model) { m.Joints[1].Rest.Rotation.W = 2 },
		`joint 1 ("a\nb"): its scale holds +Inf`:                              func(m model) { m.Joints[1].Name, m.Joints[1].Rest.Scale[2] = "a\nb", infinity },
		"hips: there is no joint 2: the model has 2":                          func(m model) { *m.Hips = 2 },
		"skin 0: it has 2 joints but 0 inverse bind":                          func(m model) { m.Skins[0].InverseBind = nil },
		`morph 0 ("Smile"): there is no joint -1`:                             func(m model) { m.Morphs[0].Joint = asset.None },
		`image 0 ("skin.png"): it has no pixels`:                              func(m model) { m.Images[0].Pixels = nil },
		`image 0 ("skin.png"): its pixels do not fill`:                        func(m model) { m.Images[0].Pixels.Stride++ },
		`image 0 ("skin.png"): it is 16385 by 1 pixels`:                       func(m model) { m.Images[0].Pixels = image.NewNRGBA(image.Rect(0, 0, 16385, 1)) },
		`material 0 ("Skin"): map 2: there is no image 1`:                     func(m model) { m.Materials[0].Maps[2].Image = 1 },
		`material 0 ("Skin"): map 0: there is no UV set 2`:                    func(m model) { m.Materials[0].Maps[0].UVSet = 2 },
		`material 0 ("Skin"): map 0: there is no wrap mode`:                   func(m model) { m.Materials[0].Maps[0].Sampler.WrapV = 3 },
		`material 0 ("Skin"): map 0: there is no mipmap`:                      func(m model) { m.Materials[0].Maps[0].Sampler.Mipmaps = 3 },
		`material 0 ("Skin"): there is no alpha mode 3`:                       func(m model) { m.Materials[0].Alpha = 3 },
		`property 0 ("Lamp.color"): there is no joint 2`:                      func(m model) { m.Properties[0].Joint = 2 },
		"light 0: there is no property 5":                                     func(m model) { m.Lights[0].FirstProperty = 1 },
		"light 0: there is no type of light 3":                                func(m model) { m.Lights[0].Type = 3 },
		"part 0: it has no mesh":                                              func(m model) { m.Parts[0].Mesh = nil },
		body + "it has no vertices":                                           func(m model) { mesh(m).Positions = nil },
		body + "there is no material 1":                                       func(m model) { mesh(m).Material = 1 },
		body + "normals: there are 2 for 3 vertices":                          func(m model) { mesh(m).Normals = mesh(m).Normals[1:] },
		body + "UV set 1: element 2 holds NaN":                                func(m model) { mesh(m).UVs[1][2][1] = nan },
		body + "its 2 indices do not make whole triangles":                    func(m model) { mesh(m).Indices = []uint32{0, 1} },
		body + "indices: element 1 is vertex 3":                               func(m model) { mesh(m).Indices[1] = 3 },
		body + "its vertices have 3 influences each":                          func(m model) { mesh(m).Influences = 3 },
		body + "the weights of vertex 1 sum to 1.5":                           func(m model) { mesh(m).Weights[6] = 0.5 },
		body + "vertex 2 has the weight -1":                                   func(m model) { mesh(m).Weights[10], mesh(m).Weights[11] = -1, 1 },
		body + "its vertices use joint 2, but skin 0 has 2":                   func(m model) { mesh(m).Joints[5] = 2 },
		body + "it has a skin, but its vertices have no":                      func(m model) { mesh(m).Influences, mesh(m).Joints, mesh(m).Weights = 0, nil, nil },
		body + "its 1 morph targets start at morph 1":                         func(m model) { m.Parts[0].FirstMorph = 1 },
		body + "target 0: it offsets normals or tangents":                     func(m model) { mesh(m).Normals = nil },
		body + "it has 16385 morph targets, past the limit":                   func(m model) { mesh(m).Targets = make([]asset.Target, 16385) },
		"the file has 65536 animations, past the limit":                       func(m model) { m.Clips = make([]asset.Clip, 65536) },
		run + "its duration is -1":                                            func(m model) { m.Clips[0].Duration = -1 },
		run + "channel 0: its last key, at 1, is past":                        func(m model) { m.Clips[0].Duration = 0.5 },
		run + "channel 0: time runs backward at key 2":                        func(m model) { channel(m, 0).Times[2] = 0 },
		run + "channel 0: it has no keys":                                     func(m model) { channel(m, 0).Times = nil },
		run + "channel 0: there is no interpolation 3":                        func(m model) { channel(m, 0).Interpolation = 3 },
		run + "channel 0: values: element 1 holds 1 past":                     func(m model) { channel(m, 0).Values[1][3] = 1 },
		run + "channel 1: it has 3 values, where 1 keys":                      func(m model) { channel(m, 1).Interpolation = asset.Linear },
		run + "channel 2: there is no morph 1":                                func(m model) { channel(m, 2).Target = 1 },
		run + "channel 2: it animates the same value of joint 0 as channel 0": func(m model) { channel(m, 2).Path = asset.Translation },
		`part 1 ("Body"): its vertices use joint 1, but skin 1 has 0`: func(m model) {
			m.Skins, m.Parts = append(m.Skins, asset.Skin{}), append(m.Parts, asset.Part{Skin: 1, Mesh: mesh(m)})
		},
		"part 1024: the scene passes the limit of 33554432 vertices": func(m model) {
			m.Parts = slices.Repeat([]asset.Part{{Skin: asset.None, Mesh: &asset.Mesh{Positions: make([]mgl32.Vec3, 1<<15)}}}, 1025)
		},
	} {
		m := complete()
		spoil(m)
		if err := m.Validate(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// values lists everything that can be set under v. Walking by reflection means that a field added to
// the model fails the tests below until Validate checks it.
func values(v reflect.Value) (all []reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		all = values(v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			all = append(all, values(field)...)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			all = append(all, values(v.Index(i))...)
		}
	}
	if v.CanSet() {
		all = append(all, v)
	}
	return all
}

func TestEveryNumberMustBeFinite(t *testing.T) {
	m := complete()
	for i, v := range values(reflect.ValueOf(m)) {
		if v.Kind() != reflect.Float32 {
			continue
		}
		original := v.Float()
		for _, x := range []float32{nan, infinity, -infinity} {
			if v.SetFloat(float64(x)); m.Validate() == nil {
				t.Errorf("value %d of the model, which was %v, may be %v", i, original, x)
			}
		}
		v.SetFloat(original)
	}
}

// Posing and baking check nothing, so they panic on an index or a length that Validate overlooks.
func TestAnyIndexOrLengthIsRefusedOrUsable(t *testing.T) {
	for i, v := range values(reflect.ValueOf(complete())) {
		if !v.CanInt() && !v.CanUint() && v.Kind() != reflect.Slice {
			continue
		}
		for _, n := range []int{-2, -1, 0, 1, 2, 5, math.MaxInt} {
			m := complete()
			switch v := values(reflect.ValueOf(m))[i]; {
			case v.CanInt():
				v.SetInt(int64(n))
			case v.CanUint():
				v.SetUint(uint64(n))
			case n >= 0 && n < v.Len():
				v.SetLen(n)
			}
			if m.Validate() == nil {
				use(t, m)
			}
		}
	}
}

func use(t *testing.T, m *asset.Model) {
	t.Helper()
	poser := posing.New(m)
	for clip := range poser.Rig().Clips {
		samples := []graph.Sample{{Clip: graph.ClipID(clip), RootMotion: graph.InPlace, Time: 0.5, Weight: 1}}
		posture, err := poser.Pose(graph.Pose{Layers: []graph.PoseLayer{{Weight: 1, Count: 1}}, Samples: samples})
		if err != nil {
			t.Fatal(err)
		}
		posture.Vertices()
	}
	if _, err := bake.Bake(m, bake.Options{}); err != nil {
		t.Error(err)
	}
}
