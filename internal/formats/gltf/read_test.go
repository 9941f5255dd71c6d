package gltf_test

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/posing"
)

func TestEveryWayOfSavingGivesTheSameModel(t *testing.T) {
	f := character()
	want, embedded := f.read(t), f.json(dataURI(f.bin))
	files := fstest.MapFS{"a/é 1.bin": {Data: f.bin}, "a/100%.bin": {Data: f.bin}, "b/x.bin": {Data: f.bin}}
	for name, data := range map[string][]byte{
		"base64":            embedded,
		"unpadded base64":   f.json(strings.TrimRight(dataURI(f.bin), "=")),
		"percent data":      f.json("data:," + url.PathEscape(string(f.bin))),
		"byte-order mark":   slices.Concat([]byte("\xef\xbb\xbf\r\n"), embedded),
		"UTF-16":            must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(embedded)),
		"zero padding":      slices.Concat(embedded, []byte{0, 0}),
		"decimal integers":  bytes.ReplaceAll(embedded, []byte(`"count":3`), []byte(`"count":0.3e1`)),
		"trailing bytes":    append(f.glb(), "more bytes"...),
		"percent-encoded":   f.json("%C3%A9%201.bin"),
		"not encoded":       f.json("./é 1.bin"),
		"bare percent sign": f.json("100%.bin"),
		"backslashes":       f.json(`..\b\x.bin`),
	} {
		got, err := formats.Read(data, reading.Options{Files: files, Dir: "a"})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		equal(t, name, got, want)
	}
}

func TestQuantisedAccessors(t *testing.T) {
	for _, c := range []struct {
		data       any
		normalized bool
		want       mgl32.Vec3
	}{
		{[]int8{-128, -127, 127}, true, mgl32.Vec3{-1, -1, 1}},
		{[]int8{-128, 0, 127}, false, mgl32.Vec3{-128, 0, 127}},
		{[]uint8{0, 51, 255}, true, mgl32.Vec3{0, 0.2, 1}},
		{[]int16{-32768, 0, 32767}, true, mgl32.Vec3{-1, 0, 1}},
		{[]uint16{0, 13107, 65535}, true, mgl32.Vec3{0, 0.2, 1}},
		{[]uint16{0, 7, 65535}, false, mgl32.Vec3{0, 7, 65535}},
	} {
		f := triangle()
		f.set(f.attribute("POSITION", "VEC3", c.data)+"normalized", c.normalized)
		equal(t, "positions", f.mesh(t).Positions, []mgl32.Vec3{c.want})
	}
}

func TestStridedAccessorNeedsNoPaddingAfterItsLastElement(t *testing.T) {
	f := triangle()
	path := f.attribute("POSITION", "VEC3", []float32{9, 1, 2, 3, 9, 9, 4, 5, 6})
	f.set(path+"count", 2)
	f.set(path+"byteOffset", 4)
	f.set("bufferViews.1.byteStride", 20)
	equal(t, "positions", f.mesh(t).Positions, []mgl32.Vec3{{1, 2, 3}, {4, 5, 6}})
}

func TestSparseAccessors(t *testing.T) {
	f := triangle()
	f.set("accessors.0.sparse", f.sparse([]uint8{2}, []float32{7, 8, 9}))
	equal(t, "over a view", f.mesh(t).Positions, []mgl32.Vec3{{}, {1, 0, 0}, {7, 8, 9}})
	f.set("accessors.0.bufferView", nil)
	equal(t, "over zeros", f.mesh(t).Positions, []mgl32.Vec3{{}, {}, {7, 8, 9}})
}

func TestModes(t *testing.T) {
	f := triangle()
	f.attribute("POSITION", "VEC3", make([]float32, 3*5))
	for mode, want := range map[int][]uint32{0: nil, 3: nil, 4: {0, 1, 2}, 5: {0, 1, 2, 1, 3, 2, 2, 3, 4}, 6: {1, 2, 0, 2, 3, 0, 3, 4, 0}} {
		f.set(prim+"mode", mode)
		equal(t, "indices", f.mesh(t).Indices, want)
	}
	f.set(prim+"mode", 5)
	f.set(prim+"indices", f.accessor("SCALAR", []uint32{0, 1, 2, 2, 3, 4}))
	equal(t, "joined strips", f.mesh(t).Indices, []uint32{0, 1, 2, 2, 4, 3})
}

