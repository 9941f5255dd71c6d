package scene_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func (p puppet) skeleton(t *testing.T) []mgl32.Mat4 {
	t.Helper()
	world := make([]mgl32.Mat4, len(p.Model().Rig().Joints))
	succeeds(t, p.JointTransforms([]graph.Character{p.c}, nil, world))
	return world
}

func TestAQueryFollowsWhateverChangedSinceTheLast(t *testing.T) {
	def := &graph.Definition{Layers: []graph.Layer{{Name: "Base", States: []graph.State{{Name: "Walk"}, {Name: "Run"}}, Transitions: []graph.Transition{{From: graph.Start, To: "Walk"}}}}}
	crowd, c := alone(figure(), def)
	p, horse := puppet{crowd, c}, walker(t)
	other, hand := must(crowd.Add(scene.Spawn{CycleOffset: 0.4})), p.joint("LeftHand")
	succeeds(t, p.Step(0.1))
	saved := &graph.Snapshot{}
	succeeds(t, p.Snapshot(c, saved))
	for _, change := range []struct {
		name string
		do   func() error
	}{
		{"a step", func() error { return p.Step(0.1) }},
		{"GoTo", func() error { return errors.Join(p.GoTo(c, 0, "Run", 0, 0), p.Step(0)) }},
		{"Seek", func() error { return p.Seek(c, 0, 0.3) }},
		{"Restore", func() error { return p.Restore(c, saved) }},
		{"Rebind", func() error { return p.Rebind(c, "Walk", must(p.Model().FindClip("Wave"))) }},
		{"a layer's weight", func() error { return p.SetLayerWeight(c, 0, 0.5, 0) }},
		{"Hold", func() error { return p.Hold(c, []graph.Sample{{Clip: 1, Time: 0.2, Weight: 1}}) }},
		{"Release", func() error { return p.Release(c) }},
		{"a look-at", func() error { return p.SetLookAt(c, scene.LookAt{Joint: hand, Weight: 1}) }},
		{"its weight", func() error { return p.SetLookAt(c, scene.LookAt{Joint: hand, Weight: 0.5}) }},
		{"a move", func() error { return p.SetTransform(c, mgl32.Translate3D(1, 2, 3)) }},
		{"a mount", func() error { return p.Attach(c, scene.Mount{Crowd: horse.Crowd, Character: horse.c, Joint: hand}) }},
		{"its carrier's step", func() error { return horse.Step(0.1) }},
		{"a ragdoll", func() error { return p.SetJointTransforms(c, nil, horse.skeleton(t), 1) }},
		{"a successor", func() (err error) {
			succeeds(t, p.Animator.Remove(c))
			c, err = p.Animator.Add(graph.CharacterOptions{})
			return err
		}},
	} {
		before := must(p.JointTransform(c, hand))
		succeeds(t, change.do())
		after := must(p.JointTransform(c, hand))
		must(p.JointTransform(other, hand)) // so that the next is worked out afresh
		if afresh := must(p.JointTransform(c, hand)); after == before || after != afresh {
			t.Errorf("%s took the hand from %v to %v, want %v", change.name, before, after, afresh)
		}
	}
	if fresh, first := alone(figure(), def); must(fresh.JointTransform(first, hand)) != must(p.JointTransform(c, hand)) {
		t.Error("a character inherited some of the pose of the one before it")
	}
}

