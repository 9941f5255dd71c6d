package scene_test

import (
	"bytes"
	"maps"
	"testing"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func TestMendingAHumanoidLeavesTheRestAndTheOriginal(t *testing.T) {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	found := must(model.Humanoid())
	mended := must(model.WithHumanoid(map[string]string{"Head": "Neck", "leftHand": ""}))
	want := maps.Clone(found)
	want["head"] = found["neck"]
	delete(want, "neck")
	delete(want, "leftHand")
	sameDescription(t, must(mended.Humanoid()), want)
	sameDescription(t, must(must(mended.WithClips(model)).Humanoid()), want)
	sameDescription(t, must(mended.FindJoint("head")), found["neck"])
	sameDescription(t, must(model.Humanoid()), found)
}

func TestFaultyHumanoidMaps(t *testing.T) {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	for want, bones := range map[string]map[string]string{
		`no bone "leftHnad"; did you mean "leftHand"?`:              {"leftHnad": "LeftHand"},
		`no bone "RightThigh"; did you mean "rightUpperLeg"?`:       {"RightThigh": "LeftHand"},
		`no bone "tail"; bones have VRM's names`:                    {"tail": "Hips"},
		`head: the model has no joint "Haed"; did you mean "Head"?`: {"head": "Haed"},
		`"Head" is given for both neck and head`:                    {"head": "Head", "neck": "Head"},
		"head is given twice":                                       {"head": "Head", "Head": "Neck"},
		"leaves no joint for leftUpperArm":                          {"leftShoulder": "LeftUpperArm"},
		"swap them":                                                 {"leftUpperArm": "LeftLowerArm", "leftLowerArm": "LeftUpperArm"},
	} {
		_, err := model.WithHumanoid(bones)
		failsWith(t, err, want)
	}
	_, err := loadSail(t, "sail").WithHumanoid(map[string]string{"leftUpperLeg": "Mast"})
	failsWith(t, err, "no joint was found for leftLowerLeg, leftUpperArm")
}

func TestOneMaskServesRigsOfOtherNames(t *testing.T) {
	def := graph.Play("Walk")
	def.Layers[0].Mask = graph.Mask{"leftUpperArm": {Children: true}, "mixamorig:Head": {}}
	blendings := func(file []byte) []graph.Blending {
		model := must(scene.Decode(file, scene.LoadOptions{}))
		return must(graph.NewAnimator(must(graph.Compile(def)), model.Rig(), graph.Options{})).Blendings()
	}
	renamed := bytes.ReplaceAll(assets.Figure(), []byte(`"LeftUpperArm"`), []byte(`"a:humerus.01"`))
	renamed = bytes.ReplaceAll(renamed, []byte(`"Head"`), []byte(`"Kopf"`))
	if bytes.Equal(renamed, assets.Figure()) {
		t.Fatal("no joint was renamed")
	}
	sameDescription(t, blendings(renamed), blendings(assets.Figure()))
}
