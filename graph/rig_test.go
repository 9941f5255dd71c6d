package graph_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/graph"
)

func TestAJointsPathIsTheShortestThatFindsIt(t *testing.T) {
	rig := graph.Rig{Joints: []graph.Joint{
		{Name: "Hips", Parent: -1}, {Name: "Left"}, {Name: "Right"},
		{Name: "Foot", Parent: 1}, {Name: "Foot", Parent: 2}, {Name: "Toe", Parent: 4}, {Name: "Toe", Parent: 4},
	}}
	for joint, want := range map[graph.JointID]string{-1: "", 0: "Hips", 2: "Right", 3: "Left/Foot", 4: "Right/Foot", 5: "", 7: ""} {
		if got, ok := rig.JointPath(joint); got != want || ok != (want != "") {
			t.Errorf("joint %d has %q, %v; want %q", joint, got, ok, want)
		}
	}
}

func TestJointsAreFoundWithoutNamespacesAndByHumanoidNames(t *testing.T) {
	rig := graph.Rig{
		Joints: []graph.Joint{
			{Name: "rig:Pelvis", Parent: -1}, {Name: "rig:Spine"}, {Name: "rig:Head", Parent: 1}, {Name: "Head"},
			{Name: "a:Prop", Parent: 1}, {Name: "b:Prop", Parent: 2}, {Name: "spine"},
		},
		Humanoid: map[string]graph.JointID{"hips": 0, "spine": 1, "head": 2, "leftHand": 99},
	}
	for path, want := range map[string]graph.JointID{
		"Pelvis": 0, "other:Pelvis": 0, "Armature|Spine": 1, "Head/Prop": 5, "x:Spine/x:Prop": 4, "b:Prop": 5,
		"Head": 3, "spine": 6, // exact names win
		"hips": 0, "Hips": 0, "mixamorig:Hips": 0, "head": 2,
	} {
		if got, err := rig.FindJoint(path); err != nil || got != want {
			t.Errorf("%q is joint %d, %v; want %d", path, got, err, want)
		}
	}
	for path, want := range map[string]string{
		"Prop": `"Prop" could be the joint "a:Prop" or "b:Prop"`, "Pelvs": `did you mean "Pelvis"?`, "hps": `did you mean "hips"?`,
		"leftHand": "no joint", "rig:": "no joint",
	} {
		if _, err := rig.FindJoint(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", path, err, want)
		}
	}
}
