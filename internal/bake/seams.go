package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
)

// seamGap is the widest gap that counts as rounding, as a share of the size of the parts on either side.
// Compressed files keep about 14 bits of a position.
const seamGap = 1.0 / (1 << 13)

// closeSeams makes one point of those on borders that differ only by rounding. Otherwise the two sides of a
// seam would be simplified apart, and open.
func (t *topology) closeSeams() {
	m, border := t.mesh, t.borderPoints()
	sizes := m.partSizes()
	gapOf := func(point int32) float32 { return seamGap * sizes[m.partOf(t.vertices[point][0])] }
	position := func(point int32) mgl32.Vec3 { return m.Vertices[t.vertices[point][0]].Position }
	// Along a slanted line, points that are apart seldom come close, even those of a grid.
	along := func(point int32) float32 { return position(point).Dot(mgl32.Vec3{0.62, 0.53, 0.57}) }
	slices.SortFunc(border, func(a, b int32) int { return cmp.Or(cmp.Compare(along(a), along(b)), cmp.Compare(a, b)) })

	const mostTried = 256
	for i, point := range border {
		for _, other := range slices.Backward(border[max(i-mostTried, 0):i]) {
			if along(point)-along(other) > gapOf(point) {
				break
			}
			// A point joins only one that has joined none, so a row of close points does not become one.
			first, second, gap := t.vertices[other][0], t.vertices[point][0], min(gapOf(point), gapOf(other))
			if t.pointOf[first] == other && position(point).Sub(position(other)).Len() <= gap && m.moveAlike(first, second, gap) {
				for _, vertex := range t.vertices[point] {
					t.pointOf[vertex] = other
				}
				t.vertices[other] = append(t.vertices[other], t.vertices[point]...)
				break
			}
		}
	}

	kept := t.vertices[:0]
	for point, vertices := range t.vertices {
		if t.pointOf[vertices[0]] == int32(point) {
			kept = append(kept, vertices)
		}
	}
	t.vertices = kept
	for point, vertices := range t.vertices {
		for _, vertex := range vertices {
			t.pointOf[vertex] = int32(point)
		}
	}
	for i := range t.faces {
		for k, vertex := range t.faces[i].corners {
			t.faces[i].points[k] = t.pointOf[vertex]
		}
	}
}

// borderPoints lists the points that have an edge with a triangle on one side only.
func (t *topology) borderPoints() (border []int32) {
	// Around any other point, each neighbour comes once before it and once after, so their hashes cancel.
	sums := make([]uint64, len(t.vertices))
	hash := func(point int32) uint64 { x := uint64(point+1) * 0x9E3779B97F4A7C15; return x ^ x>>29 }
	for _, f := range t.faces {
		for i, point := range f.points {
			sums[point] += hash(f.points[(i+1)%3]) - hash(f.points[(i+2)%3])
		}
	}
	for point, sum := range sums {
		if sum != 0 {
			border = append(border, int32(point))
		}
	}
	return border
}

// partSizes returns the longest side of each part's box, in the space of its own vertices.
func (m *Mesh) partSizes() []float32 {
	sizes := make([]float32, len(m.fileOrder))
	for part, vertices := range m.fileOrder {
		for axis := range 3 {
			lo, hi := float32(math.MaxFloat32), float32(-math.MaxFloat32)
			for _, vertex := range vertices {
				lo, hi = min(lo, m.Vertices[vertex].Position[axis]), max(hi, m.Vertices[vertex].Position[axis])
			}
			sizes[part] = max(sizes[part], hi-lo)
		}
	}
	return sizes
}

// moveAlike tells whether two vertices have the same weights and morphs, but for rounding.
func (m *Mesh) moveAlike(a, b uint32, gap float32) bool {
	const weightGap = 2 * math.MaxUint16 / math.MaxUint8 // files may keep a weight in a byte
	p, q := m.Vertices[a].Influences, m.Vertices[b].Influences
	for _, set := range [...]layout.Texel{p, q} {
		for i := range 4 {
			bone := set[i/2] >> (i % 2 * 16) & math.MaxUint16
			if apart := weightIn(p, bone) - weightIn(q, bone); max(apart, -apart) > weightGap {
				return false
			}
		}
	}
	setsA, morphsA := m.extrasOf(a)
	setsB, morphsB := m.extrasOf(b)
	if !slices.Equal(setsA, setsB) || len(morphsA) != len(morphsB) {
		return false
	}
	for i := 0; i < len(morphsA); i += 2 {
		if morphsA[i][3] != morphsB[i][3] || floatsOf(morphsA[i]).Vec3().Sub(floatsOf(morphsB[i]).Vec3()).Len() > gap {
			return false
		}
	}
	return true
}

// weightIn returns a bone's weight in a set of four influences, out of 65,535.
func weightIn(set layout.Texel, bone uint32) (weight int) {
	for i := range 4 {
		if word, shift := i/2, i%2*16; set[word]>>shift&math.MaxUint16 == bone {
			weight += int(set[2+word] >> shift & math.MaxUint16)
		}
	}
	return weight
}
