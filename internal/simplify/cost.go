package simplify

import "slices"

// maxValence bounds the triangles that one merge looks at. A point with more waits until it has fewer.
const maxValence = 32

// A facet is a triangle as it would be after a merge.
type facet struct {
	triangle int32
	corners  [3]int32
	body     int32 // that all its corners share, if they do
}

// cheapest finds the neighbour that a point can best be merged into, judging by the first pose
// or, if final, by all.
func (s *surface) cheapest(from int32, final bool) (merge, bool) {
	s.changed[from], s.allPoses = false, final
	best := merge{from, none, impossible, none}
	if final {
		best.exactAt = s.merges
	}
	if len(s.around[from]) == 0 || len(s.around[from]) > maxValence {
		return best, false
	}
	s.gather(from)
	for _, to := range s.neighbours {
		if cost := s.price(from, to, best.cost); cost < best.cost {
			best.to, best.cost = to, cost
		}
		if best.cost <= s.negligibleCost() || final && best.cost <= s.errorSquared {
			break
		}
	}
	return best, best.to != none
}

// negligibleCost returns a cost that is well under the error so far. A search can stop at such a merge.
func (s *surface) negligibleCost() float32 { return s.errorSquared * 0.6 }

// gather lists a point's neighbours, and the original points that its triangles hold. Each list
// starts with the nearest, which is likeliest to settle a search early.
func (s *surface) gather(from int32) {
	s.neighbours, s.held = s.neighbours[:0], s.held[:0]
	at := s.at
	add := func(list []int32, point int32) []int32 {
		list = append(list, point)
		if at[point].Sub(at[from]).squared() < at[list[0]].Sub(at[from]).squared() {
			list[0], list[len(list)-1] = point, list[0]
		}
		return list
	}
	for _, triangle := range s.around[from] {
		for _, point := range s.triangles[triangle] {
			if point != from && !slices.Contains(s.neighbours, point) {
				s.neighbours = add(s.neighbours, point)
			}
		}
		for point := s.firstHeld[triangle]; point != none; point = s.nextHeld[point] {
			s.held = add(s.held, point)
		}
	}
}

// price returns the cost of a merge. Once that reaches limit it stops early, and returns limit or more.
func (s *surface) price(from, to int32, limit float32) float32 {
	// A long edge costs a little even on a flat surface, or textures would smear and slivers pile up.
	const stretching, folding = 0.02, 0.5
	at := s.at
	length := at[from].Sub(at[to]).squared()
	cost := max(length*stretching*stretching, s.outlines[from].meanSquare(at[to]))
	if cost >= limit {
		return cost
	}
	switch folds, vanishes := s.listFacets(from, to); {
	case len(s.fan) == 0:
		return impossible
	case vanishes:
		// A small piece such as an eye lies close to another surface, yet its loss shows. So its size is its cost.
		for _, point := range s.held {
			cost = max(cost, at[point].Sub(at[to]).squared()/4)
		}
	case folds:
		cost = max(cost, length*folding*folding)
	}
	for i := 0; i < len(s.held) && cost < limit; i++ {
		if _, distance := s.nearestFacet(s.held[i], max(cost, s.negligibleCost()), limit); distance > cost {
			// The point that fares worst here is the likeliest to rule out the next merge too.
			cost, s.held[0], s.held[i] = distance, s.held[i], s.held[0]
		}
	}
	return cost
}

// listFacets lists the facets that could hold the points after a merge. It tells whether one of them
// would be turned over, and whether the merge would leave nothing of its piece of the mesh.
func (s *surface) listFacets(from, to int32) (folds, vanishes bool) {
	at := s.at
	normal := func(t *[3]int32) Vec { return at[t[1]].Sub(at[t[0]]).Cross(at[t[2]].Sub(at[t[0]])) }
	s.fan = s.fan[:0]
	for _, triangle := range s.around[from] {
		if before := &s.triangles[triangle]; !has(before, to) {
			after := *before
			after[slices.Index(after[:], from)] = to
			folds = folds || normal(before).Dot(normal(&after)) < 0
			s.addFacet(triangle, after)
		}
	}
	addAround := func(point int32) {
		for _, triangle := range s.around[point][:min(len(s.around[point]), maxValence)] {
			if corners := &s.triangles[triangle]; !has(corners, from) {
				s.addFacet(triangle, *corners)
			}
		}
	}
	if addAround(to); len(s.fan) > 0 {
		return folds, false
	}
	for _, point := range s.neighbours {
		addAround(point)
	}
	if len(s.fan) == 0 {
		s.addNearestElsewhere(from)
	}
	return false, true
}

