package posing_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/posing"
)

// zUpWalker is Z-up and in centimetres under its root, as exporters leave it. Over 2 s its hips go
// 2 m forward and 0.5 m up, swaying 0.1 m aside half way. The root is keyed but still, and a foot moves too.
func zUpWalker() *asset.Model {
	still := func(t mgl32.Vec3) asset.Transform {
		return asset.Transform{Translation: t, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	}
	root := asset.Transform{Rotation: mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1, 0, 0}), Scale: mgl32.Vec3{0.01, 0.01, 0.01}}
	times := []float32{0, 1, 2}
	return &asset.Model{
		Joints: []asset.Joint{{Parent: asset.None, Rest: root}, {Parent: 0, Rest: still(mgl32.Vec3{0, 0, 90})}, {Parent: 1, Rest: still(mgl32.Vec3{})}},
		Clips: []asset.Clip{{Duration: 2, Channels: []asset.Channel{
			{Target: 2, Times: times, Values: [][4]float32{{}, {5}, {10}}},
			{Target: 1, Times: times, Values: [][4]float32{{0, 0, 100}, {10, -100, 125}, {0, -200, 150}}},
			{Target: 0, Times: times, Values: [][4]float32{{}, {1e-9}, {}}},
		}}},
	}
}

func jointAt(m *asset.Model, joint int, mode graph.RootMotion, time float32) value {
	pose := graph.Pose{Layers: []graph.PoseLayer{{Weight: 1, Count: 1}}, Samples: []graph.Sample{{RootMotion: mode, Time: time, Weight: 1}}}
	return posing.New(m).JointMatrix(&pose, joint).Col(3).Vec3().Vec4(0)
}

func TestRootMotionActsOnTheTopmostMovingJointInModelSpace(t *testing.T) {
	m := zUpWalker()
	near(t, "as authored", jointAt(m, 1, graph.AsAuthored, 1), value{0.1, 1.25, 1})
	near(t, "in place keeps sway and height", jointAt(m, 1, graph.InPlace, 1), value{0.1, 1.25, 0})
	near(t, "in place at the end", jointAt(m, 1, graph.InPlace, 2), value{0, 1.5, 0})
	near(t, "pinned", jointAt(m, 1, graph.Pinned, 1), value{0, 0.9, 0})
	near(t, "the foot still moves", jointAt(m, 2, graph.Pinned, 1), value{0.05, 0.9, 0})
}

func TestRootMotionActsOnNamedHips(t *testing.T) {
	m := zUpWalker()
	m.Hips = new(2)
	near(t, "the named joint, with the travel of those above", jointAt(m, 2, graph.InPlace, 2), value{0, 1.5, 0})
	near(t, "the joint above", jointAt(m, 1, graph.InPlace, 2), value{0, 1.5, 2})
}

// turningWalker is zUpWalker off the origin, with hips that lean and turn by an angle about the vertical.
func turningWalker(angle float32, mirror float32) *asset.Model {
	m := zUpWalker()
	m.Clips[0].Channels = m.Clips[0].Channels[:2]
	m.Joints[0].Rest.Translation, m.Joints[0].Rest.Scale[0] = mgl32.Vec3{0.3, 0, -0.2}, 0.01*mirror
	turn := asset.Channel{Path: asset.Rotation, Target: 1}
	for key := range 9 {
		q := mgl32.QuatRotate(angle*float32(key)/8, mgl32.Vec3{0, 0, 1}).Mul(mgl32.QuatRotate(0.4, mgl32.Vec3{1, 0, 0}))
		turn.Times, turn.Values = append(turn.Times, float32(key)/4), append(turn.Values, q.V.Vec4(q.W))
	}
	m.Clips[0].Channels = append(m.Clips[0].Channels, turn)
	return m
}

func TestPoseMovedByItsDeltasIsTheAuthoredOne(t *testing.T) {
	for _, c := range [][2]float32{{math.Pi / 2, 1}, {-4, 1}, {2 * math.Pi, 1}, {1, -1}, {0, 1}} {
		m := turningWalker(c[0], c[1])
		m.Clips[0].Name = "Walk"
		rig := posing.New(m).Rig()
		near(t, "the hips and their turn", value{float64(rig.Hips), rig.Clips[0].Stride.Turn}, value{1, float64(c[0] * c[1])})
		for _, mode := range []graph.RootMotion{graph.Travel, graph.TravelAndTurn} {
			a, _ := graph.NewAnimator(nil, rig, graph.Options{})
			character, _ := a.Add(graph.CharacterOptions{})
			if err := a.SetState(character, 0, 1, 0, graph.StateOptions{RootMotion: mode, Once: true}); err != nil {
				t.Fatal(err)
			}
			root := mgl64.Ident4()
			for range 9 {
				_ = a.Step(0.25)
				delta, _ := a.RootDelta(character)
				root = root.Mul4(mgl64.Translate3D(delta.X, 0, delta.Z)).Mul4(mgl64.HomogRotate3DY(delta.Turn))
				pose, _ := a.Pose(character)
				authored := graph.Pose{Layers: pose.Layers, Samples: []graph.Sample{{Time: pose.Samples[0].Time, Weight: 1}}}
				got, want := root.Mul4(posing.New(m).JointMatrix(&pose, 2)), posing.New(m).JointMatrix(&authored, 2)
				for column := range 4 {
					near(t, "the foot", got.Col(column), want.Col(column))
				}
			}
		}
		start := jointAt(m, 1, graph.TravelAndTurn, 0)
		near(t, "the loop closes but for its climb", jointAt(m, 1, graph.TravelAndTurn, 2), value{start[0], start[1] + 0.5, start[2]})
	}
}
