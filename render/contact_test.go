package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// slab is a level square from -1 to 1 that faces up.
func slab() *scene.Model {
	return must(scene.NewModel("slab", scene.Mesh{
		Positions: []mgl32.Vec3{{-1, 0, -1}, {-1, 0, 1}, {1, 0, -1}, {1, 0, 1}}, Indices: []uint32{0, 1, 2, 2, 1, 3},
		Material: scene.Material{Color: grey(180)},
	}))
}

// A patch is what contact shadows take from a picture.
type patch struct {
	darkness float64 // summed over the pixels, in whole pixels of white
	centre   mgl32.Vec2
}

func patchBetween(plain, shaded *image.RGBA) (p patch) {
	var x, y float64
	for i := range len(plain.Pix) / 4 {
		taken := math.Abs(float64(plain.Pix[4*i+1])-float64(shaded.Pix[4*i+1])) / 255
		p.darkness, x, y = p.darkness+taken, x+taken*float64(i%plain.Rect.Dx()), y+taken*float64(i/plain.Rect.Dx())
	}
	p.centre = mgl32.Vec2{float32(x / p.darkness), float32(y / p.darkness)}
	return p
}

func contactOf(t *testing.T, offscreen *render.Offscreen, s *scene.Scene) patch {
	t.Helper()
	s.ContactShadows = 0
	plain := shoot(t, offscreen, s)
	s.ContactShadows = 1
	return patchBetween(plain, shoot(t, offscreen, s))
}

func TestAContactShadowFollowsItsCharacter(t *testing.T) {
	const size = 96
	offscreen, model := newOffscreen(t, gputest.Open(t), size, render.Options{Samples: 1, NoShadows: true}), figure()
	check(t, offscreen.Load(model))
	hips, floor := must(model.FindJoint("Hips")), slab()
	type stage struct {
		*scene.Scene
		crowd *scene.Crowd
		hero  graph.Character
	}
	measure := func(change func(stage) error) patch {
		crowd := crowdOf(model, scene.Spawn{})
		s := &scene.Scene{Crowds: []*scene.Crowd{crowd}, Scenery: &scene.Scenery{}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 3, 4}}, Ground: scene.Ground{Grid: -1}}
		check(t, change(stage{s, crowd, everyone(crowd)[0]}))
		return contactOf(t, offscreen, s)
	}
	moved := func(m mgl32.Mat4) func(stage) error {
		return func(s stage) error { return s.crowd.SetTransform(s.hero, m) }
	}
	wearing := func(look scene.Look) func(stage) error {
		return func(s stage) error { return s.crowd.SetLook(s.hero, look) }
	}
	posed := func(by mgl32.Vec3) func(stage) error {
		return func(s stage) error {
			return s.crowd.SetOverride(s.hero, scene.Override{Joint: hips, Translation: &by, Additive: true, Weight: 1})
		}
	}
	over := func(m mgl32.Mat4) func(stage) error {
		return func(s stage) (err error) {
			s.Ground.Height = -50
			_, err = s.Scenery.Add(floor, m.Mul4(mgl32.Scale3D(3, 1, 3)))
			return err
		}
	}
	standing := measure(moved(mgl32.Ident4()))
	if standing.darkness < 10 || standing.centre.Sub(mgl32.Vec2{size / 2, size / 2}).Len() > 4 {
		t.Fatalf("a standing character's shadow is %+v", standing)
	}
	for _, c := range []struct {
		name        string
		change      func(stage) error
		least, most float64
	}{
		{"on scenery", over(mgl32.Ident4()), 0.8, 1.25},
		{"on a slope", over(mgl32.HomogRotate3DZ(0.5)), 0.7, 1.3},
		{"under a roof", over(mgl32.Translate3D(0, 2, 0)), 0, 0},
		{"a little raised", moved(mgl32.Translate3D(0, 0.6, 0)), 0.2, 0.8},
		{"in mid-air", moved(mgl32.Translate3D(0, 1.3, 0)), 0, 0},
		{"lifted by its pose", posed(mgl32.Vec3{0, 1.3, 0}), 0, 0},
		{"mirrored", moved(mgl32.Scale3D(-1, 1, 1)), 0.9, 1.1},
		{"lying half buried", moved(mgl32.HomogRotate3DZ(math.Pi / 2)), 0.8, 2},
		{"of no size", moved(mgl32.Scale3D(0, 0, 0)), 0, 0},
		{"half faded", wearing(scene.Look{Fade: 0.5}), 0.3, 0.7},
		{"faded away", wearing(scene.Look{Fade: 1}), 0, 0},
		{"shadowless", wearing(scene.Look{NoShadow: true}), 0, 0},
		{"riding", func(s stage) error {
			carriers := crowdOf(model, scene.Spawn{Transform: mgl32.Translate3D(0, 2, 0)})
			s.Crowds = append(s.Crowds, carriers)
			return s.crowd.Attach(s.hero, scene.Mount{Crowd: carriers, Character: everyone(carriers)[0], Joint: hips})
		}, 0, 0},
	} {
		if share := measure(c.change).darkness / standing.darkness; share < c.least || share > c.most {
			t.Errorf("%s: the shadow is %.2f of a standing character's, want %v to %v", c.name, share, c.least, c.most)
		}
	}
	if lying := measure(moved(mgl32.Translate3D(0, 0.15, 0).Mul4(mgl32.HomogRotate3DX(-math.Pi / 2)))); !(lying.centre.Y() < standing.centre.Y()-5) {
		t.Errorf("the shadow of one who lies on its back is at %v, which is under its feet", lying.centre)
	}
	aside := measure(moved(mgl32.Translate3D(1, 0, 0)))
	for name, got := range map[string]patch{
		"a pose": measure(posed(mgl32.Vec3{1, 0, 0})),
		"a ragdoll far from its transform": measure(func(s stage) error {
			world := mgl32.Translate3D(1, 0, 0).Mul4(must(s.crowd.JointTransform(s.hero, hips)))
			check(t, s.crowd.SetTransform(s.hero, mgl32.Translate3D(40, 0, 0)))
			return s.crowd.SetJointTransforms(s.hero, []graph.JointID{hips}, []mgl32.Mat4{world}, 1)
		}),
	} {
		if !(got.centre.Sub(aside.centre).Len() < 1) {
			t.Errorf("%s put the shadow at %v, want %v", name, got.centre, aside.centre)
		}
	}
	for _, strength := range []float32{-1, 1.5, float32(math.NaN())} {
		if offscreen.Draw(&scene.Scene{ContactShadows: strength}) == nil {
			t.Errorf("contact shadows of %v were drawn", strength)
		}
	}
}

