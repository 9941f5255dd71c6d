package gltf_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/formats"
	"github.com/throng/throng/internal/formats/reading"
	"github.com/throng/throng/internal/posing"
)

func (f *file) readWith(t *testing.T, choices reading.Choices) *asset.Model {
	t.Helper()
	model, err := formats.Read(f.glb(), reading.Options{Choices: choices})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func boneNames(model *asset.Model) map[string]string {
	names := map[string]string{}
	for bone, joint := range model.Humanoid {
		names[bone] = model.Joints[joint].Name
	}
	return names
}

func TestVRM1(t *testing.T) {
	f := character()
	f.set("extensions.VRMC_vrm.humanoid.humanBones", object{"hips": object{"node": 1}, "head": object{"node": 2}, "jaw": object{"node": 9}})
	f.set("extensions.VRMC_vrm.expressions.preset.happy", object{
		"morphTargetBinds": list{object{"node": 0, "index": 0, "weight": 0.5}}, "isBinary": true, "overrideBlink": "block", "overrideMouth": "blend",
	})
	model := f.readWith(t, reading.Choices{TurnVRM0: true})
	happy := asset.Expression{Name: "happy", Morphs: []asset.ExpressionMorph{{Weight: 0.5}}, Binary: true, Track: asset.None}
	happy.Overrides.Blink, happy.Overrides.Mouth = asset.OverrideBlock, asset.OverrideBlend
	equal(t, "expressions", model.Expressions, []asset.Expression{happy})
	equal(t, "bones", boneNames(model), map[string]string{"hips": "Hips", "head": "Head"})
	equal(t, "joints", len(model.Joints), 3)
	warns(t, model, `the VRM bone "jaw" is left out`)
}

func vrm0() *file {
	f := character()
	f.set("nodes.2.translation", list{1, 2, 3})
	f.set("extensions.VRM.humanoid.humanBones", list{
		object{"bone": "hips", "node": 1}, object{"bone": "leftThumbProximal", "node": 2}, object{"bone": "jaw", "node": -1},
	})
	f.set("extensions.VRM.blendShapeMaster.blendShapeGroups", list{
		object{"name": "Joy", "presetName": "joy", "binds": list{object{"mesh": 0, "index": 0, "weight": 80}}},
		object{"name": "Wink", "presetName": "unknown"},
	})
	return f
}

func TestVRM0TakesVRM1sNames(t *testing.T) {
	model := vrm0().read(t)
	equal(t, "bones", boneNames(model), map[string]string{"hips": "Hips", "leftThumbMetacarpal": "Head"})
	equal(t, "expressions", model.Expressions, []asset.Expression{
		{Name: "happy", Morphs: []asset.ExpressionMorph{{Weight: 0.8}}, Track: asset.None}, {Name: "Wink", Track: asset.None},
	})
}

func TestVRM0KeepsItsFacingUnlessAsked(t *testing.T) {
	place := func(model *asset.Model) mgl32.Vec3 {
		at := posing.NewFrame(model).Position(model.Humanoid["leftThumbMetacarpal"])
		return mgl32.Vec3{float32(at[0]), float32(at[1]), float32(at[2])}
	}
	kept, turned := vrm0().read(t), vrm0().readWith(t, reading.Choices{TurnVRM0: true})
	equal(t, "kept", place(kept), mgl32.Vec3{1, 2, 3})
	warns(t, kept, "face -Z")
	equal(t, "turned", place(turned), mgl32.Vec3{-1, 2, -3})
	equal(t, "warnings", turned.Warnings, nil)
}

func TestVRMAKeepsTracksOutsideItsScene(t *testing.T) {
	f := character()
	node := f.add("nodes", object{"name": "Blinking"})
	f.animate(node, "translation", "LINEAR", []float32{0, 1}, "VEC3", []float32{0, 0, 0, 1, 0, 0})
	f.set("extensions.VRMC_vrm_animation.expressions.preset.blink.node", node)
	model := f.read(t)
	track := model.Expressions[0].Track
	equal(t, "joint", model.Joints[track].Name, "Blinking")
	equal(t, "channel", model.Clips[1].Channels[0].Target, track)
}

func TestADamagedVRMExtensionIsOnlyAWarning(t *testing.T) {
	f := character()
	f.set("extensions.VRMC_vrm.humanoid.humanBones", "none")
	warns(t, f.read(t), `the extension "VRMC_vrm" is ignored`)
}

func TestPickingAScene(t *testing.T) {
	f := triangle()
	f.set("nodes", list{object{"name": "A", "mesh": 0}, object{"name": "B", "mesh": 0}, object{"name": "C", "mesh": 0}})
	f.set("scenes", list{object{"name": "Day", "nodes": list{0}}, object{"name": "Night", "nodes": list{1}}, object{"name": "0", "nodes": list{2}}})
	f.set("scene", 1)
	for scene, want := range map[string]string{"": "B", "Day": "A", "1": "B", "2": "C", "0": "C"} { // a name comes before a number
		model := f.readWith(t, reading.Choices{Scene: scene})
		if len(model.Joints) != 1 || model.Joints[0].Name != want || len(model.Parts) != 1 {
			t.Errorf("scene %q has %v, want only %s", scene, model.Joints, want)
		}
	}
	for scene, want := range map[string]string{"Nihgt": `did you mean "Night"?`, "3": "the file has 3", "-1": "no scene"} {
		refuses(t, f.glb(), reading.Options{Choices: reading.Choices{Scene: scene}}, want)
	}
}
