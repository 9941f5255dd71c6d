package bake

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
)

// soup makes each triangle of vertices of its own, with normals that all differ.
func soup(count int, triangle func(i int, random *rand.Rand) [3]mgl32.Vec3) *asset.Mesh {
	mesh, random := new(asset.Mesh), rand.New(rand.NewPCG(1, 1))
	for i := range count {
		for _, position := range triangle(i, random) {
			mesh.Indices, mesh.Positions = append(mesh.Indices, uint32(len(mesh.Positions))), append(mesh.Positions, position)
			mesh.Normals = append(mesh.Normals, anywhere(random).Normalize())
		}
	}
	return mesh
}

func anywhere(r *rand.Rand) mgl32.Vec3 { return vec(r.Float64()-0.5, r.Float64()-0.5, r.Float64()-0.5) }

func scattered(count int, size float32) *asset.Mesh {
	return soup(count, func(_ int, r *rand.Rand) [3]mgl32.Vec3 {
		at := anywhere(r)
		return [3]mgl32.Vec3{at, at.Add(anywhere(r).Mul(size)), at.Add(anywhere(r).Mul(size))}
	})
}

// copies shows a mesh many times in one place. Each has a joint of its own, so they share no points.
func copies(count int, mesh *asset.Mesh) *asset.Model {
	model := modelOf(count, slices.Repeat([]*asset.Mesh{mesh}, count)...)
	for i := range model.Parts {
		model.Joints[i].Parent, model.Parts[i].Joint = asset.None, i
	}
	return model
}

func onCircle(i, count int) mgl32.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * float64(i%count) / float64(count))
	return vec(cos, 0, sin)
}

// awkwardShapes makes models of about a number of triangles, on which some search could go through them all for each.
func awkwardShapes() map[string]func(n int) *asset.Model {
	return map[string]func(n int) *asset.Model{
		"globe":      func(n int) *asset.Model { return modelOf(1, sheet(n/200, 100, globe(1))) },
		"copies":     func(n int) *asset.Model { return copies(n/64, sheet(8, 4, globe(1))) },
		"many-parts": func(n int) *asset.Model { return copies(n/2, sheet(1, 1, square)) },
		"fine-soup":  func(n int) *asset.Model { return modelOf(1, scattered(n, 0.02)) },
		"tangle":     func(n int) *asset.Model { return modelOf(1, scattered(n, 2)) },
		"needles": func(n int) *asset.Model {
			return copies(20, soup(n/20, func(i int, _ *rand.Rand) [3]mgl32.Vec3 {
				x := float64(3 * i)
				return [3]mgl32.Vec3{vec(x, x, x), vec(x+1, x+1.01, x+1), vec(x+2, x+2, x+2)}
			}))
		},
		"fan": func(n int) *asset.Model {
			return modelOf(1, soup(n, func(i int, _ *rand.Rand) [3]mgl32.Vec3 {
				return [3]mgl32.Vec3{{0, 1, 0}, onCircle(i+1, n), onCircle(i, n)}
			}))
		},
		"one-edge": func(n int) *asset.Model {
			return modelOf(1, soup(n, func(_ int, r *rand.Rand) [3]mgl32.Vec3 { return [3]mgl32.Vec3{{0, 1, 0}, {}, anywhere(r)} }))
		},
		"hair-cards": func(n int) *asset.Model {
			head, random := sheet(16, 8, globe(1)), rand.New(rand.NewPCG(1, 1))
			for range n / 8 {
				u0, v0, lift := random.Float64(), 0.6+0.3*random.Float64(), 1.01+0.05*random.Float64()
				join(head, sheet(1, 4, func(u, v float64) mgl32.Vec3 { return globe(lift)(u0+0.01*u, v0-0.4*(1-v)) }))
			}
			return modelOf(1, head)
		},
	}
}

func TestAwkwardShapesGetLevelsWithinMemory(t *testing.T) {
	const triangles, bytesEach = 8000, 20_000
	for name, build := range awkwardShapes() {
		t.Run(name, func(t *testing.T) {
			model := build(triangles)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			mesh := baked(t, model).Meshes[0]
			runtime.ReadMemStats(&after)
			if used := after.TotalAlloc - before.TotalAlloc; used > triangles*bytesEach {
				t.Errorf("it allocated %d bytes", used)
			}
			if fewest := mesh.triangles(len(mesh.Levels) - 1); fewest > triangles/10 {
				t.Errorf("its coarsest level has %d triangles", fewest)
			}
		})
	}
}

func TestTrianglesWithoutAreaAreDroppedUnlessTheyJoinOthers(t *testing.T) {
	// A T-junction, closed by the fourth triangle, and then a line on its own.
	mesh := &asset.Mesh{
		Positions: []mgl32.Vec3{{}, {1, 0, 0}, {2, 0, 0}, {1, 1, 0}, {1, -1, 0}, {5, 5, 5}, {6, 6, 6}, {7, 7, 7}},
		Indices:   []uint32{0, 1, 3, 1, 2, 3, 0, 4, 2, 0, 2, 1, 5, 6, 7},
	}
	if got := baked(t, modelOf(1, mesh)).Meshes[0].triangles(0); got != 4 {
		t.Errorf("%d triangles are left, not 4", got)
	}
}

// BenchmarkAwkwardShapes shows whether the time for each triangle grows with their number.
func BenchmarkAwkwardShapes(b *testing.B) {
	for name, build := range awkwardShapes() {
		for size, triangles := range map[string]int{"small": 8000, "middling": 32_000, "large": 128_000} {
			b.Run(name+"/"+size, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					m, err := Bake(build(triangles), Options{})
					if err != nil {
						b.Fatal(err)
					}
					b.ReportMetric(float64(m.Meshes[0].triangles(len(m.Meshes[0].Levels)-1)), "fewest-triangles")
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*triangles), "µs/triangle")
			})
		}
	}
}

// Levels are simplified on one goroutine and finished on another.
func TestBakingTwiceGivesTheSameLevels(t *testing.T) {
	bake := func() *Mesh {
		return baked(t, modelOf(1, sheet(32, 16, globe(1)), sheet(24, 12, globe(0.98)), scattered(100, 1))).Meshes[0].Mesh
	}
	a, b := bake(), bake()
	if !slices.Equal(a.Vertices, b.Vertices) || !slices.Equal(a.Attributes, b.Attributes) || !slices.Equal(a.Indices, b.Indices) {
		t.Error("the bakes differ")
	}
}
