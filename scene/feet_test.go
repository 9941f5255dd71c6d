package scene_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/posing"
	"github.com/throng/throng/scene"
)

func (p puppet) animated(name string) mgl32.Mat4 {
	return must(p.AnimatedJointTransform(p.c, p.joint(name)))
}

func (p puppet) animatedAt(name string) mgl32.Vec3 { return p.animated(name).Col(3).Vec3() }

func (p puppet) isAsAnimated(t *testing.T, what string) {
	t.Helper()
	for joint := range graph.JointID(len(p.Model().Rig().Joints)) {
		sameMatrix(t, fmt.Sprint(what, ", joint ", joint), must(p.JointTransform(p.c, joint)), must(p.AnimatedJointTransform(p.c, joint)))
	}
}

// standsOn checks that each point of the floor under an animated foot is carried onto that foot's ground, and that no bone stretches.
func (p puppet) standsOn(t *testing.T, what string, left, right scene.Surface) {
	t.Helper()
	transform := must(p.Transform(p.c))
	toModel := transform.Inv()
	inModel := func(v mgl32.Vec3) mgl32.Vec3 { return mgl32.TransformCoordinate(v, toModel) }
	size := p.animatedAt("head").Sub(p.animatedAt("leftFoot")).Len()
	for side, ground := range map[string]scene.Surface{"left": left, "right": right} {
		names := [...]string{side + "UpperLeg", side + "LowerLeg", side + "Foot"}
		for i := range 2 {
			have, want := inModel(p.at(names[i])).Sub(inModel(p.at(names[i+1]))).Len(), inModel(p.animatedAt(names[i])).Sub(inModel(p.animatedAt(names[i+1]))).Len()
			if mgl32.Abs(have/want-1) > 1e-3 {
				t.Errorf("%s: the %s is %v long, and was %v", what, names[i], have, want)
			}
		}
		carry, ankle := p.matrix(names[2]).Mul4(p.animated(names[2]).Inv()).Mul4(transform), inModel(p.animatedAt(names[2]))
		for _, toe := range []mgl32.Vec3{{}, {0.1, 0, 0}, {0, 0, 0.2}} {
			sole := mgl32.TransformCoordinate(mgl32.Vec3{ankle[0], 0, ankle[2]}.Add(toe), carry)
			if over := sole.Sub(ground.Point).Dot(ground.Normal.Normalize()); mgl32.Abs(over) > 0.008*size {
				t.Errorf("%s: the floor under the %s foot is %v over the ground", what, side, over)
			}
		}
	}
}

func TestPlantedFeetKeepTheirLiftOverTheGround(t *testing.T) {
	origin := mgl32.Vec3{40, 7, -12}
	for name, place := range map[string]mgl32.Mat4{
		"upright": mgl32.Ident4(), "large": mgl32.Scale3D(3, 3, 3), "mirrored and stretched": mgl32.Scale3D(-1, 1.3, 0.8), "leaning": mgl32.HomogRotate3DZ(0.15),
	} {
		p := walker(t)
		for step := range 12 {
			succeeds(t, p.SetTransform(p.c, mgl32.Translate3D(origin.Elem()).Mul4(mgl32.HomogRotate3DY(float32(step))).Mul4(place)))
			slope := scene.Surface{Point: origin.Add(mgl32.Vec3{0, 0.03 * float32(step-6), 0}), Normal: mgl32.Vec3{0.4, 2, -0.5}}
			succeeds(t, errors.Join(p.Step(0.09), p.PlantFeet(p.c, slope, 1)))
			p.standsOn(t, name, slope, slope)

			low, high := scene.Surface{Point: origin, Normal: mgl32.Vec3{0, 1, 0}}, scene.Surface{Point: origin.Add(mgl32.Vec3{0, 0.2, 0}), Normal: mgl32.Vec3{0, 1, 0}}
			succeeds(t, p.PlantEachFoot(p.c, low, high, 1))
			p.standsOn(t, name+", on stairs", low, high)
		}
	}
}

func TestRealModelsStandOnASlope(t *testing.T) {
	for _, name := range []string{"knight.glb", "cesium_man.glb", "lumberjack.glb", "mannequin.glb", "rigged_figure.glb", "robot.glb"} {
		t.Run(name, func(t *testing.T) {
			crowd, c := alone(loadShared(t, "assets/"+name), nil)
			slope := scene.Surface{Normal: mgl32.Vec3{0.3, 1, 0.1}}
			succeeds(t, crowd.PlantFeet(c, slope, 1))
			puppet{crowd, c}.standsOn(t, "at rest", slope, slope)
		})
	}
}

