package posing

import (
	"math"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
)

// place moves a joint toward a matrix in the world, as place.comp does. The matrix is first made local to
// where the joint's parent would be at a weight of 1, so that limbs keep their lengths at any weight.
func (s *Solver) place(index int) {
	record := &s.character.Placements[index]
	joint, anchor, above := int(record.Joints[0]), asset.None, s.transform
	if back := int(record.Joints[1]); back > 0 {
		placed := &s.character.Placements[index-back]
		anchor, above = int(placed.Joints[0]), placedMatrix(placed)
	}
	if parent := s.parent(joint); parent != anchor {
		between := *s.local(parent)
		for parent = s.parent(parent); parent != anchor; parent = s.parent(parent) {
			between.compose(s.local(parent), &between)
		}
		between.compose(&above, &between)
		above = between
	}
	local := placedMatrix(record)
	if !local.undo(&above) {
		return
	}
	if record.Weight < 1 {
		local = mixMatrices(s.local(joint), &local, float64(record.Weight))
	}
	s.locals[joint] = local
	s.known[joint] |= hasLocal
}

func placedMatrix(record *layout.Constraint) affine {
	matrix := record.Placed()
	return affineOf(&matrix)
}

// undo takes outer off the front of m, unless outer is too flat to have an inverse.
func (m *affine) undo(outer *affine) bool {
	longest, determinant := outer.longestAxis(), outer.determinant()
	if !(math.Abs(determinant) > layout.Flat*longest*longest*longest) {
		return false
	}
	x, y, z := outer.y.cross(outer.z), outer.z.cross(outer.x), outer.x.cross(outer.y)
	solve := func(v column) column { return column{x.dot(v), y.dot(v), z.dot(v)}.times(1 / determinant) }
	m.x, m.y, m.z, m.origin = solve(m.x), solve(m.y), solve(m.z), solve(m.origin.plus(outer.origin, -1))
	return true
}

func (m *affine) longestAxis() float64 {
	return math.Sqrt(max(m.x.dot(m.x), m.y.dot(m.y), m.z.dot(m.z)))
}

// mixMatrices turns by the shorter arc, and mixes the rest along a straight line: position, scale and shear.
func mixMatrices(a, b *affine, f float64) (mixed affine) {
	from, to := a.rotation(), b.rotation()
	turn := from.nlerp(to, f)
	var fromA, fromB affine
	fromA.set(vector{}, turn.after(from.conjugate()), vector{1 - f, 1 - f, 1 - f, 0})
	fromB.set(vector{}, turn.after(to.conjugate()), vector{f, f, f, 0})
	mix := func(a, b column) column { return fromA.direction(a).plus(fromB.direction(b), 1) }
	return affine{mix(a.x, b.x), mix(a.y, b.y), mix(a.z, b.z), a.origin.times(1-f).plus(b.origin, f)}
}

// rotation follows the matrix's Y and then its Z, so a mirror falls on X. A flat matrix has no turn.
func (m *affine) rotation() vector {
	x := m.y.cross(m.z)
	square := x.dot(x)
	if !(square > layout.Flat*m.y.dot(m.y)*m.z.dot(m.z)) {
		return vector{w: 1}
	}
	x, y := x.times(1/math.Sqrt(square)), m.y.times(1/math.Sqrt(m.y.dot(m.y)))
	z := x.cross(y)
	// Each of these is the rotation times one of its own parts. The one chosen has a part of at least a half.
	switch {
	case z.z < 0 && x.x > y.y:
		return vector{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}.unit()
	case z.z < 0:
		return vector{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z}.unit()
	case x.x < -y.y:
		return vector{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}.unit()
	}
	return vector{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}.unit()
}
