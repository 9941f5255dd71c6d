package simplify

import "slices"

// A Restrainer tells how far the points of a level may be moved without adding to its error.
type Restrainer struct {
	original *original // the moved points follow its own
	points   int       // how many it had of its own
}

// NewRestrainer returns a restrainer for the levels of a mesh.
func NewRestrainer(mesh *Mesh) *Restrainer {
	o := newOriginal(mesh)
	o.body = slices.Clip(o.body)
	return &Restrainer{o, len(mesh.Body)}
}

// Shares returns, for each of a level's points, the share of its move that keeps the level within its error in
// every pose. The triangles are the level's, as indices in points. The moves go from before to moved, by pose and then point.
func (r *Restrainer) Shares(level *Level, triangles [][3]int32, points []int32, before, moved [][]Vec) []float32 {
	o, starts, ends := r.original, pathsOf(before), pathsOf(moved)
	o.paths.all, o.body = append(o.paths.all[:r.points*o.paths.poses], ends.all...), o.body[:r.points]
	for _, point := range points {
		o.body = append(o.body, o.body[point])
	}
	trial := *level
	trial.Triangles = make([][3]int32, len(triangles))
	for i, t := range triangles {
		trial.Triangles[i] = [3]int32{t[0] + int32(r.points), t[1] + int32(r.points), t[2] + int32(r.points)}
	}

	shares, changed := slices.Repeat([]float32{1}, len(points)), make([]bool, len(points))
	for i := range points {
		changed[i] = moved[0][i] != before[0][i]
	}
	for round := 0; slices.Contains(changed, true); round++ {
		// A point that goes back can make its neighbour stray, and so on across the mesh.
		const mostRounds = 64
		if round == mostRounds {
			return make([]float32, len(points))
		}
		strays := r.findStrays(&trial, withNeighbours(triangles, changed))
		clear(changed)
		for i, t := range triangles {
			for _, point := range t {
				changed[point] = changed[point] || strays[i] && shares[point] > 0
			}
		}
		for i := range points {
			if changed[i] {
				shares[i] -= 0.25
				for pose, start := range starts.of(int32(i)) {
					*o.paths.at(int32(r.points+i), pose) = start.add(ends.at(int32(i), pose).Sub(start).scale(shares[i]))
				}
			}
		}
	}
	return shares
}

// withNeighbours marks the triangles that have a changed point, and those that touch them.
func withNeighbours(triangles [][3]int32, changed []bool) []bool {
	near, marked := slices.Clone(changed), make([]bool, len(triangles))
	for _, t := range triangles {
		if changed[t[0]] || changed[t[1]] || changed[t[2]] {
			near[t[0]], near[t[1]], near[t[2]] = true, true, true
		}
	}
	for i, t := range triangles {
		marked[i] = near[t[0]] || near[t[1]] || near[t[2]]
	}
	return marked
}

// findStrays marks those of the suspects that are too far from the original, or from the points that they hold.
func (r *Restrainer) findStrays(level *Level, suspects []bool) []bool {
	o, strays, allowed := r.original, make([]bool, len(suspects)), level.Error*level.Error
	for i, t := range level.Triangles {
		strays[i] = suspects[i] && r.sticksOut(t, level.Matches[i], allowed)
	}
	measurer := Measurer{mesh: &Mesh{Body: o.body, Stretch: o.stretch}, paths: o.paths}
	for point, holder := range level.holders {
		if holder != none && suspects[holder] && !strays[holder] {
			strays[holder] = measurer.pointError(level, int32(point), level.Error, level.Error) > level.Error
		}
	}
	return strays
}

// sticksOut tells whether a moved triangle is further from the original than a squared distance. Its matches
// are those from before it moved.
func (r *Restrainer) sticksOut(t [3]int32, matches Matches, allowed float32) bool {
	o := r.original
	for i, sample := range Samples() {
		face := matches[i].Original
		s := search{point: sample.Of(*o.paths.at(t[0], 0), *o.paths.at(t[1], 0), *o.paths.at(t[2], 0)), part: o.parts[face], face: face, score: impossible}
		o.try(&s, face)
		place := o.walk(&s)
		if matches[i] = (Match{s.face, place}); s.distance > allowed {
			return true
		}
	}
	return o.strayInPoses(t, &matches, allowed, impossible) > allowed
}
