package render_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

// tile is the place of one of many small cards in a studio's picture. Each is at a depth of its own.
func tile(i int) mgl32.Mat4 {
	return mgl32.Translate3D(float32(i%20)/10-0.95, float32(i/20%20)/10-0.95, float32(i)*1e-4).Mul4(mgl32.Scale3D(0.04, 0.04, 0.04))
}

// dealt deals tinted tiles out to some crowds, each of the model that it is given.
func dealt(count, crowds int, model func() *scene.Model) (all []*scene.Crowd) {
	for i := range count {
		if i%(count/crowds) == 0 {
			all = append(all, crowdOf(model()))
		}
		must(all[len(all)-1].Add(scene.Spawn{Transform: tile(i), Tint: grey(uint8(50 + i%200))}))
	}
	return all
}

func always(model *scene.Model) func() *scene.Model { return func() *scene.Model { return model } }

// stir moves, dresses and constrains the first character of each crowd, so that a frame has every kind of upload.
func stir(t *testing.T, crowds []*scene.Crowd, frame int) {
	t.Helper()
	for _, crowd := range crowds {
		first, _ := crowd.At(0)
		check(t, crowd.SetTransform(first, mgl32.Translate3D(0, 0, 1e-6).Mul4(must(crowd.Transform(first)))))
		check(t, crowd.SetLook(first, scene.Look{Glow: float32(1 + frame)}))
		check(t, crowd.SetOverride(first, scene.Override{Translation: &mgl32.Vec3{}, Weight: 1}))
	}
}

func commandsOf(s render.Stats) [4]int {
	return [4]int{s.DrawCalls, s.Dispatches, s.Barriers, s.CopyRegions}
}

func TestCrowdsOfOneModelTakeTheCommandsOfOne(t *testing.T) {
	device, model := gputest.Open(t), card{}.model()
	var want [4]int
	for _, count := range []int{1, 300} {
		crowds, offscreen := dealt(300, count, always(model)), newOffscreen(t, device, side, render.Options{})
		var got [4]int
		for frame := range 4 {
			stir(t, crowds, frame)
			got = commandsOf(drawFrames(t, offscreen, studio(crowds...), 1))
		}
		if count == 1 {
			want = got
		}
		if got != want || slices.Contains(got[:], 0) {
			t.Errorf("%d crowds take %v draws, dispatches, barriers and copy regions, where one takes %v", count, got, want)
		}
	}
}

func TestBarriersDoNotGrowWithModels(t *testing.T) {
	device, model := gputest.Open(t), card{material: unlit(nil, nil)}.model
	options := bare()
	options.SkinBudget = 50 * 4 * 16 // 50 cards
	whole := shoot(t, newOffscreen(t, device, side, bare()), studio(dealt(120, 1, model)...))
	var want int
	for _, count := range []int{3, 40} {
		crowds, offscreen := dealt(120, count, model), newOffscreen(t, device, side, options)
		if wrong := differing(shoot(t, offscreen, studio(crowds...)), whole, 0); wrong > 0 || offscreen.Stats().ComputeSkinned != 50 {
			t.Errorf("%d models that share a budget have %d wrong pixels, and %+v", count, wrong, offscreen.Stats())
		}
		riders := crowdOf(model())
		for _, carriers := range crowds {
			carrier, _ := carriers.At(0)
			check(t, riders.Attach(must(riders.Add(scene.Spawn{})), scene.Mount{Crowd: carriers, Character: carrier}))
		}
		var got int
		for frame := range 4 {
			stir(t, crowds, frame)
			got = drawFrames(t, offscreen, studio(append(crowds, riders)...), 1).Barriers
		}
		if want == 0 {
			want = got
		}
		if got != want {
			t.Errorf("%d models take %d barriers, where 3 take %d", count, got, want)
		}
	}
}

