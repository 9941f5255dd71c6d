package gltf_test

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/formats/reading"
)

func TestFaultsNameTheirPlace(t *testing.T) {
	for _, c := range []struct {
		path  string
		value any
		want  string
	}{
		{"asset.version", "3.0", `this is glTF "3.0"`},
		{"asset.minVersion", "2.1", `needs glTF "2.1"`},
		{"extensionsRequired", list{"ACME\nthing"}, `requires the extension "ACME\nthing"`},
		{"scene", 4, "there is no scene 4"},
		{"scenes.0.nodes", list{-1}, "scenes[0]: there is no node -1"},
		{"nodes", object{}, "nodes: found an object where an array belongs"},
		{"nodes.0.mesh", 1, "nodes[0]: there is no mesh 1"},
		{"nodes.0.mesh", 0.5, `nodes[0].mesh: found 0.5 where a whole number`},
		{prim + "targets", list{object{}, 3}, "meshes[0].primitives[0].targets[1]: found 3 where an object belongs"},
		{"animations.0.channels.0.target.path", 1, "animations[0].channels[0].target.path: found 1"},
		{"nodes.0.mesh", "0", "nodes[0].mesh: found a string where a whole number"},
		{"nodes.0.skin", 1, "nodes[0]: there is no skin 1"},
		{"nodes.0.children", list{9}, "nodes[0]: children: there is no node 9"},
		{"nodes.0.children", list{2}, "nodes[2]: it is a child twice"},
		{"nodes.0.children", list{0}, "nodes[0]: it is its own ancestor"},
		{"nodes.2.children", list{0, 1}, "the nodes form a cycle"},
		{"nodes.1.scale", list{1, 1}, "nodes[1]: scale has 2 numbers, not 3"},
		{"nodes.1.scale", list{1e39, 1, 1}, "nodes[1].scale[0]: found 1e+39"},
		{prim + "attributes.A\nB", true, `meshes[0].primitives[0].attributes["A\nB"]: found true`},
		{"nodes.1.matrix", slices.Repeat(list{3e38}, 16), "nodes[1]: its matrix scales by more"},
		{"skins.0.joints", list{1, 7}, "skins[0]: joints: there is no node 7"},
		{"skins.0.joints", list{1}, "uses joint 1, but skins[0] has 1 joints"},
		{"skins.0.inverseBindMatrices", 0, `accessors[0]: its type is "VEC3", not MAT4`},
		{prim + "mode", 7, "meshes[0].primitives[0]: there is no mode 7"},
		{prim + "material", -1, "there is no material -1"},
		{prim + "indices", 4, "indices: accessors[4]: component type 5126 is not an unsigned integer"},
		{prim + "attributes.NORMAL", 5, "NORMAL: accessors[5] has 2 elements for 3 vertices"},
		{prim + "attributes.WEIGHTS_0", nil, "only one of JOINTS_0 and WEIGHTS_0"},
		{prim + "targets", list{object{"POSITION": 99}}, "targets[0]: POSITION: there is no accessor 99"},
		{"accessors.0.count", 0, "accessors[0]: its count is 0"},
		{"accessors.0.count", math.MaxInt32, "do not fit its buffer view of 36 bytes"},
		{"accessors.0.byteOffset", -4, "36 bytes at offset -4"},
		{"accessors.0.componentType", 5124, "there is no component type 5124"},
		{"accessors.0.sparse", object{"count": 4}, "sparse: it replaces 4 of 3 elements"},
		{"accessors.0.sparse", object{"count": 1, "indices": object{"componentType": 5121}}, "indices: names no buffer view"},
		{"bufferViews.0.byteStride", 8, "do not fit its buffer view's stride of 8"},
		{"bufferViews.0.byteLength", 1 << 20, "bufferViews[0]: 1048576 bytes at offset 0 do not fit its buffer"},
		{"buffers", list{object{"byteLength": 1 << 20}}, "buffers[0]: it is truncated"},
		{"buffers", list{object{"byteLength": 1, "uri": "a.bin"}}, "no folder was given"},
		{"animations.0.channels.0.sampler", nil, "animations[0].channels[0]: names no sampler"},
		{"animations.0.channels.0.target.node", 3, "there is no node 3"},
		{"animations.0.samplers.0.interpolation", "BEZIER", `"BEZIER" is not LINEAR`},
		{"animations.0.samplers.0.interpolation", "CUBICSPLINE", "has 2 values, where 2 keys need 6"},
		{"materials.0.alphaMode", "CLEAR", `materials[0]: the alphaMode "CLEAR"`},
		{"materials.0.normalTexture", object{}, "normalTexture: names no texture"},
		{"materials.0.normalTexture", object{"index": 0, "texCoord": -1}, "its texCoord is -1"},
		{"textures.0.source", 1, "textures[0]: there is no image 1"},
		{"textures.0.sampler", 0, "textures[0]: there is no sampler 0"},
		{"images.0.bufferView", 99, "images[0]: there is no buffer view 99"},
	} {
		f := character()
		f.set(c.path, c.value)
		refuses(t, f.glb(), reading.Options{}, c.want)
	}
}

