package render_test

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/vulkan"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// An engine plays a host: it owns a device, and lends the renderer only plain handles.
type engine struct {
	t      *testing.T
	own    *gpu.Device
	lent   *vk.Device
	target render.Target

	noCulling bool

	color, depth, resolve *gpu.Image
	framebuffer           *gpu.Framebuffer // nil with dynamic rendering
	wall                  *gpu.Pipeline
}

func lend(t *testing.T, own *gpu.Device) *vk.Device {
	h := own.Handles
	lent, err := vk.Adopt(vk.Host{
		Instance: vk.Instance(h.Instance), APIVersion: vk.HostRequirements().APIVersion, PhysicalDevice: vk.PhysicalDevice(h.Physical),
		Device: vk.LogicalDevice(h.Device), QueueFamily: h.QueueFamily, Enabled: vk.Features{DynamicRendering: own.Features.DynamicRendering},
	})
	check(t, err)
	t.Cleanup(func() { check(t, lent.Close()) })
	return lent
}

func owned[R gpu.Resource](t *testing.T, resource R) R {
	t.Cleanup(resource.Destroy)
	return resource
}

func newEngine(t *testing.T, dynamic, stencil bool, target render.Target) *engine {
	own := hidden.Of(gputest.OpenForced(t, gpu.Force{DynamicRendering: dynamic, DirtyMemory: true, Features: gpu.NoFeatures}))
	format, depthFormat := gpu.Format(target.ColorFormat), own.DepthFormat
	if stencil {
		if depthFormat = gpu.Depth24Stencil; !own.Supports(depthFormat, gpu.CanDepth) {
			depthFormat = gpu.Depth32FStencil
		}
		target.StencilFormat = vk.Format(depthFormat)
	}
	target.DepthFormat = vk.Format(depthFormat)
	attachment := func(format gpu.Format, usage gpu.ImageUsage, samples int) *gpu.Image {
		return owned(t, must(own.NewImage(gpu.ImageDesc{Width: side, Height: side, Format: format, Usage: usage, Samples: samples})))
	}
	e := &engine{t: t, own: own, lent: lend(t, own), target: target}
	e.color, e.depth = attachment(format, gpu.ColorUsage|gpu.CopyFromUsage, target.Samples), attachment(depthFormat, gpu.DepthUsage, target.Samples)
	if target.Samples > 1 {
		e.resolve = attachment(format, gpu.ColorUsage|gpu.CopyFromUsage, 1)
	}
	if !dynamic {
		pass := owned(t, must(own.NewRenderPass(gpu.PassDesc{Color: format, Depth: depthFormat, Samples: target.Samples})))
		e.target.RenderPass, e.framebuffer = vk.RenderPass(pass.Handle()), owned(t, must(pass.NewFramebuffer(e.color, e.depth, e.resolve)))
	}
	wall := gpu.GraphicsDesc{
		Layout: owned(t, must(own.NewPipelineLayout(gpu.Vertex, 64))),
		Vertex: must(os.ReadFile("testdata/wall.vert.spv")), Fragment: must(os.ReadFile("testdata/wall.frag.spv")),
		Pass: uint64(e.target.RenderPass), Samples: target.Samples, DepthTest: gpu.Less, DepthWrite: true,
		ColorFormat: format, DepthFormat: depthFormat, StencilFormat: gpu.Format(target.StencilFormat),
	}
	if target.ReversedDepth {
		wall.DepthTest = gpu.Greater
	}
	e.wall = owned(t, must(own.NewGraphicsPipeline(wall)))
	return e
}

