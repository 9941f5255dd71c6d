package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/srgb"
)

// A topology is the full mesh as the simplifier sees it. Vertices that always coincide are one
// point, and those that a texture runs across without a seam are one chart.
type topology struct {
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
	colour      mgl32.Vec4
	pieceVolume float64 // the volume of its piece
}

func newTopology(model *asset.Model, mesh *Mesh) *topology {
	t := &topology{mesh: mesh, pointOf: make([]int32, len(mesh.Vertices)), charts: newUnionFind(len(mesh.Vertices))}
	t.findPoints()
	for group, g := range mesh.Groups {
		for indices := mesh.Indices[g.Ranges[0].First:][:g.Ranges[0].Count]; len(indices) > 0; indices = indices[3:] {
			corners := [3]uint32(indices)
			if a, b, c := t.pointOf[corners[0]], t.pointOf[corners[1]], t.pointOf[corners[2]]; a != b && b != c && c != a {
				colour := mesh.colourOf(model, &model.Materials[g.Material], corners)
				t.faces = append(t.faces, face{corners: corners, points: [3]int32{a, b, c}, group: int32(group), colour: colour})
			}
		}
	}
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

// contrast tells how visible the edge between two triangles is, from 0 to 1. Small differences of colour count as 0.
func (t *topology) contrast(a, b int) float32 {
	const unnoticed, stark = 0.1, 0.5
	if t.mesh.partOf(t.faces[a].corners[0]) != t.mesh.partOf(t.faces[b].corners[0]) {
		return 1 // a look may hide one of them, or give it any colour
	}
	var gap float32
	for i, x := range t.faces[a].colour {
		gap = max(gap, mgl32.Abs(x-t.faces[b].colour[i]))
	}
	if gap < unnoticed {
		return 0
	}
	return min(gap/stark, 1)
}

// colourOf returns the base colour at the middle of a triangle in sRGB, and how much tint it takes.
func (m *Mesh) colourOf(model *asset.Model, material *asset.Material, corners [3]uint32) mgl32.Vec4 {
	use := &material.Maps[asset.BaseColorMap]
	var uv mgl32.Vec2
	var colour mgl32.Vec4
	for _, vertex := range corners {
		attributes := &m.Attributes[vertex]
		uv = uv.Add(mgl32.Vec2(attributes.UVs[use.UVSet]).Mul(1.0 / 3))
		colour[3] += attributes.TintShare / 3
		for i := range 3 {
			colour[i] += float32(attributes.Color[i]) / (3 * math.MaxUint16) * material.BaseColor[i]
		}
	}
	colour = mgl32.Vec4{srgb.Encode(colour[0]), srgb.Encode(colour[1]), srgb.Encode(colour[2]), colour[3]}
	if use.Image == asset.None {
		return colour
	}
	pixels, at := model.Images[use.Image].Pixels, use.Transform.Mul3x1(uv.Vec3(1))
	wrap := func(x float32, size int) int { return int((float64(x) - math.Floor(float64(x))) * float64(size)) }
	texel := pixels.NRGBAAt(wrap(at[0], pixels.Rect.Dx()), wrap(at[1], pixels.Rect.Dy()))
	return mgl32.Vec4{colour[0] * float32(texel.R) / 255, colour[1] * float32(texel.G) / 255, colour[2] * float32(texel.B) / 255, colour[3]}
}
