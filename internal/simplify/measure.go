package simplify

import "slices"

// A Measurer finds the errors of levels in other poses than they were made for. That takes a small part of
// the time that simplifying does, since each point already knows the triangle that stands in for it.
type Measurer struct {
	mesh  *Mesh
	paths paths

	level  *Level
	around [][]int32 // by point: its triangles in that level
	nearby []int32
}

// NewMeasurer returns a measurer for a mesh's poses. It does not read the mesh's triangles or contrast.
func NewMeasurer(mesh *Mesh) *Measurer {
	return &Measurer{mesh: mesh, paths: pathsOf(mesh.Poses)}
}

// Error returns the furthest that any original point lies from a level's surface, or known if that is more.
func (m *Measurer) Error(level *Level, known float32) float32 {
	for point, holder := range level.holders {
		if holder != none {
			known = m.pointError(level, int32(point), known, impossible)
		}
	}
	return known
}

// pointError is [Measurer.Error] for one point. It may stop early past limit.
func (m *Measurer) pointError(level *Level, point int32, known, limit float32) float32 {
	if m.distance(level, point, level.holders[point:][:1], known, known) <= known {
		return known
	}
	// The point may only have slid over the surface, to a neighbouring triangle.
	if m.level != level {
		m.level, m.around = level, trianglesAround(len(m.mesh.Body), level.Triangles)
	}
	m.nearby = append(m.nearby[:0], level.holders[point])
	for _, corner := range level.Triangles[level.holders[point]] {
		m.nearby = append(m.nearby, m.around[corner][:min(len(m.around[corner]), maxValence)]...)
	}
	return max(known, m.distance(level, point, m.nearby, 0, limit))
}

// distance returns the furthest that a point gets from the nearest of some triangles. It does not look for less
// than enough, and may stop early past limit.
func (m *Measurer) distance(level *Level, point int32, triangles []int32, enough, limit float32) float32 {
	inPose := func(pose int) float32 {
		nearest := float32(impossible)
		for _, triangle := range triangles {
			t := &level.Triangles[triangle]
			nearest = min(nearest, DistanceSquared(m.paths.at(point, pose), m.paths.at(t[0], pose), m.paths.at(t[1], pose), m.paths.at(t[2], pose)))
		}
		return nearest
	}
	if has(&level.Triangles[triangles[0]], point) {
		return 0
	}
	bodies := m.mesh.Body
	movesApart := func(triangle int32) bool {
		t := &level.Triangles[triangle]
		return bodies[t[0]] != bodies[point] || bodies[t[1]] != bodies[point] || bodies[t[2]] != bodies[point]
	}
	if body := bodies[point]; body >= 0 && !movesApart(triangles[0]) {
		triangles = slices.DeleteFunc(triangles, movesApart)
		return sqrt(inPose(0)) * m.mesh.Stretch[body]
	}
	if corners := &level.Triangles[triangles[0]]; enough > 0 && m.paths.staysNear(point, corners, enough/(1+unseen)) {
		return enough
	}
	least, worst := float32(impossible), float32(0)
	for pose := range m.paths.poses {
		distance := inPose(pose)
		if least, worst = min(least, distance), max(worst, distance); widened(least, worst) > limit {
			break
		}
	}
	return widened(least, worst)
}
