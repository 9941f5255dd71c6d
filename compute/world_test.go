package compute

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

type dice struct{ *rand.Rand }

func (d dice) vector() mgl32.Vec3 {
	return mgl32.Vec3{float32(d.NormFloat64()), float32(d.NormFloat64()), float32(d.NormFloat64())}
}

func (d dice) rotation() *mgl32.Quat {
	return new(mgl32.Quat{W: float32(d.NormFloat64()), V: d.vector()}.Normalize())
}

func (d dice) weight() float32 { return mgl32.Clamp(2*d.Float32()-0.2, 0, 1) }

func sometimes[T any](d dice, value T) (none T) {
	if d.IntN(3) > 0 {
		return value
	}
	return none
}

func TestConstraintsInTheWorldActOnTheGPUAsJointQueriesSay(t *testing.T) {
	for name, names := range map[string][7]string{
		"figure":                                {"Walk", "Head", "Spine", "Neck", "LeftUpperArm", "LeftLowerArm", "LeftHand"},
		"knight.glb":                            {"Running_A", "Knight_Helmet", "spine", "chest", "upperarm.r", "lowerarm.r", "hand.r"}, // no clip moves the helmet
		"cesium_man.glb":                        {"", "Head", "Spine", "Neck", "LeftUpperArm", "LeftLowerArm", "LeftHand"},              // it has +Z up
		"../imports/files/mixamo_skin_2020.fbx": {"", "Head", "Spine", "Neck", "LeftUpperArm", "LeftLowerArm", "LeftHand"},
	} {
		t.Run(path.Base(name), func(t *testing.T) {
			model := figure(t)
			if name != "figure" {
				model = sharedModel(t, name)
			}
			joint := func(i int) graph.JointID { return must(model.FindJoint(names[i]))(t) }
			reader, d := newReader(t, gputest.Open(t)), dice{rand.New(rand.NewPCG(4, 16))}
			crowd, all := walkers(t, model, names[0], 4)
			for round := range 40 {
				c := all[round%4]
				near := func(i int, by float32) mgl32.Vec3 {
					return must(crowd.AnimatedJointTransform(c, joint(i)))(t).Col(3).Vec3().Add(d.vector().Mul(by))
				}
				look := scene.LookAt{
					Joint: joint(1), From: sometimes(d, new(joint(2))), Axis: sometimes(d, d.vector()), Target: near(1, 3),
					Up: sometimes(d, mgl32.Vec3{0, 2, 0}.Add(sometimes(d, d.vector()))), UpAxis: sometimes(d, d.vector()),
					MaxAngle: sometimes(d, math.Pi*d.Float32()), Weight: d.weight(),
				}
				if round%5 == 0 {
					look.Target = near(1, 0.3).Add(look.Up.Mul(float32(round%10) - 2.5))
				}
				override := scene.Override{
					Joint: joint(2 + round%2), World: round%7 > 0, Additive: d.IntN(2) == 0, Weight: d.weight(),
					Translation: sometimes(d, new(near(2, 0.3))), Rotation: sometimes(d, d.rotation()), Scale: sometimes(d, &mgl32.Vec3{1.2, 0.9, 1}),
				}
				ik := scene.TwoBoneIK{Root: joint(4), Middle: joint(5), End: joint(6), Target: near(4, 0.3), Rotation: sometimes(d, d.rotation()), Weight: d.weight()}
				check(t, errors.Join(crowd.SetLookAt(c, look), crowd.SetOverride(c, override), crowd.SetTwoBoneIK(c, ik), crowd.Step(0.05)))
				followsJoints(t, fmt.Sprintf("round %d", round), reader, crowd, c)
			}
			check(t, crowd.Attach(all[0], scene.Mount{Crowd: crowd, Character: all[1], Joint: joint(1), IgnoreScale: true}))
			followsJoints(t, "a rider", reader, crowd, all[0])
		})
	}
}

func TestCharactersRideTheirOwnCrowdsAndEachOthers(t *testing.T) {
	model, reader, d := figure(t), newReader(t, gputest.OpenForced(t, cramped())), dice{rand.New(rand.NewPCG(5, 16))}
	type body struct {
		*scene.Crowd
		c graph.Character
	}
	var bodies []body
	for _, clip := range []string{"Run", "Wave", "Idle"} {
		crowd, all := walkers(t, model, clip, 4)
		for _, c := range all {
			bodies = append(bodies, body{crowd, c})
		}
	}
	joints := []graph.JointID{0, must(model.FindJoint("Head"))(t), must(model.FindJoint("RightHand"))(t)}
	for _, b := range bodies {
		check(t, b.SetOverride(b.c, scene.Override{Joint: joints[2], Scale: &mgl32.Vec3{0.8, 0.9, 0.7}, Weight: 1}))
	}
	refused, orphans := 0, 0
	for round := range 70 {
		b, to := &bodies[d.IntN(len(bodies))], bodies[d.IntN(len(bodies))]
		switch d.IntN(8) {
		case 0:
			check(t, b.Detach(b.c))
		case 1:
			check(t, b.Animator.Remove(b.c))
			b.c = must(b.Add(scene.Spawn{}))(t)
		default:
			offset := mgl32.Translate3D(0, 0.3, 0).Mul4(d.rotation().Mat4())
			if b.Attach(b.c, scene.Mount{Crowd: to.Crowd, Character: to.c, Joint: joints[d.IntN(3)], Offset: offset, IgnoreScale: d.IntN(2) == 0}) != nil {
				refused++
			}
		}
		check(t, to.Step(0.1))
		for _, b := range []body{*b, bodies[round%len(bodies)]} {
			if _, err := b.Transform(b.c); err != nil {
				orphans++
				continue
			}
			followsJoints(t, fmt.Sprintf("round %d", round), reader, b.Crowd, b.c)
		}
	}
	if refused == 0 || orphans == 0 {
		t.Errorf("%d circles and %d orphans came up; want some of each", refused, orphans)
	}
}

func TestHalfOfACrowdRidesTheOtherHalfAcrossChunks(t *testing.T) {
	model, reader := figure(t), newReader(t, gputest.OpenForced(t, cramped()))
	crowd, all := walkers(t, model, "Run", 280)
	head := must(model.FindJoint("Head"))(t)
	for i := 0; i < len(all); i += 2 {
		check(t, crowd.Attach(all[i], scene.Mount{Crowd: crowd, Character: all[len(all)-1-i], Joint: head}))
	}
	for _, c := range []graph.Character{all[0], all[1], all[278]} {
		followsJoints(t, "piggyback", reader, crowd, c)
	}
	for i := 1; i < 70; i++ {
		check(t, crowd.Attach(all[i], scene.Mount{Crowd: crowd, Character: all[i-1], Joint: head}))
	}
	if _, err := reader.Vertices(crowd, all[0]); err == nil {
		t.Error("a chain past the limit was posed")
	}
	for _, c := range all {
		check(t, errors.Join(crowd.Detach(c), crowd.SetTransform(c, mgl32.Translate3D(1, 2, 3))))
	}
	followsJoints(t, "set down", reader, crowd, all[2])
}