func TestPrimitiveWithoutPositionsKeepsTheOthersNumbers(t *testing.T) {
	f := triangle()
	f.set("meshes.0.primitives", list{object{}, object{"attributes": object{"POSITION": 0}}})
	model := f.read(t)
	warns(t, model, "meshes[0].primitives[0] has no positions")
	equal(t, "primitive", model.Parts[0].Primitive, 1)
}

func TestColorsWithoutAlphaAreOpaque(t *testing.T) {
	f := triangle()
	f.set(f.attribute("COLOR_0", "VEC3", slices.Repeat([]uint8{255, 51, 0}, 3))+"normalized", true)
	equal(t, "colour", f.mesh(t).Colors[2], mgl32.Vec4{1, 0.2, 0, 1})
}

func TestWeightsOfAllSetsAreNormalised(t *testing.T) {
	f := character()
	f.attribute("WEIGHTS_0", "VEC4", []float32{2, -1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0})
	f.attribute("JOINTS_1", "VEC4", []uint16{999, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0})
	f.attribute("WEIGHTS_1", "VEC4", []float32{0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0})
	model := f.read(t)
	warns(t, model, "1 of its vertices have no weight")
	m := model.Parts[0].Mesh
	equal(t, "weights", m.Weights, []float32{1, 0, 0, 0, 0, 0, 0, 0, .25, .25, 0, 0, 0, 0, 0, .5, 1, 0, 0, 0, 0, 0, 0, 0})
	equal(t, "joints", m.Joints, []uint16{0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0})
}

func TestSkinBringsItsJointsFromOutsideTheScene(t *testing.T) {
	f := character()
	f.set("scenes.0.nodes", list{0})
	f.add("nodes", object{"name": "Above", "children": list{1}, "mesh": 0, "translation": list{0, 0, 5}})
	f.add("nodes", object{"name": "Unused"})
	model := f.read(t)
	var nodes []int
	for _, joint := range model.Joints {
		nodes = append(nodes, joint.Node)
	}
	equal(t, "nodes", nodes, []int{0, 3, 1, 2})
	equal(t, "vertices", posing.New(model).Rest().Vertices(), [][]mgl32.Vec3{{{0, 0, 5}, {1, 0, 5}, {0, 1, 5}}})
}

func TestPartIsSkinnedOnlyWithBothASkinAndWeights(t *testing.T) {
	f := character()
	f.set("nodes.0.skin", nil)
	equal(t, "no skin", f.read(t).Parts[0].Skin, asset.None)
	f = character()
	f.set(prim+"attributes", object{"POSITION": 0})
	equal(t, "no weights", f.read(t).Parts[0].Skin, asset.None)
}

func TestDefaultScene(t *testing.T) {
	f := triangle()
	f.add("scenes", object{"nodes": list{f.add("nodes", object{"name": "Second", "mesh": 0})}})
	equal(t, "scene 0", f.read(t).Joints[0].Name, "")
	f.set("scene", 1)
	equal(t, "scene 1", f.read(t).Joints[0].Name, "Second")
	f.set("scenes.1.nodes", nil)
	warns(t, f.read(t), "the default scene, is empty")
	f.set("scene", nil)
	f.set("scenes", nil)
	parts := f.read(t).Parts
	if len(parts) != 2 || parts[0].Mesh != parts[1].Mesh {
		t.Errorf("with no scenes, got %v, want two parts of one mesh", parts)
	}
}

func TestLongChainOfNodes(t *testing.T) {
	const depth = 50_000
	f := triangle()
	for n := range depth {
		f.add("nodes", object{"children": list{n}, "translation": list{1, 0, 0}})
	}
	f.set("scenes.0.nodes", list{depth})
	equal(t, "vertex", posing.New(f.read(t)).Rest().Vertices()[0][0], mgl32.Vec3{depth, 0, 0})
}

