package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func TestChangesAreScatteredFromOneCopy(t *testing.T) {
	const count, fifth = 10_000, 2000
	crowd := must(scene.NewCrowd(card{material: unlit(nil, nil)}.model(), nil, graph.Options{Threads: 1}))
	for i := range count {
		must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(float32(i), 0, 100)}))
	}
	offscreen, s := newOffscreen(t, gputest.Open(t), 16, bare()), studio(crowd)
	first, _ := crowd.At(1)
	check(t, crowd.SetLook(first, scene.Look{Glow: 1}))
	standing, step := drawFrames(t, offscreen, s, 2), float32(0)
	for _, c := range []struct {
		name   string
		bytes  int
		change func(graph.Character) error
	}{
		{"a walk", 24, func(c graph.Character) error {
			return crowd.SetTransform(c, mgl32.Translate3D(step, 1, 100).Mul4(mgl32.HomogRotate3DY(step)).Mul4(mgl32.Scale3D(1.3, 1.3, 1.3)))
		}},
		{"a tumble", 68, func(c graph.Character) error {
			return crowd.SetTransform(c, mgl32.Translate3D(0, 0, 100).Mul4(mgl32.HomogRotate3DX(step)))
		}},
		{"a tint", 68, func(c graph.Character) error { return crowd.SetTint(c, grey(uint8(step))) }},
		{"a known look", 8, func(c graph.Character) error { return crowd.SetLook(c, scene.Look{Glow: float32(int(step) % 2)}) }},
	} {
		frame := func() {
			step++
			for slot := 0; slot < count; slot += count / fifth {
				character, _ := crowd.At(slot)
				check(t, c.change(character))
			}
			check(t, offscreen.Draw(s))
		}
		for range 6 {
			frame()
		}
		allocations, got := testing.AllocsPerRun(3, frame), offscreen.Stats()
		if got.UploadBytes != standing.UploadBytes+fifth*c.bytes || got.CopyRegions != standing.CopyRegions+1 || got.Dispatches != standing.Dispatches+1 || allocations > 0 {
			t.Errorf("%s for a fifth makes %v allocations and takes\n%+v, where standing takes\n%+v", c.name, allocations, got, standing)
		}
	}
}

func TestPackingOnThreadsDrawsTheSame(t *testing.T) {
	const count = 3 * 4096
	model, device := parade(t, 1).Model(), gputest.Open(t)
	blend := must(graph.Compile(graph.Blend("speed", "Idle", "Walk", "Run")))
	draw := func(threads int) (*render.Offscreen, *scene.Scene) {
		offscreen, s := newOffscreen(t, device, 2*side, render.Options{FullDetail: true, NoShadows: true}), studio()
		s.Camera = scene.Camera{Eye: mgl32.Vec3{0, 1, 12}, Target: mgl32.Vec3{0, 1, 0}}
		for range 2 {
			s.Crowds = append(s.Crowds, must(scene.NewCrowd(model, blend, graph.Options{Threads: threads})))
		}
		var shown []graph.Character
		for i := range count {
			crowd := s.Crowds[2*i/count]
			c := must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(0, 0, 100), CycleOffset: float32(i) * 0.37}))
			if check(t, crowd.Set(c, "speed", float32(i%7)/4)); i%2048 == 0 || i%2048 == 2047 { // at each end of every share
				shown = append(shown, c)
			}
		}
		for frame := range 3 {
			for i, c := range shown {
				crowd := s.Crowds[2*i/len(shown)]
				check(t, crowd.SetTransform(c, mgl32.Translate3D(float32(i%6+frame)*1.5-7, float32(i/6*2-1), 0)))
			}
			for _, crowd := range s.Crowds {
				check(t, crowd.Step(0.1))
			}
			drawFrames(t, offscreen, s, 1)
		}
		return offscreen, s
	}
	one, _ := draw(1)
	three, _ := draw(3)
	wrong := differing(must(one.Image()), must(three.Image()), 0)
	if a, b := one.Stats(), three.Stats(); wrong > 0 || b.Visible != 12 || b.UploadBytes != a.UploadBytes || b.CopyRegions != a.CopyRegions+2 {
		t.Errorf("%d pixels differ between\n%+v and\n%+v", wrong, a, b)
	}
}

func TestUploadsAreTimed(t *testing.T) {
	options := bare()
	options.Timing = true
	stats := drawFrames(t, newOffscreen(t, gputest.Open(t), 16, options), studio(dealt(400, 1, card{}.model)...), 1)
	if stats.Cull > 0 && stats.Upload <= 0 {
		t.Errorf("the passes are timed, and the uploads are not: %+v", stats)
	}
}
