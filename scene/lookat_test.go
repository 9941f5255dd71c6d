package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

var upward = mgl32.Vec3{0, 1, 0}

// compass returns a direction by its angles in degrees, from +Z toward +X and from level toward +Y.
func compass(azimuth, elevation float32) mgl32.Vec3 {
	return mgl32.AnglesToQuat(mgl32.DegToRad(azimuth), mgl32.DegToRad(-elevation), 0, mgl32.YXZ).Rotate(mgl32.Vec3{0, 0, 1})
}

func (p puppet) axis(name string, i int) mgl32.Vec3 { return p.matrix(name).Col(i).Vec3().Normalize() }

// apart returns the most that any axis differs between two matrices, in degrees.
func apart(a, b mgl32.Mat4) (degrees float32) {
	for i := range 3 {
		chord := a.Col(i).Normalize().Sub(b.Col(i).Normalize()).Len()
		degrees = max(degrees, mgl32.RadToDeg(2*float32(math.Asin(float64(min(chord/2, 1))))))
	}
	return degrees
}

func TestAnUprightLookAtEndsOnItsTargetWithNoRoll(t *testing.T) {
	for name, place := range map[string]mgl32.Mat4{
		"plain": mgl32.Ident4(), "mirrored": mgl32.Scale3D(-2, 2, 2), "tiny": mgl32.Scale3D(0.01, 0.01, 0.01), "leaning": mgl32.HomogRotate3DZ(0.5),
	} {
		p := walker(t)
		succeeds(t, p.SetTransform(p.c, place))
		for _, from := range []*graph.JointID{nil, new(p.joint("Spine"))} {
			for azimuth := float32(-180); azimuth <= 180; azimuth += 15 {
				for elevation := float32(-90); elevation <= 90; elevation += 15 {
					target := compass(azimuth, elevation).Mul(6).Add(upward).Mul(mgl32.ExtractMaxScale(place))
					succeeds(t, p.SetLookAt(p.c, scene.LookAt{Joint: p.joint("Head"), From: from, Target: target, Up: upward, Weight: 1}))
					within(t, name+": the gaze", p.facing("Head"), target.Sub(p.at("Head")).Normalize(), 1e-4)
					if roll := p.axis("Head", 0).Y(); mgl32.Abs(elevation) < 50 && (mgl32.Abs(roll) > 1e-4 || p.axis("Head", 1).Y() < 0) {
						t.Fatalf("%s: at %v, %v the head's side rises by %v and its top by %v", name, azimuth, elevation, roll, p.axis("Head", 1).Y())
					}
				}
			}
		}
	}
}

func TestAnUprightLookAtNeverJumps(t *testing.T) {
	p := walker(t)
	succeeds(t, p.SetTransform(p.c, mgl32.Ident4()))
	head := p.at("Head")
	for name, path := range map[string]func(degrees float32) mgl32.Vec3{
		"round":            func(d float32) mgl32.Vec3 { return compass(d, 0) },
		"round, high up":   func(d float32) mgl32.Vec3 { return compass(d, 40) },
		"over the top":     func(d float32) mgl32.Vec3 { return compass(90, d/2) },
		"up":               func(d float32) mgl32.Vec3 { return compass(0, d*100/360) },
		"down":             func(d float32) mgl32.Vec3 { return compass(0, -d*100/360) },
		"near straight up": func(d float32) mgl32.Vec3 { return compass(d, 89) },
	} {
		for _, l := range []scene.LookAt{{}, {MaxAngle: 1.4}, {From: new(p.joint("Spine"))}, {From: new(p.joint("Spine")), MaxAngle: 1.4}} {
			var last [2]mgl32.Mat4
			for step := range 1441 {
				l.Joint, l.Up, l.Weight, l.Target = p.joint("Head"), upward, 1, head.Add(path(float32(step)/4).Mul(1.6))
				succeeds(t, p.SetLookAt(p.c, l))
				for i, joint := range [...]string{"Head", "Chest"} {
					now := p.matrix(joint)
					if step > 0 && apart(now, last[i]) > 2 {
						t.Fatalf("%s, %+v: at step %d the %s jumps by %v degrees", name, l, step, joint, apart(now, last[i]))
					}
					last[i] = now
				}
			}
		}
	}
}

