package stage

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Pick returns the character at a pixel of a picture, or else one who is a few pixels from it.
func (s *Stage) Pick(pixel mgl32.Vec2, size image.Point) (index int, found bool) {
	view, err := s.Scene.Camera.Viewport(size.X, size.Y)
	if err != nil {
		return 0, false
	}
	if hit, found := s.Crowd.Pick(view.Ray(pixel), nil); found {
		return slices.Index(s.Characters, hit.Character), true
	}
	for _, margin := range [...]mgl32.Vec2{{2, 2}, {8, 8}, {32, 32}} {
		if near := s.Crowd.AppendInRectangle(nil, view, pixel.Sub(margin), pixel.Add(margin)); len(near) > 0 {
			return slices.Index(s.Characters, near[0]), true
		}
	}
	return 0, false
}
