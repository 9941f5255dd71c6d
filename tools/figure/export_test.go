package main

import (
	"testing"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

// The other tests look at meshes and frames; this one ties the file to them.
func TestFilePlaysAsAuthored(t *testing.T) {
	file, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	model, err := scene.Decode(file, scene.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	s := newSkeleton()
	for id, c := range clips() {
		key := c.intervals * 2 / 3
		f := c.bake(s)[key]
		time := c.length * float64(key) / float64(c.intervals)
		got, err := model.Vertices(graph.Pose{
			Layers:    []graph.PoseLayer{{Weight: 1, Count: 1}},
			Samples:   []graph.Sample{{Clip: graph.ClipID(id), Time: float32(time), Weight: 1}},
			Blendings: []graph.Blending{{}},
		})
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range skinned(s, buildFigure(s, f.face).vertices, f) {
			p := got[0].Positions[i]
			if want.Sub(vec{float64(p[0]), float64(p[1]), float64(p[2])}).Len() > 0.001 {
				t.Fatalf("%s: vertex %d is at %v, want %.4f", c.name, i, p, want)
			}
		}
	}
}
