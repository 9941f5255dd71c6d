package simplify

import "slices"

const (
	// A mesh of more than quickAbove triangles is first brought down to quickTarget by a quicker method.
	quickAbove, quickTarget = 100_000, 60_000
	// quickTries is how many of a point's neighbours that method tries.
	quickTries = 3
)

// reduceQuickly sweeps over the points and makes every merge that keeps the original points within a
// tolerance, which grows when a sweep does little. The rest of the error is mostly measured
// once, on what remains.
func (s *surface) reduceQuickly(triangles int) {
	tolerance, bounds := s.typicalEdge()/32, emptyBox()
	for _, p := range s.at {
		bounds.add(p)
	}
	size, treeSize := bounds.diagonal(), s.alive
	for tolerance = max(tolerance, size*1e-6); s.alive > triangles && tolerance < size && !s.isExhausted(); {
		before := s.alive
		if before < treeSize*3/4 {
			s.tree, treeSize = nil, before
		}
		clear(s.changed)
		s.errorSquared = tolerance * tolerance
		for point := int32(0); int(point) < len(s.around) && s.alive > triangles; point++ {
			// A point beside a merge waits for the next sweep, which keeps the triangles even.
			if !s.changed[point] {
				s.mergeQuickly(point)
			}
		}
		if s.alive > before-before/6 {
			tolerance *= 1.5
		}
	}
	for point := range s.changed {
		s.changed[point] = true
	}
	s.releaseMergedPoints()
}

// typicalEdge returns the median length of some of the edges.
func (s *surface) typicalEdge() float32 {
	var lengths []float32
	for i := 0; i < len(s.faces); i += len(s.faces)/1000 + 1 {
		lengths = append(lengths, s.at[s.faces[i][0]].Sub(s.at[s.faces[i][1]]).length())
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}

// mergeQuickly merges a point into the nearest neighbour that it can without adding to the error.
func (s *surface) mergeQuickly(from int32) {
	if !s.mayMerge(from) {
		return
	}
	s.gather(from)
	s.allPoses = true
	for i := range min(len(s.neighbours), quickTries) {
		for k := i + 1; k < len(s.neighbours); k++ {
			if s.at[s.neighbours[k]].Sub(s.at[from]).squared() < s.at[s.neighbours[i]].Sub(s.at[from]).squared() {
				s.neighbours[i], s.neighbours[k] = s.neighbours[k], s.neighbours[i]
			}
		}
		to := s.neighbours[i]
		if limit := s.errorSquared; s.shapeCost(from, to, limit) < limit && s.findHolders(limit, limit) < limit &&
			(s.isPlain(from) || s.reverseCost(from, to, limit) < limit) {
			s.apply(from, to)
			return
		}
	}
}

// isPlain tells whether a merge is on a smooth surface, away from seams and borders, where its other costs are low.
func (s *surface) isPlain(from int32) bool {
	const smooth = 0.8 // the cosine of the most that a facet has turned
	return s.outlines[from].length == 0 && (s.onSeam == nil || !s.onSeam[from]) && !slices.ContainsFunc(s.moved, func(f facet) bool {
		before, after := s.normals[f.triangle], normalOf(s.at, f.corners)
		return before.Dot(after) < smooth*before.length()*after.length()
	})
}

// releaseMergedPoints measures the triangles, and then forgets the points that are no longer their corners.
// Later merges would be slow with so many. They lie within the tolerance, which every later error includes.
func (s *surface) releaseMergedPoints() {
	s.released, s.errorSquared = sqrt(s.errorSquared), 0
	for triangle := range int32(len(s.triangles)) {
		if s.triangles[triangle][0] == none {
			continue
		}
		s.held = s.held[:0]
		for point := s.firstHeld[triangle]; point != none; point = s.nextHeld[point] {
			s.held = append(s.held, point)
		}
		f := s.newFacet(triangle, s.triangles[triangle])
		s.errorSquared, s.firstHeld[triangle] = max(s.errorSquared, s.facetCost(&f, impossible)), none
	}
	for point, triangles := range s.around {
		if len(triangles) > 0 {
			s.hold(triangles[0], int32(point))
		}
	}
}
