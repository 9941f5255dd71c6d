package render_test

import (
	"image"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

// totalChange is how far apart two pictures' pixels are, summed and counted in whole changes from black to white.
func totalChange(a, b *image.RGBA) (sum float64) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			sum += float64(apart(a.RGBAAt(x, y), b.RGBAAt(x, y))) / 255
		}
	}
	return sum
}

// The lens zooms in on a walking crowd, from where all are impostors to where none is. The same film is made of meshes.
func TestNothingPopsInASlowZoom(t *testing.T) {
	const frames, size = 16, 160
	crowd, s := impostorParade(t)
	device, options := gputest.Open(t), render.Options{Samples: 1, NoGround: true}
	sprites := newOffscreen(t, device, size, options)
	meshes := newOffscreen(t, device, size, fineMeshes(options))
	var last [2]*image.RGBA
	var counts []int
	empty, most := emptyPicture(t, meshes, s), [3]float64{}
	for frame := range frames {
		s.Camera.FieldOfView = 0.07 * float32(math.Pow(0.97, float64(frame)))
		check(t, crowd.Step(1.0/30))
		got, want := shoot(t, sprites, s), shoot(t, meshes, s)
		counts = append(counts, 100*sprites.Stats().Impostors/sprites.Stats().Visible)
		if counts[frame] > 50 { // the levels of detail have their own tests
			area, colour := imprintOf(got, empty).gaps(imprintOf(want, empty))
			most[0], most[1] = max(most[0], area), max(most[1], colour)
		}
		if frame > 0 {
			most[2] = max(most[2], totalChange(last[0], got)/totalChange(last[1], want))
		}
		last = [2]*image.RGBA{got, want}
	}
	if counts[0] < 95 || counts[frames-1] > 0 {
		t.Fatalf("the zoom misses the change: the shares of impostors are %v%%", counts)
	}
	if most[0] > 0.05 || most[1] > 3 || most[2] > 1.25 {
		t.Errorf("beside meshes, a frame's area is off by %.1f%%, its colour by %.1f levels, and it changes %.2f times as much", 100*most[0], most[1], most[2])
	}
}

// With a large error allowed, sprites are large enough to hold each pixel of their outlines to it.
func TestImpostorsStayWithinTheAllowedError(t *testing.T) {
	const allowed, size = 3, 512
	crowd, s := impostorParade(t)
	for i, character := range everyone(crowd) {
		check(t, crowd.Set(character, "speed", 1+float32(i%7)/7))
	}
	device, options := gputest.Open(t), bare()
	options.LODError, s.Camera.FieldOfView = allowed, 0.065
	check(t, crowd.Step(0.3))
	sprites := newOffscreen(t, device, size, options)
	got, stats := shoot(t, sprites, s), sprites.Stats()
	if again := shoot(t, newOffscreen(t, device, size, options), s); differing(got, again, 0) > 0 || stats.Impostors < stats.Visible/2 {
		t.Fatalf("%d of %d were impostors, and %d pixels differ in a second renderer", stats.Impostors, stats.Visible, differing(got, again, 0))
	}
	options.FullDetail = true
	want := shoot(t, newOffscreen(t, device, size, options), s)
	covered := func(p *image.RGBA, x, y int) bool { return p.RGBAAt(x, y) != want.RGBAAt(0, 0) }
	for _, pair := range [...][2]*image.RGBA{{got, want}, {want, got}} {
		for i := range size * size {
			x, y := i%size, i/size
			near := !covered(pair[0], x, y)
			for k := 0; !near && k < (2*allowed+1)*(2*allowed+1); k++ {
				near = covered(pair[1], x+k%(2*allowed+1)-allowed, y+k/(2*allowed+1)-allowed)
			}
			if !near {
				t.Fatalf("the pixel at %d, %d is over %d from the other picture's outline", x, y, allowed)
			}
		}
	}
}

