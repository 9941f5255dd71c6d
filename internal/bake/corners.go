package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/precision"
	"github.com/throng/throng/internal/simplify"
)

// A corner is a vertex of a coarser level. It has the position, weights and morphs of an original one.
type corner struct {
	index  uint32
	chart  uint32
	normal mgl32.Vec3
}

func (t *topology) appendLevel(level *simplify.Level) {
	m, made, next := t.mesh, map[int32][]corner{}, 0
	for group := range m.Groups {
		start := len(m.Indices)
		for ; next < len(level.Triangles) && t.faces[level.Sources[next]].group == int32(group); next++ {
			points, normal := level.Triangles[next], mgl32.Vec3{}
			if !m.Groups[group].Flat {
				normal = t.faceNormal(points)
			}
			for i, point := range points {
				m.Indices = append(m.Indices, t.cornerAt(made, point, t.faces[level.Sources[next]].corners[i], normal))
			}
		}
		m.Groups[group].Ranges = append(m.Groups[group].Ranges, IndexRange{uint32(start), uint32(len(m.Indices) - start)})
	}
}

// coloursAlike keeps the vertex colour of a narrow band from spreading over its neighbours.
func (m *Mesh) coloursAlike(a, b uint32) bool {
	const unnoticed = 0.15
	p, q := &m.Attributes[a], &m.Attributes[b]
	for i := range p.Color {
		// The square root is near enough to how bright a colour looks.
		if math.Abs(math.Sqrt(float64(p.Color[i])/math.MaxUint16)-math.Sqrt(float64(q.Color[i])/math.MaxUint16)) > unnoticed {
			return false
		}
	}
	return mgl32.Abs(p.TintShare-q.TintShare) < unnoticed
}

func (t *topology) faceNormal(points [3]int32) mgl32.Vec3 {
	at := func(i int) *layout.Vertex { return &t.mesh.Vertices[t.vertices[points[i]][0]] }
	a := precision.Widen3(at(0).Position)
	normal := precision.Widen3(at(1).Position).Sub(a).Cross(precision.Widen3(at(2).Position).Sub(a))
	if at(0).Normal&layout.DirectionFlag != 0 {
		normal = normal.Mul(-1) // it was turned over
	}
	return precision.Narrow3(normal.Mul(1 / max(normal.Len(), 1e-300)))
}

// cornerAt returns the vertex for a corner that simplifying has moved from the vertex began to a point.
// Its UVs come from the chart that it began in. A triangle across two charts would show all of the
// texture that lies between them.
func (t *topology) cornerAt(made map[int32][]corner, point int32, began uint32, face mgl32.Vec3) uint32 {
	const sameNormal, usableNormal, sameSideOfSeam = 0.8, 0.3, 0.25
	m, chart := t.mesh, t.charts.root(began)
	uvGap := func(a, b uint32) float32 { return mgl32.Vec2(m.Attributes[a].UVs[0]).Sub(m.Attributes[b].UVs[0]).Len() }

	shape, look, bestFacing, bestGap := t.vertices[point][0], began, float32(-2), float32(math.MaxFloat32)
	for _, vertex := range t.vertices[point] {
		if facing := layout.DirectionOf(m.Vertices[vertex].Normal).Dot(face); facing > bestFacing {
			shape, bestFacing = vertex, facing
		}
		if gap := uvGap(vertex, began); t.charts.root(vertex) == chart && gap < bestGap && m.coloursAlike(vertex, began) {
			look, bestGap = vertex, gap
		}
	}
	vertex, detail := m.Vertices[shape], m.Details[shape]
	normal := layout.DirectionOf(vertex.Normal)
	if face != (mgl32.Vec3{}) && bestFacing < usableNormal {
		normal, vertex.Normal = face, layout.Direction(face, vertex.Normal&layout.DirectionFlag != 0)
	}
	for _, c := range made[point] {
		if c.chart == chart && c.normal.Dot(normal) > sameNormal && uvGap(c.index, look) < sameSideOfSeam && m.coloursAlike(c.index, look) {
			return c.index
		}
	}
	index := uint32(len(m.Vertices))
	detail.Tangent = m.Details[look].Tangent
	m.Vertices, m.Details, m.Attributes = append(m.Vertices, vertex), append(m.Details, detail), append(m.Attributes, m.Attributes[look])
	made[point] = append(made[point], corner{index, chart, normal})
	return index
}
