package stage

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestPickFindsWhoIsUnderThePointer(t *testing.T) {
	const aspect = 1.6
	cast, err := Load(Source{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(cast, 9)
	if err == nil {
		_, err = s.Compose(aspect, 0, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	size := image.Pt(800, 500)
	view, err := s.Scene.Camera.Viewport(size.X, size.Y)
	if err != nil {
		t.Fatal(err)
	}
	for i := range s.Characters {
		chest := s.Grid.Place(i).Add(mgl32.Vec3{0, 0.7 * s.Grid.Spacing, 0})
		at, _ := view.Pixel(chest)
		if got, found := s.Pick(at, size); !found || got != i {
			t.Errorf("a click on character %d picks %d (%v)", i, got, found)
		}
	}
	if got, found := s.Pick(mgl32.Vec2{}, size); found {
		t.Errorf("a click on the corner picks %d", got)
	}
}
