package bake

import (
	"slices"
	"testing"
)

func TestWeldedIndicesNameFewerVerticesThatMoveAlike(t *testing.T) {
	mesh := baked(t, figure()).Meshes[0]
	welded := mesh.WeldedIndices()
	for i, index := range mesh.Indices {
		own, standIn := mesh.Vertices[index], mesh.Vertices[welded[i]]
		if own.Position != standIn.Position || own.Influences != standIn.Influences {
			t.Fatalf("vertex %d stands in for %d, but moves otherwise", welded[i], index)
		}
		if welded[i] != index && len(mesh.Details) > 0 && mesh.Details[index].Morphs+mesh.Details[welded[i]].Morphs > 0 {
			t.Fatalf("vertex %d stands in for %d, but one of them morphs", welded[i], index)
		}
	}
	distinct := func(indices []uint32) int { return len(slices.Compact(slices.Sorted(slices.Values(indices)))) }
	if few, many := distinct(welded), distinct(mesh.Indices); few >= many {
		t.Errorf("%d vertices are used, of %d", few, many)
	}
}