func TestASpreadLookAtSharesItsTurnAndKeepsItsLimit(t *testing.T) {
	p := walker(t)
	succeeds(t, p.SetTransform(p.c, mgl32.Ident4()))
	turned := func(name string) float32 {
		return apart(p.matrix(name), must(p.AnimatedJointTransform(p.c, p.joint(name))))
	}
	look := scene.LookAt{Joint: p.joint("Head"), From: new(p.joint("Spine")), Up: upward, Target: p.at("Head").Add(compass(120, 0).Mul(50)), Weight: 1}
	for _, limit := range []float32{0, 60} {
		look.MaxAngle = mgl32.DegToRad(limit)
		succeeds(t, p.SetLookAt(p.c, look))
		whole := turned("Head")
		for name, share := range map[string]float32{"Hips": 0, "Spine": 0.1, "Chest": 0.3, "Neck": 0.6} {
			if mgl32.Abs(turned(name)-share*whole) > 1 {
				t.Errorf("the %s has turned %v degrees of %v", name, turned(name), whole)
			}
		}
		if limit > 0 && mgl32.Abs(whole-limit) > 0.5 {
			t.Errorf("the head has turned %v degrees, want %v", whole, limit)
		}
	}
	// The arm's IK must come after the spine has turned, whichever is set first.
	hand := mgl32.Vec3{0.3, 1.3, 0.1}
	succeeds(t, p.SetTwoBoneIK(p.c, scene.TwoBoneIK{Root: p.joint("LeftUpperArm"), Middle: p.joint("LeftLowerArm"), End: p.joint("LeftHand"), Target: hand, Weight: 1}))
	within(t, "the hand", p.at("LeftHand"), hand, 1e-3)
	succeeds(t, p.SetLookAt(p.c, scene.LookAt{Joint: look.Joint}))
	if turned("Spine") > 0 {
		t.Error("the spine stayed turned")
	}
}

func TestRotationsAndPlacesInTheWorldAreMet(t *testing.T) {
	rotation, place := mgl32.QuatRotate(2, mgl32.Vec3{1, 2, 3}.Normalize()), mgl32.Vec3{4, 2, 1.5}
	for _, mirror := range []float32{1, -1} {
		p := walker(t)
		succeeds(t, p.SetTransform(p.c, must(p.Transform(p.c)).Mul4(mgl32.Scale3D(mirror, 1, 1))))
		hasRotation := func(name string) {
			t.Helper()
			if off := apart(p.matrix(name), rotation.Mat4().Mul4(mgl32.Scale3D(mirror, 1, 1))); off > 0.01 {
				t.Errorf("the %s is off by %v degrees", name, off)
			}
		}
		succeeds(t, p.SetTwoBoneIK(p.c, scene.TwoBoneIK{Root: p.joint("LeftUpperArm"), Middle: p.joint("LeftLowerArm"), End: p.joint("LeftHand"), Target: place, Rotation: &rotation, Weight: 1}))
		succeeds(t, p.SetOverride(p.c, scene.Override{Joint: p.joint("Head"), World: true, Translation: &place, Rotation: &rotation, Scale: &mgl32.Vec3{3, 3, 3}, Weight: 1}))
		succeeds(t, p.SetLookAt(p.c, scene.LookAt{Joint: p.joint("Chest"), MaxAngle: 0.3, Weight: 1}))
		hasRotation("LeftHand")
		hasRotation("Head")
		within(t, "the head", p.at("Head"), place, 1e-5)
		within(t, "its scale", mgl32.Vec3{p.matrix("Head").Col(1).Len()}, mgl32.Vec3{6}, 1e-4)

		foot, toes := p.at("RightFoot"), p.facing("RightFoot")
		succeeds(t, p.SetOverride(p.c, scene.Override{Joint: p.joint("RightFoot"), World: true, Additive: true, Translation: &upward, Rotation: &rotation, Weight: 0.5}))
		within(t, "the lifted foot", p.at("RightFoot"), foot.Add(upward.Mul(0.5)), 1e-5)
		within(t, "the turned foot", p.facing("RightFoot"), mgl32.QuatRotate(1, rotation.V.Normalize()).Rotate(toes), 1e-5)
	}
}

