package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

// banners gives each of a crowd a green card on a long lever, every other one ignoring its joint's scale.
func banners(t *testing.T, carriers *scene.Crowd) *scene.Crowd {
	t.Helper()
	cards := crowdOf(card{material: unlit(object{"baseColorFactor": list{0, 1, 0, 1}}, object{"doubleSided": true})}.model())
	for i, carrier := range everyone(carriers) {
		check(t, cards.Attach(must(cards.Add(scene.Spawn{})), scene.Mount{
			Crowd: carriers, Character: carrier, Joint: must(carriers.Model().FindJoint("RightHand")),
			Offset: mgl32.Translate3D(0, 3, 0).Mul4(mgl32.Scale3D(0.4, 0.4, 0.4)), IgnoreScale: i%2 == 0,
		}))
	}
	return cards
}

// greens counts the pixels that are a banner's in the first picture and not in the second.
func greens(in, notIn *image.RGBA) (count int) {
	isGreen := func(p []uint8) bool { return p[0] < 9 && p[1] > 246 && p[2] < 9 }
	for i := 0; i < len(in.Pix); i += 4 {
		if isGreen(in.Pix[i:]) && !isGreen(notIn.Pix[i:]) {
			count++
		}
	}
	return count
}

func TestCarriersThatAreNotPosedHoldTheirRidersAsPosedOnesDo(t *testing.T) {
	for _, tier := range []string{"far", "impostors"} {
		t.Run(tier, func(t *testing.T) {
			crowd, s, options := farParade(t)
			if tier == "impostors" {
				crowd, _ = impostorParade(t)
				s.Crowds[0], options.NoImpostors, options.LODError = crowd, false, 16
			}
			options.Samples, options.NoToneMapping = 1, true
			s.Crowds = append(s.Crowds, banners(t, crowd))
			for _, c := range everyone(crowd) {
				// Ground this close to their feet cannot show, so it must not have them posed.
				check(t, crowd.PlantFeet(c, scene.Surface{Point: must(crowd.Transform(c)).Col(3).Vec3(), Normal: mgl32.Vec3{0, 1, 0}}, 1))
			}
			offscreen := newOffscreen(t, openFar(t), 256, options)
			before := shoot(t, offscreen, s)
			check(t, crowd.Step(0.21))
			got, stats := shoot(t, offscreen, s), offscreen.Stats()
			keepPosed(t, crowd, everyone(crowd))
			want, posed := shoot(t, offscreen, s), offscreen.Stats()
			if unposed := map[string]int{"far": stats.Far - posed.Far, "impostors": stats.Impostors - posed.Impostors}[tier]; unposed < farCount/2 {
				t.Fatalf("only %d carriers were %s", unposed, tier)
			}
			if wrong, mistaken := greens(got, want)+greens(want, got), greens(before, want)+greens(want, before); wrong > mistaken/20 || mistaken < 500 {
				t.Errorf("%d of the riders' pixels differ, where a late pose changes %d", wrong, mistaken)
			}
		})
	}
}

func TestARiderOfItsOwnCrowdThatIgnoresScaleIsNotCulled(t *testing.T) {
	crowd := crowdOf(card{material: unlit(nil, nil), node: object{"scale": list{0.01, 0.01, 0.01}}}.model(),
		scene.Spawn{Transform: mgl32.Translate3D(90, 0, 0).Mul4(mgl32.Scale3D(-1, 1, 1))}, scene.Spawn{}, scene.Spawn{})
	offscreen, s, all := newOffscreen(t, gputest.Open(t), side, bare()), studio(crowd), everyone(crowd)
	ride := func(rider, carrier graph.Character, offset mgl32.Mat4) {
		check(t, crowd.Attach(rider, scene.Mount{Crowd: crowd, Character: carrier, Offset: offset, IgnoreScale: true}))
	}
	ride(all[2], all[0], mgl32.Translate3D(40, 0, 0))
	ride(all[1], all[2], mgl32.Translate3D(50, 0, 0).Mul4(mgl32.Scale3D(100, 100, 100)))
	expect(t, "at the end of the chain", shoot(t, offscreen, s), near, near, grey(255))
	check(t, crowd.Remove(all[0]))
	expect(t, "its carriers gone", shoot(t, offscreen, s), near, near, color.NRGBA{B: 200, A: 255})
	// A newcomer takes the slot that the chain ends in, and rides the chain.
	ride(must(crowd.Add(scene.Spawn{})), all[1], mgl32.Ident4())
	expect(t, "on an orphan", shoot(t, offscreen, s), near, near, color.NRGBA{B: 200, A: 255})
}

func TestAJointHeldInTheWorldShowsAfterItsCharacterHasLeft(t *testing.T) {
	crowd := crowdOf(card{material: unlit(nil, nil)}.model(), scene.Spawn{})
	offscreen, s, character := newOffscreen(t, gputest.Open(t), side, bare()), studio(crowd), everyone(crowd)[0]
	check(t, crowd.SetOverride(character, scene.Override{World: true, Translation: &mgl32.Vec3{}, Weight: 1}))
	for _, x := range []float32{0, 50, -900} {
		check(t, crowd.SetTransform(character, mgl32.Translate3D(x, 0, 0).Mul4(mgl32.Scale3D(0.5, 0.5, 0.5))))
		expect(t, "held", shoot(t, offscreen, s), middle, middle, grey(255))
	}
	check(t, crowd.SetOverride(character, scene.Override{}))
	if shoot(t, offscreen, s); offscreen.Stats().Posed != 0 {
		t.Error("it was still posed once the override had gone")
	}
}

func BenchmarkAnArmyWithSwords(b *testing.B) {
	for name, tiers := range map[string]bool{"posed": false, "tiers": true} {
		b.Run(name, func(b *testing.B) {
			crowd, swords := parade(b, 100), crowdOf(card{}.model())
			for _, soldier := range everyone(crowd) {
				mount := scene.Mount{Crowd: crowd, Character: soldier, Joint: must(crowd.Model().FindJoint("RightHand")), Offset: mgl32.Scale3D(0.04, 0.5, 1)}
				check(b, swords.Attach(must(swords.Add(scene.Spawn{})), mount))
				if !tiers {
					check(b, crowd.SetOverride(soldier, scene.Override{Joint: mount.Joint, Weight: 1}))
				}
			}
			s, offscreen := &scene.Scene{Crowds: []*scene.Crowd{crowd, swords}}, newOffscreen(b, gputest.Open(b), 720, render.Options{Samples: 1})
			for range 20 {
				shoot(b, offscreen, s)
			}
			for b.Loop() {
				shoot(b, offscreen, s)
			}
			b.ReportMetric(float64(offscreen.Stats().Far), "far")
			b.ReportMetric(float64(offscreen.Stats().Impostors), "impostors")
		})
	}
}

func TestACrowdThatRidesItselfAllocatesNothing(t *testing.T) {
	crowd := parade(t, 3)
	offscreen, s, all := newOffscreen(t, gputest.Open(t), 16, bare()), studio(crowd), everyone(crowd)
	for i, rider := range all[3:] {
		check(t, crowd.Attach(rider, scene.Mount{Crowd: crowd, Character: all[i], Joint: graph.JointID(i), IgnoreScale: i%2 == 0}))
	}
	frame := func() {
		check(t, crowd.Step(0.01))
		check(t, offscreen.Draw(s))
	}
	for range 4 {
		frame()
	}
	if allocations := testing.AllocsPerRun(5, frame); allocations > 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}
