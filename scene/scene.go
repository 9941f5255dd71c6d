package scene

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Scene is what a renderer draws. With only Crowds set, it shows them whole, on a ground, in daylight.
//
// Space is glTF's: right-handed, with +Y up. Colours are sRGB; their alpha is ignored, and the zero
// value stands for the default.
type Scene struct {
	Crowds []*Crowd
	Camera Camera
	Sun    Sun
	Sky    Sky
	Ground Ground
	// Lights shine beside the sun. They cast no shadows.
	Lights []Light
	// Background fills what is not drawn, just as given. The default is a pale blue-grey.
	Background color.NRGBA
	// Exposure multiplies all light before tone mapping. The default is 1.
	Exposure float32
}

// Ground describes the floor that a renderer draws under everything.
type Ground struct {
	Height float32
	Color  color.NRGBA // the default is a light grey
	// Grid is the distance between the ground's faint lines. The default suits the size of the
	// first crowd's model, and a negative value draws none.
	Grid float32
}

// Bounds returns the corners of the box around the rest poses of all characters, where they stand.
// Both are zero when there are none.
func (s *Scene) Bounds() (lo, hi mgl32.Vec3) {
	all := emptyExtent()
	for _, crowd := range s.Crowds {
		if crowd != nil && crowd.Len() > 0 {
			all.add(crowd.Bounds())
		}
	}
	return all.corners()
}

// Bounds returns the corners of the box around the characters' rest poses, where they stand.
// Both are zero when there are none. After a character has moved, it looks at each one again.
func (c *Crowd) Bounds() (lo, hi mgl32.Vec3) {
	if c.extent.valid {
		return c.extent.corners()
	}
	lo, hi = c.model.Bounds()
	centre, half := lo.Add(hi).Mul(0.5), hi.Sub(lo).Mul(0.5)
	c.extent = emptyExtent()
	instances := c.table().Instances
	for slot := range instances {
		if _, present := c.At(slot); !present {
			continue
		}
		for axis, row := range &instances[slot].Transform {
			middle := row[0]*centre[0] + row[1]*centre[1] + row[2]*centre[2] + row[3]
			reach := float32(math.Abs(float64(row[0]*half[0])) + math.Abs(float64(row[1]*half[1])) + math.Abs(float64(row[2]*half[2])))
			lo[axis], hi[axis] = middle-reach, middle+reach
		}
		c.extent.add(lo, hi)
	}
	return c.extent.corners()
}

type extent struct {
	lo, hi mgl32.Vec3
	valid  bool
}

func emptyExtent() extent {
	far := mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}
	return extent{lo: far, hi: far.Mul(-1), valid: true}
}

func (e *extent) add(lo, hi mgl32.Vec3) {
	for axis := range lo {
		if lo[axis] < e.lo[axis] {
			e.lo[axis] = lo[axis]
		}
		if hi[axis] > e.hi[axis] {
			e.hi[axis] = hi[axis]
		}
	}
}

func (e *extent) corners() (lo, hi mgl32.Vec3) {
	if e.lo[0] > e.hi[0] {
		return lo, hi
	}
	return e.lo, e.hi
}