func TestFaultyDataNamesItsElement(t *testing.T) {
	nan := float32(math.NaN())
	for want, damage := range map[string]func(*file){
		"accessors[6]: element 1 holds NaN": func(f *file) { f.attribute("NORMAL", "VEC3", []float32{4: nan, 8: 0}) },
		"element 2 is vertex 3, but there are 3": func(f *file) {
			f.set(prim+"indices", f.accessor("SCALAR", []uint8{0, 1, 3}))
		},
		"sparse: index 3 is past its 3 elements": func(f *file) {
			f.set("accessors.0.sparse", f.sparse([]uint8{3}, []float32{0, 0, 0}))
		},
		"JOINTS_0: vertex 0 uses joint -1": func(f *file) { f.attribute("JOINTS_0", "VEC4", []int8{-1, 11: 0}) },
		"2 joints but 1 inverse bind matrices": func(f *file) {
			f.set("skins.0.inverseBindMatrices", f.accessor("MAT4", make([]float32, 16)))
		},
		"time runs backward at key 1": func(f *file) { f.animate(1, "scale", "", []float32{1, 0}, "VEC3", make([]float32, 6)) },
		"3 weights, where 2 keys need a multiple of 2": func(f *file) {
			f.animate(0, "weights", "", []float32{0, 1}, "SCALAR", make([]float32, 3))
		},
	} {
		f := character()
		damage(f)
		refuses(t, f.glb(), reading.Options{}, want)
	}
}

func TestOtherVersionsAndOtherJSONAreNamed(t *testing.T) {
	for data, want := range map[string]string{
		"glTF\x01\x00\x00\x00\x0c\x00\x00\x00":     "glTF 1.0",
		"glTF\x02\x00\x00\x00\x0c\x00\x00\x00":     "no JSON chunk",
		`{"nodes":{},"asset":{"version":"1.0.1"}}`: "glTF 1.0",
		`{"layers":[]}`:   "no asset.version",
		"{\n\"asset\": }": "line 2",
		"glTF\x02\x00\x00\x00\x16\x00\x00\x00\x02\x00\x00\x00JSON[]": `no JSON object: its text begins "[]"`,
	} {
		refuses(t, []byte(data), reading.Options{}, want)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	f := character()
	for _, data := range [][]byte{f.glb(), f.json(dataURI(f.bin))} {
		for length := 4; length < len(data); length++ {
			refuses(t, data[:length], reading.Options{}, "truncated")
		}
	}
}

func TestOnlyRelativePathsAreFollowed(t *testing.T) {
	f := triangle()
	opts := reading.Options{Files: fstest.MapFS{"a.bin": {Data: f.bin}, "host/a.bin": {Data: f.bin}}}
	for _, uri := range []string{"/a.bin", "%2Fa.bin", `\a.bin`, "//host/a.bin", "file:///a.bin", "scheme://host/a.bin", `C:\a.bin`} {
		refuses(t, f.json(uri), opts, "absolute paths are not followed")
	}
	refuses(t, f.json("host"), opts, "it is a folder")
}

// claimSize returns a small PNG whose header says otherwise.
func claimSize(side uint32) []byte {
	data := encodePNG(image.NewGray(image.Rect(0, 0, 1, 1)))
	binary.BigEndian.PutUint32(data[16:], side)
	binary.BigEndian.PutUint32(data[20:], side)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

// repeated is a JSON array of many copies of one entry, and a last.
func repeated(entry string, count int, last string) json.RawMessage {
	return json.RawMessage("[" + strings.Repeat(entry+",", count) + last + "]")
}

func TestSmallFileCannotClaimMuchMemory(t *testing.T) {
	zeros := func(f *file, count int) {
		f.set("accessors.0.bufferView", nil)
		f.set("accessors.0.count", count)
	}
	instances := func(f *file, count int) {
		f.set("scenes", nil)
		f.set("nodes", slices.Repeat(list{object{"mesh": 0}}, count))
	}
	for _, c := range []struct {
		want    string
		inflate func(*file)
	}{
		{"far beyond the file's", func(f *file) { zeros(f, math.MaxInt32) }},
		{"limit of 33554432 vertices", func(f *file) { zeros(f, 300_000); instances(f, 200); f.view(make([]byte, 40<<20)) }},
		{"far beyond the file's", func(f *file) { zeros(f, 300_000); instances(f, 100) }},
		{"limit of 86 MiB once parsed", func(f *file) { f.set("nodes", slices.Repeat(list{object{}}, 1_000_000)) }},
		{"limit of 256 MiB once parsed", func(f *file) { f.set("nodes.0.children", repeated("100", 9_000_000, "0")) }},
		{"past the limit of 16384", func(f *file) { f.set(prim+"targets", slices.Repeat(list{object{}}, 20_000)) }},
		{"far beyond the file's", func(f *file) {
			f.set(prim+"targets", slices.Repeat(list{object{}}, 2000))
			instances(f, 2000)
		}},
		{"scale it down to 16384", func(f *file) { f.texture(object{"bufferView": f.view(claimSize(60_000))}) }},
		{"claims 8000 by 8000 pixels", func(f *file) { f.texture(object{"bufferView": f.view(claimSize(8000))}) }},
		{"megapixels", func(f *file) {
			f.texture(object{"bufferView": f.view(append(claimSize(16_000), make([]byte, 40_000)...))})
		}},
	} {
		f := triangle()
		c.inflate(f)
		var before, after runtime.MemStats
		data := f.glb()
		runtime.ReadMemStats(&before)
		refuses(t, data, reading.Options{}, c.want)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 500e6 {
			t.Errorf("%s: allocated %d bytes", c.want, used)
		}
	}
}
