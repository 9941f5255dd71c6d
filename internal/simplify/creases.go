package simplify

import (
	"cmp"
	"slices"
)

// mostCreases is how many points may be added to a mesh's own. The largest arrays leave room for them.
const mostCreases = 600

// A crease is an edge on a border, or one at which the surface turns sharply.
type crease struct {
	face, a, b int32
	length     float32 // squared
}

// holdCreases adds a point to measure from at the middle of each of the longest creases. Both ends of one can
// stay near the surface while its middle is cut away. These points follow the mesh's own, and are never corners.
func (s *surface) holdCreases() {
	creases := s.longestCreases(mostCreases)
	s.at, s.body = slices.Clip(s.at), slices.Clip(s.body)
	for _, c := range creases {
		for pose := range s.paths.poses {
			s.paths.all = append(s.paths.all, s.paths.at(c.a, pose).add(*s.paths.at(c.b, pose)).scale(0.5))
		}
		s.at, s.body = append(s.at, s.at[c.a].add(s.at[c.b]).scale(0.5)), append(s.body, s.bodyOf([3]int32{c.a, c.b, c.b}))
		s.facesAt, s.pieces, s.partOf = append(s.facesAt, []int32{c.face}), append(s.pieces, s.pieces[c.a]), append(s.partOf, s.parts[c.face])
		s.nextHeld = append(s.nextHeld, none)
		s.around, s.outlines, s.changed = append(s.around, nil), append(s.outlines, lines{}), append(s.changed, false)
		s.hold(c.face, int32(len(s.at)-1))
	}
}

func (s *surface) longestCreases(most int) (creases []crease) {
	const sharp = 0.8       // the cosine of the turn
	shortest := float32(-1) // that can still be among them
	trim := func() {
		slices.SortStableFunc(creases, func(p, q crease) int { return cmp.Compare(q.length, p.length) })
		if len(creases) > most {
			creases, shortest = creases[:most], creases[most-1].length
		}
	}
	for face, t := range s.triangles {
		for i := 0; i < len(t) && t[0] != none; i++ {
			a, b := t[i], t[(i+1)%3]
			length := s.at[a].Sub(s.at[b]).squared()
			if length <= shortest {
				continue
			}
			if other := s.across(int32(face), a, b); other != none {
				if p, q := s.normals[face], s.normals[other]; int(other) < face || p.Dot(q) > sharp*p.length()*q.length() {
					continue
				}
			}
			if creases = append(creases, crease{int32(face), a, b, length}); len(creases) > 2*most {
				trim()
			}
		}
	}
	trim()
	return creases
}
