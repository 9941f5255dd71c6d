package bake

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/simplify"
)

// eachTriangle visits one part's triangles at a level, with their areas.
func (m *Model) eachTriangle(level, part int, visit func(corners [3]uint32, area float64)) {
	mesh := m.Meshes[0]
	for corners := range slices.Chunk(m.indicesOf(0, level), 3) {
		if at := func(i int) mgl32.Vec3 { return mesh.Vertices[corners[i]].Position }; mesh.partOf(corners[0]) == part {
			visit([3]uint32(corners), float64(at(1).Sub(at(0)).Cross(at(2).Sub(at(0))).Len()/2))
		}
	}
}

// The mean projected area of a convex shape is a quarter of its surface, so this needs no raster.
func TestEachPartKeepsItsArea(t *testing.T) {
	beside := func(u, v float64) mgl32.Vec3 { return globe(0.8)(u, v).Add(vec(1.2, 0, 0)) }
	m := baked(t, modelOf(1, sheet(32, 16, globe(1)), sheet(32, 16, beside)))
	for level := range m.Levels {
		for part, radius := range []float64{1, 0.8} {
			area, triangles := 0.0, 0
			m.eachTriangle(level, part, func(_ [3]uint32, a float64) { area, triangles = area+a, triangles+1 })
			if share := area / (4 * math.Pi * radius * radius); triangles >= 8 && math.Abs(share-1) > 0.06 {
				t.Errorf("with %d triangles, globe %d has %.2f of its area", triangles, part, share)
			}
		}
	}
}

func TestSpotsKeepTheirShareOfTheColourAndTheTint(t *testing.T) {
	ball := sheet(48, 24, globe(1))
	for i := range ball.Positions {
		spot := float32(layout.Flag(i%49%3 == 0 && i/49%2 == 0))
		ball.Colors, ball.TintShares = append(ball.Colors, mgl32.Vec4{spot, 0.5, 1 - spot, 1}), append(ball.TintShares, [1]float32{spot})
	}
	m := baked(t, modelOf(1, ball))
	means := func(level int) (red, tint float64) {
		var whole float64
		m.eachTriangle(level, 0, func(corners [3]uint32, area float64) {
			for _, vertex := range corners {
				a := &m.Meshes[0].Attributes[vertex]
				red, tint, whole = red+area*float64(a.Color[0])/math.MaxUint16, tint+area*float64(a.TintShare), whole+area
			}
		})
		return red / whole, tint / whole
	}
	wantRed, wantTint := means(0)
	if red, tint := means(len(m.Levels) - 1); math.Abs(red-wantRed) > 0.04 || math.Abs(tint-wantTint) > 0.04 {
		t.Errorf("the coarsest level has %.2f red and %.2f of the tint, not %.2f and %.2f", red, tint, wantRed, wantTint)
	}
}

func TestATriangleOverTheWrongColourTakesATexelOfTheRightOne(t *testing.T) {
	red, blue := &texel{colour: simplify.Vec{X: 1}}, &texel{colour: simplify.Vec{Z: 1}}
	if best, _ := chooseTexel(slices.Repeat([]textureSample{{red, blue.colour, 1}}, 20), simplify.Vec{}, nil, 0); best != red {
		t.Errorf("blue for red became %v", best)
	}
	if best, owed := chooseTexel(slices.Repeat([]textureSample{{red, blue.colour, 1}}, 20), simplify.Vec{}, nil, 100); best != nil || owed.X != 20 {
		t.Errorf("a triangle too small to be worth its vertices became %v, and leaves %v owing", best, owed)
	}
	if best, _ := chooseTexel(slices.Repeat([]textureSample{{red, red.colour, 1}, {blue, blue.colour, 1}}, 10), simplify.Vec{}, nil, 0); best != nil {
		t.Errorf("a pattern that was right became %v", best)
	}
}
