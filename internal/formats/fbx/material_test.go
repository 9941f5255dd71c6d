package fbx

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/reading"
)

func flatImage(side int, c color.NRGBA) *fstest.MapFile {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		pixels.SetNRGBA(i%side, i/side, c)
	}
	var data bytes.Buffer
	_ = png.Encode(&data, pixels)
	return &fstest.MapFile{Data: data.Bytes()}
}

// withMaterial returns a file with a triangle, and its material.
func withMaterial(properties ...string) (*file, int) {
	f := newFile()
	n := f.node("", 0)
	f.triangle(n, layerElement("UV", "AllSame", "Direct", "Name: \"first\"\n", array("UV", 0, 0)),
		layerElement("UV", "AllSame", "Direct", "Name: \"second\"\n", array("UV", 7, 0)))
	return f, f.add("Material", "", "", n, props(properties...))
}

func (f *file) texture(material int, slot, path string, properties ...string) int {
	id := f.add("Texture", "", "", 0, "FileName: \""+path+"\"\n", props(properties...))
	f.drive(id, material, slot)
	return id
}

func (f *file) modelAmong(t *testing.T, files fstest.MapFS) *asset.Model {
	t.Helper()
	m, err := read(f.text(), reading.Options{Files: files, Dir: "pack/models", File: "Hero.fbx"})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestMaterialConventions(t *testing.T) {
	const plain = "[0.8 0.8 0.8 1] [0 0 0] 0 1"
	white, red := ones(), vec{1, 0, 0}
	for name, c := range map[string]struct{ properties, want string }{
		"empty":            {"", plain},
		"Maya, opaque":     {prop("TransparencyFactor", 1) + prop3("TransparentColor", vec{}), plain},
		"both at full":     {prop("TransparencyFactor", 1) + prop3("TransparentColor", white), plain},
		"Maya, clear":      {prop("TransparencyFactor", 1) + prop3("TransparentColor", white.Mul(0.75)), "[0.8 0.8 0.8 0.25] [0 0 0] 0 1"},
		"3ds Max, clear":   {prop("TransparencyFactor", 0.75) + prop3("TransparentColor", white), "[0.8 0.8 0.8 0.25] [0 0 0] 0 1"},
		"Opacity wins":     {prop("TransparencyFactor", 0.75) + prop("Opacity", 1), plain},
		"Phong":            {prop3("DiffuseColor", red) + prop("DiffuseFactor", 0.5) + prop3("SpecularColor", white) + prop("ShininessExponent", 30), "[0.5 0 0 1] [0 0 0] 0 0.5"},
		"glowing":          {prop3("EmissiveColor", red) + prop("EmissiveFactor", 2), "[0.8 0.8 0.8 1] [2 0 0] 0 1"},
		"Standard Surface": {prop3("Maya|baseColor", red) + prop("Maya|base", 0.5) + prop("Maya|metalness", 1) + prop("Maya|specularRoughness", 0.25) + prop3("Maya|emissionColor", white) + prop("Maya|emission", 0), "[0.5 0 0 1] [0 0 0] 1 0.25"},
		"Physical":         {prop3("3dsMax|Parameters|base_color", red) + prop("3dsMax|Parameters|roughness", 0.25) + prop("3dsMax|Parameters|roughness_inv", 1), "[1 0 0 1] [0 0 0] 0 0.75"},
		"Blender":          {prop("Shininess", 25) + prop("ReflectionFactor", 1), "[0.8 0.8 0.8 1] [0 0 0] 1 0.5"},
	} {
		f, _ := withMaterial(c.properties)
		f.header = fmt.Sprintf("Creator: %q\n", name)
		m := f.model(t).Materials[0]
		if got := fmt.Sprint(m.BaseColor, m.Emissive, m.Metallic, m.Roughness); got != c.want || (m.Alpha == asset.Blend) != (m.BaseColor[3] < 1) {
			t.Errorf("%s: got %s in mode %d, want %s", name, got, m.Alpha, c.want)
		}
	}
}

func TestTexturesAreFoundNearTheFile(t *testing.T) {
	for _, c := range []struct{ named, stored, warning string }{
		{`maps\deep\skin.png`, "pack/models/maps/deep/skin.png", ""},
		{`C:\Users\me\skin.png`, "pack/models/skin.png", ""},
		{`..\..\..\..\art\skin.png`, "pack/models/skin.png", ""},
		{"/home/me/Skin.PNG", "pack/models/Hero.fbm/skin.png", ""},
		{"/tmp/export.fbm/skin.png", "pack/models/export.fbm/skin.png", ""},
		{"skin.png", "pack/models/Textures/skin.png", ""},
		{"D:/skin.psd", "pack/Textures/skin.png", ""},
		{"/secret/skin.png", "secret/skin.png", "it was not found"},
		{"skin.png", "pack/models/Other.fbm/skin.png", "it was not found"},
		{"skin.tga", "pack/models/skin.tga", "it is not a PNG"},
	} {
		f, material := withMaterial(prop3("DiffuseColor", vec{}))
		f.texture(material, "DiffuseColor", c.named)
		files := fstest.MapFS{c.stored: flatImage(1, color.NRGBA{A: 255})}
		if strings.HasSuffix(c.stored, ".tga") {
			files[c.stored].Data = []byte{0, 0, 2}
		}
		m := f.modelAmong(t, files)
		if found := len(m.Images) == 1; found != (c.warning == "") || found != (m.Warnings == nil) ||
			!strings.Contains(list(m.Warnings...), c.warning) || m.Materials[0].BaseColor[0] == 0 {
			t.Errorf("%s at %s: got %d images, %v and %q", c.named, c.stored, len(m.Images), m.Materials[0].BaseColor, m.Warnings)
		}
	}
}

func TestAnEmbeddedImageServesEveryVideoOfItsPath(t *testing.T) {
	data := flatImage(2, color.NRGBA{R: 9, A: 255}).Data
	first, second := base64.StdEncoding.EncodeToString(data[:10]), base64.StdEncoding.EncodeToString(data[10:])
	f, material := withMaterial()
	f.add("Video", "Clip", "", 0, "Filename: \"C:/a.png\"\n", fmt.Sprintf("Content: ,\n%q,\n%q,\n%q\n", first, second[:5], second[5:]))
	layers := f.add("LayeredTexture", "", "", 0)
	f.drive(layers, material, "DiffuseColor")
	f.add("Video", "Clip", "", f.add("Texture", "", "", layers), "Filename: \"C:/a.png\"\nContent: ,\n")
	f.texture(material, "EmissiveColor", "C:/a.png")
	f.texture(material, "NormalMap", "C:/a.png")
	m := f.model(t)
	if maps := m.Materials[0].Maps; len(m.Images) != 1 || m.Images[0].Pixels.Pix[0] != 9 ||
		maps[asset.BaseColorMap].Image != 0 || maps[asset.EmissiveMap].Image != 0 || maps[asset.NormalMap].Image != 0 || m.Materials[0].Emissive[0] != 1 {
		t.Errorf("got %+v and %q", m.Materials[0], m.Warnings)
	}
}

func TestSeparateMapsArePacked(t *testing.T) {
	f, material := withMaterial(prop("3dsMax|main|glossiness", 0))
	files := fstest.MapFS{}
	for i, slot := range []string{"3dsMax|main|base_color_map", "3dsMax|main|opacity_map", "3dsMax|main|glossiness_map", "3dsMax|main|metalness_map"} {
		f.texture(material, slot, fmt.Sprint(i, ".png"))
		files[fmt.Sprint("pack/models/", i, ".png")] = flatImage(1+i, color.NRGBA{R: uint8(10 + i), G: 50, B: 60, A: 255})
	}
	m := f.modelAmong(t, files)
	got := m.Materials[0]
	colour, finish := m.Images[got.Maps[asset.BaseColorMap].Image].Pixels, m.Images[got.Maps[asset.MetallicRoughnessMap].Image].Pixels
	if len(m.Images) != 2 || colour.NRGBAAt(1, 1) != (color.NRGBA{10, 50, 60, 11}) || finish.NRGBAAt(3, 3) != (color.NRGBA{255, 255 - 12, 13, 255}) ||
		got.Alpha != asset.Blend || got.Metallic != 1 || got.Roughness != 1 {
		t.Errorf("got %+v, with %v and %v", got, colour.Pix, finish.Pix)
	}
}

func TestATextureKeepsItsPlacement(t *testing.T) {
	f, material := withMaterial()
	f.texture(material, "DiffuseColor", "a.png", prop("UVSet", `"second"`), prop("WrapModeV", 1),
		prop3("Scaling", vec{2, 3, 1}), prop3("Rotation", vec{0, 0, 90}), prop3("Translation", vec{0.5, 0.25, 0}))
	m := f.modelAmong(t, fstest.MapFS{"pack/models/a.png": flatImage(1, color.NRGBA{})})
	use := m.Materials[0].Maps[asset.BaseColorMap]
	uv := use.Transform.Mul3x1(m.Parts[0].Mesh.UVs[use.UVSet][0].Vec3(1))
	if uv.Sub(mgl32.Vec3{0.5, 1 - 14.25, 1}).Len() > 1e-5 || use.Sampler != (asset.Sampler{WrapV: asset.Clamp}) {
		t.Errorf("got %v from %+v", uv, use)
	}
}
