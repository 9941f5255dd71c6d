package simplify

import "slices"

// maxValence bounds the triangles that one merge looks at. A point with more waits until it has fewer.
const maxValence = 32

// A facet is a triangle as it would be after a merge.
type facet struct {
	triangle int32
	corners  [3]int32
	body     int32 // that all its corners share, if they do
	part     int32
}

// cheapest finds the neighbour that a point can best be merged into, judging by the first pose
// or, if final, by all. It finds none that costs limit or more.
func (s *surface) cheapest(from int32, final bool, limit float32) (merge, bool) {
	s.changed[from], s.allPoses = false, final
	best := merge{from, none, limit, none}
	if final {
		best.exactAt = s.merges
	}
	if !s.mayMerge(from) {
		return best, false
	}
	s.gather(from)
	for _, to := range s.neighbours {
		if cost := s.price(from, to, best.cost); cost < best.cost {
			best.to, best.cost = to, cost
		}
		if best.cost <= s.negligibleCost() || final && best.cost <= s.freeCost() {
			break
		}
	}
	return best, best.to != none
}

// freeCost returns a cost that adds nothing to the level's error.
func (s *surface) freeCost() float32 { return max(s.errorSquared, s.expected) }

// negligibleCost returns a cost that is well under that. A search can stop at such a merge.
func (s *surface) negligibleCost() float32 { return s.freeCost() * 0.6 }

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
	s.effort += len(s.held)
}

// gatherHeld adds the points that are held around one point, but not around another.
func (s *surface) gatherHeld(around, without int32) {
	for _, triangle := range s.around[around] {
		for point := s.firstHeld[triangle]; point != none && !has(&s.triangles[triangle], without); point = s.nextHeld[point] {
			s.held = append(s.held, point)
		}
	}
	s.effort += len(s.held)
}

// price returns the cost of a merge. Once that reaches limit it stops early, and returns limit or more.
func (s *surface) price(from, to int32, limit float32) float32 {
	cost := s.shapeCost(from, to, limit)
	for i := 0; i < len(s.held) && cost < limit; i++ {
		if _, distance := s.nearestFacet(s.held[i], max(cost, s.negligibleCost()), limit); distance > cost {
			// The point that fares worst here is the likeliest to rule out the next merge too.
			cost, s.held[0], s.held[i] = distance, s.held[i], s.held[0]
		}
	}
	if s.allPoses && cost < limit {
		cost = max(cost, s.reverseCost(from, to, limit))
	}
	return cost
}

// shapeCost is the part of a merge's price that needs no distances to be measured. Unless that reaches limit,
// it lists the facets.
func (s *surface) shapeCost(from, to int32, limit float32) float32 {
	// A long edge costs a little even on a flat surface, or textures would smear and slivers pile up.
	const stretching, folding = 0.02, 0.5
	at := s.at
	length := at[from].Sub(at[to]).squared()
	cost := max(length*stretching*stretching, s.outlines[from].meanSquare(at[to]))
	if cost >= limit {
		return cost
	}
	lost, folds := s.listFacets(from, to, limit)
	if len(s.fan) == 0 {
		return impossible
	}
	if cost = max(cost, lost); folds {
		cost = max(cost, length*folding*folding)
	}
	return cost
}

// listFacets lists the facets that could hold the points after a merge. It returns the cost of what the merge
// removes that no point's distance would show, and whether it turns a facet over. It may list none
// if the merge would cost limit or more.
func (s *surface) listFacets(from, to int32, limit float32) (lost float32, folds bool) {
	s.fan, s.vanishing, s.effort = s.fan[:0], impossible, s.effort+len(s.held)/8+len(s.around[from])
	var areaBefore, areaAfter float32 // both doubled
	for _, triangle := range s.around[from] {
		corners := s.triangles[triangle]
		before := normalOf(s.at, corners)
		if areaBefore += before.length(); !has(&corners, to) {
			corners[slices.Index(corners[:], from)] = to
			after := normalOf(s.at, corners)
			folds, areaAfter = folds || before.Dot(after) < 0, areaAfter+after.length()
			s.fan = append(s.fan, s.newFacet(triangle, corners))
		}
	}
	s.moved = append(s.moved[:0], s.fan...)
	lost = thinningCost(areaBefore, areaAfter)

	addAround := func(point int32) {
		for _, triangle := range s.around[point][:min(len(s.around[point]), maxValence)] {
			if corners := &s.triangles[triangle]; !has(corners, from) {
				s.fan = append(s.fan, s.newFacet(triangle, *corners))
			}
		}
	}
	if addAround(to); len(s.fan) > 0 {
		return max(lost, s.lostEdges(from, to, to)), folds
	}
	// A small piece such as an eye lies close to another surface, yet its loss shows. So its size is its cost.
	s.vanishing = 0
	for _, point := range s.held {
		s.vanishing = max(s.vanishing, s.at[point].Sub(s.at[to]).squared())
	}
	for _, point := range s.neighbours {
		addAround(point)
	}
	if len(s.fan) == 0 && s.vanishing/4 < limit {
		s.addNearestElsewhere(from, limit)
	}
	return max(lost, s.vanishing/4, s.lostEdges(from, to, to)), false
}

