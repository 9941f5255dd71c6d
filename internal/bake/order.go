package bake

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
)

// cacheSize is how many shaded vertices a GPU is assumed to remember. Guessing low costs little.
const cacheSize = 16

// order arranges each level's triangles by part, and then so that few vertices are shaded twice. Its
// vertices go in the order that those first use them.
func (m *Mesh) order(model *asset.Model) {
	const unplaced = math.MaxUint32
	moved, orderer := slices.Repeat([]uint32{unplaced}, len(m.Vertices)), newTipsify(len(m.Vertices))
	for group := range m.Groups {
		m.splitIntoRuns(&m.Groups[group])
	}
	for i, level := range m.Levels {
		next := level.FirstVertex
		place := func(vertex uint32) uint32 {
			if moved[vertex] == unplaced {
				moved[vertex], next = next, next+1
			}
			return moved[vertex]
		}
		for _, group := range m.Groups {
			for _, run := range group.Runs {
				indices, first := m.Indices[run.Ranges[i].First:][:run.Ranges[i].Count], next
				// The order of blended triangles affects the picture, so they keep the one that the file gave them.
				if model.Materials[group.Material].Alpha != asset.Blend {
					orderer.reorder(indices)
				}
				for k, vertex := range indices {
					indices[k] = place(vertex)
				}
				run.Vertices[i] = VertexRange{first, next - first}
			}
		}
		for vertex := range level.VertexCount {
			place(level.FirstVertex + vertex)
		}
	}
	for _, vertices := range append(slices.Clip(m.fileOrder), m.points) {
		for i, vertex := range vertices {
			vertices[i] = moved[vertex]
		}
	}
	m.Vertices, m.Details, m.Attributes = scatter(m.Vertices, moved), scatter(m.Details, moved), scatter(m.Attributes, moved)
}

// splitIntoRuns brings each part's triangles together at every level, and otherwise keeps their order.
// Parts go as they first appear, so large ones still come early.
func (m *Mesh) splitIntoRuns(group *Group) {
	group.Runs = nil
	runOf := map[int]int{}
	var triangles [][]uint32 // by run
	for level, whole := range group.Ranges {
		for corners := range slices.Chunk(m.Indices[whole.First:][:whole.Count], 3) {
			part := m.partOf(corners[0])
			if _, known := runOf[part]; !known {
				runOf[part], triangles = len(triangles), append(triangles, nil)
				group.Runs = append(group.Runs, Run{part, make([]IndexRange, len(m.Levels)), make([]VertexRange, len(m.Levels))})
			}
			triangles[runOf[part]] = append(triangles[runOf[part]], corners...)
		}
		next := whole.First
		for run, indices := range triangles {
			group.Runs[run].Ranges[level] = IndexRange{next, uint32(copy(m.Indices[next:], indices))}
			next, triangles[run] = next+uint32(len(indices)), indices[:0]
		}
	}
}

func scatter[T layout.Vertex | layout.VertexDetail | layout.Attributes](list []T, to []uint32) []T {
	moved := make([]T, len(list))
	for i, element := range list {
		moved[to[i]] = element
	}
	return moved
}

// A tipsify orders triangles as Sander, Nehab and Barczak's Tipsify does: it emits all that are left
// around one vertex, then moves to the oldest neighbour that will still be in the cache.
type tipsify struct {
	first, left, cached []int32 // by vertex: its first corner, its triangles to come, when it was shaded
	clock               int32
}

func newTipsify(vertices int) *tipsify {
	return &tipsify{slices.Repeat([]int32{asset.None}, vertices), make([]int32, vertices), make([]int32, vertices), cacheSize + 1}
}

func (f *tipsify) reorder(indices []uint32) {
	nextCorner, emitted := make([]int32, len(indices)), make([]bool, len(indices)/3)
	for corner, vertex := range indices {
		nextCorner[corner], f.first[vertex] = f.first[vertex], int32(corner)
		f.left[vertex]++
	}
	ordered := make([]uint32, 0, len(indices))
	var recent []uint32
	for _, seed := range indices {
		for recent = append(recent[:0], seed); len(recent) > 0; {
			vertex := recent[len(recent)-1]
			recent = recent[:len(recent)-1]
			start := len(ordered)
			for corner := f.first[vertex]; corner != asset.None; corner = nextCorner[corner] {
				if triangle := corner / 3; !emitted[triangle] {
					emitted[triangle] = true
					ordered = append(ordered, indices[3*triangle:][:3]...)
				}
			}
			f.first[vertex] = asset.None
			recent = f.visit(recent, ordered[start:])
		}
	}
	copy(indices, ordered)
}

// visit notes that a fan's vertices were shaded, and pushes them. The best centre for the next fan ends on top.
func (f *tipsify) visit(stack, fan []uint32) []uint32 {
	for _, vertex := range fan {
		if f.left[vertex]--; f.clock-f.cached[vertex] > cacheSize {
			f.cached[vertex], f.clock = f.clock, f.clock+1
		}
	}
	stack = append(stack, fan...)
	oldest := int32(0)
	for i, vertex := range fan {
		if age := f.clock - f.cached[vertex]; f.left[vertex] > 0 && age+2*f.left[vertex] <= cacheSize && age > oldest {
			oldest, stack[len(stack)-1], stack[len(stack)-len(fan)+i] = age, vertex, stack[len(stack)-1]
		}
	}
	return stack
}
