package scene_test

import (
	"errors"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

func oneTriangle(t *testing.T) *scene.Model {
	t.Helper()
	model, err := scene.NewModel("triangle", scene.Mesh{Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestARemovedPropIsStale(t *testing.T) {
	var s scene.Scenery
	model := oneTriangle(t)
	old, _ := s.Add(model, mgl32.Translate3D(9, 9, 9))
	if err := s.Remove(old); err != nil {
		t.Fatal(err)
	}
	successor, _ := s.Add(model, mgl32.Mat4{})
	for _, prop := range []scene.Prop{old, {}} {
		for i, err := range []error{s.Remove(prop), s.SetTransform(prop, mgl32.Ident4()), s.SetTint(prop, color.NRGBA{}), s.SetShadow(prop, false)} {
			if !errors.Is(err, scene.ErrStaleProp) {
				t.Errorf("call %d with %v gave %v", i, prop, err)
			}
		}
	}
	if _, hi := s.Bounds(); !s.Has(successor) || s.Len() != 1 || hi != (mgl32.Vec3{1, 1, 0}) {
		t.Errorf("%d props are left, and reach to %v", s.Len(), hi)
	}
}

func TestPropsThatCannotBePlacedAreRefused(t *testing.T) {
	var s scene.Scenery
	if _, err := s.Add(nil, mgl32.Ident4()); err == nil {
		t.Error("a nil model was taken")
	}
	if _, err := s.Add(oneTriangle(t), mgl32.Translate3D(float32(math.NaN()), 0, 0)); !errors.Is(err, graph.ErrNotFinite) {
		t.Errorf("NaN gave %v", err)
	}
	if _, err := s.Add(oneTriangle(t), mgl32.Translate3D(1, 2, 3).Transpose()); err == nil || s.Len() != 0 {
		t.Errorf("a transposed matrix gave %v, and there are %d props", err, s.Len())
	}
}

func TestPropsCarryTheirModelsLights(t *testing.T) {
	model, err := oneTriangle(t).WithLight("lamp", 0, scene.Light{Position: mgl32.Vec3{0, 3, 0}, Intensity: 2})
	if err == nil {
		model, err = model.WithLight("moon", 0, scene.Light{Type: scene.DirectionalLight, Intensity: 1})
	}
	if err != nil {
		t.Fatal(err)
	}
	var s scene.Scenery
	for _, x := range []float32{5, 7} {
		if _, err := s.Add(model, mgl32.Translate3D(x, 0, 0)); err != nil {
			t.Fatal(err)
		}
	}
	if lights := s.AppendLights(nil); len(lights) != 3 || lights[2].Position != (mgl32.Vec3{7, 3, 0}) || lights[2].Intensity != 2 {
		t.Errorf("got %+v, want two lamps and one moon", lights)
	}
}
