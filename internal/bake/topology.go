package bake

import (
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

// A topology is the full mesh as the simplifier sees it. Vertices that always coincide, but for rounding, are one
// point, and those that a texture runs across without a seam are one chart.
type topology struct {
	source   *asset.Model
	mesh     *Mesh
	faces    []face
	pointOf  []int32    // by vertex
	vertices [][]uint32 // by point
	charts   unionFind  // of vertices
}

// A face is a triangle of the full mesh.
type face struct {
	corners     [3]uint32
	points      [3]int32
	group       int32
	colour      colour  // at its middle
	pieceVolume float64 // the volume of its piece
}

func newTopology(model *asset.Model, mesh *Mesh) *topology {
	t := &topology{source: model, mesh: mesh, pointOf: make([]int32, len(mesh.Vertices)), charts: newUnionFind(len(mesh.Vertices))}
	t.findPoints()
	for group, g := range mesh.Groups {
		for indices := mesh.Indices[g.Ranges[0].First:][:g.Ranges[0].Count]; len(indices) > 0; indices = indices[3:] {
			corners := [3]uint32(indices)
			if a, b, c := t.pointOf[corners[0]], t.pointOf[corners[1]], t.pointOf[corners[2]]; a != b && b != c && c != a {
				colour := mesh.colourAt(model, &model.Materials[g.Material], corners, simplify.Samples()[0])
				t.faces = append(t.faces, face{corners: corners, points: [3]int32{a, b, c}, group: int32(group), colour: colour})
			}
		}
	}
	t.closeSeams()
	t.findCharts()
	return t
}

func (t *topology) findPoints() {
	type key struct {
		position   [3]float32
		influences layout.Texel
		extras     string
	}
	known := make(map[key]int32, len(t.pointOf))
	var extras []layout.Texel
	for i, vertex := range t.mesh.Vertices {
		sets, morphs := t.mesh.extrasOf(uint32(i))
		extras = append(extras[:0], sets...)
		for ; len(morphs) > 0; morphs = morphs[2:] {
			if offset := morphs[0]; offset[0]|offset[1]|offset[2] != 0 {
				extras = append(extras, offset)
			}
		}
		k := key{vertex.Position, vertex.Influences, string(layout.Bytes(extras))}
		point, ok := known[k]
		if !ok {
			point, known[k] = int32(len(t.vertices)), int32(len(t.vertices))
			t.vertices = append(t.vertices, nil)
		}
		t.pointOf[i], t.vertices[point] = point, append(t.vertices[point], uint32(i))
	}
}

func (t *topology) findCharts() {
	for _, f := range t.faces {
		t.charts.join(f.corners[1], f.corners[0])
		t.charts.join(f.corners[2], f.corners[0])
	}
	// A hard edge splits vertices, but not the chart.
	for _, vertices := range t.vertices {
		for i, vertex := range vertices {
			for _, twin := range vertices[max(i-8, 0):i] {
				if t.mesh.Attributes[vertex] == t.mesh.Attributes[twin] {
					t.charts.join(vertex, twin)
				}
			}
		}
	}
}

// contrast tells how visible the edge between two triangles of one part is, from 0 to 1.
func (t *topology) contrast(a, b int) float32 {
	return contrastOf(t.faces[a].colour, t.faces[b].colour)
}

// onSeam tells which points have more than one vertex.
func (t *topology) onSeam() []bool {
	onSeam := make([]bool, len(t.vertices))
	for point, vertices := range t.vertices {
		onSeam[point] = len(vertices) > 1
	}
	return onSeam
}
