package simplify

import (
	"slices"
	"testing"
)

func TestDistanceToATriangle(t *testing.T) {
	a, b, c := Vec{}, Vec{X: 4}, Vec{Y: 4}
	for p, want := range map[Vec]float32{{1, 1, 3}: 9, {2, -2, 1}: 5, {-3, -4, 0}: 25, {3, 3, 0}: 2, {6, 0, 0}: 4} {
		if got := DistanceSquared(&p, &a, &b, &c); got != want {
			t.Errorf("%v is √%v away, want √%v", p, got, want)
		}
	}
	if got := DistanceSquared(&Vec{2, 3, 0}, &a, &b, &b); got != 9 {
		t.Errorf("a point is √%v from a triangle with no area, want √9", got)
	}
}

func TestDistanceToASliver(t *testing.T) {
	a, b, c := Vec{}, Vec{0.3, 7, 0.1}, Vec{0.31, 7.03, 0.1}
	for along := float32(0.1); along < 0.9; along += 0.1 {
		p := Weights{1 - along, along / 2, along / 2}.Of(a, b, c)
		if got := sqrt(DistanceSquared(&p, &a, &b, &c)); got > 1e-3 {
			t.Errorf("%v is on the sliver, but seems %v away", p, got)
		}
	}
}

const stripLength = 40

// strip is flat and one unit wide. With bend, it has a second pose, folded square at a third of its length.
func strip(bend bool) *Mesh {
	mesh := &Mesh{Poses: [][]Vec{nil, nil}, Contrast: func(int, int) float32 { return 0 }}
	for x := range int32(stripLength + 1) {
		for _, y := range []float32{0, 1} {
			along := float32(x)
			mesh.Poses[0] = append(mesh.Poses[0], Vec{along, y, 0})
			mesh.Poses[1] = append(mesh.Poses[1], Vec{min(along, 13), y, max(along-13, 0)})
			mesh.Body = append(mesh.Body, none)
		}
		if i := 2 * x; x > 0 {
			mesh.Triangles = append(mesh.Triangles, [3]int32{i - 2, i, i - 1}, [3]int32{i - 1, i, i + 1})
		}
	}
	if !bend {
		mesh.Poses = mesh.Poses[:1]
	}
	return mesh
}

func keeps(level Level, x int32) bool {
	return slices.ContainsFunc(level.Triangles, func(t [3]int32) bool { return has(&t, 2*x) || has(&t, 2*x+1) })
}

func TestAFlatStripLosesNothingButTriangles(t *testing.T) {
	levels := slices.Collect(Levels(strip(false), 5))
	if len(levels) != 1 || len(levels[0].Triangles) > fewest || levels[0].Error > 1e-3 || !keeps(levels[0], 0) || !keeps(levels[0], stripLength) {
		t.Errorf("got %+v", levels)
	}
}

func TestAnElbowSurvivesThoughItIsStraightAtRest(t *testing.T) {
	levels := slices.Collect(Levels(strip(true), 5))
	if coarsest := levels[len(levels)-1]; !keeps(coarsest, 13) || coarsest.Error > 1e-3 {
		t.Errorf("got %+v", coarsest)
	}
}

func TestALineBetweenColoursStaysWhereItIs(t *testing.T) {
	mesh := strip(false)
	mesh.Contrast = func(a, b int) float32 {
		if a < 2*27 != (b < 2*27) {
			return 1
		}
		return 0
	}
	levels := slices.Collect(Levels(mesh, 5))
	if coarsest := levels[len(levels)-1]; !keeps(coarsest, 27) {
		t.Errorf("got %+v", coarsest)
	}
}