func TestManyJointsAreThoseOfSingleQueriesOnAnyNumberOfThreads(t *testing.T) {
	horse := walker(t)
	hand, head := horse.joint("LeftHand"), horse.joint("Head")
	for _, threads := range []int{1, 2, 7} {
		crowd := must(scene.NewCrowd(horse.Model(), must(graph.Compile(graph.Play("Run"))), graph.Options{Threads: threads}))
		var all []graph.Character
		for i := range 203 {
			c := must(crowd.Animator.Add(graph.CharacterOptions{CycleOffset: float32(i) / 203}))
			switch all = append(all, c); i % 5 {
			case 0:
				succeeds(t, crowd.Attach(c, scene.Mount{Crowd: horse.Crowd, Character: horse.c, Joint: head, Offset: mgl32.Translate3D(0, 1, 0)}))
			case 1:
				succeeds(t, crowd.SetTwoBoneIK(c, scene.TwoBoneIK{Root: horse.joint("LeftUpperArm"), Middle: horse.joint("LeftLowerArm"), End: hand, Weight: 1}))
			case 2:
				succeeds(t, crowd.SetJointTransforms(c, nil, horse.skeleton(t), 0.5))
			}
		}
		succeeds(t, crowd.Step(0.1))
		for _, joints := range [][]graph.JointID{nil, {hand, head, hand}} {
			each := len(joints)
			if joints == nil {
				each = len(horse.skeleton(t))
			}
			world := make([]mgl32.Mat4, each*len(all))
			succeeds(t, crowd.JointTransforms(all, joints, world))
			for i, got := range world {
				joint := graph.JointID(i % each)
				if joints != nil {
					joint = joints[i%each]
				}
				if want := must(crowd.JointTransform(all[i/each], joint)); got != want {
					t.Fatalf("on %d threads, joint %d of character %d is %v, want %v", threads, joint, i/each, got, want)
				}
			}
			if allocations := testing.AllocsPerRun(100, func() { succeeds(t, crowd.JointTransforms(all, joints, world)) }); allocations > 0 {
				t.Errorf("got %v allocations", allocations)
			}
		}
	}
}

func TestABadRequestForJointsWritesNothing(t *testing.T) {
	p, horse := walker(t), walker(t)
	orphan, world := must(p.Add(scene.Spawn{})), make([]mgl32.Mat4, 2)
	succeeds(t, errors.Join(p.Attach(orphan, scene.Mount{Crowd: horse.Crowd, Character: horse.c}), horse.Remove(horse.c)))
	failsWith(t, p.JointTransforms([]graph.Character{p.c}, []graph.JointID{0, 999}, world), "no joint 999")
	failsWith(t, p.JointTransforms([]graph.Character{p.c}, []graph.JointID{0, 1, 2}, world), "need 3 matrices, not 2")
	for _, stale := range []graph.Character{{}, orphan} {
		if err := p.JointTransforms([]graph.Character{p.c, stale}, []graph.JointID{0}, world); !errors.Is(err, graph.ErrStale) {
			t.Errorf("got %v", err)
		}
	}
	if succeeds(t, p.JointTransforms(nil, nil, nil)); world[0] != (mgl32.Mat4{}) {
		t.Error("a refused call wrote a matrix")
	}
}

func sameMatrix(t *testing.T, what string, have, want mgl32.Mat4) {
	t.Helper()
	for i := range 4 {
		within(t, what, have.Col(i).Vec3(), want.Col(i).Vec3(), 2e-5*want.Col(i).Len())
	}
}

func TestAPoseThatIsReadAndSetComesBack(t *testing.T) {
	for _, name := range []string{"knight.glb", "lumberjack.glb", "mannequin.glb", "robot.glb", "cesium_man.glb", "variants/fox_mirrored.glb"} {
		crowd, c := alone(must(scene.Load(testenv.Shared(t, "assets", name), scene.LoadOptions{})), nil)
		p := puppet{crowd, c}
		for _, scale := range []mgl32.Vec3{{1, 1, 1}, {0.01, 0.01, 0.01}, {-2, 3, 1}} {
			place := mgl32.Translate3D(3, 1, -2).Mul4(mgl32.HomogRotate3D(2, mgl32.Vec3{0.6, 0, 0.8})).Mul4(mgl32.Scale3D(scale.Elem()))
			succeeds(t, errors.Join(p.SetJointTransforms(c, nil, nil, 0), p.SetTransform(c, place), p.Hold(c, []graph.Sample{{Time: 0.4, Weight: 1}})))
			want := p.skeleton(t)
			for _, weight := range []float32{0.4, 1} {
				if weight == 1 { // nothing else counts then
					succeeds(t, errors.Join(p.SetTransform(c, mgl32.Scale3D(1, 2, 1)), p.Release(c)))
				}
				succeeds(t, p.SetJointTransforms(c, nil, want, weight))
				for joint, got := range p.skeleton(t) {
					sameMatrix(t, name, got, want[joint])
				}
			}
		}
	}
}

