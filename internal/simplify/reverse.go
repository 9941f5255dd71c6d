package simplify

import "slices"

// A facetCache keeps the costs of recent facets, since the same ones come up as a merge is priced and made.
type facetCache [1 << 13]cachedCost

type cachedCost struct {
	measured // its point is the facet's triangle
	cost     float32
	partial  bool // the cost is at least this
}

// reverseCost returns how far the facets that a merge changes would be from the original, in shape or in
// shading, squared. It may stop early at limit or more.
func (s *surface) reverseCost(from, to int32, limit float32) float32 {
	cost := s.closingCost(from, to)
	for i := 0; i < len(s.moved) && cost < limit; i++ {
		cost = max(cost, s.facetCost(&s.moved[i], limit))
	}
	if cost < limit && s.outlines[from].length > 0 {
		cost = max(cost, s.borderCost(to, limit))
	}
	return cost
}

// borderCost returns how far the borders at a merged point would be from the original, squared, in any pose.
// A facet's samples lie inside it, so they miss some of what a wide one sticks out by.
func (s *surface) borderCost(merged int32, limit float32) (cost float32) {
	for _, f := range s.moved {
		own := slices.Index(f.corners[:], merged)
		for other, end := range f.corners {
			if other == own || slices.ContainsFunc(s.fan, func(g facet) bool { return g.triangle != f.triangle && has(&g.corners, end) }) {
				continue
			}
			for share := float32(0.25); share < 1 && cost < limit; share += 0.25 {
				var sample Weights
				sample[own], sample[other] = 1-share, share
				search := s.startSearch(sample.Of(s.at[f.corners[0]], s.at[f.corners[1]], s.at[f.corners[2]]), Vec{}, f.triangle, f.corners, s.held)
				place := s.walk(&search)
				cost = max(cost, search.distance, s.strayOfPlace(f.corners, sample, Match{search.face, place}, max(cost, s.errorSquared), limit))
			}
			s.effort += len(s.held) + 32
		}
	}
	return cost
}

func (s *surface) facetCost(f *facet, limit float32) float32 {
	key := measured{f.triangle, f.corners}
	known := &s.facetCosts[key.hash()%uint32(len(s.facetCosts))]
	if s.isTrial {
		known = new(cachedCost)
	} else if known.measured == key && (!known.partial || known.cost >= limit) {
		return known.cost
	}
	s.effort += len(s.held) + 32
	cost := s.match(&s.matches, f.triangle, f.corners, s.held)
	// A change of shading is at most half as wide as the facet.
	if reach := Width(s.at, f.corners) / 2; s.shading != nil && reach*reach <= s.negligibleCost() {
		cost = max(cost, reach*reach)
	} else if s.shading != nil && cost < limit && reach*reach > cost {
		shading := s.shading(f.triangle, s.basesOf(f.corners), 2*reach, &s.matches)
		cost = max(cost, shading*shading)
	}
	if cost < limit {
		cost = max(cost, s.strayInPoses(f.corners, &s.matches, max(cost, s.negligibleCost()), limit))
	}
	known.measured, known.cost, known.partial = key, cost, cost >= limit
	return cost
}

// closingCost prices the last step of closing a hole, when its rim has three edges. No facet's samples
// need fall in the hole, so its own middle is measured.
func (s *surface) closingCost(from, to int32) (cost float32) {
	for _, third := range s.neighbours {
		joins := func(a, b int32) func(int32) bool {
			return func(triangle int32) bool { return has(&s.triangles[triangle], a) && has(&s.triangles[triangle], b) }
		}
		if third == to || slices.ContainsFunc(s.around[from], joins(to, third)) {
			continue
		}
		around := s.nearEdge(to, third)
		if i := slices.IndexFunc(around, joins(to, third)); i >= 0 {
			middle := Samples()[0].Of(s.at[from], s.at[to], s.at[third])
			search := s.startSearch(middle, Vec{}, around[i], [3]int32{from, to, third}, s.held)
			s.walk(&search)
			cost = max(cost, search.distance)
		}
	}
	return cost
}
