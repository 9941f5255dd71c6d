package simplify

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
)

// A surface is a mesh part of the way through being simplified. Every original point is held by
// the triangle that stands in for it, so the error of a merge is measured and not estimated.
type surface struct {
	*original
	shading      func(source int32, corners [3]int32, width float32, matches *Matches) float32
	carry        func(point int32, move Vec, path []Vec)
	layers       *Layers
	onSeam       []bool
	pinned       []bool
	allPoses     bool       // distances are measured in every pose, not only the first
	triangles    [][3]int32 // a removed one starts with none
	merges       int32
	alive        int
	around       [][]int32  // by point: its triangles
	slots        [][3]int32 // by triangle and corner: its place in around
	outlines     []lines    // by point: the borders and lines between colours that it stands for
	errorSquared float32    // the square of the error so far
	expected     float32    // the square of an error that this level is expected to pass
	released     float32    // how far the points that are no longer held were from the surface

	placed  []Shift // for each of the last points, which merges have made
	isTaken []bool  // by the mesh's point: it, or one placed like it, may be a corner
	isTrial bool    // the last point is still moving, so nothing measured with it may be kept

	effort int // about how many distances have been measured

	firstHeld []int32 // by triangle
	nextHeld  []int32 // by point

	changed []bool // by point: since its merge was priced
	queue   queue
	tree    *boxTree // of the triangles as they were earlier in this level, or nil

	distances  distanceCache
	worstPose  int
	facetCosts facetCache

	// These are kept between merges only for their memory.
	neighbours, held, holders []int32
	fan                       []facet
	moved                     []facet // those of the fan that the merge changes
	vanishing                 float32 // the squared size of the piece that the merge removes, or impossible
	matches                   Matches
}

func newSurface(mesh *Mesh) *surface {
	points := len(mesh.Body)
	s := &surface{
		original: newOriginal(mesh), shading: mesh.Shading, carry: mesh.Carry, layers: NewLayers(mesh), onSeam: mesh.OnSeam, pinned: mesh.Pinned,
		triangles: slices.Clone(mesh.Triangles),
		around:    trianglesAround(points, mesh.Triangles), outlines: make([]lines, points),
		firstHeld: slices.Repeat([]int32{none}, len(mesh.Triangles)), nextHeld: make([]int32, points),
		isTaken: slices.Repeat([]bool{true}, points),
		changed: slices.Repeat([]bool{true}, points), queue: make(queue, 0, points), slots: make([][3]int32, len(mesh.Triangles)),
	}
	for i, triangle := range s.triangles {
		if isDegenerate(triangle) {
			s.triangles[i][0] = none
		} else {
			s.alive++
		}
	}
	for point, triangles := range s.around {
		if len(triangles) > 0 {
			s.hold(triangles[0], int32(point))
		}
		for slot, triangle := range triangles {
			*s.slotOf(triangle, int32(point)) = int32(slot)
		}
	}
	s.findOutlines(mesh.Contrast)
	s.holdCreases()
	return s
}

// isExhausted tells whether the mesh has had all the time that its size earns it. It then gets no more levels.
// That takes one whose points pile up on a few triangles, as those of many coincident copies can.
func (s *surface) isExhausted() bool {
	const effortPerTriangle, leastEffort = 1500, 1 << 22
	return s.effort > leastEffort+effortPerTriangle*len(s.faces)
}

// mayMerge tells whether a point may be merged into another now.
func (s *surface) mayMerge(from int32) bool {
	return len(s.around[from]) > 0 && len(s.around[from]) <= maxValence && !s.isExhausted() && (s.pinned == nil || !s.pinned[from])
}

func (s *surface) slotOf(triangle, point int32) *int32 {
	return &s.slots[triangle][slices.Index(s.triangles[triangle][:], point)]
}

func trianglesAround(points int, triangles [][3]int32) [][]int32 {
	counts, around, all := make([]int32, points), make([][]int32, points, points+mostCreases), make([]int32, 3*len(triangles))
	for _, triangle := range triangles {
		for _, point := range triangle {
			counts[point]++
		}
	}
	for point, count := range counts {
		around[point], all = all[:0:count], all[count:]
	}
	for i, triangle := range triangles {
		if isDegenerate(triangle) {
			continue
		}
		for _, point := range triangle {
			around[point] = append(around[point], int32(i))
		}
	}
	return around
}

func isDegenerate(t [3]int32) bool { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0] }

func (s *surface) hold(triangle, point int32) {
	s.nextHeld[point], s.firstHeld[triangle] = s.firstHeld[triangle], point
}