// Crowds of separately loaded models share nothing, so they show what those of one model must.
func TestCrowdsThatShareKeepTheirOwnLayersLooksAndConstraints(t *testing.T) {
	load := func() *scene.Model { return must(scene.Decode(assets.Figure(), scene.LoadOptions{})) }
	build := func(model func() *scene.Model) *scene.Scene {
		s := studio()
		s.Camera = scene.Camera{Eye: mgl32.Vec3{0, 1, 7}, Target: mgl32.Vec3{0, 1, 0}}
		for i, upper := range []graph.Layer{
			{Mask: graph.Mask{"Spine": {Children: true}}}, {Mask: graph.Mask{"RightUpperArm": {Children: true, Weight: new(0.5)}}},
			{Mask: graph.Mask{"Spine": {Children: true}}, ModelSpace: true}, {},
		} {
			upper.Name, upper.States = "Arms", []graph.State{{Name: "Wave"}}
			legs := graph.Layer{Name: "Legs", States: []graph.State{{Name: "Fall", RootMotion: graph.Pinned}}}
			crowd := must(scene.NewCrowd(model(), must(graph.Compile(&graph.Definition{Layers: []graph.Layer{legs, upper}})), graph.Options{}))
			c := must(crowd.Add(scene.Spawn{Transform: mgl32.Translate3D(1.5*float32(i)-2.25, 0, 0), Tint: rgb(255, uint8(255-60*i), 255)}))
			check(t, crowd.SetLook(c, scene.Look{Glow: float32(i / 2), GlowColor: rgb(uint8(60*i), 0, 0)}))
			if i%2 == 1 {
				check(t, crowd.SetOverride(c, scene.Override{Joint: must(crowd.Model().FindJoint("Hips")), Translation: &mgl32.Vec3{0, 0.5 * float32(i), 0}, Weight: 1}))
			}
			check(t, crowd.Step(0.7))
			s.Crowds = append(s.Crowds, crowd)
		}
		return s
	}
	options := bare()
	options.FullDetail = true
	offscreen := newOffscreen(t, gputest.Open(t), 2*side, options)
	want, apart := shoot(t, offscreen, build(load)), offscreen.Stats().DrawCalls
	got, together := shoot(t, offscreen, build(always(load()))), offscreen.Stats().DrawCalls
	if wrong := differing(got, want, 2); wrong > 0 || 4*together != apart {
		t.Errorf("%d pixels differ, in %d draws against %d", wrong, together, apart)
	}
}

// Small chunks make crowds straddle them. Some frames fail after their uploads have been worked out.
func TestCrowdsThatComeGoAndChangeLookAsANewRendererDrawsThem(t *testing.T) {
	device := gputest.OpenForced(t, gpu.Force{DirtyMemory: true, Limits: func(l *gpu.Limits) { l.MaxWorkgroups[0] = 1 }})
	model, random, depth := strips(3), rand.New(rand.NewPCG(7, 8)), float32(0)
	looks := []scene.Look{{}, {}, hiding(model, "1"), wearing(model, scene.OutfitOptions{Variants: []string{"green"}}), {Fade: 1}}
	place := func() mgl32.Mat4 {
		depth += 1e-4 // no two are level, so the order of drawing does not show
		return mgl32.Translate3D(2*random.Float32()-1, 2*random.Float32()-1, depth).Mul4(mgl32.Scale3D(0.06, 0.06+0.02*float32(random.IntN(2)), 0.06))
	}
	var carriers, riders []*scene.Crowd
	for range 5 {
		carriers, riders = append(carriers, crowdOf(model)), append(riders, crowdOf(model))
	}
	change := func(crowd *scene.Crowd, added func(graph.Character)) {
		leaving := []int{0, 1, 9}[random.IntN(3)]
		for _, c := range slices.Collect(crowd.All()) {
			switch pick := random.IntN(10); {
			case pick < leaving:
				check(t, crowd.Remove(c))
			case pick == 2 && added == nil:
				check(t, crowd.SetTransform(c, place()))
			case pick == 3:
				check(t, crowd.SetTint(c, grey(uint8(random.IntN(256)))))
			case pick == 4:
				look := looks[random.IntN(len(looks))]
				look.Glow = random.Float32()
				check(t, crowd.SetLook(c, look))
			}
		}
		for range random.IntN(40) {
			c := must(crowd.Add(scene.Spawn{Transform: place()}))
			if check(t, crowd.SetLook(c, looks[random.IntN(len(looks))])); added != nil {
				added(c)
			}
		}
	}
	used, fresh := newOffscreen(t, device, side, bare()), newOffscreen(t, device, side, bare())
	for round := range 30 {
		s := studio()
		for i := range carriers {
			if random.IntN(2) == 0 {
				change(carriers[i], nil)
			}
			if alive := slices.Collect(carriers[i].All()); len(alive) > 0 && random.IntN(3) == 0 {
				change(riders[i], func(c graph.Character) {
					offset := mgl32.Translate3D(1, 1, 3+random.Float32())
					check(t, riders[i].Attach(c, scene.Mount{Crowd: carriers[i], Character: alive[random.IntN(len(alive))], Offset: offset}))
				})
			}
			s.Crowds = append(s.Crowds, []*scene.Crowd{carriers[i], riders[i]}[:min(random.IntN(8), 2)]...)
		}
		if round%7 == 6 {
			stranded, unlisted := crowdOf(model), crowdOf(model)
			check(t, stranded.Attach(must(stranded.Add(scene.Spawn{})), scene.Mount{Crowd: unlisted, Character: must(unlisted.Add(scene.Spawn{}))}))
			if used.Draw(studio(append(slices.Clone(s.Crowds), stranded)...)) == nil {
				t.Fatal("riders were drawn without their carriers")
			}
		}
		if round == 20 {
			drawFrames(t, used, s, 125) // long enough to give memory back
		}
		shoot(t, fresh, studio())
		if wrong := differing(shoot(t, used, s), shoot(t, fresh, s), 0); wrong > 0 || used.Stats().Triangles != fresh.Stats().Triangles {
			t.Fatalf("round %d: %d pixels differ, and %d triangles from %d", round, wrong, used.Stats().Triangles, fresh.Stats().Triangles)
		}
	}
}

