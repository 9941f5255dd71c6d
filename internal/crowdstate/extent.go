package crowdstate

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
)

// An Extent is the box around some characters, and the range of their scales.
type Extent struct {
	lo, hi              mgl32.Vec3
	scale2, leastScale2 float32 // squared
}

// NoExtent returns the extent of nobody.
func NoExtent() Extent {
	far := mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}
	return Extent{lo: far, hi: far.Mul(-1), leastScale2: math.MaxFloat32}
}

// Join widens the extent to hold another.
func (e *Extent) Join(other *Extent) {
	e.Add(other.lo, other.hi)
	e.scale2, e.leastScale2 = max(e.scale2, other.scale2), min(e.leastScale2, other.leastScale2)
}

// Add widens the extent to hold a box.
func (e *Extent) Add(lo, hi mgl32.Vec3) {
	for axis := range lo {
		e.span(axis, lo[axis], hi[axis])
	}
}

// AddPlaced widens the extent to hold a box under a transform.
func (e *Extent) AddPlaced(lo, hi mgl32.Vec3, transform *layout.Affine) {
	abs := func(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
	var scale2 float32
	for axis := range transform {
		row := &transform[axis]
		middle := (row[0]*(hi[0]+lo[0])+row[1]*(hi[1]+lo[1])+row[2]*(hi[2]+lo[2]))/2 + row[3]
		reach := (abs(row[0])*(hi[0]-lo[0]) + abs(row[1])*(hi[1]-lo[1]) + abs(row[2])*(hi[2]-lo[2])) / 2
		e.span(axis, middle-reach, middle+reach)
		x, y, z := transform[0][axis], transform[1][axis], transform[2][axis]
		if length2 := x*x + y*y + z*z; length2 > scale2 {
			scale2 = length2
		}
	}
	if scale2 > e.scale2 {
		e.scale2 = scale2
	}
	if scale2 < e.leastScale2 && scale2 > 0 {
		e.leastScale2 = scale2
	}
}

// span widens one axis. It uses comparisons, as the built-in min and max are several times slower on floats.
func (e *Extent) span(axis int, lo, hi float32) {
	if lo < e.lo[axis] {
		e.lo[axis] = lo
	}
	if hi > e.hi[axis] {
		e.hi[axis] = hi
	}
}

// Corners returns the box, or zeros if it is empty. A side that has overflowed stops at the largest float.
func (e *Extent) Corners() (lo, hi mgl32.Vec3) {
	if e.lo[0] > e.hi[0] {
		return lo, hi
	}
	lo, hi = e.lo, e.hi
	for axis := range lo {
		if lo[axis] < -math.MaxFloat32 {
			lo[axis] = -math.MaxFloat32
		}
		if hi[axis] > math.MaxFloat32 {
			hi[axis] = math.MaxFloat32
		}
	}
	return lo, hi
}

// Scale returns the largest scale among the transforms given to AddPlaced.
func (e *Extent) Scale() float32 { return float32(math.Sqrt(float64(e.scale2))) }

// LeastScale returns the smallest such scale that is not 0. A transform's scale is that of its longest axis.
func (e *Extent) LeastScale() float32 { return float32(math.Sqrt(float64(e.leastScale2))) }

// Measure brings [View.Extent] up to date, for a model whose rest pose fills the box from lo to hi.
func (s *State) Measure(lo, hi mgl32.Vec3) {
	if s.extentFresh {
		return
	}
	s.extent, s.extentFresh = NoExtent(), true
	for slot := range s.slots() {
		if !s.View().Mount(slot).Rides() {
			s.extent.AddPlaced(lo, hi, &s.instances[slot].Transform)
		}
	}
}

// Extent returns the box around the rest poses of those who ride nothing, as of the last [State.Measure].
func (v View) Extent() *Extent { return &v.state.extent }