func (s *surface) findOutlines(contrastOf func(a, b int) float32) {
	for i, triangle := range s.triangles {
		if triangle[0] == none {
			continue
		}
		for corner, a := range triangle {
			b, contrast := triangle[(corner+1)%3], float32(1) // of a border
			if other := s.across(int32(i), a, b); other != none {
				contrast = contrastOf(i, int(other))
			}
			if contrast > 0 {
				line := lineThrough(s.at[a], s.at[b], contrast)
				s.outlines[a].add(&line)
				s.outlines[b].add(&line)
			}
		}
	}
}

// across returns another triangle of the same part that has the edge from a to b, or none.
func (s *surface) across(triangle, a, b int32) int32 {
	for _, other := range s.nearEdge(a, b) {
		if t := &s.triangles[other]; other != triangle && s.parts[other] == s.parts[triangle] && has(t, a) && has(t, b) {
			return other
		}
	}
	return none
}

// nearEdge returns triangles among which are those of an edge, unless both its ends have very many.
func (s *surface) nearEdge(a, b int32) []int32 {
	triangles := s.around[b]
	if len(s.around[a]) < len(triangles) {
		triangles = s.around[a]
	}
	return triangles[:min(len(triangles), 2*maxValence)]
}

func has(triangle *[3]int32, point int32) bool {
	return triangle[0] == point || triangle[1] == point || triangle[2] == point
}

// reduceTo merges points until no more than a number of triangles are left, or no merge is possible within
// a squared error. A merge is priced again only when it comes up.
func (s *surface) reduceTo(triangles int, allowed float32) {
	// Placing the merged point can make up for a price that is a few times too high.
	limit := min(6*allowed, impossible)
	s.fillQueue(limit)
	// The error is bound to reach about the price of the last merge that is needed, and allowing that
	// from the start saves pricing the others exactly.
	if last := min((s.alive-triangles)/2, len(s.queue)-1); last > 0 {
		s.expected = min(1.5*s.queue[last].cost, allowed)
	}
	enqueue := func(point int32) {
		if m, ok := s.cheapest(point, false, limit); ok {
			heap.Push(&s.queue, m)
		}
	}
	for s.alive > triangles && len(s.queue) > 0 && !s.isExhausted() {
		next := s.queue[0]
		heap.Pop(&s.queue)
		switch {
		case s.changed[next.from]:
			enqueue(next.from)
		case next.cost > allowed:
			if s.mergeAndPlace(next.from, next.to, allowed) {
				enqueue(int32(len(s.at) - 1))
			}
		case s.merge(next) || s.isExact(next):
		default:
			// It costs more in other poses, where another neighbour may do better.
			if m, ok := s.cheapest(next.from, true, min(2*allowed, impossible)); ok {
				heap.Push(&s.queue, m)
			} else if next.cost = 2 * allowed; allowed < impossible {
				heap.Push(&s.queue, next)
			}
		}
	}
}

// fillQueue prices a merge for every point.
func (s *surface) fillQueue(limit float32) {
	s.tree, s.queue = nil, s.queue[:0]
	for point := range s.around {
		if m, ok := s.cheapest(int32(point), false, limit); ok {
			s.queue = append(s.queue, m)
		}
	}
	// Sorted is in heap order too.
	slices.SortFunc(s.queue, func(a, b merge) int { return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.from, b.from)) })
}

// isExact tells whether a merge was priced in every pose, and nothing has changed since.
func (s *surface) isExact(m merge) bool { return m.exactAt == s.merges }

// merge makes a merge, unless it costs more in all the poses than it was priced at; then it returns false.
// An exact price has some room for rounding. Past that, one merge would spoil the error of every later level.
func (s *surface) merge(m merge) bool {
	s.allPoses = true
	s.gather(m.from)
	reached, _ := s.listFacets(m.from, m.to, impossible)
	if len(s.fan) == 0 {
		return false
	}
	allowed := max(m.cost, s.freeCost())
	limit := math.Nextafter32(allowed, impossible)
	if s.isExact(m) {
		limit = min(2*limit, impossible)
	}
	if reached = max(reached, s.outlines[m.from].meanSquare(s.at[m.to]), s.findHolders(s.errorSquared, limit)); reached < limit {
		reached = max(reached, s.reverseCost(m.from, m.to, limit))
	}
	if reached >= limit {
		return false
	}
	s.errorSquared = max(s.errorSquared, reached)
	s.apply(m.from, m.to)
	return true
}

// findHolders finds a facet for each held point, and returns the largest squared distance. It takes the
// first facet that is near enough, and gives up at limit.
func (s *surface) findHolders(enough, limit float32) (furthest float32) {
	s.holders = s.holders[:0]
	for i := 0; i < len(s.held) && furthest < limit; i++ {
		holder, distance := s.nearestFacet(s.held[i], enough, limit)
		s.holders, furthest = append(s.holders, holder), max(furthest, distance)
	}
	return furthest
}

