package compute

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// followsJoints checks a character's vertices on the GPU against skinning by the CPU's joint queries.
func followsJoints(t *testing.T, what string, reader *Reader, crowd *scene.Crowd, c graph.Character) {
	t.Helper()
	data := hidden.Of(crowd.Model())
	world := make([]mgl32.Mat4, len(data.Joints))
	for joint := range world {
		world[joint] = must(crowd.JointTransform(c, graph.JointID(joint)))(t)
	}
	lo, hi := crowd.Model().Bounds()
	allowed := tolerance * hi.Sub(lo).Len() * mgl32.ExtractMaxScale(must(crowd.Transform(c))(t))
	for p, primitive := range must(reader.Vertices(crowd, c))(t) {
		part := data.Parts[p]
		for v, got := range primitive.Positions {
			rest := part.Mesh.Positions[v]
			for i, target := range part.Mesh.Targets {
				if target.Positions != nil {
					rest = rest.Add(target.Positions[v].Mul(must(crowd.MorphWeight(c, scene.MorphID(part.FirstMorph+i)))(t)))
				}
			}
			want := mgl32.TransformCoordinate(rest, world[part.Joint])
			if part.Skin != asset.None {
				want = mgl32.Vec3{}
				for k := v * part.Mesh.Influences; k < (v+1)*part.Mesh.Influences; k++ {
					skin, joint := data.Skins[part.Skin], part.Mesh.Joints[k]
					want = want.Add(mgl32.TransformCoordinate(rest, world[skin.Joints[joint]].Mul4(skin.InverseBind[joint])).Mul(part.Mesh.Weights[k]))
				}
			}
			if !(got.Sub(want).Len() <= allowed) {
				t.Fatalf("%s: vertex %d of part %d is at %v on the GPU, and at %v by the joints", what, v, p, got, want)
			}
		}
	}
}

func walkers(t *testing.T, model *scene.Model, clip string, count int) (*scene.Crowd, []graph.Character) {
	t.Helper()
	var g *graph.Graph // with no clip named, they hold the last one
	if clip != "" {
		g = must(graph.Compile(graph.Play(clip)))(t)
	}
	crowd := must(scene.NewCrowd(model, g, graph.Options{}))(t)
	var all []graph.Character
	for i := range count {
		place := mgl32.Translate3D(float32(i), 0, 3).Mul4(mgl32.HomogRotate3DY(float32(i))).Mul4(mgl32.Scale3D(1-2*float32(i%2), 1.2, 1))
		all = append(all, must(crowd.Add(scene.Spawn{Transform: place, CycleOffset: float32(i) / 7}))(t))
		if g == nil {
			check(t, crowd.Hold(all[i], []graph.Sample{{Clip: graph.ClipID(len(model.Rig().Clips) - 1), Time: float32(i) / 7, Weight: 1}}))
		}
	}
	check(t, crowd.Step(0.2))
	return crowd, all
}

func TestConstraintsActOnTheGPUAsJointQueriesSay(t *testing.T) {
	for name, names := range map[string][6]string{
		"figure":     {"Walk", "Head", "Spine", "LeftUpperArm", "LeftLowerArm", "LeftHand"},
		"knight.glb": {"Running_A", "head", "Knight_Helmet", "upperarm.r", "lowerarm.r", "hand.r"}, // no clip moves the helmet
	} {
		t.Run(name, func(t *testing.T) {
			model := figure(t)
			if name != "figure" {
				model = sharedModel(t, name)
			}
			joint := func(i int) graph.JointID { return must(model.FindJoint(names[i]))(t) }
			reader, random := newReader(t, gputest.Open(t)), rand.New(rand.NewPCG(9, 9))
			crowd, all := walkers(t, model, names[0], 5)
			vector := func() mgl32.Vec3 {
				return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}
			}
			followsJoints(t, "before any", reader, crowd, all[2])
			for round := range 24 {
				c := all[1+round%4]
				shoulder := must(crowd.JointTransform(c, joint(3)))(t).Col(3).Vec3()
				weight := func() float32 { return mgl32.Clamp(2*random.Float32()-0.3, 0, 1) }
				override := scene.Override{Joint: joint(2), Rotation: new(mgl32.QuatRotate(1, vector().Normalize())), Additive: round%2 == 0, Weight: weight()}
				ik := scene.TwoBoneIK{Root: joint(3), Middle: joint(4), End: joint(5), Target: shoulder.Add(vector().Mul(1.2)), Weight: weight()}
				if round%3 > 0 {
					override.Translation, override.Scale, ik.Pole = new(vector()), new(vector().Add(mgl32.Vec3{1, 1, 1})), new(shoulder.Add(vector()))
				}
				check(t, errors.Join(crowd.SetOverride(c, override), crowd.SetTwoBoneIK(c, ik),
					crowd.SetLookAt(c, scene.LookAt{Joint: joint(1), Target: vector().Mul(20), MaxAngle: math.Pi * random.Float32(), Weight: weight()})))
				for morph := range scene.MorphID(len(model.Morphs())) {
					check(t, crowd.SetMorphWeight(c, morph, 3*random.Float32(), weight()))
				}
				followsJoints(t, "constrained", reader, crowd, c)
			}
			followsJoints(t, "a neighbour with none", reader, crowd, all[0])
		})
	}
}

