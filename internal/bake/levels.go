package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

// errorMargin allows for the poses between and beside those that a level's error was measured in.
const errorMargin = 1.1

// addLevels appends coarser levels to a mesh that has only its full one. size is the model's, roughly.
func (m *Mesh) addLevels(model *asset.Model, bones *bones, size float64) {
	t := newTopology(model, m)
	postures := extremePoses(model, min(testedPoses, max(pointBudget/max(len(t.vertices), 1), 4)))
	palettes, poses := make([][]mgl64.Mat4, len(postures)), make([][]simplify.Vec, len(postures))
	first := make([]uint32, len(t.vertices))
	for point, vertices := range t.vertices {
		first[point] = vertices[0]
	}
	for i, posture := range postures {
		palettes[i] = bones.palette(posture, 1/size)
		poses[i] = m.place(palettes[i], posture, first)
	}
	stretch, bodies := stretchOf(palettes), filled[int32](len(first), asset.None)
	for point, vertex := range first {
		set := m.Vertices[vertex].Influences
		if bone := int32(set[0] & math.MaxUint16); set[2] == math.MaxUint16 && m.Details[vertex].Morphs == 0 && stretch[bone] < 2 {
			bodies[point] = bone
		}
	}
	triangles := make([][3]int32, len(t.triangles))
	for i, corners := range t.triangles {
		triangles[i] = [3]int32{t.pointOf[corners[0]], t.pointOf[corners[1]], t.pointOf[corners[2]]}
	}
	mesh := simplify.Mesh{Triangles: triangles, Poses: poses, Body: bodies, Stretch: stretch, Contrast: t.contrast}
	for _, level := range simplify.Levels(&mesh, layout.MaxLevels-1) {
		start := len(m.Vertices)
		t.appendLevel(&level)
		m.Levels = append(m.Levels, Level{
			Level: layout.Level{FirstVertex: uint32(start), VertexCount: uint32(len(m.Vertices) - start)},
			Error: level.Error * float32(size) * errorMargin,
		})
	}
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
		for ; next < len(level.Triangles) && t.groupOf[level.Sources[next]] == int32(group); next++ {
			points, face := level.Triangles[next], mgl32.Vec3{}
			if !m.Groups[group].Flat {
				face = t.faceNormal(points)
			}
			for i, point := range points {
				m.Indices = append(m.Indices, t.cornerAt(made, point, t.triangles[level.Sources[next]][i], face))
			}
		}
		m.Groups[group].Ranges = append(m.Groups[group].Ranges, IndexRange{uint32(start), uint32(len(m.Indices) - start)})
	}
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
	m, chart := t.mesh, t.chart(began)
	uvGap := func(a, b uint32) float32 { return mgl32.Vec2(m.Attributes[a].UVs[0]).Sub(m.Attributes[b].UVs[0]).Len() }

	shape, look, bestFacing, bestGap := t.vertices[point][0], began, float32(-2), float32(math.MaxFloat32)
	for _, vertex := range t.vertices[point] {
		if facing := layout.DirectionOf(m.Vertices[vertex].Normal).Dot(face); facing > bestFacing {
			shape, bestFacing = vertex, facing
		}
		if gap := uvGap(vertex, began); t.chart(vertex) == chart && gap < bestGap {
			look, bestGap = vertex, gap
		}
	}
	vertex, detail := m.Vertices[shape], m.Details[shape]
	normal := layout.DirectionOf(vertex.Normal)
	if face != (mgl32.Vec3{}) && bestFacing < usableNormal {
		normal, vertex.Normal = face, layout.Direction(face, vertex.Normal&layout.DirectionFlag != 0)
	}
	for _, c := range made[point] {
		if c.chart == chart && c.normal.Dot(normal) > sameNormal && uvGap(c.index, look) < sameSideOfSeam {
			return c.index
		}
	}
	index := uint32(len(m.Vertices))
	detail.Tangent = m.Details[look].Tangent
	m.Vertices, m.Details, m.Attributes = append(m.Vertices, vertex), append(m.Details, detail), append(m.Attributes, m.Attributes[look])
	made[point] = append(made[point], corner{index, chart, normal})
	return index
}