// The grid repeats many times under this crowd, which is wider than it and has more members than there are blobs.
func TestContactShadowsUnderALargeCrowd(t *testing.T) {
	const across, size = 100, 400
	pole := must(scene.NewModel("pole", scene.Mesh{Positions: []mgl32.Vec3{{0, 0, 0}, {0.01, 2, 0}, {0, 2, 0}}, Indices: []uint32{0, 1, 2}}))
	crowd := crowdOf(pole)
	for i := range across * across {
		must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(float32(i%across*2-across)+1.25, 0, float32(i/across*2-across)+1.25).Mul4(mgl32.Scale3D(1, 1.5, 1))}))
	}
	s := &scene.Scene{Crowds: []*scene.Crowd{crowd}, Ground: scene.Ground{Grid: -1}, Camera: scene.Camera{
		ViewMatrix: mgl32.LookAtV(mgl32.Vec3{0, 9, 0}, mgl32.Vec3{}, mgl32.Vec3{0, 0, -1}), ProjectionMatrix: toVulkan(mgl32.Ortho(-across, across, -across, across, 0, 20), true),
	}}
	offscreen := newOffscreen(t, gputest.OpenForced(t, gpu.Force{NonCoherent: true, DirtyMemory: true}), size, render.Options{Samples: 1, NoShadows: true, FullDetail: true})
	plain := shoot(t, offscreen, s)
	s.ContactShadows = 1
	shaded, count := shoot(t, offscreen, s), 0
	for i := range across * across {
		x, y := i%across*4, i/across*4
		if apart(plain.RGBAAt(x, y), shaded.RGBAAt(x, y)) > 0 {
			t.Fatalf("the ground between characters is shaded at %d, %d", x, y)
		}
		if apart(plain.RGBAAt(x+2, y+2), shaded.RGBAAt(x+2, y+2)) > 0 {
			count++
		} else if image.Pt(x, y).In(image.Rect(80, 80, 320, 320)) {
			t.Fatalf("the character at %d, %d has no shadow", x, y)
		}
	}
	if count < 7000 || count > 8192 {
		t.Errorf("%d characters have shadows, want nearly 8192", count)
	}
	if n := testing.AllocsPerRun(3, func() { check(t, offscreen.Draw(s)) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestContactShadowsAndFogInAHostsPass(t *testing.T) {
	s := &scene.Scene{Crowds: []*scene.Crowd{crowdOf(figure(), scene.Spawn{})}, Scenery: &scene.Scenery{}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 3, 4}}}
	must(s.Scenery.Add(slab(), mgl32.Scale3D(9, 1, 9)))
	e := newEngine(t, false, false, render.Target{ColorFormat: vk.Format(gpu.RGBA8), FramesInFlight: 3})
	shoot := func() *image.RGBA {
		return asPicture(e.shoot(s, image.Rect(0, 0, side, side), func(r *render.Renderer, _ *gpu.Recorder, cmd vk.CommandBuffer) { check(t, r.Draw(cmd)) }))
	}
	s.Fog = scene.Fog{Start: 5.5, End: 6.5, Color: rgb(10, 100, 200)}
	plain := shoot()
	expect(t, "the far floor", plain, 2, 2, s.Fog.Color)
	s.ContactShadows = 1
	if p := patchBetween(plain, shoot()); p.darkness < 3 || p.centre.Sub(mgl32.Vec2{side / 2, side / 2}).Len() > 5 {
		t.Errorf("the shadow is %+v", p)
	}
}

func BenchmarkContactShadows(b *testing.B) {
	s := &scene.Scene{Crowds: []*scene.Crowd{parade(b, 71)}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 25, 95}, Target: mgl32.Vec3{0, 0, 40}}}
	offscreen := must(render.NewOffscreen(gputest.Open(b), 1280, 720, render.Options{}))
	defer offscreen.Close()
	for _, c := range []struct {
		name     string
		strength float32
	}{{"off", 0}, {"on", 0.7}} {
		s.ContactShadows = c.strength
		shoot(b, offscreen, s)
		b.Run(c.name, func(b *testing.B) {
			recording := math.Inf(1)
			for b.Loop() {
				shoot(b, offscreen, s)
				recording = min(recording, offscreen.Stats().Record.Seconds())
			}
			b.ReportMetric(recording*1000, "ms-to-record")
		})
	}
}