func TestJointsThatAreNotSetPlayOnAndAWeightBlendsBack(t *testing.T) {
	p := walker(t)
	joints := []graph.JointID{p.joint("LeftLowerArm"), p.joint("Hips")}
	fall := mgl32.Translate3D(30, 0, 0).Mul4(mgl32.HomogRotate3DZ(1.5))
	world := []mgl32.Mat4{fall.Mul4(p.matrix("LeftLowerArm")), fall.Mul4(p.matrix("Hips"))}
	hips, ahead := p.at("Hips"), p.matrix("Hips").Col(0).Vec3()
	forearm := p.at("LeftHand").Sub(p.at("LeftLowerArm")).Len()

	succeeds(t, p.SetJointTransforms(p.c, joints, world, 0.5))
	within(t, "the hips, half way", p.at("Hips"), hips.Add(world[1].Col(3).Vec3()).Mul(0.5), 1e-4)
	within(t, "their axis", p.matrix("Hips").Col(0).Vec3(), mgl32.Rotate3DZ(0.75).Mul3x1(ahead), 1e-4)
	within(t, "the forearm's length", mgl32.Vec3{p.at("LeftHand").Sub(p.at("LeftLowerArm")).Len()}, mgl32.Vec3{forearm}, 1e-4)

	succeeds(t, errors.Join(p.SetJointTransforms(p.c, joints, world, 1), p.Step(0.3), p.SetLookAt(p.c, scene.LookAt{Joint: p.joint("LeftUpperArm"), Weight: 1})))
	animated := func(name string) mgl32.Mat4 { return must(p.AnimatedJointTransform(p.c, p.joint(name))) }
	sameMatrix(t, "a joint that is set, below some that play", p.matrix("LeftLowerArm"), world[0])
	sameMatrix(t, "a joint that plays on", p.matrix("LeftFoot"), world[1].Mul4(animated("Hips").Inv()).Mul4(animated("LeftFoot")))

	succeeds(t, p.SetJointTransforms(p.c, nil, nil, 0))
	sameMatrix(t, "removed", p.matrix("LeftFoot"), animated("LeftFoot"))
}

