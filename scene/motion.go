package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/layout"
)

// ApplyRootMotion moves and turns every character by its [graph.Animator.RootDelta]. Call it once after
// each step. A rider stays on its mount, and a character whose transform would overflow stays put.
func (c *Crowd) ApplyRootMotion() {
	state, view := c.state(), c.view()
	state.Sync(c.Animator)
	for slot := range view.Slots() {
		delta, _ := c.RootDelta(view.Occupant(slot)) // after Sync, every handle is good
		if delta == (graph.RootDelta{}) || view.Mount(slot).Rides() {
			continue
		}
		transform := *view.Transform(slot)
		var nanIfOverflowed float32 // x*0 is 0 unless x is infinite or NaN
		for axis, offset := range worldTravel(&transform, delta) {
			transform[axis][3] += offset
			nanIfOverflowed += transform[axis][3] * 0
		}
		if delta.Turn != 0 {
			nanIfOverflowed += turnInPlace(&transform, delta.Turn)
		}
		if nanIfOverflowed == 0 {
			state.SetTransform(slot, transform)
		}
	}
}

// WorldRootDelta returns what [Crowd.ApplyRootMotion] would do to one character, for a game that moves its
// characters itself: the travel in the world, and the turn in radians about the model's own +Y.
func (c *Crowd) WorldRootDelta(character graph.Character) (travel mgl32.Vec3, turn float32, err error) {
	delta, err := c.RootDelta(character)
	if err != nil || c.view().Mount(c.slot(character)).Rides() {
		return travel, 0, err
	}
	return worldTravel(c.view().Transform(c.slot(character)), delta), float32(delta.Turn), nil
}

func worldTravel(m *layout.Affine, delta graph.RootDelta) mgl32.Vec3 {
	x, z := float32(delta.X), float32(delta.Z)
	return mgl32.Vec3{m[0][0]*x + m[0][2]*z, m[1][0]*x + m[1][2]*z, m[2][0]*x + m[2][2]*z}
}

// turnInPlace turns a transform about its own Y. Its X and Z keep their lengths, so that a character made
// broad stays broad. It returns 0, or NaN if the result is not finite.
func turnInPlace(m *layout.Affine, angle float64) (nanIfOverflowed float32) {
	var xx, zz float64
	for _, row := range m {
		xx, zz = xx+float64(row[0])*float64(row[0]), zz+float64(row[2])*float64(row[2])
	}
	// Lengths that differ only by rounding count as equal, or each turn would widen the difference.
	ratio := 1.0
	if math.Abs(xx-zz) > 1e-3*xx && xx*zz > 0 {
		ratio = math.Sqrt(xx / zz)
	}
	sin, cos := math.Sincos(angle)
	for i := range m {
		x, z := float64(m[i][0]), float64(m[i][2])
		m[i][0], m[i][2] = float32(x*cos-z*sin*ratio), float32(z*cos+x*sin/ratio)
		nanIfOverflowed += m[i][0]*0 + m[i][2]*0
	}
	return nanIfOverflowed
}
