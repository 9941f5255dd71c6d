package simplify

import "slices"

const (
	// mostTries and mostPushes bound the search for a position: how often it is measured in every pose,
	// and how often it is moved in the first before each of those.
	mostTries, mostPushes = 3, 8
	// fewestPlaced is the number of triangles under which placing would flatten whole limbs to ribbons.
	fewestPlaced = 64
	// aim is the share of the error that a push leaves. The rest is for the other poses.
	aim = 0.8
	// A new point may be this share of the error from the original: the first beside another layer, and the second alone.
	leastOff, mostOff = 0.1, 0.9
)

// A Shift says where a level has a point, in the first pose, if that is not where the mesh has it.
type Shift struct {
	Point int32
	Along Vec // from the point to the place on the original surface that is nearest to the new position
	Off   Vec // from that place to the new position
}

// A placement looks for a position at which both ends of an edge can meet. A surface whose points stay on the
// original lies wholly inside what is convex, so it uses the error on one side only. A placed one uses both.
type placement struct {
	*surface
	from, to    int32
	point       int32   // the new one, which is the last
	allowed     float32 // the error, squared
	furthestOff float32 // that the new point may be from the original
	normal      Vec     // of the triangles that are left, together
	nearest     Match   // to the new point
}

// mergeAndPlace merges both ends of an edge into a new point, if it finds a position that is within an error.
func (s *surface) mergeAndPlace(from, to int32, allowed float32) bool {
	if s.carry == nil || s.alive <= fewestPlaced || len(s.around[to]) > maxValence {
		return false
	}
	p := placement{surface: s, from: from, to: to, point: int32(len(s.at)), allowed: allowed}
	s.gather(from)
	s.gatherHeld(to, from)
	s.addPoint(to)
	s.isTrial = true
	cost := p.search()
	if s.isTrial = false; cost > allowed {
		s.dropPoint()
		return false
	}
	s.errorSquared = max(s.errorSquared, cost)
	s.isTaken[s.baseOf(from)], s.isTaken[s.baseOf(to)] = false, false
	s.isTaken[s.baseOf(p.point)] = true
	s.rehold(from, to)
	s.collapse(from, to)
	s.collapse(to, p.point)
	s.changed[p.point] = true
	return true
}

// search returns the cost of the merge, which is over the allowed one if it has found no position.
func (p *placement) search() float32 {
	if p.listFacets(); len(p.moved) == 0 {
		return impossible
	}
	p.at[p.point] = p.keepingVolume()
	for range mostTries {
		if p.allPoses = false; !p.reachHeld() {
			return impossible
		}
		cost := p.shapeCost()
		if cost > p.allowed {
			return cost
		}
		p.chooseBase()
		p.allPoses = true
		limit := p.allowed * 1.0001
		if cost = max(cost, p.findHolders(p.allowed, limit)); cost > p.allowed {
			if held := p.held[len(p.holders)-1]; !p.pushToward(held, aim*aim*aim) {
				return impossible
			}
			continue
		}
		if cost = max(cost, p.strayOfPoint(), p.closingCost(p.from, p.to)); cost > p.allowed {
			return cost
		}
		failed := slices.IndexFunc(p.moved, func(f facet) bool {
			cost = max(cost, p.facetCost(&f, limit))
			return cost > p.allowed
		})
		if failed < 0 {
			return max(cost, p.strayOfEdges(), p.borderCost(p.point, limit))
		}
		if !p.pullBack(&p.moved[failed]) {
			return impossible
		}
	}
	return impossible
}

// listFacets lists the triangles that the merge leaves around the new point.
func (p *placement) listFacets() {
	p.moved = p.moved[:0]
	for _, end := range [...]int32{p.from, p.to} {
		for _, triangle := range p.around[end] {
			if corners := p.triangles[triangle]; !has(&corners, p.from) || !has(&corners, p.to) {
				p.normal = p.normal.add(normalOf(p.at, corners))
				corners[slices.Index(corners[:], end)] = p.point
				p.moved = append(p.moved, facet{triangle, corners, none, p.parts[triangle]})
			}
		}
	}
	p.fan, p.vanishing = append(p.fan[:0], p.moved...), impossible
	p.effort += len(p.fan)
}

// eachBefore visits the triangles of both ends, once each.
func (p *placement) eachBefore(visit func(corners [3]int32)) {
	for _, end := range [...]int32{p.from, p.to} {
		for _, triangle := range p.around[end] {
			if corners := p.triangles[triangle]; end == p.from || !has(&corners, p.from) {
				visit(corners)
			}
		}
	}
}

