package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

func magenta() color.NRGBA { return rgb(255, 0, 255) }

// checkOutline holds a picture to the shape that another has against its background. An outline must be whole
// within its width of the shape, absent beyond it, and off the shape but for a share that may show where one limb is before another.
func checkOutline(t *testing.T, what string, picture, shape *image.RGBA, background color.NRGBA, width, innerShare float64) {
	t.Helper()
	reach := int(width) + 2
	distance := func(at image.Point) float64 {
		nearest := math.Inf(1)
		for i := range (2*reach + 1) * (2*reach + 1) {
			step := image.Pt(i%(2*reach+1)-reach, i/(2*reach+1)-reach)
			if p := at.Add(step); p.In(shape.Rect) && shape.RGBAAt(p.X, p.Y) != color.RGBA(background) {
				nearest = min(nearest, math.Hypot(float64(step.X), float64(step.Y)))
			}
		}
		return nearest
	}
	var area, covered, band, gaps, strays int
	for i := range picture.Rect.Dx() * picture.Rect.Dy() {
		at := image.Pt(i%picture.Rect.Dx(), i/picture.Rect.Dx())
		outlined := 0
		if apart(picture.RGBAAt(at.X, at.Y), color.RGBA(magenta())) <= 3 {
			outlined = 1
		}
		// The shape is known only to the nearest pixel.
		switch d := distance(at); {
		case d == 0:
			if shape.RGBAAt(at.X, at.Y+1) != color.RGBA(background) { // the outline may lie half a pixel above the floor
				area, covered = area+1, covered+outlined
			}
		case d <= width-1:
			band, gaps = band+1, gaps+1-outlined
		case d > width+1.5:
			strays += outlined
		}
	}
	if band == 0 || gaps > band/100 || strays > 0 || float64(covered) > innerShare*float64(area) {
		t.Errorf("%s: the outline misses %d of its %d pixels, has %d too far out, and covers %d of the shape's %d", what, gaps, band, strays, covered, area)
	}
}

func TestAnOutlineKeepsItsWidthAroundAnyShape(t *testing.T) {
	solid, hole := grey(255), color.NRGBA{}
	frame := card{
		material: unlit(object{"baseColorTexture": object{"index": 0}}, object{"alphaMode": "MASK"}), sampler: object{"magFilter": 9728},
		pixels: [][]color.NRGBA{{solid, solid, solid}, {solid, hole, solid}, {solid, solid, solid}},
	}
	device := gputest.Open(t)
	for name, c := range map[string]struct {
		model     *scene.Model
		transform mgl32.Mat4
	}{
		"a card with no normals": {strips(3), mgl32.HomogRotate3DZ(0.4).Mul4(mgl32.HomogRotate3DY(1))},
		"a mirrored card":        {strips(1), mgl32.Scale3D(-1, 1, 1)},
		"a cut-out":              {frame.model(), mgl32.Ident4()},
	} {
		for _, budget := range []int{0, 1} {
			options := bare()
			options.SkinBudget = budget
			offscreen, crowd := newOffscreen(t, device, 128, options), crowdOf(c.model, scene.Spawn{Transform: c.transform})
			for distance, width := range map[float32]float32{20: 2, 25: 3, 60: 5, 30: 12} {
				s := studio(crowd)
				s.Camera.Eye[2] = distance
				setLook(t, crowd, 0, scene.Look{})
				shape := shoot(t, offscreen, s)
				setLook(t, crowd, 0, scene.Look{Outline: width, OutlineColor: magenta()})
				checkOutline(t, fmt.Sprint(name, " at ", distance), shoot(t, offscreen, s), shape, s.Background, float64(width), 0)
			}
		}
	}
}

func TestAnOutlineGoesAroundFeetOnTheGround(t *testing.T) {
	device, crowd := gputest.Open(t), parade(t, 1)
	s := studio(crowd)
	s.Sun, s.Camera = scene.Sun{}, scene.Camera{Eye: mgl32.Vec3{0, 3.5, 1.5}, Target: mgl32.Vec3{-1, 0.8, -1}}
	shape := shoot(t, newOffscreen(t, device, 200, bare()), s)
	setLook(t, crowd, 0, scene.Look{Outline: 3, OutlineColor: magenta()})
	checkOutline(t, "a figure", shoot(t, newOffscreen(t, device, 200, render.Options{Samples: 1}), s), shape, s.Background, 3, 0.02)
}

func TestAnOutlineNeedsNoStencilInAHostsPass(t *testing.T) {
	draw := func(r *render.Renderer, _ *gpu.Recorder, cmd vk.CommandBuffer) { check(t, r.Draw(cmd)) }
	for _, reversed := range []bool{false, true} {
		e := newEngine(t, false, false, render.Target{ColorFormat: vk.Format(gpu.RGBA8), ReversedDepth: reversed})
		for name, projection := range map[string]mgl32.Mat4{"off centre": mgl32.Frustum(-0.2, 0.4, -0.2, 0.2, 1, 30), "orthographic": mgl32.Ortho(-3, 2, -2, 2, -5, 30)} {
			crowd := cardsOf(1, 0, 0, mgl32.Vec3{})
			s := studio(crowd)
			s.Camera = scene.Camera{ViewMatrix: mgl32.LookAtV(mgl32.Vec3{2, 1, 10}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}), ProjectionMatrix: toVulkan(projection, reversed)}
			shape := asPicture(bytes.Clone(e.shoot(s, image.Rect(0, 0, side, side), draw)))
			setLook(t, crowd, 0, scene.Look{Outline: 3, OutlineColor: magenta()})
			checkOutline(t, name, asPicture(e.shoot(s, image.Rect(0, 0, side, side), draw)), shape, grey(0), 3, 0)
		}
	}
}

func TestOnlyTheShownPartsOfThoseWithAnOutlineAreDrawnAgain(t *testing.T) {
	model := strips(4)
	crowd, offscreen := stacked(model, 16), newOffscreen(t, gputest.Open(t), side, bare())
	look := wearing(model, scene.OutfitOptions{Hide: []string{"0"}, Variants: []string{"green"}})
	look.Outline = 2
	setLook(t, crowd, 5, look)
	shoot(t, offscreen, studio(crowd))
	const copies = 8
	if got, want := offscreen.Stats().Triangles, 15*8+(1+copies)*6; got != want {
		t.Errorf("%d triangles were drawn, want %d", got, want)
	}
}
