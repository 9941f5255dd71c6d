package graph_test

import (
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