func TestGroundThatAsksNothingLeavesThePose(t *testing.T) {
	p, tilt := walker(t), mgl32.HomogRotate3DX(0.4)
	for what, ground := range map[string]scene.Surface{
		"level with the floor": {Point: mgl32.Vec3{9, 0, 9}},
		"far below":            {Point: mgl32.Vec3{0, -3, 0}},
		"far above":            {Point: mgl32.Vec3{0, 1e30, 0}},
		"a wall":               {Point: mgl32.Vec3{4, 0, 1}, Normal: mgl32.Vec3{1, 0, 0}},
		"a ceiling":            {Point: mgl32.Vec3{0, 0.1, 0}, Normal: mgl32.Vec3{0, -1, 0}},
	} {
		succeeds(t, p.PlantFeet(p.c, ground, 1))
		p.isAsAnimated(t, what)
	}
	succeeds(t, p.PlantFeet(p.c, scene.Surface{Point: mgl32.Vec3{0, 0.2, 0}}, 0))
	p.isAsAnimated(t, "with no weight")
	succeeds(t, errors.Join(p.SetTransform(p.c, tilt), p.PlantFeet(p.c, scene.Surface{Normal: tilt.Col(1).Vec3()}, 1)))
	p.isAsAnimated(t, "leaning with the slope")
	succeeds(t, errors.Join(p.SetTransform(p.c, mgl32.Scale3D(0, 0, 0))))
	p.isAsAnimated(t, "shrunk to nothing")
}

func TestAStraightKneeBendsForwardAndNothingJumps(t *testing.T) {
	for what, bend := range map[string]float32{"straight": 0, "past straight": -0.1, "bent": 0.5} {
		crowd, c := alone(figure(), nil)
		p := puppet{crowd, c}
		succeeds(t, p.SetOverride(c, scene.Override{Joint: p.joint("leftLowerLeg"), Rotation: new(mgl32.QuatRotate(bend, mgl32.Vec3{1, 0, 0})), Weight: 1}))
		last := p.at("leftLowerLeg")
		// The step rises out of reach, and the slope beneath it tips right over.
		for i := range 4000 {
			sine, cosine := math.Sincos(float64(max(i-1000, 0)) / 1000)
			step := scene.Surface{Point: mgl32.Vec3{0, float32(i) / 3000, 0}}
			succeeds(t, p.PlantEachFoot(c, step, scene.Surface{Normal: mgl32.Vec3{float32(sine), float32(cosine), 0}}, 1))
			knee := p.at("leftLowerLeg")
			if !(knee.Sub(last).Len() < 0.03) {
				t.Fatalf("%s: at step %d the knee jumps from %v to %v", what, i, last, knee)
			}
			if last = knee; i == 600 && knee[2] < (p.at("leftUpperLeg")[2]+p.at("leftFoot")[2])/2+0.15 {
				t.Errorf("%s: on a step, the knee is at %v", what, knee)
			}
		}
	}
}

func TestIKAndRagdollsComeAfterPlantedFeet(t *testing.T) {
	p := walker(t)
	succeeds(t, p.PlantFeet(p.c, scene.Surface{Point: mgl32.Vec3{0, -0.3, 0}}, 0.5))
	within(t, "the hips", p.at("hips"), p.animatedAt("hips").Sub(mgl32.Vec3{0, 0.15, 0}), 1e-5)
	target := p.at("leftFoot").Add(mgl32.Vec3{0, 0.5, 0})
	succeeds(t, p.SetTwoBoneIK(p.c, scene.TwoBoneIK{Root: p.joint("leftUpperLeg"), Middle: p.joint("leftLowerLeg"), End: p.joint("leftFoot"), Target: target, Weight: 1}))
	within(t, "the foot under IK", p.at("leftFoot"), target, 1e-4)
	succeeds(t, p.SetJointTransforms(p.c, []graph.JointID{p.joint("hips")}, []mgl32.Mat4{mgl32.Translate3D(1, 2, 3)}, 1))
	within(t, "a ragdoll's hips", p.at("hips"), mgl32.Vec3{1, 2, 3}, 1e-5)
}

func TestLegsAreTakenByNameOrRefusedWithTheCause(t *testing.T) {
	p := walker(t)
	left, right := scene.Leg{Hip: "LeftUpperLeg", Knee: "LeftLowerLeg", Ankle: "LeftFoot"}, scene.Leg{Hip: "RightUpperLeg", Knee: "RightLowerLeg", Ankle: "RightFoot"}
	for want, leg := range map[string]scene.Leg{
		"the left knee":              {Hip: "LeftUpperLeg", Knee: "Patella", Ankle: "LeftFoot"},
		"is not below the hip":       {Hip: "LeftLowerLeg", Knee: "LeftUpperLeg", Ankle: "LeftFoot"},
		"is not below the knee":      {Hip: "LeftUpperLeg", Knee: "LeftFoot", Ankle: "LeftLowerLeg"},
		"holds a joint of the other": right,
	} {
		failsWith(t, p.SetLegs(leg, right), want)
	}
	succeeds(t, p.SetLegs(right, left))
	low, high := scene.Surface{Normal: mgl32.Vec3{0, 1, 0}}, scene.Surface{Point: mgl32.Vec3{0, 0.3, 0}, Normal: mgl32.Vec3{0, 1, 0}}
	succeeds(t, p.PlantEachFoot(p.c, low, high, 1))
	p.standsOn(t, "with the legs changed over", high, low)

	floor, slab := alone(must(scene.NewModel("floor", floorMesh(1, 0))), nil)
	failsWith(t, floor.PlantFeet(slab, low, 1), "the legs of floor were not found, so name them with SetLegs")

	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, err := range []error{
		p.PlantFeet(p.c, low, nan), p.PlantFeet(p.c, low, inf), p.PlantFeet(p.c, scene.Surface{Point: mgl32.Vec3{inf, 0, 0}}, 1),
		p.PlantEachFoot(p.c, low, scene.Surface{Normal: mgl32.Vec3{0, inf, 0}}, 1),
	} {
		if !errors.Is(err, graph.ErrNotFinite) {
			t.Errorf("a number that is not finite gave %v", err)
		}
	}
	if allocations := testing.AllocsPerRun(10, func() { succeeds(t, p.PlantFeet(p.c, high, 1)) }); allocations > 0 {
		t.Errorf("planting feet made %v allocations", allocations)
	}
	if succeeds(t, p.Remove(p.c)); !errors.Is(p.PlantFeet(p.c, low, 1), graph.ErrStale) {
		t.Error("a removed character's feet were planted")
	}
}

