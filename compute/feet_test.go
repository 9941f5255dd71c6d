package compute

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

func randomVector(random *rand.Rand, size float32) mgl32.Vec3 {
	return mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}.Mul(size)
}

// groundNear returns ground that is up to some height off a character's floor, and tilted by up to some slope.
func groundNear(random *rand.Rand, transform mgl32.Mat4, height, slope float32) scene.Surface {
	return scene.Surface{Point: mgl32.TransformCoordinate(randomVector(random, height), transform), Normal: randomVector(random, slope).Add(mgl32.Vec3{0, 1, 0})}
}

func checkPlantedFeet(t *testing.T, reader *Reader, model *scene.Model) {
	t.Helper()
	random, crowd := rand.New(rand.NewPCG(3, 16)), must(scene.NewCrowd(model, nil, graph.Options{}))(t)
	lo, hi := model.Bounds()
	var all []graph.Character
	for range 3 {
		all = append(all, must(crowd.Add(scene.Spawn{}))(t))
	}
	for round := range 24 {
		c, size := all[1+round%2], hi.Sub(lo).Len()
		place := mgl32.Translate3D(size, 2*size, -size).Mul4(mgl32.HomogRotate3DY(float32(round))).Mul4(mgl32.HomogRotate3DZ(0.1 * float32(round%3))).
			Mul4(mgl32.Scale3D(1-2*float32(round/2%2), 1+random.Float32(), 1))
		height, slope := size/20, float32(0.4)
		if round%6 == 5 { // out of reach, and too steep
			height, slope = size/2, 2
		}
		left, right := groundNear(random, place, height, slope), groundNear(random, place, height, slope)
		if round%4 < 2 {
			right = left
		}
		check(t, errors.Join(crowd.SetTransform(c, place), crowd.Hold(c, randomSamples(random, model, min(round, 2))), crowd.PlantEachFoot(c, left, right, 0.3+random.Float32())))
		followsJoints(t, fmt.Sprint("round ", round), reader, crowd, c)
	}
	followsJoints(t, "a neighbour with no ground", reader, crowd, all[0])
	for _, height := range []float32{-0.3, -0.15, 0.15, 0.3} {
		check(t, crowd.PlantFeet(all[0], scene.Surface{Point: mgl32.Vec3{0, height * (hi[1] - lo[1]), 0}}, 1))
		checkInBounds(t, reader, crowd, all[0])
	}
}

func TestFeetArePlantedOnTheGPUAsJointQueriesSay(t *testing.T) {
	checkPlantedFeet(t, newReader(t, gputest.Open(t)), figure(t))
}

func TestRealModelsPlantTheirFeetAsJointQueriesSay(t *testing.T) {
	reader := newReader(t, gputest.Open(t))
	for _, name := range []string{
		"knight.glb", "cesium_man.glb", "lumberjack.glb", "mannequin.glb", "rigged_figure.glb", "robot.glb",
		"../retarget/files/rocketbox_biped.glb",
	} {
		t.Run(name, func(t *testing.T) { checkPlantedFeet(t, reader, sharedModel(t, name)) })
	}
}

func TestPlantedFeetTakeTheirTurnAmongConstraintsAndRiders(t *testing.T) {
	model, reader := figure(t), newReader(t, gputest.Open(t))
	joint := func(name string) graph.JointID { return must(model.FindJoint(name))(t) }
	crowd, all := walkers(t, model, "Walk", 2)
	riders, riding := walkers(t, model, "Run", 1)
	c, slope := all[1], scene.Surface{Point: mgl32.Vec3{1, -0.2, 3}, Normal: mgl32.Vec3{0.3, 1, 0.2}}
	for _, step := range []struct {
		name string
		do   func() error
	}{
		{"feet", func() error { return crowd.PlantFeet(c, slope, 1) }},
		{"an override of the hips", func() error {
			return crowd.SetOverride(c, scene.Override{Joint: joint("hips"), Rotation: new(mgl32.QuatRotate(0.3, mgl32.Vec3{0, 0, 1})), Additive: true, Weight: 1})
		}},
		{"IK on a leg", func() error {
			return crowd.SetTwoBoneIK(c, scene.TwoBoneIK{Root: joint("leftUpperLeg"), Middle: joint("leftLowerLeg"), End: joint("leftFoot"), Target: mgl32.Vec3{1, 0.4, 3.3}, Weight: 0.8})
		}},
		{"a rider with ground of its own", func() error {
			return errors.Join(riders.Attach(riding[0], scene.Mount{Crowd: crowd, Character: c, Joint: joint("hips")}),
				riders.PlantFeet(riding[0], scene.Surface{Point: mgl32.Vec3{1, 0.8, 3}}, 1))
		}},
		{"a ragdoll", func() error {
			return crowd.SetJointTransforms(c, []graph.JointID{joint("rightLowerLeg")}, []mgl32.Mat4{mgl32.Translate3D(1, 0.5, 3.2)}, 0.7)
		}},
		{"letting go", func() error { return crowd.PlantFeet(c, slope, 0) }},
	} {
		check(t, step.do())
		followsJoints(t, step.name, reader, crowd, c)
		followsJoints(t, step.name+", for the rider", reader, riders, riding[0])
	}
}

func TestEachCharacterOfAGappyCrowdHasItsOwnGround(t *testing.T) {
	model, reader := figure(t), newReader(t, gputest.OpenForced(t, cramped()))
	crowd, all := walkers(t, model, "Walk", 300)
	random := rand.New(rand.NewPCG(1, 1))
	for i, c := range all {
		if check(t, crowd.PlantFeet(c, groundNear(random, must(crowd.Transform(c))(t), 0.2, 0.3), 1)); i%3 == 1 {
			check(t, crowd.Remove(c))
		}
	}
	heir := must(crowd.Add(scene.Spawn{}))(t)
	if apart := gap(t, reader, crowd, heir); apart > tolerance {
		t.Errorf("one who took a planted character's slot is %v from its plain pose", apart)
	}
	for _, i := range []int{0, 2, 149, 299} {
		followsJoints(t, fmt.Sprint("character ", i), reader, crowd, all[i])
	}
}
