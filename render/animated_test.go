package render_test

import (
	"encoding/binary"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

// pointed gives a card the clip "Change", in which each pointer has keys at 0 and 1 s, and the clip "Still".
func pointed(interpolation string, keys map[string][]float32) func(object) {
	return func(document object) {
		add := func(list string, entry object) int {
			document[list] = append(document[list].([]any), entry)
			return len(document[list].([]any)) - 1
		}
		accessor := func(values []float32) int {
			data := must(binary.Append(nil, binary.LittleEndian, values))
			view := add("bufferViews", object{"buffer": add("buffers", object{"byteLength": len(data), "uri": dataURI(data)}), "byteLength": len(data)})
			return add("accessors", object{"bufferView": view, "componentType": 5126, "count": 2, "type": []string{"SCALAR", "VEC2", "VEC3", "VEC4"}[len(values)/2-1]})
		}
		var channels, samplers list
		for pointer, values := range keys {
			channels = append(channels, object{"sampler": len(samplers), "target": object{"path": "pointer", "extensions": object{"KHR_animation_pointer": object{"pointer": pointer}}}})
			samplers = append(samplers, object{"input": accessor([]float32{0, 1}), "output": accessor(values), "interpolation": interpolation})
		}
		document["animations"] = list{
			object{"name": "Change", "channels": channels, "samplers": samplers},
			object{"name": "Still", "channels": list{object{"sampler": 0, "target": object{}}}, "samplers": samplers},
		}
	}
}

// pair stands two characters side by side, at a quarter and three quarters of "Change", and mixed with "Still".
func pair(t *testing.T, model *scene.Model, still float32) *scene.Crowd {
	t.Helper()
	crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Blend("still", "Change", "Still"))), graph.Options{}))
	for i, x := range []float32{-0.5, 0.5} {
		character := must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(x, 0, 0).Mul4(mgl32.Scale3D(0.4, 0.4, 0.4)), CycleOffset: 0.25 + 0.5*float32(i)}))
		check(t, crowd.Set(character, "still", still))
	}
	check(t, crowd.Step(0))
	return crowd
}

const (
	basePointer     = "/materials/0/pbrMetallicRoughness/baseColorFactor"
	emissivePointer = "/materials/0/emissiveFactor"
	strengthPointer = "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength"
)

func TestClipsAnimateEachCharactersColours(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), side, bare())
	animated := func(material object, keys map[string][]float32) *scene.Model {
		return card{material: material, edit: pointed("LINEAR", keys)}.model()
	}
	redToGreen := animated(unlit(object{"baseColorFactor": list{0, 0, 1, 1}}, nil), map[string][]float32{basePointer: {1, 0, 0, 1, 0, 1, 0, 1}})
	fading := map[string][]float32{basePointer: {1, 1, 1, 1, 1, 1, 1, 0}}
	worn := card{material: unlit(nil, nil), node: object{"name": "Card"}, morph: map[string][]float32{"POSITION": each(0, 9, 0)}, edit: pointed("LINEAR", fading)}.model()
	body := card{material: unlit(nil, nil), node: object{"name": "Card"}, edit: pointed("LINEAR", map[string][]float32{basePointer: {1, 0, 0, 1, 0, 1, 0, 1}})}.model()
	glowing := matt(nil, object{"emissiveFactor": list{1, 0.5, 0}})
	for name, c := range map[string]struct {
		model       *scene.Model
		still       float32
		left, right color.NRGBA
	}{
		"base colour":      {redToGreen, 0, shownRGB(0.75, 0.25, 0), shownRGB(0.25, 0.75, 0)},
		"mixed with rest":  {redToGreen, 0.5, shownRGB(0.375, 0.125, 0.5), shownRGB(0.125, 0.375, 0.5)},
		"with more meshes": {must(body.WithMeshes(worn)), 0, shownRGB(0.75, 0.25, 0), shownRGB(0.25, 0.75, 0)},
		"another curve": {
			must(redToGreen.WithCurves(scene.Curve{Property: basePointer, Keys: []scene.Key{{Value: mgl32.Vec4{0, 1, 1, 1}}}})), 0, shownRGB(0, 1, 1), shownRGB(0, 1, 1),
		},
		"blended alpha": {animated(unlit(object{"baseColorFactor": list{0, 0, 0, 0}}, object{"alphaMode": "BLEND"}), fading), 0, shown(0.75), shown(0.25)},
		"cut-out alpha": {animated(unlit(nil, object{"alphaMode": "MASK"}), fading), 0, grey(255), grey(0)},
		"emissive":      {animated(glowing, map[string][]float32{emissivePointer: {0, 0, 0, 0, 0, 1}}), 0, shownRGB(0, 0, 0.25), shownRGB(0, 0, 0.75)},
		"its strength":  {animated(glowing, map[string][]float32{strengthPointer: {0, 1}}), 0, shownRGB(0.25, 0.125, 0), shownRGB(0.75, 0.375, 0)},
	} {
		s := studio(pair(t, c.model, c.still))
		s.Background, s.Sun.From = grey(0), mgl32.Vec3{0, 0, -1}
		picture := shoot(t, offscreen, s)
		expect(t, name, picture, near, middle, c.left)
		expect(t, name, picture, far, middle, c.right)
	}
}