func TestAMountCanIgnoreItsJointsScaleButNotItsCarriers(t *testing.T) {
	p := walker(t)
	succeeds(t, p.SetTransform(p.c, must(p.Transform(p.c)).Mul4(mgl32.Scale3D(-1, 1, 1))))
	hand, offset := p.joint("RightHand"), mgl32.Translate3D(0, 0.1, 0)
	want := p.matrix("RightHand").Mul4(offset)
	succeeds(t, p.SetOverride(p.c, scene.Override{Joint: hand, Scale: &mgl32.Vec3{0.01, 0.02, 0.01}, Weight: 1}))
	sword := must(p.Add(scene.Spawn{}))
	succeeds(t, p.Attach(sword, scene.Mount{Crowd: p.Crowd, Character: p.c, Joint: hand, Offset: offset, IgnoreScale: true}))
	batch := make([]mgl32.Mat4, 1)
	succeeds(t, p.JointTransforms([]graph.Character{sword}, []graph.JointID{hand}, batch))
	for i := range 4 {
		within(t, "the sword", must(p.Transform(sword)).Col(i).Vec3(), want.Col(i).Vec3(), 1e-5)
		within(t, "its joint", batch[0].Col(i).Vec3(), must(p.JointTransform(sword, hand)).Col(i).Vec3(), 1e-5)
	}
}

func TestOnlyCirclesOfCharactersAreRefused(t *testing.T) {
	p := walker(t)
	others, other := alone(figure(), nil)
	top := must(p.Add(scene.Spawn{}))
	succeeds(t, others.Attach(other, scene.Mount{Crowd: p.Crowd, Character: p.c}))
	succeeds(t, p.Attach(top, scene.Mount{Crowd: others, Character: other}))
	before := must(p.Transform(p.c))
	if p.Attach(p.c, scene.Mount{Crowd: p.Crowd, Character: top}) == nil || must(p.Transform(p.c)) != before {
		t.Error("a circle of three was not refused cleanly")
	}
	succeeds(t, others.Animator.Remove(other))
	must(others.Add(scene.Spawn{}))
	succeeds(t, p.Attach(p.c, scene.Mount{Crowd: p.Crowd, Character: top}))
}

func TestBadLookAtsAreRefusedAndGoodOnesAllocateNothing(t *testing.T) {
	p, nan := walker(t), mgl32.Vec3{float32(math.NaN())}
	head, spine := p.joint("Head"), p.joint("Spine")
	for i, l := range []scene.LookAt{
		{Up: nan}, {Up: upward, UpAxis: nan}, {Up: upward, Axis: nan}, {Up: upward, UpAxis: mgl32.Vec3{0, 0, -3}},
		{From: new(p.joint("LeftHand"))}, {From: new(graph.JointID(-1))},
	} {
		if l.Joint, l.Weight = head, 1; p.SetLookAt(p.c, l) == nil {
			t.Errorf("look-at %d was accepted", i)
		}
	}
	if allocations := testing.AllocsPerRun(5, func() {
		succeeds(t, p.SetLookAt(p.c, scene.LookAt{Joint: head, From: new(spine), Up: upward, Weight: 1}))
		must(p.JointTransform(p.c, head))
	}); allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}