func TestRidersFollowTheirJointsInTheSameFrameAcrossChunks(t *testing.T) {
	model, reader := figure(t), newReader(t, gputest.OpenForced(t, cramped()))
	horses, mounts := walkers(t, model, "Run", 135)
	riders, seated := walkers(t, model, "Wave", 135)
	props, held := walkers(t, model, "Idle", 2)
	head, hand := must(model.FindJoint("Head"))(t), must(model.FindJoint("RightHand"))(t)
	for i, rider := range seated[1:] {
		check(t, riders.Attach(rider, scene.Mount{Crowd: horses, Character: mounts[134-i], Joint: head, Offset: mgl32.Translate3D(0, 0.3, 0)}))
	}
	check(t, props.Attach(held[1], scene.Mount{Crowd: riders, Character: seated[2], Joint: hand, Offset: mgl32.Scale3D(0.5, 0.5, 0.5)}))
	check(t, horses.SetLookAt(mounts[133], scene.LookAt{Joint: head, Target: mgl32.Vec3{0, 90, 0}, Weight: 1}))
	check(t, riders.SetLookAt(seated[2], scene.LookAt{Joint: hand, Target: mgl32.Vec3{9, 0, 0}, Weight: 1}))
	for range 2 {
		followsJoints(t, "a rider's prop", reader, props, held[1])
		followsJoints(t, "a rider in the second chunk", reader, riders, seated[134])
		check(t, errors.Join(horses.Step(0.2), riders.Step(0.3), horses.SetTransform(mounts[133], mgl32.Translate3D(5, 5, 5)), horses.Remove(mounts[50])))
		mounts[50] = must(horses.Add(scene.Spawn{}))(t)
	}
	if _, err := reader.Vertices(riders, seated[85]); !errors.Is(err, graph.ErrStale) {
		t.Errorf("a rider whose carrier has gone gave %v", err)
	}
	before := must(props.Transform(held[1]))(t)
	check(t, props.Detach(held[1]))
	if after := must(props.Transform(held[1]))(t); !after.ApproxEqualThreshold(before, 1e-4) {
		t.Errorf("detaching moved it from %v to %v", before, after)
	}
	followsJoints(t, "detached", reader, props, held[1])
}

func TestAJointThatNoVertexFollowsCanBeRidden(t *testing.T) {
	knight, reader := sharedModel(t, "knight.glb"), newReader(t, gputest.Open(t))
	carriers, mounts := walkers(t, knight, "Running_A", 2)
	riders, seated := walkers(t, figure(t), "Idle", 1)
	followsJoints(t, "the carrier", reader, carriers, mounts[1])
	check(t, riders.Attach(seated[0], scene.Mount{Crowd: carriers, Character: mounts[1], Joint: must(knight.FindJoint("heelIK.l"))(t)}))
	followsJoints(t, "its rider", reader, riders, seated[0])
}

func TestMeshesOfAnotherFileShareThePose(t *testing.T) {
	// The quantised fox has other vertices, which other inverse bind matrices undo.
	fox, other := sharedModel(t, "fox.glb"), sharedModel(t, "variants/fox_quantized.glb")
	checkRandomBlends(t, newReader(t, gputest.Open(t)), must(fox.WithMeshes(other))(t), 1, 2)
}
