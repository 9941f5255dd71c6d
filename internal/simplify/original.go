package simplify

import "slices"

// An original is the surface before any merge. It finds the nearest place to a point by walking over its
// triangles, so the answer lies on the same piece and part, and not on whatever else happens to be near.
type original struct {
	at        []Vec // by point: where it is in the first pose
	paths     paths
	body      []int32
	stretch   []float32
	faces     [][3]int32
	normals   []Vec     // by face, in the first pose
	facesAt   [][]int32 // by point
	pieces    []int32   // by point: the same for points that are connected
	parts     []int32   // by face
	partOf    []int32   // by point; none for one that parts share
	partSizes []float32 // by part: the square of its box's diagonal
}

// paths holds where each point is in every pose, side by side for the processor's cache.
type paths struct {
	poses int
	all   []Vec
}

func pathsOf(poses [][]Vec) paths {
	p := paths{len(poses), make([]Vec, len(poses)*len(poses[0]), len(poses)*(len(poses[0])+mostCreases))}
	for i, pose := range poses {
		for point, at := range pose {
			p.all[point*len(poses)+i] = at
		}
	}
	return p
}

func (p *paths) of(point int32) []Vec { return p.all[int(point)*p.poses:][:p.poses] }

func (p *paths) at(point int32, pose int) *Vec { return &p.all[int(point)*p.poses+pose] }

// staysNear tells whether a point is always within a distance of the place on a triangle that is nearest in the
// first pose. That is quicker than finding the nearest place in each.
func (p *paths) staysNear(point int32, corners *[3]int32, distance float32) bool {
	own, a, b, c := p.of(point), p.of(corners[0]), p.of(corners[1]), p.of(corners[2])
	place := nearestPlace(own[0], a[0], b[0], c[0])
	for pose, at := range own {
		if place.Of(a[pose], b[pose], c[pose]).Sub(at).squared() > distance*distance {
			return false
		}
	}
	return true
}

func newOriginal(mesh *Mesh) *original {
	points := len(mesh.Body)
	o := &original{
		at: mesh.Poses[0], paths: pathsOf(mesh.Poses), body: mesh.Body, stretch: mesh.Stretch,
		faces: mesh.Triangles, normals: make([]Vec, len(mesh.Triangles)), facesAt: trianglesAround(points, mesh.Triangles),
		parts: mesh.Parts,
	}
	for i, face := range o.faces {
		o.normals[i] = normalOf(o.at, face)
	}
	if o.parts == nil {
		o.parts = make([]int32, len(o.faces))
	}
	o.findPieces()
	o.measureParts()
	return o
}

func (o *original) findPieces() {
	o.pieces = slices.Repeat([]int32{none}, len(o.at))
	var stack []int32
	for first := range int32(len(o.at)) {
		for stack = append(stack, first); len(stack) > 0; {
			point := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; o.pieces[point] != none {
				continue
			}
			o.pieces[point] = first
			for _, face := range o.facesAt[point] {
				for _, next := range o.faces[face] {
					if o.pieces[next] == none {
						stack = append(stack, next)
					}
				}
			}
		}
	}
}

func (o *original) measureParts() {
	o.partOf = slices.Repeat([]int32{none}, len(o.at))
	boxes := slices.Repeat([]box{emptyBox()}, int(slices.Max(o.parts))+1)
	for point, faces := range o.facesAt {
		for i, face := range faces {
			part := o.parts[face]
			if boxes[part].add(o.at[point]); i == 0 {
				o.partOf[point] = part
			} else if o.partOf[point] != part {
				o.partOf[point] = none
			}
		}
	}
	for _, b := range boxes {
		o.partSizes = append(o.partSizes, b.hi.Sub(b.lo).squared())
	}
}

// bodyOf returns the body that all of a triangle's corners share, or none.
func (o *original) bodyOf(t [3]int32) int32 {
	if body := o.body[t[0]]; o.body[t[1]] == body && o.body[t[2]] == body {
		return body
	}
	return none
}

// A search looks for the face that is nearest to a point, in one pose.
type search struct {
	point Vec
	pose  int
	part  int32
	// A face that looks the other way is probably the far side of a thin sheet, so it counts as further off.
	facing  Vec
	penalty float32

	face            int32
	distance, score float32 // both squared
}

func (o *original) try(s *search, face int32) {
	t := &o.faces[face]
	distance := DistanceSquared(&s.point, o.paths.at(t[0], s.pose), o.paths.at(t[1], s.pose), o.paths.at(t[2], s.pose))
	score := distance
	if o.normals[face].Dot(s.facing) < 0 {
		score = 2*distance + s.penalty
	}
	if score < s.score {
		s.face, s.distance, s.score = face, distance, score
	}
}

func (o *original) tryAround(s *search, point int32) {
	faces, tried := o.facesAt[point], s.face
	for _, face := range faces[:min(len(faces), 2*maxValence)] {
		if face != tried && o.parts[face] == s.part {
			o.try(s, face)
		}
	}
}

