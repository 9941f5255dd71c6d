package asset_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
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
	pose := graph.Pose{Layers: []graph.Mix{{Weight: 1, Count: 1}}, Samples: []graph.Sample{{Root: mode, Time: time, Weight: 1}}}
	return m.JointMatrix(&pose, joint).Col(3).Vec3().Vec4(0)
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
	near(t, "the named joint", jointAt(m, 2, graph.InPlace, 2), value{0, 1.5, 2})
}
