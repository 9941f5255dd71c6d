package scene

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/crowdstate"
)

// A Scene is what a renderer draws. With only Crowds set, it shows them whole, on a ground, in daylight.
//
// Space is glTF's: right-handed, with +Y up. Colours are sRGB; their alpha is ignored, and the zero
// value stands for the default.
type Scene struct {
	Crowds []*Crowd
	// Scenery is the level that the crowds are in. It may be nil.
	Scenery *Scenery
	Camera  Camera
	Sun     Sun
	Sky     Sky
	Ground  Ground
	Fog     Fog
	// ContactShadows is how dark a soft shadow lies on the ground and the scenery just under each character,
	// from 0, which is none, to 1. About 0.7 looks natural. It shows in the shade too, where the sun casts none.
	ContactShadows float32
	// Lights shine beside the sun. They cast no shadows. Of more than 64, with those that
	// characters and props carry, the nearest to the camera do.
	Lights []Light
	// Background fills what is not drawn, just as given. The default is a pale blue-grey.
	Background color.NRGBA
	// Exposure multiplies all light before tone mapping. The default is 1. Unlit materials take neither.
	Exposure float32
}

// Ground describes the floor that a renderer draws under everything.
type Ground struct {
	// Height is where it lies. At 0 it sinks below any of the scenery's valleys and cellars, so as not to cover them.
	Height float32
	Color  color.NRGBA // the default is a light grey
	// Grid is the distance between the ground's faint lines. The default suits the size of the
	// first crowd's model, and a negative value draws none.
	Grid float32
}

// Bounds returns the corners of the box around the rest poses of all characters, where they stand, and
// around the scenery. Both are zero when there is nothing.
func (s *Scene) Bounds() (lo, hi mgl32.Vec3) {
	all := crowdstate.NoExtent()
	if lo, hi := s.Scenery.Bounds(); lo != hi {
		all.Add(lo, hi)
	}
	for _, crowd := range s.Crowds {
		if crowd == nil || crowd.model == nil {
			continue
		}
		if lo, hi := crowd.Bounds(); crowd.view().Extent().Scale() > 0 {
			all.Add(lo, hi)
		}
	}
	return all.Corners()
}

// Bounds returns the corners of the box around the characters' rest poses, where they stand.
// Both are zero when there are none. After a character has moved, it looks at each one again.
func (c *Crowd) Bounds() (lo, hi mgl32.Vec3) {
	c.state().Sync(c.Animator)
	c.state().Measure(c.model.Bounds())
	return c.view().Extent().Corners()
}