// keepingVolume returns the edge's middle, raised until the surface encloses as much as before.
func (p *placement) keepingVolume() Vec {
	middle := p.at[p.from].add(p.at[p.to]).scale(0.5)
	var volume float32
	var normal Vec
	p.eachBefore(func(corners [3]int32) {
		n := normalOf(p.at, corners)
		volume, normal = volume+n.Dot(p.at[corners[0]].Sub(middle)), normal.add(n)
	})
	if length := normal.length(); length > 0 {
		most := mostOff * sqrt(p.allowed)
		return middle.add(normal.scale(min(max(volume/length, -most), most) / length))
	}
	return middle
}

// reachHeld moves the new point until every held point is near its triangles in the first pose, and it is near
// the original itself. It tells whether it could.
func (p *placement) reachHeld() bool {
	pushes := 0
	for i, passed := 0, 0; passed <= len(p.held); i, passed = (i+1)%(len(p.held)+1), passed+1 {
		if i == len(p.held) {
			if gap := p.gapOfPoint(); gap.length() > p.furthestOff {
				p.at[p.point] = p.at[p.point].Sub(gap.scale(1 - 0.95*p.furthestOff/gap.length()))
				passed, pushes = 0, pushes+1
			}
		} else if _, distance := p.nearestFacet(p.held[i], p.allowed, impossible); distance > p.allowed {
			if !p.pushToward(p.held[i], aim) {
				return false
			}
			passed, pushes = -1, pushes+1
		}
		if pushes > mostPushes {
			return false
		}
	}
	return true
}

// pushToward moves the new point so that a held one is within a share of the error. It tells whether that could help.
func (p *placement) pushToward(held int32, share float32) bool {
	var best Vec
	least := float32(impossible)
	for i := range p.moved {
		f := &p.moved[i]
		if part := p.partOf[held]; part != f.part && part != none {
			continue
		}
		a, b, c := p.at[f.corners[0]], p.at[f.corners[1]], p.at[f.corners[2]]
		place := nearestPlace(p.at[held], a, b, c)
		if by, ok := p.pushFor(f, place, p.at[held].Sub(place.Of(a, b, c)), share); ok && by.squared() < least {
			best, least = by, by.squared()
		}
	}
	p.effort += len(p.moved)
	p.at[p.point] = p.at[p.point].add(best)
	return least < impossible
}

// pushFor returns the move of the new point that shortens a gap from a place on a facet to a share of the error.
func (p *placement) pushFor(f *facet, place Weights, gap Vec, share float32) (Vec, bool) {
	const leastLeverage = 0.1
	leverage, excess := place[slices.Index(f.corners[:], p.point)], gap.length()-share*sqrt(p.allowed)
	if !(leverage > leastLeverage && excess > 0) {
		return Vec{}, false
	}
	return gap.scale(excess / gap.length() / leverage), true
}

// pullBack moves the new point so that the furthest of the samples that were last matched comes nearer to the original.
func (p *placement) pullBack(f *facet) bool {
	var longest Vec
	for i, sample := range Samples() {
		gap := p.placeOf(p.matches[i]).Sub(sample.Of(p.at[f.corners[0]], p.at[f.corners[1]], p.at[f.corners[2]]))
		if by, ok := p.pushFor(f, sample, gap, aim); ok && by.squared() > longest.squared() {
			longest = by
		}
	}
	p.at[p.point] = p.at[p.point].add(longest)
	return longest != Vec{}
}

// gapOfPoint returns the way from the original surface to the new point.
func (p *placement) gapOfPoint() Vec {
	f := &p.moved[0]
	search := p.startSearch(p.at[p.point], p.normal, f.triangle, [3]int32{p.baseOf(p.from), p.baseOf(p.to), p.baseOf(p.to)}, p.held)
	place := p.walk(&search)
	p.nearest, p.effort = Match{search.face, place}, p.effort+len(p.held)/4+8
	if p.furthestOff == 0 {
		// Close layers that both strayed to both sides could not be kept apart.
		allowed := sqrt(p.allowed)
		p.furthestOff = max(p.layers.clearance(search.face, p.placeOf(p.nearest), 2*mostOff*allowed)/2, leastOff*allowed)
	}
	return p.at[p.point].Sub(p.placeOf(p.nearest))
}

