package render_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

// strangers counts the pixels whose colour is nowhere within one pixel in another picture.
func strangers(picture, other *image.RGBA) (count int) {
	for y := 1; y < picture.Rect.Dy()-1; y++ {
		for x := 1; x < picture.Rect.Dx()-1; x++ {
			nearest := 255
			for i := range 9 {
				nearest = min(nearest, apart(picture.RGBAAt(x, y), other.RGBAAt(x+i%3-1, y+i/3-1)))
			}
			if nearest > 64 {
				count++
			}
		}
	}
	return count
}

func TestDetailLevelsDrawMuchTheSamePictureWithFewerTriangles(t *testing.T) {
	device, s := gputest.Open(t), &scene.Scene{Crowds: []*scene.Crowd{parade(t, 5)}}
	options := render.Options{Samples: 4, NoGround: true, NoShadows: true}
	simple := newOffscreen(t, device, 300, options)
	options.FullDetail = true
	full := newOffscreen(t, device, 300, options)
	want := shoot(t, full, s)
	covered := differing(want, shoot(t, simple, &scene.Scene{}), 8)
	if changed := strangers(shoot(t, simple, s), want); changed > covered/50 {
		t.Errorf("of the crowd's %d pixels, %d show what is not within a pixel of them at full detail", covered, changed)
	}
	if few, all := simple.Stats().Triangles, full.Stats().Triangles; few > all/3 {
		t.Errorf("%d of %d triangles were drawn", few, all)
	}
}

func TestALevelDoesNotFlickerAtItsBoundary(t *testing.T) {
	offscreen, s := newOffscreen(t, gputest.Open(t), 200, bare()), &scene.Scene{Crowds: []*scene.Crowd{parade(t, 1)}}
	trianglesAt := func(distance float32) int {
		s.Camera = scene.Camera{Eye: mgl32.Vec3{0, 1, distance}, Target: mgl32.Vec3{0, 1, 0}}
		check(t, offscreen.Draw(s))
		check(t, offscreen.Wait())
		return offscreen.Stats().Triangles
	}
	// Back away until the level changes, then sway about that point.
	distance := float32(10)
	for start := trianglesAt(distance); trianglesAt(distance) == start; distance *= 1.02 {
		if distance > 100 {
			t.Fatal("the level never changed")
		}
	}
	settled := trianglesAt(distance)
	for _, sway := range []float32{0.95, 1.02, 0.95} {
		if got := trianglesAt(distance * sway); got != settled {
			t.Errorf("at %v of the boundary there are %d triangles, not %d", sway, got, settled)
		}
	}
	if got := trianglesAt(distance * 0.7); got <= settled {
		t.Errorf("well inside the boundary there are still %d triangles", got)
	}
}

func TestDrawCallsDoNotGrowWithTheCrowd(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), 8, bare())
	calls := func(across int) int {
		shoot(t, offscreen, &scene.Scene{Crowds: []*scene.Crowd{parade(t, across)}})
		return offscreen.Stats().DrawCalls
	}
	if one, some, many := calls(1), calls(20), calls(40); many != some || many > one+3 {
		t.Errorf("one character takes %d draws, 400 take %d and 1,600 take %d; packed triangles, baked poses and impostors may each add one", one, some, many)
	}
}

func TestAClosedDoubleSidedShapeShowsFromInsideToo(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), side, bare())
	// As a strip, these four corners and the first two again are a tetrahedron.
	corners := []float32{1, 1, 1, -1, 1, -1, -1, -1, 1, 1, -1, -1, 1, 1, 1, -1, 1, -1}
	shape := card{material: unlit(nil, object{"doubleSided": true}), vertices: 6, attributes: map[string][]float32{"POSITION": corners, "NORMAL": nil, "TEXCOORD_0": nil}}
	for _, mirror := range []float32{1, -1} {
		s := studio(crowdOf(shape.model(), scene.Spawn{Transform: mgl32.Scale3D(mirror, 1, 1)}))
		expect(t, "from outside", shoot(t, offscreen, s), middle, middle, grey(255))
		s.Camera.Eye = mgl32.Vec3{0, 0, 0.1}
		expect(t, "from inside", shoot(t, offscreen, s), middle, middle, grey(255))
	}
}