func TestALayerCountsAsFarAsItMovesAnImpostor(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), 160, bare())
	for name, c := range map[string]struct {
		layer       graph.Layer
		fieldOfView float32
		want        int
	}{
		"breathing":    {graph.Layer{BlendType: graph.Additive, ReferenceClip: "Idle", States: []graph.State{{Name: "Idle"}}}, 0.09, impostorCount},
		"waving":       {graph.Layer{Mask: graph.Mask{"Spine": {Children: true}}, States: []graph.State{{Name: "Wave"}}}, 0.09, 0},
		"waving, afar": {graph.Layer{Mask: graph.Mask{"Spine": {Children: true}}, States: []graph.State{{Name: "Wave"}}}, 0.7, impostorCount},
	} {
		_, s := impostorParade(t)
		definition := graph.Blend("speed", "Walk")
		c.layer.Name, definition.Layers = "Upper", append(definition.Layers, graph.Layer{})
		definition.Layers[1] = c.layer
		crowd := must(scene.NewCrowd(s.Crowds[0].Model(), must(graph.Compile(definition)), graph.Options{}))
		for _, character := range everyone(s.Crowds[0]) {
			must(crowd.Add(scene.Spawn{Transform: must(s.Crowds[0].Transform(character))}))
		}
		check(t, crowd.Step(0.4))
		s.Crowds[0], s.Camera.FieldOfView = crowd, c.fieldOfView
		if shoot(t, offscreen, s); offscreen.Stats().Impostors != c.want {
			t.Errorf("%s, %d were impostors, want %d", name, offscreen.Stats().Impostors, c.want)
		}
	}
}

func TestImpostorsCastTheShadowsThatMeshesDo(t *testing.T) {
	_, s := impostorParade(t)
	s.Sun.From, s.Ground.Grid = mgl32.Vec3{1, 0.6, 0.2}, -1
	device, options := gputest.Open(t), render.Options{Samples: 1}
	sprites := newOffscreen(t, device, 192, options)
	got, stats := shoot(t, sprites, s), sprites.Stats()
	options.FullDetail = true
	want := shoot(t, newOffscreen(t, device, 192, options), s)
	options.NoShadows = true
	unshadowed := shoot(t, newOffscreen(t, device, 192, options), s)
	light := func(p *image.RGBA) (sum float64) {
		for _, level := range p.Pix {
			sum += float64(level)
		}
		return sum
	}
	share := (light(unshadowed) - light(got)) / (light(unshadowed) - light(want))
	if math.Abs(share-1) > 0.06 || stats.ShadowTriangles > 4*impostorCount {
		t.Errorf("%d triangles took away %.2f times as much light as meshes do", stats.ShadowTriangles, share)
	}
}

func TestEveryModelsImpostorsKeepItsAreaAndColour(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws a crowd of each reference model at full detail")
	}
	testenv.Shared(t, "assets")
	device, options := gputest.Open(t), render.Options{Samples: 1, NoGround: true, NoShadows: true}
	sprites := newOffscreen(t, device, 192, options)
	options.FullDetail = true
	meshes := newOffscreen(t, device, 192, options)
	for _, path := range referenceModels(t) {
		if strings.Contains(path, "variants") {
			continue // the same models, stored in other ways
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			model, err := scene.Load(testenv.Shared(t, path), scene.LoadOptions{})
			if err != nil {
				return // it is there to be refused
			}
			defer sprites.Unload(model)
			defer meshes.Unload(model)
			s := midClip(t, model)
			s.Camera.Eye, s.Camera.FieldOfView = mgl32.Rotate3DX(-0.3).Mul3x1(s.Camera.Eye), 0.24
			got := shoot(t, sprites, s)
			if sprites.Stats().Impostors == 0 {
				if len(model.Rig().Clips) > 0 && sprites.Stats().Triangles > 0 {
					t.Error("it has no impostors")
				}
				return
			}
			// They are compared where they take over, since a mesh's mipmaps bleed more and more beyond that.
			for nearer := *s; nearer.Camera.FieldOfView > 0.08; {
				nearer.Camera.FieldOfView *= 0.9
				picture := shoot(t, sprites, &nearer)
				if stats := sprites.Stats(); stats.Impostors < stats.Visible*3/4 {
					break
				}
				got, *s = picture, nearer
			}
			want, empty := shoot(t, meshes, s), emptyPicture(t, meshes, s)
			area, colour := imprintOf(got, empty).gaps(imprintOf(want, empty))
			if area > 0.08 || colour > 8 {
				keepCharts(t, got, want)
				t.Errorf("their area is off by %.1f%%, and their colour by %.1f levels", 100*area, colour)
			}
		})
	}
}
