package render_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func TestARagdollIsDrawnWhereItLiesWhereverItsTransformIs(t *testing.T) {
	offscreen, crowd := newOffscreen(t, gputest.Open(t), 256, render.Options{}), parade(t, 2)
	fallen, _ := crowd.At(0)
	for slot := 1; slot < 4; slot++ {
		other, _ := crowd.At(slot)
		check(t, crowd.SetTransform(other, mgl32.Translate3D(float32(slot), 0, 30)))
	}
	s := &scene.Scene{Crowds: []*scene.Crowd{crowd}, Camera: scene.Camera{Eye: mgl32.Vec3{0, 2, 3}, Target: mgl32.Vec3{0, 0.5, 0}}}
	world := make([]mgl32.Mat4, len(crowd.Model().Rig().Joints))
	for _, mirror := range []float32{1, -1} {
		check(t, errors.Join(crowd.SetJointTransforms(fallen, nil, nil, 0), crowd.SetTransform(fallen, mgl32.HomogRotate3DZ(0.7).Mul4(mgl32.Scale3D(mirror, 1, 1)))))
		want := shoot(t, offscreen, s)
		want.Pix = slices.Clone(want.Pix)
		check(t, errors.Join(crowd.JointTransforms([]graph.Character{fallen}, nil, world), crowd.SetJointTransforms(fallen, nil, world, 1)))
		shoot(t, offscreen, s)
		uses := hidden.Of(crowd).View().UseClock()
		for _, distance := range []float32{8, 30} {
			check(t, errors.Join(crowd.SetJointTransforms(fallen, nil, world, 1), crowd.SetTransform(fallen, mgl32.Translate3D(0, 0, distance))))
			// Shadows are fitted a little differently, so their edges move.
			if count := differing(shoot(t, offscreen, s), want, 40); count > 150 {
				t.Errorf("with its transform %v m away and a scale of %v, %d pixels differ", distance, mirror, count)
			}
			if posed := offscreen.Stats().Posed; posed != 1 {
				t.Errorf("%d were posed, want only the ragdoll", posed)
			}
		}
		if hidden.Of(crowd).View().UseClock() != uses {
			t.Error("a ragdoll that moved had its crowd's bounds made again")
		}
	}
	check(t, crowd.SetJointTransforms(fallen, nil, nil, 0))
	if shoot(t, offscreen, s); offscreen.Stats().Posed != 0 {
		t.Error("it was still posed once it was back out of view")
	}
}

func TestARiderThatIsARagdollShowsAfterItsCarrierHasLeft(t *testing.T) {
	offscreen, carriers := newOffscreen(t, gputest.Open(t), side, bare()), parade(t, 1)
	cards := crowdOf(card{material: unlit(nil, nil)}.model(), scene.Spawn{})
	carrier, _ := carriers.At(0)
	rider, _ := cards.At(0)
	world := make([]mgl32.Mat4, len(cards.Model().Rig().Joints))
	check(t, errors.Join(cards.JointTransforms([]graph.Character{rider}, nil, world), cards.SetJointTransforms(rider, nil, world, 1),
		cards.Attach(rider, scene.Mount{Crowd: carriers, Character: carrier})))
	for _, x := range []float32{5, 50, 500} {
		check(t, carriers.SetTransform(carrier, mgl32.Translate3D(x, 0, 0)))
		expect(t, "left behind", shoot(t, offscreen, studio(cards, carriers)), middle, middle, grey(255))
	}
}
