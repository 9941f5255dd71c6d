package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/crowdstate"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/passes"
	"github.com/throng/throng/internal/srgb"
	"github.com/throng/throng/scene"
)

// lights chooses a frame's lights. Its lists are kept between frames only for their memory.
type lights struct {
	all, carried []scene.Light
	holders      []lightHolder
}

// A lightHolder is a character whose model has lights.
type lightHolder struct {
	slot     int
	distance float32
}

func (l *lights) describe(frame *layout.Frame, placed, lamps []scene.Light, crowds []passes.ListedCrowd, eye mgl32.Vec3) error {
	for i, light := range placed {
		if light.Type > scene.DirectionalLight {
			return fmt.Errorf("light %d has no type %d", i, light.Type)
		}
	}
	l.all = append(l.all[:0], placed...)
	l.addSound(lamps, true)
	for _, crowd := range crowds {
		if err := l.addCarried(crowd, eye); err != nil {
			return err
		}
	}
	l.all = slices.DeleteFunc(l.all, func(light scene.Light) bool { return light.Intensity <= 0 })
	if len(l.all) > layout.MaxLights {
		distance := func(light *scene.Light) float32 {
			if light.Type == scene.DirectionalLight {
				return 0
			}
			return eye.Sub(light.Position).LenSqr()
		}
		slices.SortStableFunc(l.all, func(a, b scene.Light) int { return cmp.Compare(distance(&a), distance(&b)) })
	}
	frame.LightCount = uint32(min(len(l.all), layout.MaxLights))
	for i := range frame.LightCount {
		frame.Lights[i] = lightRecord(&l.all[i])
	}
	return nil
}

// addCarried poses the lights of only as many characters as could shine. A directional light
// reaches everywhere, so only the nearest character's counts.
func (l *lights) addCarried(crowd passes.ListedCrowd, eye mgl32.Vec3) (err error) {
	each := len(hidden.Of(crowd.Source.Model()).Lights)
	if each == 0 {
		return nil
	}
	for i, b := range l.nearest(crowd.State, eye, (layout.MaxLights+each-1)/each) {
		character := crowd.State.Occupant(b.slot)
		if l.carried, err = crowd.Source.AppendLights(l.carried[:0], character); err != nil {
			return err
		}
		l.addSound(l.carried, i == 0)
	}
	return nil
}

// addSound adds those of a model's lights that can shine.
func (l *lights) addSound(carried []scene.Light, directional bool) {
	for _, light := range carried {
		if light.Type == scene.DirectionalLight {
			light.Position = mgl32.Vec3{}
		}
		// A joint that is scaled to nothing has no direction, which is how clips hide things. A light
		// that floats cannot place would put NaN in every pixel.
		length := light.Direction.Len()
		if (directional || light.Type != scene.DirectionalLight) && length > 0 && length <= longestLength && light.Position.Len() <= longestLength {
			l.all = append(l.all, light)
		}
	}
}

func (l *lights) nearest(state crowdstate.View, eye mgl32.Vec3, count int) []lightHolder {
	l.holders = l.holders[:0]
	for slot := range state.Slots() {
		t := state.Standing(slot)
		distance := eye.Sub(mgl32.Vec3{t[0][3], t[1][3], t[2][3]}).LenSqr()
		if state.Orphaned(slot) || len(l.holders) == count && distance >= l.holders[count-1].distance {
			continue
		}
		at := sort.Search(len(l.holders), func(i int) bool { return l.holders[i].distance > distance })
		l.holders = slices.Insert(l.holders[:min(len(l.holders), count-1)], at, lightHolder{slot, distance})
	}
	return l.holders
}

func lightRecord(light *scene.Light) layout.Light {
	record := layout.Light{
		Position:   light.Position,
		Direction:  cmp.Or(light.Direction, mgl32.Vec3{0, -1, 0}).Normalize(),
		Color:      srgb.Linear(light.Color, srgb.White()).Mul(light.Intensity),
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
