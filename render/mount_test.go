package render_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

func TestARiderShowsWhileItsCarrierIsOutOfView(t *testing.T) {
	offscreen, carriers := newOffscreen(t, gputest.Open(t), side, bare()), parade(t, 2)
	carrier, _ := carriers.At(3)
	check(t, carriers.SetTransform(carrier, mgl32.Translate3D(-40, 0, 0).Mul4(mgl32.Scale3D(-1, 1, 1))))
	for slot := range 3 {
		other, _ := carriers.At(slot)
		check(t, carriers.SetTransform(other, mgl32.Translate3D(900, 0, 0)))
	}
	hand := must(carriers.Model().FindJoint("RightHand"))
	cards := crowdOf(card{material: unlit(nil, nil)}.model(), scene.Spawn{}, scene.Spawn{})
	for slot, on := range [...]int{3, 0} {
		rider, _ := cards.At(slot)
		mount, _ := carriers.At(on)
		// The first card comes out at the origin, and the second stays with its far carrier.
		offset := must(carriers.JointTransform(carrier, hand)).Inv()
		check(t, cards.Attach(rider, scene.Mount{Crowd: carriers, Character: mount, Joint: hand, Offset: offset}))
	}
	s := studio(cards, carriers)
	expect(t, "carried", shoot(t, offscreen, s), near, near, grey(255))
	if posed := offscreen.Stats().Posed; posed != 2 {
		t.Errorf("%d were posed, want one card and its carrier", posed)
	}
	check(t, carriers.Remove(carrier))
	expect(t, "its carrier gone", shoot(t, offscreen, s), near, near, color.NRGBA{B: 200, A: 255})
	if offscreen.Draw(studio(cards)) == nil {
		t.Error("riders were drawn without their carriers")
	}
}

func TestAnOverrideThatMovesAJointIntoViewIsNotCulled(t *testing.T) {
	crowd := crowdOf(card{material: unlit(nil, nil)}.model(), scene.Spawn{Transform: mgl32.Translate3D(50, 0, 0)})
	offscreen, s := newOffscreen(t, gputest.Open(t), side, bare()), studio(crowd)
	expect(t, "before", shoot(t, offscreen, s), middle, middle, s.Background)
	character, _ := crowd.At(0)
	check(t, crowd.SetOverride(character, scene.Override{Translation: &mgl32.Vec3{-50, 0, 0}, Weight: 1}))
	expect(t, "after", shoot(t, offscreen, s), middle, middle, grey(255))
}
