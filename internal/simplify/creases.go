package simplify

import (
	"cmp"
	"slices"
)

// A crease is an edge on a border, or one at which the surface turns sharply.
type crease struct {
	face, a, b int32
	length     float32 // squared
}

// holdCreases adds a point to measure from at the middle of each of the longest creases. Both ends of one can
// stay near the surface while its middle is cut away. These points follow the mesh's own, and are never corners.
func (s *surface) holdCreases() {
	const most = 600
	creases := s.findCreases()
	slices.SortStableFunc(creases, func(p, q crease) int { return cmp.Compare(q.length, p.length) })
	s.at, s.body = slices.Clip(s.at), slices.Clip(s.body)
	for _, c := range creases[:min(len(creases), most)] {
		path := make([]Vec, len(s.paths[c.a]))
		for pose := range path {
			path[pose] = s.paths[c.a][pose].add(s.paths[c.b][pose]).scale(0.5)
		}
		s.at, s.paths, s.body = append(s.at, path[0]), append(s.paths, path), append(s.body, s.bodyOf([3]int32{c.a, c.b, c.b}))
		s.facesAt, s.pieces, s.partOf = append(s.facesAt, []int32{c.face}), append(s.pieces, s.pieces[c.a]), append(s.partOf, s.parts[c.face])
		s.nextHeld = append(s.nextHeld, none)
		s.hold(c.face, int32(len(s.at)-1))
	}
}

func (s *surface) findCreases() (creases []crease) {
	const sharp = 0.8 // the cosine of the turn
	for face, t := range s.triangles {
		for i := 0; i < len(t) && t[0] != none; i++ {
			a, b := t[i], t[(i+1)%3]
			if other := s.across(int32(face), a, b); other != none {
				if p, q := s.normals[face], s.normals[other]; int(other) < face || p.Dot(q) > sharp*p.length()*q.length() {
					continue
				}
			}
			creases = append(creases, crease{int32(face), a, b, s.at[a].Sub(s.at[b]).squared()})
		}
	}
	return creases
}
