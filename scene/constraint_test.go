package scene_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/scene"
)

type puppet struct {
	*scene.Crowd
	c graph.Character
}

func walker(t *testing.T) puppet {
	t.Helper()
	crowd, c := alone(figure(), graph.Play("Walk"))
	succeeds(t, crowd.SetTransform(c, mgl32.Translate3D(4, 0, 1).Mul4(mgl32.HomogRotate3DY(1)).Mul4(mgl32.Scale3D(2, 2, 2))))
	succeeds(t, crowd.Step(0.3))
	return puppet{crowd, c}
}

func (p puppet) joint(name string) graph.JointID { return must(p.Model().FindJoint(name)) }
func (p puppet) matrix(name string) mgl32.Mat4   { return must(p.JointTransform(p.c, p.joint(name))) }
func (p puppet) at(name string) mgl32.Vec3       { return p.matrix(name).Col(3).Vec3() }
func (p puppet) facing(name string) mgl32.Vec3   { return p.matrix(name).Col(2).Vec3().Normalize() }

func TestTwoBoneIKMeetsWhatItCanReachAndPointsAtWhatItCannot(t *testing.T) {
	p, random := walker(t), rand.New(rand.NewPCG(1, 2))
	hip, knee := p.at("LeftUpperLeg"), p.at("LeftLowerLeg")
	thigh, shin := knee.Sub(hip).Len(), p.at("LeftFoot").Sub(knee).Len()
	direction := func() mgl32.Vec3 {
		return mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}.Normalize()
	}
	for range 200 {
		toward, pole, distance := direction(), direction(), (0.1+1.4*random.Float32())*(thigh+shin)
		succeeds(t, p.SetTwoBoneIK(p.c, scene.TwoBoneIK{
			Root: p.joint("LeftUpperLeg"), Middle: p.joint("LeftLowerLeg"), End: p.joint("LeftFoot"),
			Target: hip.Add(toward.Mul(distance)), Pole: new(hip.Add(pole)), Weight: 1,
		}))
		within(t, "the foot", p.at("LeftFoot"), hip.Add(toward.Mul(min(distance, thigh+shin))), 0.001*(thigh+shin))
		upper := p.at("LeftLowerLeg").Sub(hip)
		if aside := func(v mgl32.Vec3) mgl32.Vec3 { return v.Sub(toward.Mul(v.Dot(toward))).Normalize() }; distance < 0.99*(thigh+shin) {
			within(t, "the knee's side", aside(upper), aside(pole), 0.01)
		}
		within(t, "the thigh's length", mgl32.Vec3{upper.Len()}, mgl32.Vec3{thigh}, 1e-4)
	}
}

func TestLookAtTurnsAnAxisWithinItsLimitAndWeight(t *testing.T) {
	p := walker(t)
	head, ahead, side := p.at("Head"), p.facing("Head"), p.matrix("Head").Col(0).Vec3().Normalize()
	turned := func(angle float64) mgl32.Vec3 {
		return ahead.Mul(float32(math.Cos(angle))).Add(side.Mul(float32(math.Sin(angle))))
	}
	for _, c := range []struct {
		target, want     float64
		maxAngle, weight float32
	}{{1.2, 1.2, 0, 1}, {1.2, 0.5, 0.5, 1}, {0.3, 0.3, 0.5, 1}, {1.2, 0.6, 0, 0.5}, {2, 0.5, 1, 0.5}, {1.2, 0, 0, 0}, {math.Pi, math.Pi, 0, 1}} {
		succeeds(t, p.SetLookAt(p.c, scene.LookAt{Joint: p.joint("Head"), Target: head.Add(turned(c.target).Mul(5)), MaxAngle: c.maxAngle, Weight: c.weight}))
		within(t, "the gaze", p.facing("Head"), turned(c.want), 1e-4)
		within(t, "the clips' own gaze", must(p.AnimatedJointTransform(p.c, p.joint("Head"))).Col(2).Vec3().Normalize(), ahead, 1e-5)
		within(t, "the head", p.at("Head"), head, 1e-5)
	}
}