func TestMatrixNodes(t *testing.T) {
	mirrored := mgl32.Translate3D(1, 2, 3).Mul4(mgl32.HomogRotate3DY(2)).Mul4(mgl32.Scale3D(1, -2, 0.5))
	sheared := mgl32.Ident4()
	sheared.Set(0, 1, 0.5)
	f := triangle()
	for _, matrix := range []mgl32.Mat4{mirrored, mgl32.Scale3D(1, 0, 1), {}, sheared} {
		f.set("nodes.0.matrix", matrix)
		model := f.read(t)
		equal(t, "matrix kept", model.Joints[0].Matrix != nil, matrix == sheared)
		equal(t, "vertex", posing.New(model).Rest().Vertices()[0][2], matrix.Mul4x1(mgl32.Vec4{0, 1, 0, 1}).Vec3())
	}
	f.animate(0, "translation", "STEP", []float32{0}, "VEC3", []float32{1, 1, 1})
	equal(t, "animated matrix", f.read(t).Joints[0].Matrix, nil)
}

func TestMorphs(t *testing.T) {
	f := triangle()
	f.set(prim+"targets", list{object{"POSITION": 0, "NORMAL": 0}, object{}})
	f.set("meshes.0.weights", list{0.25, 0.5})
	f.set("meshes.0.extras", "anything")
	f.set(prim+"extras.targetNames", list{"Smile"})
	f.set("nodes.0.children", list{f.add("nodes", object{"mesh": 0, "weights": list{1, 0}})})
	f.animate(1, "weights", "CUBICSPLINE", []float32{0.5}, "SCALAR", []float32{1, 2, 3, 4, 5, 6})
	model := f.read(t)
	equal(t, "morphs", model.Morphs, []asset.Morph{{Name: "Smile", Rest: 0.25}, {Rest: 0.5}, {Name: "Smile", Joint: 1, Rest: 1}, {Joint: 1}})
	equal(t, "second channel", model.Clips[0].Channels[1], asset.Channel{
		Path: asset.MorphWeight, Target: 3, Interpolation: asset.CubicSpline,
		Times: []float32{0.5}, Values: [][4]float32{{2}, {4}, {6}},
	})
}

func TestClips(t *testing.T) {
	f := triangle()
	f.animate(0, "scale", "STEP", []float32{0}, "VEC3", []float32{1, 2, 3})
	f.animate(0, "rotation", "", []float32{1, 1}, "VEC4", []float32{0, 0, 0, 1, 1, 0, 0, 0})
	f.animate(f.add("nodes", object{}), "scale", "LINEAR", []float32{3}, "VEC3", []float32{1, 2, 3})
	f.set("animations.2.name", "Outside the scene")
	equal(t, "clips", f.read(t).Clips, []asset.Clip{
		{Channels: []asset.Channel{{Path: asset.Scale, Interpolation: asset.Step, Times: []float32{0}, Values: [][4]float32{{1, 2, 3}}}}},
		{Duration: 1, Channels: []asset.Channel{{Path: asset.Rotation, Times: []float32{1, 1}, Values: [][4]float32{{3: 1}, {1}}}}},
		{Name: "Outside the scene", Duration: 3},
	})
}

func TestValueAnimatedTwiceHasOneChannel(t *testing.T) {
	f := character()
	channel := object{"sampler": 0, "target": object{"node": 1, "path": "scale"}}
	f.set("animations.0.channels", list{channel, channel, object{"sampler": 0, "target": object{"path": "pointer"}}})
	model := f.read(t)
	warns(t, model, "animates a value twice")
	equal(t, "channels", len(model.Clips[0].Channels), 1)
}

func TestFileOfClipsKeepsItsMorphWeights(t *testing.T) {
	f := triangle()
	f.set("nodes.0.mesh", nil)
	f.animate(0, "weights", "LINEAR", []float32{0, 1}, "SCALAR", []float32{0, 0, 0, 1, 1, 1})
	model := f.read(t)
	equal(t, "parts, morphs and channels", []int{len(model.Parts), len(model.Morphs), len(model.Clips[0].Channels)}, []int{0, 3, 3})
}

func TestOptionalExtensionsGiveBoundedWarnings(t *testing.T) {
	f := triangle()
	f.set("extensionsUsed", list{"KHR_mesh_quantization", "KHR_materials_sheen"})
	f.set("extensions", json.RawMessage(`{"KHR_materials_sheen":[1]}`))
	warns(t, f.read(t), `"KHR_materials_sheen" is ignored`)
	f.set("meshes.0.primitives", slices.Repeat(list{object{}}, 1000))
	equal(t, "warnings", f.read(t).Warnings[100:], []string{"further warnings are left out"})
}
