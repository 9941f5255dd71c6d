package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/scene"
)

// A Grid stands characters in rows around the origin, as near to a square as it can.
type Grid struct {
	Columns, Rows int
	Spacing       float32 // the longest side of the model at rest
}

// NewGrid returns a grid for count characters.
func NewGrid(model *scene.Model, count int) Grid {
	lo, hi := model.Bounds()
	size := hi.Sub(lo)
	columns := int(math.Ceil(math.Sqrt(float64(count))))
	return Grid{columns, (count + columns - 1) / columns, max(size[0], size[1], size[2])}
}

// Place returns where character i stands.
func (g Grid) Place(i int) mgl32.Vec3 {
	x := float32(i%g.Columns) - float32(g.Columns-1)/2
	z := float32(i/g.Columns) - float32(g.Rows-1)/2
	return mgl32.Vec3{x * g.Spacing, 0, z * g.Spacing}
}

// Dice are a linear congruential generator that other programs can easily match. Start them at 1.
type Dice uint32

// Roll returns the next number, from 0 to below 1.
func (d *Dice) Roll() float64 {
	*d = 1664525**d + 1013904223
	return float64(*d) / (1 << 32)
}
