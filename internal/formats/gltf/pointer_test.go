package gltf_test

import (
	"math"
	"strings"
	"testing"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/posing"
)

func lamp() *file {
	f := character()
	f.set("extensionsRequired", list{"KHR_lights_punctual", "KHR_animation_pointer"})
	f.set("extensions.KHR_lights_punctual.lights", list{object{"name": "Lamp", "type": "spot", "intensity": 7, "color": list{1, 0.5, 0}}})
	f.set("nodes.2.extensions.KHR_lights_punctual.light", 0)
	return f
}

func (f *file) point(pointer, kind string, values []float32) {
	f.animate(0, "pointer", "LINEAR", []float32{0, 1}, kind, values)
	f.set("animations.1.channels.0.target", object{"path": "pointer", "extensions": object{"KHR_animation_pointer": object{"pointer": pointer}}})
}

func TestALightHasItsPropertiesAndTheirDefaults(t *testing.T) {
	model := lamp().read(t)
	equal(t, "lights", model.Lights, []asset.Light{{Type: asset.SpotLight, Joint: 2}})
	rest := map[string][4]float32{}
	for _, property := range model.Properties {
		rest[property.Name] = property.Rest
	}
	equal(t, "properties", rest, map[string][4]float32{
		"Lamp.color": {1, 0.5}, "Lamp.intensity": {7}, "Lamp.range": {}, "Lamp.innerConeAngle": {}, "Lamp.outerConeAngle": {math.Pi / 4},
	})
}

func TestPointersReachWhatTheyName(t *testing.T) {
	for _, c := range []struct {
		pointer, kind string
		values        []float32
		path          asset.Path
		target        int
		rest          [4]float32
	}{
		{"/nodes/2/translation", "VEC3", []float32{0, 0, 0, 9, 0, 0}, asset.Translation, 2, [4]float32{}},
		{"/nodes/0/weights", "SCALAR", []float32{0, 9}, asset.MorphWeight, 0, [4]float32{}},
		{"/nodes/0/weights/0", "SCALAR", []float32{0, 9}, asset.MorphWeight, 0, [4]float32{}},
		{"/extensions/KHR_lights_punctual/lights/0/intensity", "SCALAR", []float32{0, 9}, asset.PropertyValue, asset.LightIntensity, [4]float32{7}},
		{"/materials/0/pbrMetallicRoughness/baseColorFactor", "VEC4", []float32{0, 0, 0, 0, 9, 0, 0, 0}, asset.PropertyValue, 5, [4]float32{1, 1, 1, 1}},
		{"/nodes/1/extras/a~1b", "VEC2", []float32{0, 0, 9, 0}, asset.PropertyValue, 5, [4]float32{3, 4}},
	} {
		f := lamp()
		f.set("nodes.1.extras", object{"a/b": list{3, 4}})
		f.point(c.pointer, c.kind, c.values)
		model := f.read(t)
		channel := model.Clips[1].Channels[0]
		equal(t, c.pointer, []any{channel.Path, channel.Target, posing.At(&channel, 0.5)}, []any{c.path, c.target, [4]float64{4.5}})
		if c.path == asset.PropertyValue {
			equal(t, c.pointer, model.Properties[c.target].Rest, c.rest)
		}
	}
}

func TestBadLightsAndPointersAreNamed(t *testing.T) {
	f := lamp()
	f.set("nodes.2.extensions.KHR_lights_punctual.light", 3)
	refuses(t, f.glb(), reading.Options{}, "nodes[2]: there is no light 3")
	for pointer, want := range map[string]string{
		"nodes/1/scale": "does not start with a slash", "/nodes/8/scale": "there is no node 8", strings.Repeat("/a", 17): "limit of 16 steps",
	} {
		f = lamp()
		f.point(pointer, "VEC3", make([]float32, 6))
		refuses(t, f.glb(), reading.Options{}, want)
	}
}
