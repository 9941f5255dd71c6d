package simplify

import "slices"

// Layers knows which pieces of a mesh lie over others, as a helmet does over hair. A simplified surface sinks
// by up to its error, so a layer that is nearer than that would show through, over whole triangles.
type Layers struct {
	*original
	contrast func(a, b int) float32
	tree     *boxTree // nil if the mesh is all one piece
}

// NewLayers prepares to separate the layers of a mesh's levels, in its first pose.
func NewLayers(mesh *Mesh) *Layers {
	atRest := *mesh
	atRest.Poses = mesh.Poses[:1]
	l := &Layers{original: newOriginal(&atRest), contrast: mesh.Contrast}
	if slices.ContainsFunc(l.faces, func(f [3]int32) bool { return l.pieces[f[0]] != l.pieces[l.faces[0][0]] }) {
		l.tree = newBoxTree(l.at, l.faces)
	}
	return l
}

// An overlap is a place on a level that should stay under another.
type overlap struct {
	inner, outer           [3]int32
	innerPlace, outerPlace Weights
	outward                Vec
	gap                    float32 // the least that there should be between them
	isStuck                bool    // the error lets neither side move
}

// A separation is a level while its layers are moved apart.
type separation struct {
	*Layers
	level     *Level
	anchors   []Vec     // by point: the place on the original that the level has it over
	moved     []Vec     // by point
	around    [][]int32 // by point: the level's triangles
	held      [][]int32 // by the level's triangle
	levelTree *boxTree
	overlaps  []overlap
	effort    int // about how many distances may still be measured
}

// Separate moves a level's points, which are given where they now are, so that its inner layers stay inside.
// Either layer may be shown alone, so neither is moved further from the original than the level's error.
func (l *Layers) Separate(level *Level, at []Vec) {
	if l.tree == nil {
		return
	}
	s := separation{Layers: l, level: level, moved: at, around: trianglesAround(len(at), level.Triangles), levelTree: newBoxTree(at, level.Triangles)}
	s.anchors = slices.Clone(l.at)
	for _, shift := range level.Shifts {
		s.anchors[shift.Point] = l.at[shift.Point].add(shift.Along)
	}
	if s.findOverlaps(); len(s.overlaps) == 0 {
		return
	}
	s.held = make([][]int32, len(level.Triangles))
	for point, holder := range level.holders {
		if holder != none {
			s.held[holder] = append(s.held[holder], int32(point))
		}
	}
	const rounds, effortPerPoint = 6, 400
	s.effort = effortPerPoint * len(at)
	for range rounds {
		for i := 0; i < len(s.overlaps) && s.effort > 0; i++ {
			s.resolve(&s.overlaps[i])
		}
	}
}

// findOverlaps looks above each of the level's points, and above the samples of its triangles.
func (s *separation) findOverlaps() {
	for i, corners := range s.level.Triangles {
		for k, point := range corners {
			if s.around[point][0] == int32(i) {
				var place Weights
				var normal Vec
				for _, face := range s.facesAt[point] {
					normal = normal.add(s.normals[face])
				}
				place[k] = 1
				s.lookAbove(corners, place, s.facesAt[point][0], s.anchors[point], normal)
			}
		}
		for k, place := range Samples() {
			if k > 0 && corners[k-1] > corners[k%3] {
				continue // the triangle across the edge has a sample there too
			}
			match := &s.level.Matches[i][k]
			f := s.faces[match.Original]
			s.lookAbove(corners, place, match.Original, match.Place.Of(s.at[f[0]], s.at[f[1]], s.at[f[2]]), s.normals[match.Original])
		}
	}
}

