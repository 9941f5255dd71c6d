package bake

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

// maxSimplified is the most triangles that levels are made from, which takes some seconds.
const maxSimplified = 250_000

// refine arranges the full level and appends the coarser ones. Positions are divided by the bounds'
// radius, to keep them in a float's range.
func (m *Model) refine(bones *bones, bounds mgl32.Vec4, options Options) {
	t := newTopology(m.Asset, &m.Mesh)
	first, rest := make([]uint32, len(t.vertices)), m.Asset.Rest()
	for point, vertices := range t.vertices {
		first[point] = vertices[0]
	}
	t.arrange(m.Asset, m.place(bones.palette(rest, 1/float64(bounds[3])), rest, first))
	if !options.FullDetail && len(t.faces) > 0 {
		m.addLevels(t, first, bones, bounds)
	}
}

// addLevels takes the first vertex of each point.
func (m *Model) addLevels(t *topology, first []uint32, bones *bones, bounds mgl32.Vec4) {
	size := float64(bounds[3])
	postures := m.extremePoses(min(testedPoses, max(pointBudget/len(first), 4)))
	palettes, poses := make([][]mgl64.Mat4, len(postures)), make([][]simplify.Vec, len(postures))
	for i, posture := range postures {
		palettes[i] = bones.palette(posture, 1/size)
		poses[i] = m.place(palettes[i], posture, first)
	}
	m.DetailRadius = bounds[3] * furthestFrom(bounds.Vec3().Mul(1/bounds[3]), poses)
	stretch, bodies := stretchOf(palettes), filled[int32](len(first), asset.None)
	for point, vertex := range first {
		if bone := m.rigidBone(vertex); bone != asset.None && stretch[bone] < 2 {
			bodies[point] = bone
		}
	}
	triangles := make([][3]int32, len(t.faces))
	for i, f := range t.faces {
		triangles[i] = f.points
	}
	// The tested poses miss a little of a mesh that bends, and not all of that shrinks with a level's error.
	doubt, margin := 0.0, 1.0
	if len(postures) > 1 && slices.Contains(bodies, asset.None) {
		lo, hi := postures[0].Bounds()
		doubt, margin = 0.003*float64(hi.Sub(lo).Len()), 1.05
	}
	mesh := simplify.Mesh{Triangles: triangles, Poses: poses, Body: bodies, Stretch: stretch, Contrast: t.contrast}
	for _, level := range simplify.Levels(&mesh, layout.MaxLevels-1) {
		start := len(m.Vertices)
		t.appendLevel(&level)
		m.Levels = append(m.Levels, Level{
			Level: layout.Level{FirstVertex: uint32(start), VertexCount: uint32(len(m.Vertices) - start)},
			Error: float32(math.Hypot(float64(level.Error)*size*margin, doubt)),
		})
	}
}

func furthestFrom(centre mgl32.Vec3, poses [][]simplify.Vec) float32 {
	var furthest float32
	for _, pose := range poses {
		for _, p := range pose {
			if p = p.Sub(simplify.Vec{X: centre[0], Y: centre[1], Z: centre[2]}); p.Dot(p) > furthest {
				furthest = p.Dot(p)
			}
		}
	}
	return float32(math.Sqrt(float64(furthest)))
}

// rigidBone returns the one bone that moves a vertex, or None if it has several or a morph.
func (m *Mesh) rigidBone(vertex uint32) int32 {
	if set := m.Vertices[vertex].Influences; set[2] == math.MaxUint16 && m.Details[vertex].Morphs == 0 {
		return int32(set[0] & math.MaxUint16)
	}
	return asset.None
}

// stretchOf returns the most that each bone scales by in any palette, over the least in the first.
// It is NaN or infinite for a bone that is flat there.
func stretchOf(palettes [][]mgl64.Mat4) []float32 {
	stretch := make([]float32, len(palettes[0]))
	for bone := range stretch {
		largest, atRest := 0.0, largestScale(&palettes[0][bone])
		for _, palette := range palettes {
			largest = max(largest, largestScale(&palette[bone]))
		}
		stretch[bone] = float32(largest * atRest * atRest / math.Abs(palettes[0][bone].Mat3().Det()))
	}
	return stretch
}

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
	a := widen(at(0).Position)
	normal := widen(at(1).Position).Sub(a).Cross(widen(at(2).Position).Sub(a))
	if at(0).Normal&layout.DirectionFlag != 0 {
		normal = normal.Mul(-1) // it was turned over
	}
	return mgl32.Vec4(narrow(normal.Mul(1 / max(normal.Len(), 1e-300)).Vec4(0))).Vec3()
}

// cornerAt returns the vertex for a triangle's corner that began as one vertex and has moved to a
// point. It stays in its own chart, since UVs from two would smear all that lies between them.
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
