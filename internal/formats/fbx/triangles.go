package fbx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// maxEarTests bounds the time that a file's concave polygons take, which grows with the square of their corners.
const maxEarTests = 1 << 27

// A ringCorner is a corner of a flattened polygon that is being cut into triangles.
type ringCorner struct {
	at             mgl64.Vec2
	previous, next int
	cut            bool
}

type ring []ringCorner

// turn is positive where a, b, c run counter-clockwise.
func turn(a, b, c mgl64.Vec2) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

func (p ring) turnAt(i int) float64 { return turn(p[p[i].previous].at, p[i].at, p[p[i].next].at) }

// flatten views a polygon along the axis nearest to its normal, from the front.
func (g *geometry) flatten(polygon int) ring {
	normal, along := g.areaNormal(polygon), 0
	for i, x := range normal {
		if math.Abs(x) > math.Abs(normal[along]) {
			along = i
		}
	}
	u, v := (along+1)%3, (along+2)%3
	if normal[along] < 0 {
		u, v = v, u
	}
	p := make(ring, g.starts[polygon+1]-g.starts[polygon])
	for i := range p {
		point := g.points[g.corners[g.starts[polygon]+i]]
		p[i] = ringCorner{at: mgl64.Vec2{point[u], point[v]}, previous: (i + len(p) - 1) % len(p), next: (i + 1) % len(p)}
	}
	return p
}

// appendTriangles cuts a polygon of three or more corners by clipping ears, and appends three corners for each triangle.
func (r *reader) appendTriangles(list []int, g *geometry, polygon int) []int {
	first := g.starts[polygon]
	if g.starts[polygon+1]-first == 3 {
		return append(list, first, first+1, first+2)
	}
	p := g.flatten(polygon)
	var dents []int // only these can lie inside an ear
	for i := range p {
		if p.turnAt(i) <= 0 {
			dents = append(dents, i)
		}
	}
	for i, left, refused := 1, len(p), 0; left >= 3; i = p[i].next {
		// A polygon that crosses itself may have no ear. What remains of it becomes a fan.
		if left > 3 && refused < left && r.earTests <= maxEarTests {
			if r.earTests += 1 + len(dents); r.earTests > maxEarTests {
				r.Warn("%v has polygons too large to cut exactly: triangulate it before exporting", g.object)
			}
			if !p.isEar(i, dents) {
				refused++
				continue
			}
			refused = 0
		}
		c := &p[i]
		list = append(list, first+c.previous, first+i, first+c.next)
		p[c.previous].next, p[c.next].previous, c.cut = c.next, c.previous, true
		left--
	}
	return list
}

func (p ring) isEar(i int, dents []int) bool {
	a, b, c := p[p[i].previous].at, p[i].at, p[p[i].next].at
	if turn(a, b, c) <= 0 {
		return a == b || b == c // a doubled corner can always go
	}
	for _, dent := range dents {
		d := p[dent].at
		if !p[dent].cut && d != a && d != b && d != c && turn(a, b, d) >= 0 && turn(b, c, d) >= 0 && turn(c, a, d) >= 0 {
			return false
		}
	}
	return true
}
