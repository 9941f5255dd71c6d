package bake

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func eachModel(t *testing.T, test func(*testing.T, *Model)) {
	t.Helper()
	run := func(t *testing.T, model *scene.Model, err error) {
		if err != nil {
			t.Fatal(err)
		}
		test(t, baked(t, asset.Of(model)))
	}
	t.Run("figure", func(t *testing.T) {
		model, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
		run(t, model, err)
	})
	t.Run("real", func(t *testing.T) {
		paths, _ := filepath.Glob(testenv.Shared(t, "assets", "*.gl*"))
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				model, err := scene.Load(path, scene.LoadOptions{})
				run(t, model, err)
			})
		}
	})
}

func (m *Model) indicesOf(level int) (indices []uint32) {
	for _, group := range m.Groups {
		indices = append(indices, m.Indices[group.Ranges[level].First:][:group.Ranges[level].Count]...)
	}
	return indices
}

// furthest returns how far from a level's surface the furthest vertex of the full one is, squared,
// by trying every triangle.
func furthest(at []simplify.Vec, full, coarse []uint32, worst float32) float32 {
	last := 0
	for _, vertex := range full {
		best := float32(1e38)
		for i := 0; i < len(coarse) && best > worst; i += 3 {
			k := (last + i) % len(coarse)
			if best = min(best, simplify.DistanceSquared(at[vertex], at[coarse[k]], at[coarse[k+1]], at[coarse[k+2]])); best <= worst {
				last = k
			}
		}
		worst = max(worst, best)
	}
	return worst
}

func TestLevelsStayWithinTheirErrorOverTheClips(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		bones, _ := findBones(m.Asset)
		if m.Details == nil {
			m.Details = make([]layout.VertexDetail, len(m.Vertices))
		}
		all := make([]uint32, len(m.Vertices))
		for i := range all {
			all[i] = uint32(i)
		}
		full := slices.Compact(slices.Sorted(slices.Values(m.indicesOf(0))))
		random, worst := rand.New(rand.NewPCG(1, 1)), make([]float32, len(m.Levels))
		for round := range min(len(m.Asset.Clips), 1) * 152 {
			clip := round % len(m.Asset.Clips)
			sample := graph.Sample{Clip: graph.ClipID(clip), Time: random.Float32() * m.Asset.Clips[clip].Duration, Weight: 1}
			posture, _ := m.Asset.Pose(graph.Pose{Layers: []graph.Mix{{Weight: 1, Count: 1}}, Samples: []graph.Sample{sample}})
			at := m.place(bones.palette(posture, 1), posture, all)
			for level := 1; level < len(m.Levels); level++ {
				worst[level] = max(worst[level], furthest(at, full, m.indicesOf(level), worst[level]))
			}
		}
		for i, level := range m.Levels {
			rounding := 1e-5 * m.Bounds(0)[3]
			if allowed := level.Error + rounding; worst[i] > allowed*allowed {
				t.Errorf("level %d states an error of %v, but a vertex is √%v away", i, level.Error, worst[i])
			}
			t.Logf("%d tris %d verts err %.4g ratio² %.2f", len(m.indicesOf(i))/3, level.VertexCount, level.Error, worst[i]/level.Error/level.Error)
		}
	})
}