func TestClipsShowAndHideNodesWithTheirLights(t *testing.T) {
	for _, mode := range []string{"OPAQUE", "BLEND"} {
		t.Run(mode, func(t *testing.T) {
			checkShownAndHidden(t, unlit(object{"baseColorFactor": list{1, 1, 1, 0.985}}, object{"alphaMode": mode}))
		})
	}
}

func checkShownAndHidden(t *testing.T, material object) {
	t.Helper()
	model := card{material: material, node: object{"extensions": object{"KHR_lights_punctual": object{"light": 0}}}, edit: func(document object) {
		document["extensions"] = object{"KHR_lights_punctual": object{"lights": list{object{"type": "point"}}}}
		document["nodes"] = append(document["nodes"].(list), object{"children": list{0}, "extensions": object{"KHR_node_visibility": object{"visible": false}}})
		pointed("LINEAR", map[string][]float32{"/nodes/1/extensions/KHR_node_visibility/visible": {0, 255}})(document)
	}}.model()
	offscreen, background := newOffscreen(t, gputest.Open(t), side, bare()), studio().Background
	for still, right := range []color.NRGBA{grey(255), background} {
		crowd := pair(t, model, float32(still))
		picture := shoot(t, offscreen, studio(crowd))
		expect(t, "early", picture, near, middle, background)
		expect(t, "late", picture, far, middle, right)
	}
	for phase, want := range map[float32]int{0.25: 0, 0.75: 1} {
		crowd := must(scene.NewCrowd(model, must(graph.Compile(graph.Blend("still", "Change", "Still"))), graph.Options{}))
		character := must(crowd.Add(scene.Spawn{CycleOffset: phase}))
		check(t, crowd.Step(0))
		if lights := must(crowd.AppendLights(nil, character)); len(lights) != want {
			t.Errorf("at %v there are %d lights, want %d", phase, len(lights), want)
		}
	}
}

func TestHiddenAndFadedNodesCastNoShadow(t *testing.T) {
	options := bare()
	options.NoShadows = false
	offscreen := newOffscreen(t, gputest.Open(t), side, options)
	hidden := object{"extensions": object{"KHR_node_visibility": object{"visible": false}}}
	for name, c := range map[string]card{
		"hidden":           {material: matt(nil, nil), node: hidden},
		"hidden by a clip": {material: matt(nil, nil), node: hidden, edit: pointed("STEP", map[string][]float32{"/nodes/0/extensions/KHR_node_visibility/visible": {0, 0}})},
		"faded by a clip":  {material: matt(object{"baseColorFactor": list{1, 1, 1, 0}}, object{"alphaMode": "BLEND"}), edit: pointed("STEP", map[string][]float32{basePointer: make([]float32, 8)})},
	} {
		if got := shadowOf(t, offscreen, c); got > 0.01 {
			t.Errorf("%s: it stops %.3f of the sun", name, got)
		}
	}
}
