package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/scene"
)

// MaxLights is the most punctual lights that shine in one frame. Of more, the nearest to the camera do.
const MaxLights = layout.MaxLights

func (r *Renderer) describeLights(s *scene.Scene, eye mgl32.Vec3) error {
	r.lights = r.lights[:0]
	for i, light := range s.Lights {
		if light.Type > scene.DirectionalLight {
			return fmt.Errorf("light %d has no type %d", i, light.Type)
		}
		r.lights = append(r.lights, lightRecord(&light, srgb.Linear(light.Color, srgb.White())))
	}
	if len(r.lights) > MaxLights {
		distance := func(light *layout.Light) float32 {
			if light.InverseRange < 0 {
				return 0
			}
			return eye.Sub(light.Position).LenSqr()
		}
		slices.SortStableFunc(r.lights, func(a, b layout.Light) int { return cmp.Compare(distance(&a), distance(&b)) })
	}
	r.frame.LightCount = uint32(copy(r.frame.Lights[:], r.lights))
	return nil
}

func lightRecord(light *scene.Light, color mgl32.Vec3) layout.Light {
	record := layout.Light{
		Position:   light.Position,
		Direction:  cmp.Or(light.Direction, mgl32.Vec3{0, -1, 0}).Normalize(),
		Color:      color.Mul(max(light.Intensity, 0)),
		ConeOffset: 1,
	}
	if light.Range > 0 {
		record.InverseRange = 1 / light.Range
	}
	switch light.Type {
	case scene.DirectionalLight:
		record.InverseRange = -1
	case scene.SpotLight:
		inner, outer := math.Cos(float64(light.InnerAngle)), math.Cos(float64(cmp.Or(light.OuterAngle, math.Pi/4)))
		scale := 1 / max(inner-outer, 0.001)
		record.ConeScale, record.ConeOffset = float32(scale), float32(-outer*scale)
	}
	return record
}
