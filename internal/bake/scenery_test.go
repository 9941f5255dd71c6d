package bake

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/simplify"
	"github.com/throng/throng/scene"
)

// rollingHills is a square of terrain whose triangles share no vertices.
func rollingHills(t *testing.T, cells int) *Scenery {
	t.Helper()
	var mesh scene.Mesh
	for cell := range cells * cells {
		for _, corner := range [...][2]int{{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}} {
			x, z := float64(cell%cells+corner[0]), float64(cell/cells+corner[1])
			mesh.Positions = append(mesh.Positions, mgl32.Vec3{float32(x), float32(3 * math.Sin(x/7) * math.Cos(z/9)), float32(z)})
		}
	}
	model, err := scene.NewModel("hills", mesh)
	if err != nil {
		t.Fatal(err)
	}
	baked, err := NewScenery(hidden.Of(model), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return baked
}

func (s *Scenery) trianglesOf(piece *SceneryPiece, level int) (triangles [][3]simplify.Vec) {
	for corners := range slices.Chunk(s.Indices[piece.Levels[level].First:][:piece.Levels[level].Count], 3) {
		at := func(i int) simplify.Vec { return vecOf(s.Vertices[piece.FirstVertex+int(corners[i])].Position) }
		triangles = append(triangles, [3]simplify.Vec{at(0), at(1), at(2)})
	}
	return triangles
}

// rimOf returns the edges that no edge runs back along.
func rimOf(triangles [][3]simplify.Vec) map[[2]simplify.Vec]int {
	rim := map[[2]simplify.Vec]int{}
	for _, t := range triangles {
		for i := range t {
			rim[[2]simplify.Vec{t[i], t[(i+1)%3]}]++
			rim[[2]simplify.Vec{t[(i+1)%3], t[i]}]--
		}
	}
	maps.DeleteFunc(rim, func(_ [2]simplify.Vec, count int) bool { return count <= 0 })
	return rim
}

func TestLevelsOfSceneryKeepTheirRimsAndTheirErrors(t *testing.T) {
	const cells = 70
	s, total := rollingHills(t, cells), 0
	for p := range s.Pieces {
		piece := &s.Pieces[p]
		full := s.trianglesOf(piece, 0)
		if total += len(full); len(s.trianglesOf(piece, len(piece.Levels)-1)) > len(full)/8 {
			t.Errorf("piece %d has only the levels %v", p, piece.Levels)
		}
		for level := 1; level < len(piece.Levels); level++ {
			coarse := s.trianglesOf(piece, level)
			if !maps.Equal(rimOf(coarse), rimOf(full)) {
				t.Errorf("level %d of piece %d has another rim", level, p)
			}
			for i := 0; i < len(full); i += 5 {
				nearest := float32(math.MaxFloat32)
				for _, c := range coarse {
					nearest = min(nearest, simplify.DistanceSquared(&full[i][0], &c[0], &c[1], &c[2]))
				}
				if stated := piece.Levels[level].Error; sqrt(nearest) > stated*1.001 {
					t.Fatalf("level %d of piece %d states an error of %v, and is %v from a point", level, p, stated, sqrt(nearest))
				}
			}
		}
	}
	if len(s.Pieces) != 4 || total != 2*cells*cells {
		t.Errorf("%d pieces have %d triangles", len(s.Pieces), total)
	}
}