// shoot draws more frames than fit in flight, and returns the last one's bytes.
func (e *engine) shoot(s *scene.Scene, viewport image.Rectangle, inPass func(*render.Renderer, *gpu.Recorder, vk.CommandBuffer)) []byte {
	t, slots := e.t, cmp.Or(e.target.FramesInFlight, 2)
	options := bare()
	options.NoShadows, options.Timing, options.NoCulling = false, true, e.noCulling
	renderer := must(render.New(e.lent, e.target, options))
	defer renderer.Close()
	frames, submitter := owned(t, must(e.own.NewFrames(slots))), owned(t, must(e.own.NewSubmitter(slots)))
	readback := owned(t, must(e.own.NewBuffer(side*side*e.color.Format.Size(), 0, gpu.Readback)))
	furthest := float32(1)
	if e.target.ReversedDepth {
		furthest = 0
	}
	for frame := range slots + 1 {
		slot := frame % slots
		cmd := must(submitter.Begin(slot))
		check(t, frames.Begin(slot))
		check(t, renderer.Prepare(vk.CommandBuffer(cmd), slot, s, viewport))
		rec, black := frames.Record(cmd), [4]float32{3: 1}
		end := rec.EndPass
		if e.framebuffer != nil {
			rec.BeginPass(e.framebuffer, black, furthest)
		} else {
			rec.BeginRendering(e.color, e.depth, e.resolve, black, furthest)
			end = rec.EndRendering
		}
		inPass(renderer, rec, vk.CommandBuffer(cmd))
		end()
		rec.CopyImage(readback, 0, cmp.Or(e.resolve, e.color), 0)
		rec.Use(readback.As(gpu.HostRead))
		check(t, errors.Join(frames.End(), submitter.Submit(slot, gpu.Sync{})))
	}
	check(t, errors.Join(submitter.WaitAll(), renderer.Idle(), readback.Invalidate(0, readback.Size())))
	return readback.Bytes()
}

func asPicture(pixels []byte) *image.RGBA {
	return &image.RGBA{Pix: pixels, Stride: 4 * side, Rect: image.Rect(0, 0, side, side)}
}

// toVulkan converts one of mathgl's projections, which are OpenGL's.
func toVulkan(projection mgl32.Mat4, reversedDepth bool) mgl32.Mat4 {
	depth := float32(0.5)
	if reversedDepth {
		depth = -0.5
	}
	return mgl32.Translate3D(0, 0, 0.5).Mul4(mgl32.Scale3D(1, -1, depth)).Mul4(projection)
}

func cardsOf(r, g, b float32, at ...mgl32.Vec3) *scene.Crowd {
	crowd := crowdOf(card{material: unlit(object{"baseColorFactor": list{r, g, b, 1}}, nil)}.model())
	for _, p := range at {
		must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(p.Elem())}))
	}
	return crowd
}

func TestHostAndCrowdHideEachOther(t *testing.T) {
	red, green, black := color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, grey(0)
	for bits := range 8 {
		dynamic, multisampled, reversed := bits&1 != 0, bits&2 != 0, bits&4 != 0
		t.Run(fmt.Sprintf("dynamic=%v,MSAA=%v,reversed=%v", dynamic, multisampled, reversed), func(t *testing.T) {
			target := render.Target{ColorFormat: vk.Format(gpu.RGBA8), ReversedDepth: reversed, FramesInFlight: 1 + bits%3}
			if multisampled {
				target.Samples = 4
			}
			e := newEngine(t, dynamic, multisampled != reversed, target)
			for hostFirst, projection := range map[bool]mgl32.Mat4{true: mgl32.Frustum(-0.2, 0.3, -0.25, 0.25, 1, 30), false: mgl32.Ortho(-3, 2, -2.5, 2.5, -5, 30)} {
				// The upper card is just before the host's wall, and the lower just behind it.
				s := studio(cardsOf(1, 0, 0, mgl32.Vec3{0, 1.1, 0.02}, mgl32.Vec3{0, -1.1, -0.02}))
				s.Camera = scene.Camera{ViewMatrix: mgl32.LookAtV(mgl32.Vec3{2, 1, 10}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}), ProjectionMatrix: toVulkan(projection, reversed)}
				toClip := s.Camera.ProjectionMatrix.Mul4(s.Camera.ViewMatrix)
				picture := asPicture(e.shoot(s, image.Rect(0, 0, side, side), func(r *render.Renderer, rec *gpu.Recorder, cmd vk.CommandBuffer) {
					if !hostFirst {
						check(t, r.Draw(cmd))
					}
					rec.BindPipeline(e.wall)
					rec.Push(gpu.BytesOf(&toClip))
					rec.Draw(3, 1, 0, 0)
					if hostFirst {
						check(t, r.Draw(cmd))
					}
				}))
				for at, want := range map[mgl32.Vec3]color.NRGBA{{-0.5, 1}: red, {-0.5, -1}: green, {0.5, -1}: red, {-1.5, 1}: green, {1.5, 1}: black} {
					p := mgl32.TransformCoordinate(at, toClip)
					expect(t, fmt.Sprint(at, " host first: ", hostFirst), picture, int((p[0]+1)*side/2), int((p[1]+1)*side/2), want)
				}
			}
		})
	}
}

