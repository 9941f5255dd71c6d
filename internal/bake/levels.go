package bake

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/internal/simplify"
)

// maxSimplified is the most triangles that levels are made from, which takes some seconds.
const maxSimplified = 250_000

// refine arranges the full level and appends the coarser ones. Positions are divided by the bounds'
// radius, to keep them in a float's range.
func (m *Model) refine(rest posing.Posture, bounds mgl32.Vec4, options Options) {
	t := newTopology(m.Asset, &m.Mesh)
	first := make([]uint32, len(t.vertices))
	for point, vertices := range t.vertices {
		first[point] = vertices[0]
	}
	t.arrange(m.Asset, m.place(m.bones.palette(rest, 1/float64(bounds[3])), rest, first))
	if !options.FullDetail && len(t.faces) > 0 {
		m.addLevels(t, first, bounds)
	}
}

// addLevels takes the first vertex of each point.
func (m *Model) addLevels(t *topology, first []uint32, bounds mgl32.Vec4) {
	radius := float64(bounds[3])
	postures := m.extremePoses(min(testedPoses, max(pointBudget/len(first), 4)))
	palettes, poses := make([][]mgl64.Mat4, len(postures)), make([][]simplify.Vec, len(postures))
	for i, posture := range postures {
		palettes[i] = m.bones.palette(posture, 1/radius)
		poses[i] = m.place(palettes[i], posture, first)
	}
	m.DetailRadius = bounds[3] * furthestFrom(bounds.Vec3().Mul(1/bounds[3]), poses)
	stretch, bodies := stretchOf(palettes), slices.Repeat([]int32{asset.None}, len(first))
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
		doubt, margin = 0.003*float64(m.size), 1.05
	}
	mesh := simplify.Mesh{Triangles: triangles, Poses: poses, Body: bodies, Stretch: stretch, Contrast: t.contrast}
	for _, level := range simplify.Levels(&mesh, layout.MaxLevels-1) {
		start := len(m.Vertices)
		t.appendLevel(&level)
		m.Levels = append(m.Levels, Level{
			Level: layout.Level{FirstVertex: uint32(start), VertexCount: uint32(len(m.Vertices) - start)},
			Error: float32(math.Hypot(float64(level.Error)*radius*margin, doubt)),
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
