// Package simplify makes coarser surfaces for an animated mesh.
//
// Each level allows an error, and makes the merges that stay within it, cheapest first. A merge moves one point
// onto a neighbour or, if that would cost too much, both to a new position. The error
// is measured both ways: from the original points to what remains, so that nothing is lost, and from
// what remains to the original surface, so that no hole is filled. It is judged in several poses, since
// a limb that is simplified while straight loses its elbow.
package simplify

import (
	"iter"
	"math"
)

// A Mesh is a surface that moves.
type Mesh struct {
	Triangles [][3]int32 // one that names a point twice is left out of every level
	// Parts numbers each triangle's part, from 0. A part may be shown alone, so none stands in for another.
	// It may be nil.
	Parts []int32
	// Poses says where every point is in each pose. The first guides the search for a merge, and
	// the merge that is found is then tried in all.
	Poses [][]Vec
	// Body is the same for points that always move as one, and negative for a point that moves alone.
	Body []int32
	// Stretch is the most that each body grows by in any pose, from the first.
	Stretch []float32
	// Contrast tells how much the line between two neighbouring triangles shows, from 0 to 1.
	Contrast func(a, b int) float32
	// Shading tells how unlike the original a triangle would look with its corners moved to other points. The
	// result is a distance: the size of what changes times its contrast, and at most half the [Width]. It may be nil.
	Shading func(source int32, corners [3]int32, width float32, matches *Matches) float32
	// Carry adds to a point's path, which has a position for each pose, what becomes of a move in the first.
	// If it is nil, no point is moved.
	Carry func(point int32, move Vec, path []Vec)
	// LeastError is an error that the finest level may as well have.
	LeastError float32
	// OnSeam tells, by point, whether normals or UVs differ between its triangles. It may be nil.
	OnSeam []bool
	// Pinned tells, by point, whether it must stay in every level, as on an edge that another mesh shares.
	// It may be nil, and must be if Carry is not.
	Pinned []bool
}

// A Level is a coarser surface.
type Level struct {
	Triangles [][3]int32
	Sources   []int32   // for each triangle, the one of Mesh.Triangles that it began as, corner for corner
	Matches   []Matches // for each triangle
	Shifts    []Shift   // for those of the corners that have moved
	holders   []int32   // for each original point, the one of Triangles that stands in for it, or none
	// Error is the furthest that the two surfaces lie from each other in any of the poses, or that a line
	// between colours has moved, in proportion to its contrast, or the most that Mesh.Shading gave.
	Error float32
}

const (
	none = -1
	// fewest is the number of triangles that the coarsest level aims for: still a solid, at a pixel or two.
	fewest = 12
	// MinTriangles is the number of triangles under which a mesh gets no levels.
	MinTriangles = 3 * fewest
)

// Levels yields at most count levels as they are made, with ever fewer triangles and ever more error.
func Levels(mesh *Mesh, count int) iter.Seq[Level] {
	return func(yield func(Level) bool) {
		// A level is not worth having if the next has nearly the same error.
		var last *Level
		for level := range allLevels(mesh, count) {
			if last != nil && level.Error > 1.1*last.Error && !yield(*last) {
				return
			}
			last = &level
		}
		if last != nil {
			yield(*last)
		}
	}
}

// hasShrunk tells whether enough triangles have gone for another level to be worth its memory.
func (s *surface) hasShrunk(before int) bool { return s.alive < before-before/16 }

func allLevels(mesh *Mesh, count int) iter.Seq[Level] {
	return func(yield func(Level) bool) {
		if len(mesh.Triangles) < MinTriangles {
			return
		}
		s, count := newSurface(mesh), count
		if s.alive > quickAbove {
			before := s.alive
			if s.reduceQuickly(quickTarget); !s.hasShrunk(before) || !yield(s.snapshot()) {
				return
			}
			count--
		}
		if s.fillQueue(impossible); len(s.queue) == 0 {
			return
		}
		// The first level takes the cheaper merges, and the last but one has an error of a quarter of the size.
		before, last := s.alive, s.size()/4
		allowed := max(sqrt(s.queue[len(s.queue)*2/5].cost), mesh.LeastError, last/4096)
		for left := count; left > 0 && before > fewest; left-- {
			if s.reduceTo(fewest, allowed*allowed); left == 1 {
				s.reduceTo(fewest, impossible)
			}
			if s.hasShrunk(before) {
				if before = s.alive; !yield(s.snapshot()) {
					return
				}
			}
			// Steps are short among the fine levels, where most of a frame's triangles are, and grow longer.
			const shortest = 1.2
			allowed *= float32(max(math.Pow(float64(last/allowed), 4/float64(max(5*left-6, 4))), shortest))
		}
	}
}

// size returns the diagonal of the mesh's box.
func (s *surface) size() float32 {
	b := emptyBox()
	for _, point := range s.at {
		b.add(point)
	}
	return b.diagonal()
}