// lookAbove adds an overlap for a place on the level if, in the original, another piece lies close above it.
func (s *separation) lookAbove(inner [3]int32, place Weights, face int32, origin, normal Vec) {
	if normal.squared() == 0 {
		return
	}
	outward := normal.scale(1 / normal.length())
	cover, gap := int32(none), 1.5*s.level.Error
	for other := range s.tree.along(origin, origin.add(outward.scale(gap))) {
		if f := &s.faces[other]; s.pieces[f[0]] != s.pieces[inner[0]] {
			if distance, _, ok := leaves(origin, outward, s.at[f[0]], s.at[f[1]], s.at[f[2]]); ok && distance > 0 && distance < gap {
				cover, gap = other, distance
			}
		}
	}
	if cover == none || !s.differ(face, cover) {
		return
	}

	// The gap leaves room for other poses, and for what lies between the samples.
	o := overlap{inner: inner, innerPlace: place, outward: outward, gap: min(gap, s.level.Error/4)}
	start, highest := place.Of(s.moved[inner[0]], s.moved[inner[1]], s.moved[inner[2]]), -2*s.level.Error
	for triangle := range s.levelTree.along(start.add(outward.scale(highest)), start.add(outward.scale(s.level.Error))) {
		if t := s.level.Triangles[triangle]; s.pieces[t[0]] == s.pieces[s.faces[cover][0]] {
			if distance, at, ok := leaves(start, outward, s.moved[t[0]], s.moved[t[1]], s.moved[t[2]]); ok && distance > highest {
				o.outer, o.outerPlace, highest = t, at, distance
			}
		}
	}
	if o.outer != ([3]int32{}) && highest < s.level.Error {
		s.overlaps = append(s.overlaps, o)
	}
}

// clearance returns how far a place on a face is from a layer that lies over or under it, or reach if that is less.
func (l *Layers) clearance(face int32, origin Vec, reach float32) float32 {
	normal, nearest := l.normals[face], reach
	if l.tree == nil || normal.squared() == 0 {
		return reach
	}
	outward := normal.scale(1 / normal.length())
	start := origin.Sub(outward.scale(reach))
	for other := range l.tree.along(start, origin.add(outward.scale(reach))) {
		if f := &l.faces[other]; l.pieces[f[0]] != l.pieces[l.faces[face][0]] {
			distance, _, ok := leaves(start, outward, l.at[f[0]], l.at[f[1]], l.at[f[2]])
			if ok && abs(distance-reach) < nearest && l.differ(face, other) {
				nearest = abs(distance - reach)
			}
		}
	}
	return nearest
}

// differ tells whether it would show if one face came through another.
func (l *Layers) differ(a, b int32) bool {
	return l.parts[a] != l.parts[b] || l.contrast(int(b), int(a)) > 0
}

// resolve moves each side of an overlap by half of what is missing.
func (s *separation) resolve(o *overlap) {
	inner := o.innerPlace.Of(s.moved[o.inner[0]], s.moved[o.inner[1]], s.moved[o.inner[2]])
	outer := o.outerPlace.Of(s.moved[o.outer[0]], s.moved[o.outer[1]], s.moved[o.outer[2]])
	if missing := o.gap - outer.Sub(inner).Dot(o.outward); missing > o.gap/4 && !o.isStuck {
		sank, rose := s.push(o.inner, o.innerPlace, o.outward.scale(-missing/2)), s.push(o.outer, o.outerPlace, o.outward.scale(missing/2))
		o.isStuck = !sank && !rose
	}
}

// push moves a place on a triangle by moving its corners, those that the error allows. It tells whether any moved.
func (s *separation) push(corners [3]int32, place Weights, by Vec) (moved bool) {
	by = by.scale(1 / (place[0]*place[0] + place[1]*place[1] + place[2]*place[2]))
	for i, point := range corners {
		if place[i] > 0.1 && (s.tryMove(point, by.scale(place[i])) || s.tryMove(point, by.scale(place[i]/3))) {
			moved = true
		}
	}
	return moved
}

// tryMove moves a point, unless that takes it or the surface around it too far from the original.
func (s *separation) tryMove(point int32, by Vec) bool {
	// The rest of the error is left for the other poses.
	const share = 0.95
	allowed, before := share*share*s.level.Error*s.level.Error, s.moved[point]
	after := before.add(by)
	if offset := after.Sub(s.anchors[point]).squared(); offset > allowed && offset > before.Sub(s.anchors[point]).squared() {
		return false
	}
	for _, triangle := range s.around[point] {
		t := &s.level.Triangles[triangle]
		was := [3]Vec{s.moved[t[0]], s.moved[t[1]], s.moved[t[2]]}
		is := was
		s.effort -= 1 + len(s.held[triangle])
		is[slices.Index(t[:], point)] = after
		for _, held := range s.held[triangle] {
			p := &s.at[held]
			if p.Sub(is[0]).squared() <= allowed || p.Sub(is[1]).squared() <= allowed || p.Sub(is[2]).squared() <= allowed {
				continue
			}
			if distance := DistanceSquared(p, &is[0], &is[1], &is[2]); distance > allowed && distance > DistanceSquared(p, &was[0], &was[1], &was[2]) {
				return false
			}
		}
	}
	s.moved[point] = after
	return true
}