// thinningCost prices a loss of area, given doubled. A rod that is flattened to a sliver stays near its own
// points, but no longer shows.
func thinningCost(before, after float32) float32 {
	const freeShrinking, thinning = 0.3, 0.08
	return max(thinning*(before*(1-freeShrinking)-after), 0)
}

// lostEdges returns the cost of the edges that a merge leaves without a triangle. Both ends of a long strip
// can stay on the surface while its middle goes.
func (s *surface) lostEdges(from, to, merged int32) (cost float32) {
	for _, triangle := range s.around[from] {
		t := &s.triangles[triangle]
		if !has(t, to) {
			continue
		}
		third, part := t[0]^t[1]^t[2]^from^to, s.parts[triangle]
		if slices.ContainsFunc(s.fan, func(f facet) bool { return f.part == part && has(&f.corners, third) && has(&f.corners, merged) }) {
			continue
		}
		for _, end := range [...]int32{from, to} {
			middle, nearest := s.at[end].add(s.at[third]).scale(0.5), s.at[end].Sub(s.at[third]).squared()/4
			for i := range s.fan {
				if c := &s.fan[i].corners; s.fan[i].part == part {
					nearest = min(nearest, DistanceSquared(&middle, &s.at[c[0]], &s.at[c[1]], &s.at[c[2]]))
				}
			}
			cost = max(cost, nearest)
		}
	}
	return cost
}

func (s *surface) newFacet(triangle int32, corners [3]int32) facet {
	return facet{triangle, corners, s.bodyOf(corners), s.parts[triangle]}
}

// addNearestElsewhere finds a triangle of another piece to stand in for one that vanishes. It stops at one
// that costs no more than the piece's size does, or when it has tried many.
func (s *surface) addNearestElsewhere(from int32, limit float32) {
	const mostSteps = 128
	if s.tree == nil {
		s.tree = newBoxTree(s.at, s.triangles)
	}
	d, chosen := descent{boxTree: s.tree, faces: s.triangles, point: s.at[from], within: limit, steps: mostSteps}, facet{triangle: none}
	enough := s.vanishing / 4
	d.visit = func(triangle int32) {
		if corners := &s.triangles[triangle]; !has(corners, from) && (chosen.triangle == none || d.within > enough) {
			f := s.newFacet(triangle, *corners)
			if distance := s.distance(from, &f, d.within); distance < d.within {
				if d.within, chosen = distance, f; distance <= enough {
					d.steps = 0
				}
			}
		}
	}
	if d.descend(0); chosen.triangle != none {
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
	if s.effort++; has(&f.corners, point) {
		return 0
	}
	var floor float32
	if part := s.partOf[point]; part != f.part && part != none {
		// The facet's part may be hidden, so it can stand in only for what is too small to see. A piece counts
		// as twice its size, so that pieces which lie close together are not all lost one by one.
		if floor = min(s.partSizes[part], 4*s.vanishing); floor >= limit {
			return floor
		}
	}
	distance := DistanceSquared(&s.at[point], &s.at[f.corners[0]], &s.at[f.corners[1]], &s.at[f.corners[2]])
	if f.body >= 0 && f.body == s.body[point] {
		distance *= s.stretch[f.body] * s.stretch[f.body]
	} else if distance < limit && s.allPoses {
		distance = s.furthest(measured{point, f.corners}, distance, limit)
	}
	return max(distance, floor)
}

// A measured is a point and the corners of a triangle.
type measured struct {
	point   int32
	corners [3]int32
}

func (m measured) hash() uint32 {
	return uint32(m.point + m.corners[0]*101 + m.corners[1]*1009 + m.corners[2]*10007)
}

// A distanceCache keeps recent distances, since a merge that is priced is measured again when it is made.
type distanceCache [1 << 14]cachedDistance

type cachedDistance struct {
	measured
	distance float32
	partial  bool // the distance is at least this
}

// unseen is how much further than the tested poses others are taken to go.
const unseen = 0.7

// widened estimates the largest distance in any pose, from the squares of the least and the largest in the
// tested ones. Those are only a sample, so the part of the distance that changes with them counts for more.
func widened(least, worst float32) float32 {
	return sqrt(worst) + unseen*(sqrt(worst)-sqrt(least))
}

// furthest is distance over all the poses, given that in the first.
func (s *surface) furthest(m measured, first, limit float32) float32 {
	known := &s.distances[m.hash()%uint32(len(s.distances))]
	if s.isTrial {
		known = new(cachedDistance)
	} else if known.measured == m && (!known.partial || known.distance >= limit) {
		return known.distance
	}
	least, worst := first, first
	p, a, b, c := s.paths.of(m.point), s.paths.of(m.corners[0]), s.paths.of(m.corners[1]), s.paths.of(m.corners[2])
	*known = cachedDistance{measured: m, distance: first}
	for step := range len(p) - 1 {
		// The pose that ruled out the last facet goes first, as it is the likeliest to rule out this one.
		i := max(s.worstPose, 1) + step
		if i >= len(p) {
			i -= len(p) - 1
		}
		if d := DistanceSquared(&p[i], &a[i], &b[i], &c[i]); d > worst {
			worst = d
		} else if d < least {
			least = d
		} else {
			continue
		}
		reach := widened(least, worst)
		if known.distance = reach * reach; known.distance >= limit {
			known.partial, s.worstPose = true, i
			break
		}
	}
	return known.distance
}
