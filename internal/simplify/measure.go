package simplify

// A Measurer finds the errors of levels in other poses than they were made for. That takes a small part of
// the time that simplifying does, since each point already knows the triangle that stands in for it.
type Measurer struct {
	mesh  *Mesh
	paths [][]Vec // by point: where it is in each pose
}

// NewMeasurer returns a measurer for a mesh's poses. It does not read the mesh's triangles or contrast.
func NewMeasurer(mesh *Mesh) *Measurer {
	return &Measurer{mesh, transposed(len(mesh.Body), mesh.Poses)}
}

// Error returns the furthest that any original point lies from a level's surface, or known if that is more.
func (m *Measurer) Error(level *Level, known float32) float32 {
	var around [][]int32
	var nearby []int32
	for point, holder := range level.holders {
		if holder == none || m.distance(level, int32(point), level.holders[point:][:1]) <= known {
			continue
		}
		// The point may only have slid over the surface, to a neighbouring triangle.
		if around == nil {
			around = trianglesAround(len(m.paths), level.Triangles)
		}
		nearby = append(nearby[:0], holder)
		for _, corner := range level.Triangles[holder] {
			nearby = append(nearby, around[corner][:min(len(around[corner]), maxValence)]...)
		}
		known = max(known, m.distance(level, int32(point), nearby))
	}
	return known
}

// distance returns the furthest that a point gets from the nearest of some triangles.
func (m *Measurer) distance(level *Level, point int32, triangles []int32) float32 {
	inPose := func(pose int) float32 {
		nearest := float32(impossible)
		for _, triangle := range triangles {
			t := &level.Triangles[triangle]
			nearest = min(nearest, DistanceSquared(&m.paths[point][pose], &m.paths[t[0]][pose], &m.paths[t[1]][pose], &m.paths[t[2]][pose]))
		}
		return nearest
	}
	first, bodies := &level.Triangles[triangles[0]], m.mesh.Body
	if has(first, point) {
		return 0
	}
	if body := bodies[point]; body >= 0 && bodies[first[0]] == body && bodies[first[1]] == body && bodies[first[2]] == body {
		triangles = triangles[:1]
		return sqrt(inPose(0)) * m.mesh.Stretch[body]
	}
	least, worst := float32(impossible), float32(0)
	for pose := range m.paths[point] {
		distance := inPose(pose)
		least, worst = min(least, distance), max(worst, distance)
	}
	return widened(least, worst)
}