func TestOverridesReplaceOrAddAndComeBeforeLookAt(t *testing.T) {
	p := walker(t)
	local := func() mgl32.Mat4 { return p.matrix("Neck").Inv().Mul4(p.matrix("Head")) }
	before, up := local(), mgl32.Vec3{0, 1, 0}
	succeeds(t, p.SetOverride(p.c, scene.Override{Joint: p.joint("Head"), Translation: &up, Weight: 0.25}))
	within(t, "replaced", local().Col(3).Vec3(), before.Col(3).Vec3().Mul(0.75).Add(up.Mul(0.25)), 1e-4)
	within(t, "the rotation, left alone", local().Col(2).Vec3(), before.Col(2).Vec3(), 1e-4)

	quarter := mgl32.QuatRotate(math.Pi/2, up)
	succeeds(t, p.SetOverride(p.c, scene.Override{Joint: p.joint("Head"), Translation: &up, Rotation: &quarter, Scale: &mgl32.Vec3{3, 3, 3}, Additive: true, Weight: 1}))
	within(t, "added", local().Col(3).Vec3(), before.Col(3).Vec3().Add(up), 1e-4)
	within(t, "turned and grown", local().Col(2).Vec3(), before.Col(0).Vec3().Mul(3), 1e-4)

	succeeds(t, p.SetLookAt(p.c, scene.LookAt{Joint: p.joint("Head"), Target: mgl32.Vec3{0, 0, 30}, Weight: 1}))
	within(t, "the gaze", p.facing("Head"), mgl32.Vec3{0, 0, 30}.Sub(p.at("Head")).Normalize(), 1e-4)
}

func TestJointQueriesAllocateNothing(t *testing.T) {
	p := walker(t)
	hand := p.joint("LeftHand")
	ik := scene.TwoBoneIK{Root: p.joint("LeftUpperArm"), Middle: p.joint("LeftLowerArm"), End: hand, Weight: 1}
	if allocations := testing.AllocsPerRun(5, func() { succeeds(t, p.SetTwoBoneIK(p.c, ik)); must(p.JointTransform(p.c, hand)) }); allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func TestARiderFollowsItsCarrierUntilThatIsRemoved(t *testing.T) {
	p := walker(t)
	props, prop := alone(figure(), nil)
	offset := mgl32.Translate3D(0, 0, 1)
	succeeds(t, props.Attach(prop, scene.Mount{Crowd: p.Crowd, Character: p.c, Joint: p.joint("RightHand"), Offset: offset}))
	succeeds(t, p.Step(0.2))
	within(t, "the prop", must(props.Transform(prop)).Col(3).Vec3(), p.matrix("RightHand").Mul4(offset).Col(3).Vec3(), 1e-5)
	if p.Attach(p.c, scene.Mount{Crowd: props, Character: prop}) == nil || p.Attach(p.c, scene.Mount{Crowd: p.Crowd, Character: p.c}) == nil {
		t.Error("a circle of riders was accepted")
	}
	succeeds(t, p.Remove(p.c))
	if _, err := props.JointTransform(prop, 0); !errors.Is(err, graph.ErrStale) {
		t.Errorf("got %v", err)
	}
}

func TestBadConstraintsAreRefused(t *testing.T) {
	p, nan := walker(t), float32(math.NaN())
	before := p.matrix("Head")
	for i, err := range []error{
		p.SetLookAt(p.c, scene.LookAt{Joint: 999, Weight: 1}), p.SetLookAt(p.c, scene.LookAt{Target: mgl32.Vec3{nan}, Weight: 1}),
		p.SetLookAt(p.c, scene.LookAt{MaxAngle: nan, Weight: 1}), p.SetLookAt(graph.Character{}, scene.LookAt{Weight: 1}),
		p.SetOverride(p.c, scene.Override{Scale: &mgl32.Vec3{nan}, Weight: 1}), p.SetOverride(p.c, scene.Override{Weight: nan}),
		p.SetTwoBoneIK(p.c, scene.TwoBoneIK{Root: p.joint("Hips"), Middle: p.joint("Head"), End: p.joint("LeftHand"), Weight: 1}),
	} {
		if err == nil {
			t.Errorf("call %d was accepted", i)
		}
	}
	if p.matrix("Head") != before {
		t.Error("a refused call moved the head")
	}
}

func TestAWornMeshSharesThePose(t *testing.T) {
	dressed := must(figure().WithMeshes(figure()))
	if len(dressed.Rig().Joints) != len(figure().Rig().Joints) {
		t.Error("joints of the same names were added again")
	}
	crowd, c := alone(dressed, graph.Play("Run"))
	succeeds(t, crowd.Step(0.2))
	primitives := must(dressed.Vertices(must(crowd.Pose(c))))
	for i, position := range primitives[0].Positions {
		within(t, "its twin", primitives[1].Positions[i], position, 1e-6)
	}
	sail := must(scene.LoadFS(sailFiles(t), "models/sail.gltf", scene.LoadOptions{}))
	if _, err := figure().WithMeshes(sail); err == nil {
		t.Error("a mesh with no joint in common was worn")
	}
}