func TestJointsThatShearOrAreShrunkToNothingCanBeReadAndSet(t *testing.T) {
	model := must(scene.Decode([]byte(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [
		{"name": "Root", "children": [1]},
		{"name": "Sheared", "matrix": [1,0,0,0, 0.5,1,0,0, 0,0,1,0, 0,1,0,1], "children": [2]},
		{"name": "Hidden", "translation": [0, 1, 0], "scale": [0, 0, 0], "children": [3]},
		{"name": "Tip", "translation": [0, 1, 0]}]}`), scene.LoadOptions{}))
	crowd, c := alone(model, nil)
	p := puppet{crowd, c}
	want := p.skeleton(t)
	for _, weight := range []float32{0.5, 1} {
		succeeds(t, p.SetJointTransforms(c, nil, want, weight))
		for joint, got := range p.skeleton(t) {
			sameMatrix(t, model.Rig().Joints[joint].Name, got, want[joint])
		}
	}
}

func TestABadPoseIsRefusedAndAGoodOneAllocatesNothing(t *testing.T) {
	p, one, nan := walker(t), mgl32.Ident4(), float32(math.NaN())
	succeeds(t, p.SetJointTransforms(p.c, []graph.JointID{p.joint("Head")}, []mgl32.Mat4{one}, 1))
	before := p.skeleton(t)
	failsWith(t, p.SetJointTransforms(p.c, []graph.JointID{1, 999}, []mgl32.Mat4{one, one}, 1), "no joint 999")
	failsWith(t, p.SetJointTransforms(p.c, []graph.JointID{1, 1}, []mgl32.Mat4{one, one}, 1), "twice")
	failsWith(t, p.SetJointTransforms(p.c, nil, []mgl32.Mat4{one}, 1), "not 1")
	failsWith(t, p.SetJointTransforms(p.c, []graph.JointID{1, 2}, []mgl32.Mat4{one, mgl32.Translate3D(1, 0, 0).Transpose()}, 1), "transposed")
	failsWith(t, p.SetJointTransforms(p.c, []graph.JointID{1, 2}, []mgl32.Mat4{one, mgl32.Translate3D(nan, 0, 0)}, 1), graph.ErrNotFinite.Error())
	failsWith(t, p.SetJointTransforms(p.c, nil, before, nan), graph.ErrNotFinite.Error())
	failsWith(t, p.SetJointTransforms(graph.Character{}, nil, before, 1), graph.ErrStale.Error())
	if !slices.Equal(p.skeleton(t), before) {
		t.Error("a refused call changed the pose")
	}
	if allocations := testing.AllocsPerRun(5, func() {
		succeeds(t, p.SetJointTransforms(p.c, nil, nil, 0))
		succeeds(t, p.SetJointTransforms(p.c, nil, before, 0.5))
		must(p.JointTransform(p.c, 5))
	}); allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func BenchmarkJoints(b *testing.B) {
	knight := must(scene.Load(testenv.Shared(b, "assets", "knight.glb"), scene.LoadOptions{}))
	aiming := graph.Blend("speed", "Idle", "Walk", "Run")
	aiming.Layers[0].States[0].RootMotion = graph.TravelAndTurn
	aiming.Layers = append(aiming.Layers, graph.Layer{Name: "Upper", Mask: graph.Mask{"Spine": {Children: true}}, ModelSpace: true, States: []graph.State{{Name: "Aim"}}})
	for _, subject := range []struct {
		name  string
		model *scene.Model
		def   *graph.Definition
	}{
		{"figure/clip", figure(), graph.Play("Walk")}, {"figure/blend", figure(), graph.Blend("speed", "Idle", "Walk", "Run")},
		{"figure/aiming", figure(), aiming},
		{"knight/clip", knight, graph.Play("Walking_A")}, {"knight/blend", knight, graph.Blend("speed", "Idle", "Walking_A", "Running_A")},
	} {
		crowd := must(scene.NewCrowd(subject.model, must(graph.Compile(subject.def)), graph.Options{Threads: 1}))
		all, each, samples := make([]graph.Character, 250), len(subject.model.Rig().Joints), 0
		for i := range all {
			all[i] = must(crowd.Add(scene.Spawn{CycleOffset: float32(i) * 0.618}))
			if speed, err := crowd.Graph().FindFloat("speed"); err == nil {
				try(crowd.SetFloat(all[i], speed, 0.1+float32(i%100)/56))
			}
		}
		try(crowd.Step(0.1))
		for _, c := range all {
			samples += len(must(crowd.Pose(c)).Samples)
		}
		world := make([]mgl32.Mat4, each*len(all))
		try(crowd.JointTransforms(all, nil, world))
		measure := func(name, unit string, count int, run func()) {
			b.Run(subject.name+"/"+name, func(b *testing.B) {
				run() // to make its memory
				for b.ReportAllocs(); b.Loop(); {
					run()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), unit)
			})
		}
		measure("skeleton", "ns/joint/sample", each*samples, func() { try(crowd.JointTransforms(all, nil, world)) })
		measure("singly", "ns/joint/sample", each*samples, func() {
			for i := range world {
				world[i] = must(crowd.JointTransform(all[i/each], graph.JointID(i%each)))
			}
		})
		measure("set", "ns/joint", len(world), func() {
			for i, c := range all {
				try(crowd.SetJointTransforms(c, nil, world[i*each:][:each], 1))
			}
		})
	}
}