// The picture leaves out a placement by the errors that are measured for its clips.
func TestAClipsFootErrorIsHowFarItsJointsMove(t *testing.T) {
	crowd, c := alone(figure(), nil)
	succeeds(t, crowd.PlantFeet(c, scene.Surface{}, 1))
	poser, rig, random := posing.New(hidden.Of(crowd.Model())), crowd.Model().Rig(), rand.New(rand.NewPCG(1, 6))
	for clip := range 3 {
		for i, measured := range poser.FootError(hidden.Of(crowd).View().Legs(), clip, graph.InPlace) {
			var worst float32
			for range 150 {
				sample := graph.Sample{Clip: graph.ClipID(clip), RootMotion: graph.InPlace, Time: random.Float32() * rig.Clips[clip].Duration, Weight: 1}
				normal := mgl32.Rotate3DY(7 * random.Float32()).Mul3x1(mgl32.Vec3{layout.Steepest * float32((i+1)*(i+1)) / 16, 1, 0})
				succeeds(t, errors.Join(crowd.Hold(c, []graph.Sample{sample}), crowd.PlantFeet(c, scene.Surface{Normal: normal}, 1)))
				for _, joint := range crowd.Model().SkinJoints() {
					worst = max(worst, must(crowd.JointTransform(c, joint)).Col(3).Sub(must(crowd.AnimatedJointTransform(c, joint)).Col(3)).Len())
				}
			}
			if worst > 1.1*measured || worst < measured/2 {
				t.Errorf("%s on slope %d moves a joint by %v, and its error is %v", rig.Clips[clip].Name, i, worst, measured)
			}
		}
	}
}

// wrapped returns the built-in figure under one more node, which has some transform.
func wrapped(t *testing.T, transform mgl32.Mat4) *scene.Model {
	t.Helper()
	file := assets.Figure()
	end := 20 + binary.LittleEndian.Uint32(file[12:])
	var document map[string]any
	succeeds(t, json.Unmarshal(file[20:end], &document))
	nodes, top := document["nodes"].([]any), document["scenes"].([]any)[0].(map[string]any)
	document["nodes"], top["nodes"] = append(nodes, map[string]any{"matrix": transform, "children": top["nodes"]}), []int{len(nodes)}
	document["buffers"].([]any)[0].(map[string]any)["uri"] = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(file[end+8:])
	return must(scene.Decode(must(json.Marshal(document)), scene.LoadOptions{}))
}

func TestRigsInOtherAxesAndUnitsPlantTheirFeetAlike(t *testing.T) {
	slope := scene.Surface{Point: mgl32.Vec3{0, -0.1, 0}, Normal: mgl32.Vec3{0.3, 1, -0.4}}
	planted := func(inFile mgl32.Mat4) puppet {
		crowd, c := alone(wrapped(t, inFile), graph.Play("Run"))
		succeeds(t, errors.Join(crowd.SetTransform(c, inFile.Inv()), crowd.Step(0.1), crowd.PlantFeet(c, slope, 1)))
		return puppet{crowd, c}
	}
	want := planted(mgl32.Ident4())
	for name, inFile := range map[string]mgl32.Mat4{
		"centimetres": mgl32.Scale3D(100, 100, 100), "Z up": mgl32.HomogRotate3DX(math.Pi / 2), "facing back": mgl32.HomogRotate3DY(math.Pi),
	} {
		have := planted(inFile)
		for _, joint := range []string{"Head", "LeftLowerLeg", "RightLowerLeg", "LeftFoot", "RightFoot"} {
			within(t, name+": "+joint, have.at(joint), want.at(joint), 1e-3)
			within(t, name+": the axis of "+joint, have.facing(joint), want.facing(joint), 1e-3)
		}
	}
}