func TestOneCrowdsChangesDoNotUploadTheOthers(t *testing.T) {
	const frames, others = 40, 2000
	model := card{material: unlit(nil, nil)}.model()
	crowds, offscreen := dealt(others, 20, always(model)), newOffscreen(t, gputest.Open(t), 16, bare())
	standing, extra := drawFrames(t, offscreen, studio(crowds...), 2).UploadBytes, 0
	for frame := range frames {
		must(crowds[0].Add(scene.Spawn{Transform: tile(frame)}))
		must(crowds[7].Add(scene.Spawn{Transform: tile(frame)}))
		passing := crowdOf(model, scene.Spawn{Transform: tile(frame)})
		extra += drawFrames(t, offscreen, studio(append([]*scene.Crowd{passing}, crowds...)...), 1).UploadBytes - standing
	}
	// Buffers that are outgrown are filled again, but that is rare.
	if everyone := 64 * others; extra > 3*everyone {
		t.Errorf("%d frames uploaded %d more bytes, where everyone's transforms take %d", frames, extra, everyone)
	}
}

// A level is kept a little past the distance at which it would be chosen, but only by the character that had it.
func TestNobodyInheritsALevel(t *testing.T) {
	model := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	offscreen := newOffscreen(t, gputest.Open(t), side, bare())
	triangles := func(crowds ...*scene.Crowd) int { return drawFrames(t, offscreen, studio(crowds...), 1).Triangles }
	keeper, kept := crowdOf(model, scene.Spawn{Transform: mgl32.Translate3D(0, 0, 100)}), 0
	for distance := float32(5); distance < 60; distance *= 1.12 {
		far := scene.Spawn{Transform: mgl32.Translate3D(0, -1, 10-distance)}
		triangles()
		want := triangles(keeper, crowdOf(model, far))

		near := scene.Spawn{Transform: mgl32.Translate3D(0, -1, 8)}
		crowd := crowdOf(model, near)
		triangles(keeper, crowd)
		first, _ := crowd.At(0)
		check(t, crowd.SetTransform(first, far.Transform))
		if triangles(keeper, crowd) != want {
			kept++
		}
		check(t, crowd.Remove(first))
		must(crowd.Add(far))
		inSlot := triangles(keeper, crowd)
		triangles(keeper, crowdOf(model, near))
		if inRow := triangles(keeper, crowdOf(model, far)); inSlot != want || inRow != want {
			t.Errorf("at %v a newcomer has %d triangles, but %d in another's slot and %d in another crowd's row", distance, want, inSlot, inRow)
		}
	}
	if kept == 0 {
		t.Error("nobody ever kept a level, so none could have been inherited")
	}
}

func TestRidersOfOneCrowdLeaveAnotherItsBakedPoses(t *testing.T) {
	crowd, s, options := farParade(t)
	options.LODError = 100
	hero, sword := crowdOf(crowd.Model(), scene.Spawn{}), crowdOf(card{}.model(), scene.Spawn{})
	check(t, sword.Attach(everyone(sword)[0], scene.Mount{Crowd: hero, Character: everyone(hero)[0], Joint: must(hero.Model().FindJoint("Head"))}))
	s.Crowds = append(s.Crowds, hero, sword)
	if far := drawFrames(t, newOffscreen(t, openFar(t), side, options), s, 2).Far; far != farCount {
		t.Errorf("%d were far, want the %d of the crowd that carries nothing", far, farCount)
	}
}
