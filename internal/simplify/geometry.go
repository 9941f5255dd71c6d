package simplify

import "math"

// A Vec is a position. Unlike an array, a struct stays in registers, which is several times faster here.
type Vec struct{ X, Y, Z float32 }

// Sub returns a minus b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the cross product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

func (a Vec) add(b Vec) Vec       { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec) length() float32     { return sqrt(a.squared()) }
func (a Vec) scale(k float32) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }
func (a Vec) squared() float32    { return a.Dot(a) }

func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// DistanceSquared returns the square of the distance from p to the triangle abc, which may have no area.
// It measures to a point of the triangle, so rounding cannot make a sliver seem nearer than it is.
func DistanceSquared(p, a, b, c *Vec) float32 {
	ab, ac, ap := b.Sub(*a), c.Sub(*a), p.Sub(*a)
	bb, bc, cc, pb, pc := ab.squared(), ab.Dot(ac), ac.squared(), ap.Dot(ab), ap.Dot(ac)
	// The foot of p on the plane is a + (u ab + v ac) / area.
	area, u, v := bb*cc-bc*bc, cc*pb-bc*pc, bb*pc-bc*pb
	if area < sliver*bb*cc {
		area, u, v = footOnSliver(ap, ab, ac)
	}
	flat, best := area <= 1e-6*bb*cc, float32(math.MaxFloat32)
	if !flat && u >= 0 && v >= 0 && u+v <= area {
		return ap.Sub(ab.scale(u / area)).Sub(ac.scale(v / area)).squared()
	}
	if flat || v < 0 {
		best = toSegment(ap, ab, pb, bb, best)
	}
	if flat || u < 0 {
		best = toSegment(ap, ac, pc, cc, best)
	}
	if flat || u+v > area {
		bp, edge := ap.Sub(ab), ac.Sub(ab)
		best = toSegment(bp, edge, bp.Dot(edge), edge.squared(), best)
	}
	return best
}

// sliver is the squared sine of an angle under which products of dot products lose too much to rounding.
const sliver = 1e-3

// footOnSliver finds the foot of ap on the plane as (u ab + v ac) / area, by cross products.
func footOnSliver(ap, ab, ac Vec) (area, u, v float32) {
	normal := ab.Cross(ac)
	return normal.squared(), ap.Cross(ac).Dot(normal), ab.Cross(ap).Dot(normal)
}

// toSegment returns the square of the distance from p to the segment from the origin to end, or best if that is less.
func toSegment(p, end Vec, along, length, best float32) float32 {
	if along >= length {
		p = p.Sub(end)
	} else if along > 0 {
		p = p.Sub(end.scale(along / length))
	}
	if distance := p.squared(); distance < best {
		return distance
	}
	return best
}

// normalOf returns a triangle's normal, as long as twice its area.
func normalOf(at []Vec, t [3]int32) Vec { return at[t[1]].Sub(at[t[0]]).Cross(at[t[2]].Sub(at[t[0]])) }

// Width returns a triangle's least height: what it spans on a screen, however long it is.
func Width(at []Vec, t [3]int32) float32 {
	a, b, c := at[t[0]], at[t[1]], at[t[2]]
	longest := max(a.Sub(b).squared(), b.Sub(c).squared(), c.Sub(a).squared())
	if longest == 0 {
		return 0
	}
	return sqrt(normalOf(at, t).squared() / longest)
}

// Weights name a place on a triangle by its corners. They sum to 1.
type Weights [3]float32

// Of returns the weighted sum of what three corners have.
func (w Weights) Of(a, b, c Vec) Vec { return a.scale(w[0]).add(b.scale(w[1])).add(c.scale(w[2])) }

