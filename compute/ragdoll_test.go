package compute

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/scene"
)

func TestJointsThatAreSetActOnTheGPUAsQueriesSay(t *testing.T) {
	for _, name := range []string{"figure", "knight.glb", "lumberjack.glb", "mannequin.glb", "robot.glb", "variants/fox_mirrored.glb"} {
		t.Run(name, func(t *testing.T) {
			model := figure(t)
			if name != "figure" {
				model = sharedModel(t, name)
			}
			reader, random, rig := newReader(t, gputest.Open(t)), rand.New(rand.NewPCG(7, 8)), model.Rig()
			crowd, all := walkers(t, model, rig.Clips[len(rig.Clips)/2].Name, 4)
			lo, hi := model.Bounds()
			size := hi.Sub(lo).Len()
			axis := func() mgl32.Vec3 {
				return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Normalize()
			}
			for round := range 12 {
				c := all[1+round%3]
				check(t, crowd.SetJointTransforms(c, nil, nil, 0))
				var joints []graph.JointID
				for _, joint := range random.Perm(len(rig.Joints)) {
					if round%2 == 1 || random.IntN(3) == 0 { // the first round leaves some joints folded away
						joints = append(joints, graph.JointID(joint))
					}
				}
				world := make([]mgl32.Mat4, len(joints))
				check(t, crowd.JointTransforms([]graph.Character{c}, joints, world))
				fall := mgl32.Translate3D(axis().Mul(3 * size).Elem()).Mul4(mgl32.HomogRotate3D(2, axis()))
				for i := range world {
					world[i] = fall.Mul4(world[i]).Mul4(mgl32.HomogRotate3D(0.5, axis()))
				}
				last := slices.Max(model.SkinJoints())
				check(t, errors.Join(crowd.SetJointTransforms(c, joints, world, min(0.2+1.3*random.Float32(), 1)), crowd.Step(0.1),
					crowd.SetLookAt(c, scene.LookAt{Joint: rig.Joints[last].Parent, Target: axis().Mul(9 * size), MaxAngle: 1, Weight: float32(round % 4 / 2)})))
				followsJoints(t, "set", reader, crowd, c)
			}
			followsJoints(t, "a neighbour", reader, crowd, all[0])

			riders, seated := walkers(t, model, rig.Clips[0].Name, 1)
			check(t, riders.Attach(seated[0], scene.Mount{Crowd: crowd, Character: all[2], Joint: 0}))
			followsJoints(t, "a ragdoll's rider", reader, riders, seated[0])
			world := make([]mgl32.Mat4, len(rig.Joints))
			check(t, errors.Join(riders.JointTransforms(seated, nil, world), riders.SetJointTransforms(seated[0], nil, world, 1)))
			check(t, crowd.SetJointTransforms(all[2], nil, nil, 0))
			followsJoints(t, "a rider that is one", reader, riders, seated[0])
		})
	}
}