func (s *surface) addFacet(triangle int32, corners [3]int32) {
	body := s.body[corners[0]]
	if s.body[corners[1]] != body || s.body[corners[2]] != body {
		body = none
	}
	s.fan = append(s.fan, facet{triangle, corners, body})
}

// addNearestElsewhere finds a triangle of another piece to stand in for one that vanishes. It
// tries a bounded number, which is all of them by the time that the choice matters.
func (s *surface) addNearestElsewhere(from int32) {
	probes := min(256, 1+1<<21/len(s.levelTriangles))
	stride, best, chosen := len(s.levelTriangles)/probes+1, float32(impossible), facet{}
	for i := 0; i < len(s.levelTriangles); i += stride {
		triangle := s.levelTriangles[i]
		if corners := &s.triangles[triangle]; corners[0] != none && !has(corners, from) {
			s.addFacet(triangle, *corners)
			if distance := s.distance(from, &s.fan[0], best); distance < best {
				best, chosen = distance, s.fan[0]
			}
			s.fan = s.fan[:0]
		}
	}
	if best < impossible {
		s.fan = append(s.fan, chosen)
	}
}

// nearestFacet returns the facet nearest to a point and its squared distance, or the first that is
// near enough. If none is under limit, the distance is limit.
func (s *surface) nearestFacet(point int32, enough, limit float32) (triangle int32, best float32) {
	triangle, best = s.fan[0].triangle, limit
	for i := range s.fan {
		if distance := s.distance(point, &s.fan[i], best); distance < best {
			if triangle, best = s.fan[i].triangle, distance; best <= enough {
				// The next point is probably near the same facet.
				s.fan[0], s.fan[i] = s.fan[i], s.fan[0]
				break
			}
		}
	}
	return triangle, best
}

// distance returns the square of the furthest that a point gets from a facet. It may stop early at limit or more.
func (s *surface) distance(point int32, f *facet, limit float32) float32 {
	if has(&f.corners, point) {
		return 0
	}
	first := DistanceSquared(&s.at[point], &s.at[f.corners[0]], &s.at[f.corners[1]], &s.at[f.corners[2]])
	switch {
	case f.body >= 0 && f.body == s.body[point]:
		return first * s.stretch[f.body] * s.stretch[f.body]
	case first >= limit || !s.allPoses:
		return first
	}
	return s.furthest(measured{point, f.corners}, first, limit)
}

// A measured is a point and the corners of a triangle.
type measured struct {
	point   int32
	corners [3]int32
}

// A distanceCache keeps recent distances, since a merge that is priced is measured again when it is made.
type distanceCache [1 << 14]struct {
	measured
	distance float32
}

// widened estimates the largest distance in any pose, from the squares of the least and the largest in the
// tested ones. Those are only a sample, so the part of the distance that changes with them counts for more.
func widened(least, worst float32) float32 {
	const unseen = 0.7
	return sqrt(worst) + unseen*(sqrt(worst)-sqrt(least))
}

// furthest is distance over all the poses, given that in the first.
func (s *surface) furthest(m measured, first, limit float32) float32 {
	known := &s.distances[uint32(m.point+m.corners[0]*101+m.corners[1]*1009+m.corners[2]*10007)%uint32(len(s.distances))]
	if known.measured == m {
		return known.distance
	}
	least, worst := first, first
	p, a, b, c := s.paths[m.point], s.paths[m.corners[0]], s.paths[m.corners[1]], s.paths[m.corners[2]]
	for i := range p {
		switch d := DistanceSquared(&p[i], &a[i], &b[i], &c[i]); {
		case d >= limit:
			return d
		case d > worst:
			worst = d
		case d < least:
			least = d
		}
	}
	reach := widened(least, worst)
	known.measured, known.distance = m, reach*reach
	return known.distance
}
