package render_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

// avenue is a long, thin crowd, which a camera at its near end needs every cascade for.
func avenue(t *testing.T) *scene.Scene {
	t.Helper()
	crowd := parade(t, 8)
	for i := range crowd.Len() {
		character, _ := crowd.At(i)
		check(t, crowd.SetTransform(character, mgl32.Translate3D(float32(i%4)*3-4.5, 0, -float32(i*i)/30)))
	}
	return &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 3, 3}, Target: mgl32.Vec3{0, 0, -10}}}
}

func TestCullingCastersNeverChangesThePicture(t *testing.T) {
	device, s, random := gputest.Open(t), avenue(t), rand.New(rand.NewPCG(3, 4))
	culled, whole := newOffscreen(t, device, 160, render.Options{}), newOffscreen(t, device, 160, render.Options{NoCulling: true})
	within := func(reach float32) float32 { return reach * (2*random.Float32() - 1) }
	some, all := 0, 0
	for round := range 12 {
		if round == 6 { // looks make lists of their own
			for i := range 9 {
				character, _ := s.Crowds[0].At(3 * i)
				check(t, s.Crowds[0].SetLook(character, scene.Look{NoShadow: i%2 == 0, Fade: float32(i%3) / 4}))
			}
		}
		if count := differing(shoot(t, culled, s), shoot(t, whole, s), 0); count > 0 {
			t.Errorf("with the sun at %v and the camera at %v, %d pixels differ", s.Sun.From, s.Camera.Eye, count)
		}
		some, all = some+culled.Stats().ShadowTriangles, all+whole.Stats().ShadowTriangles
		s.Sun.From = mgl32.Vec3{within(1), 0.1 + random.Float32(), within(1)}
		s.Camera = scene.Camera{Eye: mgl32.Vec3{within(6), 3 + within(2), within(8) - 4}, Target: mgl32.Vec3{within(8), 0, -12}}
	}
	if some == 0 || some > all/2 {
		t.Errorf("culling left %d triangles of %d in the shadow maps", some, all)
	}
}

func TestACasterIsDrawnOnlyWhereItsShadowIsRead(t *testing.T) {
	offscreen, s := newOffscreen(t, gputest.Open(t), 64, render.Options{FullDetail: true}), avenue(t)
	s.Camera.Eye[2] = -2
	shoot(t, offscreen, s)
	stats := offscreen.Stats()
	casts := stats.ShadowTriangles / (stats.Triangles / stats.Visible)
	// There are four cascades, and only those near the edge of one are in several.
	if casts < stats.Posed || casts >= 2*stats.Posed {
		t.Errorf("%d characters were drawn %d times into the shadow maps", stats.Posed, casts)
	}
	if stats.Posed == stats.Visible || stats.ComputeSkinned != stats.Visible {
		t.Errorf("of %d who were posed, %d were visible and %d went through the skin pass", stats.Posed, stats.Visible, stats.ComputeSkinned)
	}
}

func TestCoarseCastersShadeAsFullOnesDo(t *testing.T) {
	device, s := gputest.Open(t), avenue(t)
	s.Camera.FieldOfView = 0.5
	shot := func(options render.Options) (*render.Offscreen, int) {
		offscreen := newOffscreen(t, device, 900, options)
		shoot(t, offscreen, s)
		return offscreen, offscreen.Stats().ShadowTriangles
	}
	coarse, few := shot(render.Options{Samples: 1})
	full, many := shot(render.Options{Samples: 1, FullDetail: true})
	if seen := coarse.Stats().Triangles; few > seen || few > many/2 {
		t.Errorf("the shadow maps took %d triangles, the camera %d, and shadow maps at full detail %d", few, seen, many)
	}
	// What the camera's own levels change is measured without shadows.
	plain, _ := shot(render.Options{Samples: 1, NoShadows: true})
	plainFull, _ := shot(render.Options{Samples: 1, NoShadows: true, FullDetail: true})
	const tolerance = 25
	shaded := differing(must(full.Image()), must(plainFull.Image()), tolerance)
	wrong := differing(must(coarse.Image()), must(full.Image()), tolerance) - differing(must(plain.Image()), must(plainFull.Image()), tolerance)
	if wrong > shaded/100 {
		t.Errorf("shadows darken %d pixels, and coarser casters change %d", shaded, wrong)
	}
}

// A closed shape casts with its fronts alone. Its backs would leave lit whatever lies inside it.
func TestAClosedCasterShadesWhatIsInsideIt(t *testing.T) {
	corners := []float32{-3, 0, -2, 3, 0, -2, 0, 0, 4, 0, 3, 0} // of a tent that is sunk into the ground
	var positions []float32
	for _, corner := range []int{0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0} {
		positions = append(positions, corners[3*corner:][:3]...)
	}
	tent := card{
		material: matt(nil, object{"doubleSided": true}), vertices: 12,
		attributes: map[string][]float32{"POSITION": positions, "NORMAL": nil, "TEXCOORD_0": nil},
		edit:       func(d object) { d["meshes"].(list)[0].(object)["primitives"].(list)[0].(object)["mode"] = 4 },
	}.model()
	offscreen := newOffscreen(t, gputest.Open(t), side, render.Options{Samples: 1, NoSky: true, NoToneMapping: true, FullDetail: true})
	for _, mirror := range []float32{1, -1} {
		s := awning(matt(nil, nil))
		s.Crowds[0] = crowdOf(tent, scene.Spawn{Transform: mgl32.Translate3D(0, -0.5, 0).Mul4(mgl32.Scale3D(mirror, 1, 1))})
		expect(t, "the ground inside", shoot(t, offscreen, s), middle, middle, grey(0))
	}
}

func TestHowFarOneWandersOutOfViewLeavesShadowsAsSharp(t *testing.T) {
	offscreen, crowd := newOffscreen(t, gputest.Open(t), 300, render.Options{Samples: 1}), parade(t, 6)
	// The target is far off, so that it, and not the wanderer, sets the size of the ground.
	s := &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 8, 4}, Target: mgl32.Vec3{0, -72, -36}}, Ground: scene.Ground{Grid: -1}}
	wanderer := must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(0, 0, -25)}))
	want := shoot(t, offscreen, s)
	check(t, crowd.SetTransform(wanderer, mgl32.Translate3D(0, 0, -45)))
	if count := differing(want, shoot(t, offscreen, s), 8); count > 5 {
		t.Errorf("%d pixels changed", count)
	}
}
