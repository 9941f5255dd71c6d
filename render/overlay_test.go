package render_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

// speckle gives a rectangle's pixels random opaque colours, and leaves a third of them clear.
func speckle(overlay *image.RGBA, within image.Rectangle, random *rand.Rand) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			bits := random.Uint32()
			if overlay.SetRGBA(x, y, color.RGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), 255}); bits>>24 < 85 {
				overlay.SetRGBA(x, y, color.RGBA{})
			}
		}
	}
}

func laidOver(picture, overlay *image.RGBA) []byte {
	both := &image.RGBA{Pix: slices.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect}
	draw.Draw(both, overlay.Rect, overlay, overlay.Rect.Min, draw.Over)
	return both.Pix
}

func TestAnOverlayIsExact(t *testing.T) {
	device := gputest.OpenForced(t, gpu.Force{NonCoherent: true, DirtyMemory: true})
	s := &scene.Scene{Crowds: []*scene.Crowd{crowdOf(card{material: matt(nil, nil)}.model(), scene.Spawn{})}, Exposure: 3}
	for i := range 4 {
		samples, format := []int{1, 4}[i%2], []gpu.Format{gpu.RGBA8SRGB, gpu.RGBA8}[i/2]
		o := must(render.NewOffscreenIn(device, 150, 101, format, render.Options{Samples: samples, NoShadows: true, NoGround: true}))
		defer o.Close()
		check(t, o.Draw(s))
		plain, random := must(o.Image()), rand.New(rand.NewPCG(1, 2))
		large := image.NewRGBA(image.Rect(-40, -7, 300, 200))
		speckle(large, large.Rect, random)
		part := func(x0, y0, x1, y1 int) *image.RGBA { return large.SubImage(image.Rect(x0, y0, x1, y1)).(*image.RGBA) }
		for _, overlay := range []*image.RGBA{large, part(0, 0, 150, 101), part(13, 21, 90, 70), part(14, 25, 91, 74), part(149, 100, 300, 200), part(200, 0, 300, 9), {}} {
			check(t, o.SetOverlay(overlay))
			for range 4 { // with frames in flight, each with changes of its own
				at := image.Pt(random.IntN(150), random.IntN(100))
				draw.Draw(large, image.Rect(0, 0, 70, 70).Add(at).Sub(image.Pt(50, 50)), image.Transparent, image.Point{}, draw.Src)
				speckle(large, image.Rect(0, 0, 20, 9).Add(at), random)
				check(t, o.Draw(s))
			}
			want := laidOver(plain, overlay)
			speckle(large, image.Rect(30, 30, 50, 50), random) // too late for the frame
			if !bytes.Equal(must(o.Image()).Pix, want) {
				t.Errorf("with %d samples in format %d, an overlay of %v is not drawn exactly", samples, format, overlay.Rect)
			}
		}
		check(t, o.SetOverlay(nil))
		if check(t, o.Draw(s)); !bytes.Equal(must(o.Image()).Pix, plain.Pix) {
			t.Error("an overlay that was taken away still shows")
		}
	}
}