func TestColoursSuitTheHostsFormat(t *testing.T) {
	const half, packedFloats = 0x3800, 122 // 0.5 in 16 bits; B10G11R11_UFLOAT_PACK32
	for _, c := range []struct {
		format gpu.Format
		linear bool
		red    func([]byte) int
		want   int
	}{
		{gpu.RGBA8, false, func(p []byte) int { return int(p[0]) }, 188},
		{gpu.RGBA8, true, func(p []byte) int { return int(p[0]) }, 128},
		{gpu.BGRA8SRGB, false, func(p []byte) int { return int(p[2]) }, 188},
		{gpu.RGBA16F, false, func(p []byte) int { return int(p[0]) | int(p[1])<<8 }, half},
	} {
		e := newEngine(t, true, false, render.Target{ColorFormat: vk.Format(c.format), Linear: c.linear})
		pixels := e.shoot(studio(cardsOf(0.5, 0, 0, mgl32.Vec3{})), image.Rect(side/2, 0, side, side/2), func(r *render.Renderer, _ *gpu.Recorder, cmd vk.CommandBuffer) {
			check(t, r.Draw(cmd))
		})
		at := func(x, y int) int { return c.red(pixels[(y*side+x)*c.format.Size():]) }
		if got := at(3*side/4, side/4); got < c.want-1 || got > c.want+1 || at(side/4, side/4) != 0 || at(3*side/4, 3*side/4) != 0 {
			t.Errorf("format %d, linear %v: red is %d, want %d, and only in the top right quarter", c.format, c.linear, got, c.want)
		}
	}
	if !gpu.Format(packedFloats).IsFloat() {
		t.Error("packed floats would be encoded as sRGB")
	}
}

func TestFlipYTakesAProjectionWithYUp(t *testing.T) {
	e := newEngine(t, false, false, render.Target{ColorFormat: vk.Format(gpu.RGBA8), FlipY: true})
	s := studio(cardsOf(1, 0, 0, mgl32.Vec3{0, 1, 0}))
	s.Camera.ProjectionMatrix = mgl32.Scale3D(1, -1, 1).Mul4(s.Camera.Projection(1, false))
	picture := asPicture(e.shoot(s, image.Rect(0, 0, side, side), func(r *render.Renderer, _ *gpu.Recorder, cmd vk.CommandBuffer) { check(t, r.Draw(cmd)) }))
	expect(t, "above", picture, side/2, side/4, color.NRGBA{R: 255, A: 255})
	expect(t, "below", picture, side/2, 3*side/4, grey(0))
}

// A narrow view is off centre, and has its own culling and cascades, yet must show its part of a wide one.
func TestShadowsAndCullingFollowAHostsMatrices(t *testing.T) {
	const wide, parts = 384, 3
	device, options := gputest.Open(t), render.Options{Samples: 1, FullDetail: true}
	whole, part := newOffscreen(t, device, wide, options), newOffscreen(t, device, wide/parts, options)
	options.NoShadows = true
	unshadowed := newOffscreen(t, device, wide/parts, options)
	s := &scene.Scene{Crowds: []*scene.Crowd{parade(t, 12)}, Ground: scene.Ground{Grid: -1}}
	s.Camera.ViewMatrix = mgl32.LookAtV(mgl32.Vec3{3, 9, 9}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	for name, project := range map[string]func(left, right, bottom, top float32) mgl32.Mat4{
		"perspective":  func(l, r, b, t float32) mgl32.Mat4 { return mgl32.Frustum(l/2, r/2, b/2, t/2, 1, 100) },
		"orthographic": func(l, r, b, t float32) mgl32.Mat4 { return mgl32.Ortho(6*l, 6*r, 6*b, 6*t, -20, 100) },
	} {
		s.Camera.ProjectionMatrix = toVulkan(project(-1, 1, -1, 1), true)
		want := shoot(t, whole, s)
		s.Camera.ProjectionMatrix = toVulkan(project(-1, -1+2.0/parts, 1-2.0/parts, 1), true)
		got := shoot(t, part, s)
		if wrong, shaded := differing(got, want, 25), differing(got, shoot(t, unshadowed, s), 25); shaded < 500 || wrong > shaded/20 {
			t.Errorf("%s: %d pixels differ from the wide view's, and %d are shaded", name, wrong, shaded)
		}
		if narrow, all := part.Stats().Visible, whole.Stats().Visible; narrow == 0 || narrow > all/2 {
			t.Errorf("%s: a ninth of the view shows %d of its %d characters", name, narrow, all)
		}
	}
}

func TestOrthographicDetailGoesByZoomNotDistance(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), 256, bare())
	triangles := func(reach, distance float32) int {
		s := &scene.Scene{Crowds: []*scene.Crowd{parade(t, 1)}}
		s.Camera = scene.Camera{ViewMatrix: mgl32.Translate3D(1, -1, -distance), ProjectionMatrix: toVulkan(mgl32.Ortho(-reach, reach, -reach, reach, 0, 1000), true)}
		shoot(t, offscreen, s)
		return offscreen.Stats().Triangles
	}
	if near, far, small := triangles(1, 5), triangles(1, 500), triangles(30, 5); near != far || small == 0 || small > near/4 {
		t.Errorf("%d triangles near, %d far, and %d zoomed out", near, far, small)
	}
}

