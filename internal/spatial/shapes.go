package spatial

import "math"

// A Ray has a direction of unit length.
type Ray struct {
	Origin, Direction Vector
	Length            float64 // it may be infinite
}

// Frame returns the rigid transform to the ray's own space, in which it runs from the origin along +Z.
func (r *Ray) Frame() Affine {
	frame := Affine{Z: r.Direction}
	frame.X, frame.Y = r.Direction.Across()
	frame.Move = frame.Direction(r.Origin).Times(-1)
	return frame
}

// A Sphere with a negative radius is empty.
type Sphere struct {
	Centre Vector
	Radius float64
}

// Under returns a sphere that holds this one under a transform.
func (s Sphere) Under(m *Affine) Sphere { return Sphere{m.Point(s.Centre), s.Radius * m.Stretch()} }

// Extent is how far the sphere reaches from the origin.
func (s Sphere) Extent() float64 { return s.Centre.Len() + s.Radius }

// Enter returns a distance before which the ray is outside a sphere, and whether it may meet it.
func (r *Ray) Enter(s Sphere) (distance float64, meets bool) {
	to := s.Centre.Sub(r.Origin)
	along := to.Dot(r.Direction)
	aside := to.Plus(r.Direction, -along)
	return along - s.Radius, aside.Dot(aside) <= s.Radius*s.Radius && along+s.Radius >= 0 && along-s.Radius <= r.Length
}

// CrossTriangle takes a triangle in a ray's [Ray.Frame], and returns how far along the ray it lies, which may
// be negative. A ray that passes within a margin of an edge meets that edge, so none slips through a seam.
func CrossTriangle(a, b, c Vector, margin float64) (distance float64, meets bool) {
	u, v, w := b.X*c.Y-b.Y*c.X, c.X*a.Y-c.Y*a.X, a.X*b.Y-a.Y*b.X
	// In a triangle seen edge on, those three are all rounding.
	if sum := u + v + w; (u >= 0 && v >= 0 && w >= 0 || u <= 0 && v <= 0 && w <= 0) && math.Abs(sum) > margin*margin {
		return (u*a.Z + v*b.Z + w*c.Z) / sum, true
	}
	distance = math.Inf(1)
	edge := func(from, to Vector, side float64) {
		along := to.Sub(from)
		square := along.X*along.X + along.Y*along.Y
		if side*side > margin*margin*square {
			return
		}
		if square > 0 {
			from = from.Plus(along, greater(0, lesser(1, -(from.X*along.X+from.Y*along.Y)/square)))
		}
		if from.X*from.X+from.Y*from.Y <= margin*margin && from.Z < distance {
			distance, meets = from.Z, true
		}
	}
	edge(b, c, u)
	edge(c, a, v)
	edge(a, b, w)
	return distance, meets
}

// A Capsule is the points within a radius of a segment.
type Capsule struct {
	From, To Vector
	Radius   float64
}

// Volume returns the capsule's volume.
func (c *Capsule) Volume() float64 {
	return math.Pi * c.Radius * c.Radius * (c.To.Sub(c.From).Len() + 4*c.Radius/3)
}

// Outward returns the way to a point from the nearest point of the capsule's segment.
func (c *Capsule) Outward(point Vector) Vector {
	axis, out := c.To.Sub(c.From), point.Sub(c.From)
	if square := axis.Dot(axis); square > 0 {
		out = out.Plus(axis, -greater(0, lesser(1, out.Dot(axis)/square)))
	}
	return out
}

// Enter returns where a ray enters the capsule, in units of its direction's length. That is 0 if it starts inside.
func (c *Capsule) Enter(origin, direction Vector) (distance float64, meets bool) {
	from, axis := origin.Sub(c.From), c.To.Sub(c.From)
	// Most rays are too far even from the segment's whole line.
	if across := direction.Cross(axis); from.Dot(across)*from.Dot(across) > c.Radius*c.Radius*across.Dot(across) {
		return 0, false
	}
	if out := c.Outward(origin); out.Dot(out) <= c.Radius*c.Radius {
		return 0, true
	}
	// This is where a ray comes within the radius of the origin. Going by its nearest point keeps a distant one exact.
	approach := func(from, step Vector) (float64, bool) {
		square := step.Dot(step)
		nearest := -from.Dot(step) / square
		aside := from.Plus(step, nearest)
		t := nearest - math.Sqrt((c.Radius*c.Radius-aside.Dot(aside))/square)
		return t, t >= 0 // a miss gives NaN
	}
	if square := axis.Dot(axis); square > 0 {
		start, rate := from.Dot(axis)/square, direction.Dot(axis)/square
		if t, ok := approach(from.Plus(axis, -start), direction.Plus(axis, -rate)); ok && start+t*rate >= 0 && start+t*rate <= 1 {
			return t, true
		}
	}
	distance, meets = approach(from, direction)
	if t, ok := approach(origin.Sub(c.To), direction); ok && (!meets || t < distance) {
		return t, true
	}
	return distance, meets
}

// A Plane has on its inner side the points at which it is positive.
type Plane struct {
	Normal Vector
	Offset float64
}

// At returns how far inside the plane a point is, times the length of the normal.
func (p Plane) At(point Vector) float64 { return p.Normal.Dot(point) + p.Offset }

// A Frustum is the points on the inner side of all its planes. Their normals have unit length, or none
// for a plane that is infinitely far.
type Frustum [6]Plane

// Depth returns how far a point is inside the nearest plane, or if negative, outside the farthest.
func (f *Frustum) Depth(point Vector) float64 {
	depth := math.Inf(1)
	for i := range f {
		depth = lesser(depth, f[i].At(point))
	}
	return depth
}

// Touches tells whether a capsule under a transform reaches into the frustum. Beside the frustum's
// edges, it takes the capsule's section for a square.
func (f *Frustum) Touches(c *Capsule, m *Affine) bool {
	from, to, first, last := m.Point(c.From), m.Point(c.To), 0.0, 1.0
	for i := range f {
		plane := &f[i]
		offset := plane.Offset + c.Radius*m.Transposed(plane.Normal).Len()
		switch a, b := plane.Normal.Dot(from)+offset, plane.Normal.Dot(to)+offset; {
		case !(a >= 0 || b >= 0):
			return false
		case a < 0:
			first = greater(first, a/(a-b))
		case b < 0:
			last = lesser(last, a/(a-b))
		}
	}
	return first <= last
}
