package gltf_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

func plainMaterial() asset.Material {
	m := asset.Material{BaseColor: mgl32.Vec4{1, 1, 1, 1}, Metallic: 1, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5}
	for i := range m.Maps {
		m.Maps[i] = asset.Map{Image: asset.None, Transform: mgl32.Ident3()}
	}
	return m
}

func TestDefaultMaterial(t *testing.T) {
	equal(t, "materials", triangle().read(t).Materials, []asset.Material{plainMaterial()})
}

func TestEveryMaterialField(t *testing.T) {
	f := character()
	f.add("textures", object{"source": 0, "sampler": f.add("samplers", object{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648})})
	f.set("materials", list{object{
		"name": "Skin", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": list{1, 0.5, 0},
		"pbrMetallicRoughness": object{
			"baseColorFactor": list{0.1, 0.2, 7, 0.4}, "metallicFactor": 0, "roughnessFactor": 0.5,
			"baseColorTexture": object{"index": 1}, "metallicRoughnessTexture": object{"index": 0},
		},
		"normalTexture":    object{"index": 0, "scale": -2},
		"occlusionTexture": object{"index": 0, "strength": 0.75, "texCoord": 1},
		"emissiveTexture":  object{"index": 0},
		"extensions":       object{"KHR_materials_unlit": object{}, "KHR_materials_emissive_strength": object{"emissiveStrength": 4}},
	}})
	want := asset.Material{
		Name: "Skin", BaseColor: mgl32.Vec4{0.1, 0.2, 1, 0.4}, Emissive: mgl32.Vec3{4, 2, 0}, Roughness: 0.5,
		NormalScale: -2, OcclusionStrength: 0.75, Alpha: asset.Mask, AlphaCutoff: 0.25, DoubleSided: true, Unlit: true,
	}
	for i := range want.Maps {
		want.Maps[i].Transform = mgl32.Ident3()
	}
	want.Maps[asset.OcclusionMap].UVSet, want.Maps[asset.TransmissionMap].Image = 1, asset.None
	want.Maps[asset.BaseColorMap].Sampler = asset.Sampler{WrapU: asset.Clamp, WrapV: asset.Mirror, MagNearest: true, Mipmaps: asset.MipmapNearest}
	model := f.read(t)
	equal(t, "material", model.Materials[0], want)
	equal(t, "images", len(model.Images), 1)
}

// The extension's own example: these values show the lower left quarter of the image.
func TestTextureTransform(t *testing.T) {
	f := character()
	f.set("materials.0.pbrMetallicRoughness.baseColorTexture.extensions.KHR_texture_transform",
		object{"offset": list{0, 1}, "rotation": math.Pi / 2, "scale": list{0.5, 0.5}, "texCoord": 1})
	m := f.read(t).Materials[0].Maps[asset.BaseColorMap]
	equal(t, "far corner", m.Transform.Mul3x1(mgl32.Vec3{1, 1, 1}), mgl32.Vec3{0.5, 0.5, 1})
	equal(t, "UV set", m.UVSet, 1)
}

func TestHighUVSetsTakeAFreePlace(t *testing.T) {
	f := character()
	f.attribute("TEXCOORD_3", "VEC2", []float32{3, 3, 3, 3, 3, 3})
	f.set("materials.0.normalTexture", object{"index": 0, "texCoord": 3})
	f.set("materials.0.occlusionTexture", object{"index": 0, "texCoord": 4})
	model := f.read(t)
	equal(t, "UV set", model.Materials[0].Maps[asset.NormalMap].UVSet, 1)
	equal(t, "UV", model.Parts[0].Mesh.UVs[1][0], mgl32.Vec2{3, 3})
	warns(t, model, "TEXCOORD_4 is left out")
}

func TestImagesKeepTheColourOfTransparentPixels(t *testing.T) {
	one, hidden := image.Rect(0, 0, 1, 1), color.NRGBA{R: 200, G: 100, B: 50}
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, &image.RGBA{Pix: []byte{128, 128, 128, 255}, Stride: 4, Rect: one}, nil); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ data, want []byte }{
		"8 bits":  {encodePNG(&image.NRGBA{Pix: []byte{200, 100, 50, 0}, Stride: 4, Rect: one}), []byte{200, 100, 50, 0}},
		"16 bits": {encodePNG(&image.NRGBA64{Pix: []byte{200, 0, 100, 0, 50, 0, 0, 0}, Stride: 8, Rect: one}), []byte{200, 100, 50, 0}},
		"palette": {encodePNG(image.NewPaletted(one, color.Palette{hidden})), []byte{200, 100, 50, 0}},
		"opaque":  {encodePNG(&image.RGBA{Pix: []byte{1, 2, 3, 255}, Stride: 4, Rect: one}), []byte{1, 2, 3, 255}},
		"grey":    {encodePNG(&image.Gray{Pix: []byte{7}, Stride: 1, Rect: one}), []byte{7, 7, 7, 255}},
		"JPEG":    {photo.Bytes(), []byte{128, 128, 128, 255}},
	} {
		f := triangle()
		f.texture(object{"uri": dataURI(c.data)})
		equal(t, name, f.read(t).Images[0].Pixels.Pix, c.want)
	}
}

func TestLostTextureLeavesAPlainMaterial(t *testing.T) {
	whole := encodePNG(image.NewGray(image.Rect(0, 0, 8, 8)))
	for uri, want := range map[string]string{
		"absent.png":       `images[1] is left out: "absent.png": file does not exist`,
		"skin.ktx2":        "not a PNG, JPEG or WebP",
		"cut.png":          "images[1] is left out",
		"pointer.png":      "git lfs pull",
		`C:\art\cut.png`:   "absolute paths are not followed",
		"data:;base64,???": "data URI is damaged",
	} {
		f := character()
		f.outside = fstest.MapFS{
			"skin.ktx2":   {Data: []byte("\xabKTX 20\xbb\r\n\x1a\n")},
			"cut.png":     {Data: whole[:len(whole)-20]},
			"pointer.png": {Data: []byte("version https://git-lfs.github.com/spec/v1\n")},
		}
		lost := object{"index": f.add("textures", object{"source": f.add("images", object{"uri": uri})})}
		f.add("images", object{"uri": "unused.png"})
		f.set("materials", list{object{
			"pbrMetallicRoughness": object{"metallicRoughnessTexture": lost},
			"normalTexture":        object{"index": 0},
			"emissiveTexture":      lost, "emissiveFactor": list{1, 1, 1},
		}})
		plain := plainMaterial()
		plain.Metallic, plain.Maps[asset.NormalMap].Image = 0, 0
		model := f.read(t)
		warns(t, model, want)
		equal(t, uri, model.Materials[0], plain)
	}
}