func TestMatricesThatCannotBeDrawnAreExplained(t *testing.T) {
	offscreen := newOffscreen(t, gputest.Open(t), side, bare())
	gl := mgl32.Perspective(1, 1, 0.1, 100)
	for _, c := range []struct {
		projection mgl32.Mat4
		want       string
	}{
		{gl, "ReversedDepth"},
		{toVulkan(gl, false), "ReversedDepth"},
		{mgl32.Scale3D(1, -1, 1).Mul4(toVulkan(gl, true)), "+Y down"},
		{mgl32.Scale3D(0, 1, 1), "no inverse"},
		{mgl32.Ortho(0, 0, 0, 1, 0, 1), "finite"},
	} {
		s := studio()
		s.Camera.ProjectionMatrix = c.projection
		if err := offscreen.Draw(s); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestUnusableTargetsAreRefused(t *testing.T) {
	plain, dynamic := lend(t, hidden.Of(gputest.Open(t))), lend(t, hidden.Of(gputest.OpenForced(t, gpu.Force{DynamicRendering: true})))
	const rgba, depth = vk.Format(gpu.RGBA8), vk.Format(gpu.Depth16)
	if _, err := render.New(plain, render.Target{ColorFormat: rgba, DepthFormat: depth}, bare()); err == nil || !strings.Contains(err.Error(), "DynamicRendering") {
		t.Errorf("got %v", err)
	}
	for _, target := range []render.Target{
		{ColorFormat: rgba}, {DepthFormat: depth}, {ColorFormat: depth, DepthFormat: depth}, {ColorFormat: rgba, DepthFormat: rgba},
		{ColorFormat: rgba, DepthFormat: depth, StencilFormat: depth}, {ColorFormat: rgba, DepthFormat: depth, Samples: 3},
	} {
		if _, err := render.New(dynamic, target, bare()); err == nil {
			t.Errorf("took %+v", target)
		}
	}
}

func TestNothingIsSubmittedOrAwaitedOnAnAdoptedDevice(t *testing.T) {
	e := newEngine(t, false, false, render.Target{ColorFormat: vk.Format(gpu.RGBA8)})
	var calls []string
	hidden.Of(e.lent).Watch(func(command string) vulkan.Result {
		calls = append(calls, command)
		return vulkan.Success
	})
	e.shoot(studio(parade(t, 2)), image.Rect(0, 0, side, side), func(r *render.Renderer, _ *gpu.Recorder, cmd vk.CommandBuffer) { check(t, r.Draw(cmd)) })
	if _, err := render.NewOffscreen(e.lent, side, side, bare()); err == nil || !strings.Contains(err.Error(), "adopted") {
		t.Errorf("an Offscreen must submit, yet got %v", err)
	}
	check(t, errors.Join(e.lent.Close(), e.own.WaitIdle()))
	if all := strings.Join(calls, " "); !strings.Contains(all, "vkCreateGraphicsPipelines") || strings.Contains(all, "Queue") || strings.Contains(all, "Wait") || strings.Contains(all, "CommandBuffer") {
		t.Errorf("the calls were %s", all)
	}
}