// nearestPlace returns the place on the triangle abc that is nearest to p.
func nearestPlace(p, a, b, c Vec) Weights {
	ab, ac, ap := b.Sub(a), c.Sub(a), p.Sub(a)
	bb, bc, cc, pb, pc := ab.squared(), ab.Dot(ac), ac.squared(), ap.Dot(ab), ap.Dot(ac)
	area, u, v := bb*cc-bc*bc, cc*pb-bc*pc, bb*pc-bc*pb
	if area < sliver*bb*cc {
		area, u, v = footOnSliver(ap, ab, ac)
	}
	if area > 1e-6*bb*cc && u >= 0 && v >= 0 && u+v <= area {
		return Weights{1 - (u+v)/area, u / area, v / area}
	}
	corners, best, place := [3]Vec{a, b, c}, float32(math.MaxFloat32), Weights{1}
	for i, start := range corners {
		next := (i + 1) % 3
		edge, offset, share := corners[next].Sub(start), p.Sub(start), float32(0)
		if along := offset.Dot(edge); along >= edge.squared() {
			share = 1
		} else if along > 0 {
			share = along / edge.squared()
		}
		if distance := offset.Sub(edge.scale(share)).squared(); distance < best {
			best, place = distance, Weights{}
			place[i], place[next] = 1-share, share
		}
	}
	return place
}

// lines sums the squared distances from a point to some lines, each scaled by its contrast.
type lines struct {
	xx, xy, xz, yy, yz, zz float64
	x, y, z, constant      float64
	length                 float64 // the total, by which the sum is a mean
}

func lineThrough(a, b Vec, contrast float32) lines {
	d := b.Sub(a)
	length := float64(sqrt(d.squared()))
	if length == 0 {
		return lines{}
	}
	x, y, z, w := float64(d.X)/length, float64(d.Y)/length, float64(d.Z)/length, length*float64(contrast*contrast)
	l := lines{xx: w * (1 - x*x), xy: -w * x * y, xz: -w * x * z, yy: w * (1 - y*y), yz: -w * y * z, zz: w * (1 - z*z), length: length}
	x, y, z = float64(a.X), float64(a.Y), float64(a.Z)
	l.x, l.y, l.z = l.xx*x+l.xy*y+l.xz*z, l.xy*x+l.yy*y+l.yz*z, l.xz*x+l.yz*y+l.zz*z
	l.constant = l.x*x + l.y*y + l.z*z
	return l
}

func (l *lines) add(o *lines) {
	*l = lines{
		l.xx + o.xx, l.xy + o.xy, l.xz + o.xz, l.yy + o.yy, l.yz + o.yz, l.zz + o.zz,
		l.x + o.x, l.y + o.y, l.z + o.z, l.constant + o.constant, l.length + o.length,
	}
}

// meanSquare returns the mean of the squared distances from p.
func (l *lines) meanSquare(p Vec) float32 {
	if l.length == 0 {
		return 0
	}
	x, y, z := float64(p.X), float64(p.Y), float64(p.Z)
	sum := l.xx*x*x + l.yy*y*y + l.zz*z*z + 2*(l.xy*x*y+l.xz*x*z+l.yz*y*z-l.x*x-l.y*y-l.z*z) + l.constant
	return float32(max(sum/l.length, 0))
}

// A box holds some points.
type box struct{ lo, hi Vec }

func emptyBox() box {
	const far = 1e18 // its square is still a float
	return box{Vec{far, far, far}, Vec{-far, -far, -far}}
}

func (b *box) diagonal() float32 { return b.hi.Sub(b.lo).length() }

// distanceSquared returns the square of the distance from a point to the box.
func (b *box) distanceSquared(p Vec) float32 {
	below, above := b.lo.Sub(p), p.Sub(b.hi)
	return Vec{max(below.X, above.X, 0), max(below.Y, above.Y, 0), max(below.Z, above.Z, 0)}.squared()
}

func (b *box) add(p Vec) {
	b.lo = Vec{min(b.lo.X, p.X), min(b.lo.Y, p.Y), min(b.lo.Z, p.Z)}
	b.hi = Vec{max(b.hi.X, p.X), max(b.hi.Y, p.Y), max(b.hi.Z, p.Z)}
}
