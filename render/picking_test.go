package render_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func TestPicksAgreeWithThePicture(t *testing.T) {
	const width, height = 180, 120
	device := gputest.Open(t)
	step := 1 / float32(int(1)<<hidden.Of(device).Limits.SubpixelBits)
	offscreen := must(render.NewOffscreen(device, width, height, render.Options{Samples: 1, NoGround: true, NoShadows: true, FullDetail: true}))
	t.Cleanup(offscreen.Close)
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	screen := must(scene.NewModel("screen", scene.Mesh{
		Positions: []mgl32.Vec3{{-1.5, 0, 0}, {0.3, 0.1, 0}, {-0.4, 1.5, 0}}, Material: scene.Material{Color: color.NRGBA(red), Unlit: true},
	}))
	s := &scene.Scene{Crowds: []*scene.Crowd{parade(t, 2)}, Scenery: &scene.Scenery{}, Background: color.NRGBA(blue)}
	// The first two show their fronts, and the last its back.
	for _, place := range []mgl32.Mat4{mgl32.Translate3D(0, 0, 1.5), mgl32.Scale3D(-1.5, 1, 1), mgl32.Translate3D(0, 0, 2).Mul4(mgl32.HomogRotate3DY(3))} {
		must(s.Scenery.Add(screen, place))
	}
	eye, target, reversed := mgl32.Vec3{1.5, 2, 4.5}, mgl32.Vec3{0, 0.8, 0}, offscreen.Target().ReversedDepth
	lookAt := mgl32.LookAtV(eye, target, mgl32.Vec3{0, 1, 0})
	for name, camera := range map[string]scene.Camera{
		"look-at":      {Eye: eye, Target: target, Up: mgl32.Vec3{0.2, 1, 0}, FieldOfView: 0.6},
		"cut short":    {Eye: eye, Target: target, Near: 3.6, Far: 5.6},
		"off centre":   {ViewMatrix: lookAt, ProjectionMatrix: toVulkan(mgl32.Frustum(-0.6, 0.4, -0.3, 0.35, 1, 20), reversed)},
		"orthographic": {ViewMatrix: lookAt, ProjectionMatrix: toVulkan(mgl32.Ortho(-2, 2.5, -1.5, 1.5, -3, 20), reversed)},
	} {
		s.Camera = camera
		picture, view := shoot(t, offscreen, s), must(camera.Viewport(width, height))
		const nothing, prop, character = 0, 1, 2
		var counts [3][3]int // by what shows, and then by what is picked
		for i := range width * height {
			shown, picked := character, nothing
			switch pixel := picture.RGBAAt(i%width, i/width); {
			case apart(pixel, blue) <= 1:
				shown = nothing
			case apart(pixel, red) <= 1:
				shown = prop
			}
			// A rasteriser snaps vertices to its grid, so an edge may lie a step of that to either side.
			for _, off := range []mgl32.Vec2{{}, {step, step}, {step, -step}, {-step, step}, {-step, -step}} {
				kind := nothing
				if hit, found := s.Pick(view.Ray(off.Add(mgl32.Vec2{float32(i%width) + 0.5, float32(i/width) + 0.5})), nil); hit.Crowd != nil {
					kind = character
				} else if found {
					kind = prop
				}
				if off == (mgl32.Vec2{}) || kind == shown {
					picked = kind
				}
				if picked == shown || picked == character || shown == character {
					break
				}
			}
			counts[shown][picked]++
		}
		t.Logf("%s: %v", name, counts)
		// Capsules are a little larger than what they hold, but a triangle's edge is where it is drawn.
		drawn := counts[character][character]
		if min(drawn, counts[prop][prop]) < 500 || counts[nothing][prop]+counts[prop][nothing] > 0 ||
			counts[character][nothing]+counts[character][prop] > drawn/200 || counts[nothing][character]+counts[prop][character] > drawn/2 {
			t.Errorf("%s: the picks are not what shows", name)
		}
	}
}
