package gltf_test

import (
	"bytes"
	"image"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/testenv"
)

// meshoptTriangle has the indices 2, 0, 1 in a stream, and a fallback buffer whose file is absent.
func meshoptTriangle() *file {
	f := triangle()
	start, stream := len(f.bin), []byte{0xd1, 2 << 2, 3 << 1, 1 << 2, 0, 0, 0, 0}
	f.view(stream)
	view := f.add("bufferViews", object{"buffer": 1, "byteLength": 6, "extensions": object{"KHR_meshopt_compression": object{
		"buffer": 0, "byteOffset": start, "byteLength": len(stream), "byteStride": 2, "count": 3, "mode": "INDICES",
	}}})
	f.set(prim+"indices", f.add("accessors", object{"bufferView": view, "type": "SCALAR", "componentType": 5123, "count": 3}))
	f.set("extensionsRequired", list{"KHR_meshopt_compression"})
	f.set("buffers", list{
		object{"byteLength": len(f.bin)},
		object{"byteLength": 6, "uri": "absent.bin", "extensions": object{"KHR_meshopt_compression": object{"fallback": true}}},
	})
	return f
}

func TestMeshoptViews(t *testing.T) {
	equal(t, "indices", meshoptTriangle().mesh(t).Indices, []uint32{2, 0, 1})
	const stream = "bufferViews.2.extensions.KHR_meshopt_compression."
	for _, c := range []struct {
		path  string
		value any
		want  string
	}{
		{stream + "count", 1 << 30, "bufferViews[2]: its meshopt stream's 1073741824 elements"},
		{stream + "buffer", 1, "buffers[1]: it is a meshopt fallback"},
		{stream + "byteLength", 2, "bufferViews[2]: "},
		{stream + "byteOffset", 1000, "do not fit its buffer"},
	} {
		f := meshoptTriangle()
		f.set(c.path, c.value)
		refuses(t, f.glb(), reading.Options{}, c.want)
	}
}

func TestUnreadableDracoStreamNeedsAnUncompressedCopy(t *testing.T) {
	f := triangle()
	f.set(prim+"extensions.KHR_draco_mesh_compression", object{"bufferView": f.view([]byte("junk")), "attributes": object{"POSITION": 0}})
	model := f.read(t)
	warns(t, model, "uncompressed copies")
	equal(t, "a position", model.Parts[0].Mesh.Positions[1], mgl32.Vec3{1, 0, 0})
	f.set("accessors.0.bufferView", nil)
	refuses(t, f.glb(), reading.Options{}, "meshes[0].primitives[0]: KHR_draco_mesh_compression: bufferViews[1]: ")
}

func TestLossyWebPKeepsItsColours(t *testing.T) {
	pixels := func(name string) []byte {
		return must(formats.Read(must(os.ReadFile(testenv.Shared(t, "assets", name))), reading.Options{})).Images[0].Pixels.Pix
	}
	want, got, sum := pixels("fox.glb"), pixels("variants/fox_webp.glb"), 0.0
	for i := range want {
		sum += math.Abs(float64(want[i]) - float64(got[i]))
	}
	if mean := sum / float64(len(want)); mean > 1.5 {
		t.Errorf("the texture is %.1f levels off on average", mean)
	}
}

// flatWebP is a lossless image of 512 by 512 whose five prefix codes have one symbol each.
func flatWebP(red, green, blue, alpha int) []byte {
	data, used := []byte("RIFF\x1a\x00\x00\x00WEBPVP8L\x0e\x00\x00\x00\x2f"+string(make([]byte, 13))), 21*8
	put := func(value, bits int) {
		for i := range bits {
			data[used/8] |= byte(value>>i&1) << (used % 8)
			used++
		}
	}
	put(511|511<<14|1<<28, 32)
	put(0, 3)
	for _, symbol := range []int{green, red, blue, alpha, 0} {
		put(0b101|symbol<<3, 11)
	}
	return data
}

func TestWebPComesBeforeItsFallback(t *testing.T) {
	f := triangle()
	f.texture(object{"bufferView": f.view(encodePNG(image.NewGray(image.Rect(0, 0, 1, 1))))})
	f.set("textures.0.extensions.EXT_texture_webp.source", f.add("images", object{"bufferView": f.view(flatWebP(200, 100, 50, 3))}))
	if got := f.read(t).Images[0].Pixels.Pix; !bytes.Equal(got, bytes.Repeat([]byte{200, 100, 50, 3}, 512*512)) {
		t.Errorf("got %d bytes that begin %v", len(got), got[:4])
	}
	f.set("images.1.bufferView", 0)
	equal(t, "the fallback", f.read(t).Images[0].Pixels.Pix, []byte{0, 0, 0, 255})
}

func TestRequiredKTX2GivesAPlainMaterial(t *testing.T) {
	f := character()
	f.set("extensionsRequired", list{"KHR_texture_basisu"})
	f.set("textures", list{object{"extensions": object{"KHR_texture_basisu": object{"source": 0}}}})
	model := f.read(t)
	warns(t, model, "not as KTX2")
	equal(t, "the image", model.Materials[0].Maps[asset.BaseColorMap].Image, asset.None)
}

func TestSpecularGlossinessReplacesItsFallback(t *testing.T) {
	f := character()
	f.set("extensionsRequired", list{"KHR_materials_pbrSpecularGlossiness"})
	f.set("materials.0.extensions.KHR_materials_pbrSpecularGlossiness", object{
		"diffuseFactor": list{1, 0.5, 0, 1}, "specularGlossinessTexture": object{"index": 0}, "glossinessFactor": 0.25,
	})
	m := f.read(t).Materials[0]
	equal(t, "the material", list{m.BaseColor, m.Specular, m.Roughness, m.Maps[asset.BaseColorMap].Image, m.Maps[asset.MetallicRoughnessMap].Image},
		list{mgl32.Vec4{1, 0.5, 0, 1}, mgl32.Vec3{1, 1, 1}, float32(0.75), asset.None, 0})
	f.set("images.0.bufferView", 0)
	equal(t, "being a mirror once its map is lost", f.read(t).Materials[0].Glossy, false)
}

func TestExportersSlipsAreMended(t *testing.T) {
	f := triangle()
	f.set(prim+"targets", list{object{"POSITION": 0, "NORMAL": -1, "JOINTS_0": -1}})
	f.set(prim+"attributes._TINT", 0)
	f.attribute("COLOR_0", "VEC3", slices.Repeat([]uint8{255, 51, 0}, 3))
	model := f.read(t)
	warns(t, model, "_TINT is ignored")
	equal(t, "a colour", model.Parts[0].Mesh.Colors[0], mgl32.Vec4{1, 0.2, 0, 1})
}