func TestAnOverlayIsUploadedWhereItChanged(t *testing.T) {
	o := must(render.NewOffscreen(gputest.Open(t), 256, 128, render.Options{NoGround: true}))
	defer o.Close()
	s, overlay := &scene.Scene{Background: grey(255)}, image.NewRGBA(image.Rect(0, 0, 256, 128))
	check(t, o.SetOverlay(overlay))
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(overlay, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	const tile = 32 * 32 * 4
	for _, step := range []struct {
		name string
		do   func()
		want int
	}{
		{"clear", func() {}, 0},
		{"filled", func() { fill(overlay.Rect, color.Black) }, len(overlay.Pix)},
		{"filled again", func() { fill(overlay.Rect, color.Black) }, 0},
		{"two far corners", func() { overlay.Pix[0], overlay.Pix[len(overlay.Pix)-2] = 1, 1 }, 2 * tile},
		{"one half-clear pixel", func() { clear(overlay.Pix); overlay.SetRGBA(40, 40, color.RGBA{R: 128, A: 128}) }, tile},
	} {
		step.do()
		if check(t, o.Draw(s)); o.Stats().OverlayBytes != step.want {
			t.Errorf("%s: %d bytes were uploaded, want %d", step.name, o.Stats().OverlayBytes, step.want)
		}
	}
	// Half of white's light is 187.
	if got := must(o.Image()).RGBAAt(40, 40); got.R != 255 || got.G < 186 || got.G > 188 || got.A != 255 {
		t.Errorf("half-clear red over white is %v", got)
	}
	if n := testing.AllocsPerRun(10, func() { overlay.Pix[3]++; check(t, o.Draw(s)) }); n != 0 {
		t.Errorf("a frame with an overlay allocates %v times", n)
	}
	overlay.Pix = overlay.Pix[:100]
	if o.Draw(s) == nil {
		t.Error("an image with too few bytes was drawn")
	}
}

func TestAHooksErrorEndsOnlyItsFrame(t *testing.T) {
	o := must(render.NewOffscreen(gputest.Open(t), side, side, render.Options{NoGround: true}))
	defer o.Close()
	s, overlay, refusal := &scene.Scene{}, image.NewRGBA(image.Rect(0, 0, side, side)), errors.New("no")
	check(t, o.Draw(s))
	plain := must(o.Image())
	check(t, o.SetOverlay(overlay))
	refuse := func(render.Frame) error { return refusal }
	for i, hooks := range []render.Hooks{{BeforePass: refuse}, {InPass: refuse}} {
		speckle(overlay, overlay.Rect, rand.New(rand.NewPCG(1, uint64(i))))
		if o.SetHooks(hooks); !errors.Is(o.Draw(s), refusal) {
			t.Error("Draw hides a hook's error")
		}
		o.SetHooks(render.Hooks{})
		if check(t, o.Draw(s)); !bytes.Equal(must(o.Image()).Pix, laidOver(plain, overlay)) {
			t.Error("the frame after a hook's error is wrong")
		}
	}
}

func TestAHookDrawsBetweenTheSceneAndTheOverlay(t *testing.T) {
	device, options := gputest.Open(t), bare()
	options.Samples = 4
	own, o := hidden.Of(device), newOffscreen(t, device, side, options)
	if physical, logical := device.Handles(); uintptr(physical) != own.Handles.Physical || uintptr(logical) != own.Handles.Device {
		t.Error("the device gives the wrong handles")
	}
	target := o.Target()
	frames, wall := owned(t, must(own.NewFrames(target.FramesInFlight))), owned(t, must(own.NewGraphicsPipeline(gpu.GraphicsDesc{
		Layout: owned(t, must(own.NewPipelineLayout(gpu.Vertex, 64))),
		Vertex: must(os.ReadFile("testdata/wall.vert.spv")), Fragment: must(os.ReadFile("testdata/wall.frag.spv")),
		Pass: uint64(target.RenderPass), Samples: target.Samples, DepthTest: gpu.Greater,
	})))
	buffer := owned(t, must(own.NewBuffer(16, 0, gpu.DeviceLocal)))
	o.SetHooks(render.Hooks{
		BeforePass: func(f render.Frame) error {
			check(t, frames.Begin(f.Slot))
			frames.Record(gpu.CommandBuffer(f.Commands)).Fill(buffer, 0, 16, 7) // validation refuses this in a pass
			return nil
		},
		InPass: func(f render.Frame) error {
			rec := frames.Record(gpu.CommandBuffer(f.Commands))
			rec.BindPipeline(wall)
			rec.Push(gpu.BytesOf(&f.ViewProjection))
			rec.Draw(3, 1, 0, 0)
			rec.Viewport(0, 0, f.Size.X/2, 1)
			return frames.End()
		},
	})
	overlay := image.NewRGBA(image.Rect(0, 0, side, side))
	overlay.Set(5, 50, color.White)
	check(t, o.SetOverlay(overlay))
	// The upper card is just before the hook's wall, which fills the left half, and the lower just behind it.
	picture := shoot(t, o, studio(cardsOf(1, 0, 0, mgl32.Vec3{0, 1, 0.02}, mgl32.Vec3{0, -1, -0.02})))
	expect(t, "the nearer card", picture, 10, 10, rgb(255, 0, 0))
	expect(t, "the wall", picture, 10, 50, rgb(0, 255, 0))
	expect(t, "the further card", picture, 50, 50, rgb(255, 0, 0))
	expect(t, "the overlay", picture, 5, 50, grey(255))
}

func BenchmarkAnUnchangedOverlay(b *testing.B) {
	o := must(render.NewOffscreen(gputest.Open(b), 1920, 1080, render.Options{NoGround: true}))
	defer o.Close()
	overlay := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	clear(overlay.Pix)
	speckle(overlay, image.Rect(0, 0, 400, 100), rand.New(rand.NewPCG(1, 2)))
	for name, shown := range map[string]*image.RGBA{"none": nil, "a panel": overlay} {
		b.Run(name, func(b *testing.B) {
			check(b, o.SetOverlay(shown))
			for b.Loop() {
				check(b, errors.Join(o.Draw(&scene.Scene{}), o.Wait()))
			}
		})
	}
}
