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
	mesh      *Mesh
	triangles [][3]uint32 // of vertices
	groupOf   []int32     // by triangle
	colours   []mgl32.Vec4

	pointOf  []int32    // by vertex
	vertices [][]uint32 // by point
	charts   []uint32   // by vertex: a forest, whose roots name the charts
}

func newTopology(model *asset.Model, mesh *Mesh) *topology {
	t := &topology{mesh: mesh, pointOf: make([]int32, len(mesh.Vertices)), charts: make([]uint32, len(mesh.Vertices))}
	t.findPoints()
	for group, g := range mesh.Groups {
		indices := mesh.Indices[g.Ranges[0].First:][:g.Ranges[0].Count]
		for ; len(indices) > 0; indices = indices[3:] {
			corners := [3]uint32(indices)
			if a, b, c := t.pointOf[corners[0]], t.pointOf[corners[1]], t.pointOf[corners[2]]; a != b && b != c && c != a {
				t.triangles, t.groupOf = append(t.triangles, corners), append(t.groupOf, int32(group))
				t.colours = append(t.colours, mesh.colourOf(model, &model.Materials[g.Material], corners))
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
	for i := range t.charts {
		t.charts[i] = uint32(i)
	}
	type look struct {
		point, group int32
		attributes   layout.Attributes
	}
	known := make(map[look]uint32, len(t.charts))
	for i, corners := range t.triangles {
		for _, vertex := range corners {
			t.charts[t.chart(vertex)] = t.chart(corners[0])
			k := look{t.pointOf[vertex], t.groupOf[i], t.mesh.Attributes[vertex]}
			if twin, ok := known[k]; ok {
				t.charts[t.chart(vertex)] = t.chart(twin)
			} else {
				known[k] = vertex
			}
		}
	}
}

func (t *topology) chart(vertex uint32) uint32 {
	for t.charts[vertex] != vertex {
		t.charts[vertex] = t.charts[t.charts[vertex]]
		vertex = t.charts[vertex]
	}
	return vertex
}

// contrast tells how much the line between two triangles shows. Shading within one colour does not count.
func (t *topology) contrast(a, b int) float32 {
	const unnoticed, stark = 0.1, 0.5
	var gap float32
	for i, x := range t.colours[a] {
		gap = max(gap, mgl32.Abs(x-t.colours[b][i]))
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