// apply changes the triangles, and gives the held points to the holders that were found for them.
func (s *surface) apply(from, to int32) {
	s.isTaken[s.baseOf(from)] = false
	s.rehold(from)
	s.collapse(from, to)
}

// rehold takes the held points from the triangles around some points, and gives them to their new holders.
func (s *surface) rehold(points ...int32) {
	for _, point := range points {
		for _, triangle := range s.around[point] {
			s.firstHeld[triangle] = none
		}
	}
	for i, point := range s.held {
		if s.hold(s.holders[i], point); s.partOf[point] != s.parts[s.holders[i]] {
			s.partOf[point] = none // its loss is paid for
		}
	}
}

// collapse gives one point's triangles to another, and removes those that had both.
func (s *surface) collapse(from, to int32) {
	s.merges++
	s.outlines[to].add(&s.outlines[from])
	moved := s.around[from]
	s.around[from] = nil
	for _, triangle := range moved {
		corners := &s.triangles[triangle]
		for _, point := range corners {
			s.changed[point] = true
		}
		if has(corners, to) {
			s.remove(triangle)
			continue
		}
		corners[slices.Index(corners[:], from)] = to
		*s.slotOf(triangle, to), s.around[to] = int32(len(s.around[to])), append(s.around[to], triangle)
	}
	for _, triangle := range moved {
		s.removeIfRepeated(triangle)
	}
}

func (s *surface) remove(triangle int32) {
	for corner, point := range s.triangles[triangle] {
		around, slot := s.around[point], int(s.slots[triangle][corner])
		if len(around) == 0 {
			continue // it is the point that is being merged
		}
		// The oldest triangles stay first, as searches try them first. At the hub of a fan that would take too long.
		if last := len(around) - 1; last > 2*maxValence {
			around[slot], *s.slotOf(around[last], point), slot = around[last], int32(slot), last
		}
		s.around[point] = slices.Delete(around, slot, slot+1)
		for _, later := range s.around[point][slot:] {
			*s.slotOf(later, point)--
		}
	}
	s.triangles[triangle][0] = none
	s.alive--
}

// removeIfRepeated removes a triangle that has a twin facing the same way. Twins that face apart stay,
// since they are the two sides of a thin part.
func (s *surface) removeIfRepeated(triangle int32) {
	t := s.triangles[triangle]
	if t[0] == none {
		return
	}
	for _, other := range s.nearEdge(t[0], t[1]) {
		if o := s.triangles[other]; other != triangle && s.parts[other] == s.parts[triangle] && (o == t || o == [3]int32{t[1], t[2], t[0]} || o == [3]int32{t[2], t[0], t[1]}) {
			for point := s.firstHeld[triangle]; point != none; {
				next := s.nextHeld[point]
				s.hold(other, point)
				point = next
			}
			s.remove(triangle)
			return
		}
	}
}

func (s *surface) snapshot() Level {
	level := Level{
		Triangles: make([][3]int32, 0, s.alive), Sources: make([]int32, 0, s.alive), Matches: make([]Matches, 0, s.alive),
		Error: sqrt(s.errorSquared) + s.released, holders: slices.Repeat([]int32{none}, len(s.isTaken)),
	}
	for i, shift := range s.placed {
		if len(s.around[len(s.at)-len(s.placed)+i]) > 0 {
			level.Shifts = append(level.Shifts, shift)
		}
	}
	for source, corners := range s.triangles {
		if corners[0] != none {
			s.held = s.held[:0]
			for point := s.firstHeld[source]; point != none; point = s.nextHeld[point] {
				if s.held = append(s.held, point); int(point) < len(level.holders) {
					level.holders[point] = int32(len(level.Triangles))
				}
			}
			s.match(&s.matches, int32(source), corners, s.held)
			level.Matches = append(level.Matches, s.matches)
			level.Triangles, level.Sources = append(level.Triangles, s.basesOf(corners)), append(level.Sources, int32(source))
		}
	}
	return level
}

// A merge moves one point onto a neighbour.
type merge struct {
	from, to int32
	cost     float32 // a distance, squared
	exactAt  int32   // the number of merges when it was priced in every pose, or none
}

const impossible = math.MaxFloat32

type queue []merge

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(i, j int) bool { return (*q)[i].cost < (*q)[j].cost }
func (q *queue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue) Push(m any)         { *q = append(*q, m.(merge)) }

func (q *queue) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil // the caller ignores it, and boxing the merge would allocate
}
