package scenery

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/spatial"
)

// seam is the widest crack that no ray passes, as a share of the size of the coordinates. It is a few
// roundings of a float32, which is how far apart tiles end up that were meant to meet.
const seam = 4e-7

// Sides says which triangles a ray meets.
type Sides uint8

// The choices of sides.
const (
	BothSides Sides = iota
	Fronts          // and the backs of double-sided materials, as in the picture
	Floors          // those of Fronts that the ray does not graze, even where rounding has put them just behind it
)

// A Hit is where a ray meets a prop.
type Hit struct {
	Slot     int
	Distance float64
	Normal   spatial.Vector // the triangle's, turned toward the ray's origin
}

// rayIndex is a tree over every surface of every prop. The first query after a change brings it up to date.
type rayIndex struct {
	lock     sync.Mutex
	changes  atomic.Uint64 // the state's, as of that query
	turnover uint64

	tree      spatial.Tree
	instances []instance // in the tree's order
	spread    float64    // the tree's when it was built
}

// An instance is a surface of a prop, placed in the world.
type instance struct {
	surface          *surface
	toWorld, toLocal spatial.Affine
	margin           float64        // a seam's width in the world
	localMargin      spatial.Vector // and along each of the surface's axes
	mirrored         bool
	box              spatial.Box

	slot   int
	source *placedSurface
}

func (in *instance) place(prop *Prop) {
	transform := spatial.AffineOf(&prop.Transform)
	in.surface, in.toWorld = in.source.surface, transform.After(&in.source.place)
	var invertible bool
	if in.toLocal, invertible = in.toWorld.Inverse(); !invertible {
		// No ray can be taken into the space of a prop that is pressed flat, so it gets triangles of its own.
		var flat surfaceBuilder
		for i := range in.surface.faces {
			flat.add(in.surface.faces[i], &in.toWorld)
		}
		in.surface, in.toWorld, in.toLocal = flat.build(), spatial.Identity(), spatial.Identity()
	}
	in.mirrored, in.box, in.margin = in.toWorld.Determinant() < 0, spatial.Box{}, 0
	if len(in.surface.faces) == 0 {
		return
	}
	bounds := in.surface.tree.Bounds()
	middle := spatial.Widen(bounds.Lo).Plus(spatial.Widen(bounds.Hi), 1).Times(0.5)
	centre, half := in.toWorld.Point(middle), spatial.Widen(bounds.Hi).Sub(middle)
	reach := func(row spatial.Vector) float64 {
		return math.Abs(row.X)*half.X + math.Abs(row.Y)*half.Y + math.Abs(row.Z)*half.Z
	}
	half = spatial.Vector{X: reach(in.toWorld.X), Y: reach(in.toWorld.Y), Z: reach(in.toWorld.Z)}
	in.margin = seam * (centre.Len() + half.Len())
	in.localMargin = spatial.Vector{X: in.toLocal.X.Len(), Y: in.toLocal.Y.Len(), Z: in.toLocal.Z.Len()}.Times(2 * in.margin)
	half = half.Plus(spatial.Vector{X: 1, Y: 1, Z: 1}, 2*in.margin)
	in.box = spatial.Box{Lo: centre.Sub(half).Narrow(), Hi: centre.Plus(half, 1).Narrow()}
	for axis := range in.box.Lo {
		in.box.Lo[axis] = mgl32.Clamp(in.box.Lo[axis], -math.MaxFloat32, math.MaxFloat32)
		in.box.Hi[axis] = mgl32.Clamp(in.box.Hi[axis], -math.MaxFloat32, math.MaxFloat32)
	}
}

// index returns the index, up to date. Any number of goroutines may call it at once.
func (s *State) index() *rayIndex {
	x := &s.rays
	if x.changes.Load() != s.Changes() {
		x.update(s)
	}
	return x
}

func (x *rayIndex) update(s *State) {
	x.lock.Lock()
	defer x.lock.Unlock()
	seen, props := x.changes.Load(), s.Props()
	if seen == s.Changes() {
		return
	}
	defer x.changes.Store(s.Changes())
	if x.turnover != s.Turnover() {
		x.turnover = s.Turnover()
		x.list(props)
		x.sort()
		return
	}
	for i := range x.instances {
		if in := &x.instances[i]; props[in.slot].Changed > seen {
			in.place(&props[in.slot])
		}
	}
	if x.tree.Refit(func(i int) *spatial.Box { return &x.instances[i].box }); x.tree.Spread() > 1.5*x.spread {
		x.sort()
	}
}

func (x *rayIndex) list(props []Prop) {
	x.instances = x.instances[:0]
	for slot := range props {
		if props[slot].Model == nil {
			continue
		}
		surfaces := surfacesOf(props[slot].Model)
		for i := range surfaces {
			in := instance{slot: slot, source: &surfaces[i]}
			in.place(&props[slot])
			x.instances = append(x.instances, in)
		}
	}
}

func (x *rayIndex) sort() {
	boxes := make([]spatial.Box, len(x.instances))
	for i := range boxes {
		boxes[i] = x.instances[i].box
	}
	tree, order := spatial.NewTree(boxes, 1)
	x.tree, x.instances, x.spread = tree, reordered(x.instances, order), tree.Spread()
}

// Top returns a height that no prop reaches above.
func (s *State) Top() float32 {
	if s == nil {
		return 0
	}
	return s.index().tree.Bounds().Hi.Y()
}

// Trace returns the first place at which a ray meets a prop. Any number of goroutines may call it at once.
func (s *State) Trace(ray spatial.Ray, sides Sides) (hit Hit, found bool) {
	if s == nil {
		return hit, false
	}
	x, frame := s.index(), ray.Frame()
	x.tree.Trace(ray.Origin, ray.Direction, spatial.Vector{}, &ray.Length, func(i int) {
		in := &x.instances[i]
		toRay := frame.After(&in.toWorld)
		in.surface.tree.Trace(in.toLocal.Point(ray.Origin), in.toLocal.Direction(ray.Direction), in.localMargin, &ray.Length, func(k int) {
			if distance, normal, meets := in.cross(&in.surface.faces[k], &toRay, sides); meets && distance <= ray.Length {
				ray.Length, hit, found = distance, Hit{in.slot, distance, normal}, true
			}
		})
	})
	hit.Normal = frame.Transposed(hit.Normal).Unit()
	return hit, found
}

// cross tests one face, and returns its normal in the ray's space.
func (in *instance) cross(f *face, toRay *spatial.Affine, sides Sides) (distance float64, normal spatial.Vector, meets bool) {
	const grazing = 1e-3 // the cosine below which a face is a wall
	a, b, c := toRay.Point(spatial.Widen(f.Triangle[0])), toRay.Point(spatial.Widen(f.Triangle[1])), toRay.Point(spatial.Widen(f.Triangle[2]))
	if distance, meets = spatial.CrossTriangle(a, b, c, in.margin); !meets {
		return 0, normal, false
	}
	normal = b.Sub(a).Cross(c.Sub(a))
	shows := f.doubleSided || normal.Z > 0 == in.mirrored
	if normal.Z > 0 {
		normal = normal.Times(-1)
	}
	if sides == Floors {
		return distance, normal, shows && distance >= -in.margin && normal.Z*normal.Z > grazing*grazing*normal.Dot(normal)
	}
	return distance, normal, distance >= 0 && (shows || sides == BothSides)
}
