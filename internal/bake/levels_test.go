package bake

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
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
		test(t, baked(t, hidden.Of(model)))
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

// indicesOf lists the triangles that one of a model's meshes has at one of the model's levels.
func (m *Model) indicesOf(mesh, level int) (indices []uint32) {
	for _, group := range m.Groups {
		if group.Mesh == mesh {
			indices = append(indices, m.Meshes[mesh].Indices[group.Ranges[level].First:][:group.Ranges[level].Count]...)
		}
	}
	return indices
}

// A witness shows that vertices are near a level's surface. It tries every triangle if it must,
// starting from the one that served last time.
type witness struct {
	indices []uint32
	served  map[uint32]int
}

func (w *witness) isWithin(at []simplify.Vec, vertex uint32, distance float32) bool {
	for i := 0; i < len(w.indices); i += 3 {
		k := (w.served[vertex] + i) % len(w.indices)
		if simplify.DistanceSquared(&at[vertex], &at[w.indices[k]], &at[w.indices[k+1]], &at[w.indices[k+2]]) <= distance*distance {
			w.served[vertex] = k
			return true
		}
	}
	return false
}

// checkErrors poses a model at random times of its clips, and checks each mesh against each level's error.
func checkErrors(t *testing.T, m *Model) {
	t.Helper()
	parts := m.Asset.Parts
	for i, mesh := range m.Meshes {
		f := fitting{source: mesh.Source, firstMorph: mesh.FirstMorph}
		f.bones, _ = findBones(m.Asset, parts[:len(mesh.Source.Parts)])
		parts = parts[len(mesh.Source.Parts):]
		all, witnesses := make([]uint32, len(mesh.Vertices)), make([]witness, len(m.Levels))
		for i := range all {
			all[i] = uint32(i)
		}
		for level := range witnesses {
			witnesses[level] = witness{m.indicesOf(i, level), map[uint32]int{}}
		}
		full := slices.Compact(slices.Sorted(slices.Values(witnesses[0].indices)))
		random, rounding := rand.New(rand.NewPCG(1, 1)), 1e-5*m.Bounds(0)[3]
		for round := range min(24*len(m.Asset.Clips), 152) {
			clip := round % len(m.Asset.Clips)
			sample := graph.Sample{Clip: graph.ClipID(clip), Time: random.Float32() * m.Asset.Clips[clip].Duration, Weight: 1}
			posture, _ := m.Posing.Pose(graph.Pose{Layers: []graph.PoseLayer{{Weight: 1, Count: 1}}, Samples: []graph.Sample{sample}})
			at := f.place(mesh.Mesh, f.bones.palette(posture, 1), posture, all)
			for level := 1; level < len(m.Levels); level++ {
				for _, vertex := range full {
					if !witnesses[level].isWithin(at, vertex, m.Levels[level].Error+rounding) {
						t.Fatalf("in %+v, vertex %d of mesh %d is further from level %d than its error of %v", sample, vertex, i, level, m.Levels[level].Error)
					}
				}
			}
		}
	}
}

func TestLevelsStayWithinTheirErrorOverTheClips(t *testing.T) { eachModel(t, checkErrors) }

func TestLevelsShrinkAndKeepToTheirOwnVerticesAndTheOriginalWeights(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		original := map[layout.Texel]bool{}
		for _, v := range m.Meshes[0].Vertices[:m.Levels[0].VertexCount] {
			original[v.Influences] = true
		}
		for i, level := range m.Levels {
			indices := m.indicesOf(0, i)
			if i > 0 && (len(indices) == 0 || len(indices) >= len(m.indicesOf(0, i-1)) || level.Error < m.Levels[i-1].Error) {
				t.Errorf("level %d is no coarser than the one before, or is empty", i)
			}
			for _, index := range indices {
				if v := m.Meshes[0].Vertices[index]; index-m.Meshes[0].Spans[i].FirstVertex >= level.VertexCount || !original[v.Influences] {
					t.Fatalf("level %d uses vertex %d", i, index)
				}
			}
		}
		if full, coarsest := len(m.indicesOf(0, 0))/3, len(m.indicesOf(0, len(m.Levels)-1))/3; full > 200 && coarsest > 40 {
			t.Errorf("%d triangles came down only to %d", full, coarsest)
		}
	})
}

func TestTrianglesAreOrderedForTheVertexCache(t *testing.T) {
	eachModel(t, func(t *testing.T, m *Model) {
		var cache []uint32
		shaded := 0
		for _, index := range m.indicesOf(0, 0) {
			if !slices.Contains(cache[max(len(cache)-cacheSize, 0):], index) {
				cache, shaded = append(cache, index), shaded+1
			}
		}
		if vertices := int(m.Levels[0].VertexCount); shaded > vertices*3/2 {
			t.Errorf("%d vertices are shaded %d times", vertices, shaded)
		}
	})
}
