package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/render"
	"github.com/throng/throng/scene"
)

func TestChunksThatTakeTurnsDrawTheSamePicture(t *testing.T) {
	force := gpu.Force{DirtyMemory: true, Limits: func(l *gpu.Limits) { l.MaxWorkgroups[0] = 1 }} // chunks of 128
	crowd, options := parade(t, 26), render.Options{NoShadows: true, Samples: 4}
	all, s := everyone(crowd), &scene.Scene{Crowds: []*scene.Crowd{crowd}}
	whole, inTurns := newOffscreen(t, gputest.Open(t), 200, options), newOffscreen(t, gputest.OpenForced(t, force), 200, options)
	compare := func(when string) {
		t.Helper()
		if count := differing(shoot(t, whole, s), shoot(t, inTurns, s), 2); count > 20 {
			t.Errorf("%s, %d pixels differ", when, count)
		}
	}
	head := must(crowd.Model().FindJoint("Head"))
	for _, character := range all {
		check(t, crowd.SetLookAt(character, scene.LookAt{Joint: head, Target: mgl32.Vec3{0, 9, 0}, Weight: 1}))
	}
	compare("in turns")

	// The first chunk's carrier must keep its joints until its rider is placed.
	riders := crowdOf(card{material: unlit(nil, object{"doubleSided": true})}.model(), scene.Spawn{}, scene.Spawn{})
	for i, rider := range everyone(riders) {
		mount := scene.Mount{Crowd: crowd, Character: all[i*(len(all)-1)], Joint: must(crowd.Model().FindJoint("RightHand")), Offset: mgl32.Scale3D(5, 5, 5)}
		check(t, riders.Attach(rider, mount))
	}
	s.Crowds = append(s.Crowds, riders)
	compare("with riders")
	s.Crowds = s.Crowds[:1]
	compare("without them again")
}