// strayOfPoint returns the square of the furthest that the new point gets from the original.
func (p *placement) strayOfPoint() float32 {
	corners := [3]int32{p.point, p.point, p.point}
	return max(p.placed[len(p.placed)-1].Off.squared(), p.strayOfPlace(corners, Weights{1}, p.nearest, p.allowed/2, p.allowed*1.0001))
}

// strayOfEdges returns the square of the furthest that the new point's edges are from the original, a quarter
// of the way from each end. Where the ends are off the surface, the middle need not be the worst place.
func (p *placement) strayOfEdges() (furthest float32) {
	for _, f := range p.moved {
		next := f.corners[(slices.Index(f.corners[:], p.point)+1)%3]
		s := search{part: f.part, face: p.nearest.Original}
		for _, share := range [...]float32{0.3, 0.7} {
			s.point, s.score = p.at[p.point].scale(1-share).add(p.at[next].scale(share)), impossible
			p.try(&s, s.face)
			if p.walk(&s); s.distance > p.allowed {
				s = p.startSearch(s.point, Vec{}, f.triangle, f.corners, p.held)
				p.walk(&s)
			}
			furthest = max(furthest, s.distance)
		}
	}
	return furthest
}

// shapeCost is the part of the price that the distances do not show.
func (p *placement) shapeCost() float32 {
	var areaBefore, areaAfter float32
	p.eachBefore(func(corners [3]int32) { areaBefore += normalOf(p.at, corners).length() })
	for _, f := range p.moved {
		after := normalOf(p.at, f.corners)
		if areaAfter += after.length(); normalOf(p.at, p.triangles[f.triangle]).Dot(after) < 0 && Width(p.at, f.corners) > sqrt(p.allowed)/2 {
			return impossible
		}
	}
	at := p.at[p.point]
	cost := max(thinningCost(areaBefore, areaAfter), p.outlines[p.from].meanSquare(at), p.outlines[p.to].meanSquare(at))
	return max(cost, p.lostEdges(p.from, p.to, p.point))
}

// chooseBase gives the new point the weights and the looks of the nearest original one that is free, and poses it.
func (p *placement) chooseBase() {
	at, from, to := p.at[p.point], p.baseOf(p.from), p.baseOf(p.to)
	base, least := to, p.at[to].Sub(at).squared()
	for _, point := range append(p.faces[p.nearest.Original][:3:3], from) {
		if distance := p.at[point].Sub(at).squared(); distance < least && (point == from || !p.isTaken[point]) {
			base, least = point, distance
		}
	}
	place := p.placeOf(p.nearest)
	p.dropPoint()
	p.addPoint(base)
	p.at[p.point], p.placed[len(p.placed)-1] = at, Shift{base, place.Sub(p.at[base]), at.Sub(place)}
	path := p.paths.of(p.point)
	p.carry(base, at.Sub(p.at[base]), path)
	path[0] = at
	for i := range p.moved {
		p.moved[i].body = p.bodyOf(p.moved[i].corners)
	}
	copy(p.fan, p.moved)
}

// baseOf returns the mesh's point that a corner has its weights and looks from.
func (s *surface) baseOf(point int32) int32 {
	if i := int(point) - (len(s.at) - len(s.placed)); i >= 0 {
		return s.placed[i].Point
	}
	return point
}

func (s *surface) basesOf(t [3]int32) [3]int32 {
	return [3]int32{s.baseOf(t[0]), s.baseOf(t[1]), s.baseOf(t[2])}
}

// addPoint appends a copy of a point, without triangles.
func (s *surface) addPoint(like int32) {
	s.placed = append(s.placed, Shift{Point: s.baseOf(like)})
	s.at, s.body, s.paths.all = append(s.at, s.at[like]), append(s.body, s.body[like]), append(s.paths.all, s.paths.of(like)...)
	s.facesAt, s.pieces, s.partOf = append(s.facesAt, s.facesAt[like]), append(s.pieces, s.pieces[like]), append(s.partOf, s.partOf[like])
	s.around, s.outlines, s.changed = append(s.around, nil), append(s.outlines, lines{}), append(s.changed, false)
}

// dropPoint removes the point that was added last.
func (s *surface) dropPoint() {
	last := len(s.at) - 1
	s.placed, s.at, s.body, s.paths.all = s.placed[:len(s.placed)-1], s.at[:last], s.body[:last], s.paths.all[:last*s.paths.poses]
	s.facesAt, s.pieces, s.partOf = s.facesAt[:last], s.pieces[:last], s.partOf[:last]
	s.around, s.outlines, s.changed = s.around[:last], s.outlines[:last], s.changed[:last]
}