// walk moves a search to ever nearer faces, and returns the nearest place on the last.
func (o *original) walk(s *search) Weights {
	const mostSteps = 256 // stopping short only overstates a distance
	for step := 0; ; step++ {
		face := s.face
		t := &o.faces[face]
		place := nearestPlace(s.point, *o.paths.at(t[0], s.pose), *o.paths.at(t[1], s.pose), *o.paths.at(t[2], s.pose))
		if place[0] > 0 && place[1] > 0 && place[2] > 0 && s.score == s.distance {
			return place
		}
		// The faces beyond an edge are around both its ends, so the end with fewer will do.
		pivot := int32(none)
		for i, point := range t {
			if place[i] > 0 && (pivot == none || len(o.facesAt[point]) < len(o.facesAt[pivot])) {
				pivot = point
			}
		}
		if pivot != none && step < mostSteps {
			o.tryAround(s, pivot)
		}
		if s.face == face {
			return place
		}
	}
}

// A Match pairs a place on a simplified triangle with the nearest place on the original surface.
type Match struct {
	Original int32 // in Mesh.Triangles
	Place    Weights
}

// placeOf returns where a match is in the first pose.
func (o *original) placeOf(m Match) Vec {
	f := &o.faces[m.Original]
	return m.Place.Of(o.at[f[0]], o.at[f[1]], o.at[f[2]])
}

// Matches has a Match for each of a triangle's [Samples].
type Matches [4]Match

// Samples returns the places where a triangle is compared with the original: its middle, and just inside
// the middle of each edge. Its corners are measured as they are placed.
func Samples() [len(Matches{})]Weights {
	return [...]Weights{{1. / 3, 1. / 3, 1. / 3}, {0.47, 0.47, 0.06}, {0.06, 0.47, 0.47}, {0.47, 0.06, 0.47}}
}

// match finds the matches of a triangle that began as the face source, given some original points near it.
// It returns the largest squared distance.
func (o *original) match(into *Matches, source int32, corners [3]int32, near []int32) (furthest float32) {
	normal := normalOf(o.at, corners)
	for i, sample := range Samples() {
		s := o.startSearch(sample.Of(o.at[corners[0]], o.at[corners[1]], o.at[corners[2]]), normal, source, corners, near)
		place := o.walk(&s)
		into[i], furthest = Match{s.face, place}, max(furthest, s.distance)
	}
	return furthest
}

// startSearch starts from the face source, or from around the nearest of the given points if that is better.
func (o *original) startSearch(point, facing Vec, source int32, corners [3]int32, near []int32) search {
	s := search{point: point, part: o.parts[source], facing: facing, penalty: 0.002 * facing.length(), face: source, score: impossible}
	o.try(&s, source)
	nearest, best, piece := corners[0], float32(impossible), o.pieces[corners[0]]
	for _, points := range [...][]int32{corners[:], near} {
		for _, p := range points {
			distance := o.at[p].Sub(point).squared()
			if distance >= best || o.pieces[p] != piece || o.partOf[p] != s.part && o.partOf[p] != none {
				continue
			}
			if o.normals[o.facesAt[p][0]].Dot(facing) < 0 {
				distance *= 2
			}
			if distance < best {
				nearest, best = p, distance
			}
		}
	}
	o.tryAround(&s, nearest)
	return s
}

// strayInPoses returns the square of the furthest that a triangle's samples get from the original in the poses
// after the first. It does not look for less than enough, and may stop early at limit or more.
func (o *original) strayInPoses(corners [3]int32, matches *Matches, enough, limit float32) (furthest float32) {
	for i, sample := range Samples() {
		if furthest < limit {
			furthest = max(furthest, o.strayOfPlace(corners, sample, matches[i], max(enough, furthest), limit))
		}
	}
	return furthest
}

// strayOfPlace is strayInPoses for one place on the triangle.
func (o *original) strayOfPlace(corners [3]int32, sample Weights, match Match, enough, limit float32) (furthest float32) {
	a, b, c, body := o.paths.of(corners[0]), o.paths.of(corners[1]), o.paths.of(corners[2]), o.bodyOf(corners)
	face, place := match.Original, match.Place
	t := o.faces[face]
	p, q, r := o.paths.of(t[0]), o.paths.of(t[1]), o.paths.of(t[2])
	if body >= 0 && o.bodyOf(t) == body {
		gap := sample.Of(a[0], b[0], c[0]).Sub(place.Of(p[0], q[0], r[0]))
		return gap.squared() * o.stretch[body] * o.stretch[body]
	}
	for pose := 1; pose < len(a) && furthest < limit; pose++ {
		point := sample.Of(a[pose], b[pose], c[pose])
		distance := point.Sub(place.Of(p[pose], q[pose], r[pose])).squared()
		if distance > enough && distance > furthest {
			// The sample may only have slid over the surface.
			s := search{point: point, pose: pose, part: o.parts[face], face: face, score: impossible}
			if o.try(&s, face); s.distance > enough {
				o.walk(&s)
			}
			distance = s.distance
		}
		if distance > furthest {
			furthest = distance
		}
	}
	return furthest
}
