package main

import (
	"bytes"
	"math"
	"os"
	"slices"
	"testing"
)

func TestCommittedFileIsCurrent(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../assets/figure.glb")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Error("assets/figure.glb is stale: run go generate ./assets")
	}
	if len(want) > 400_000 {
		t.Errorf("the file has %d bytes, which every program that embeds it carries", len(want))
	}
}

func TestQuantiseIgnoresLastBits(t *testing.T) {
	for _, x := range []float64{0, 0.5, -0.5, 0.1, 1} {
		if below, above := quantise(x-1e-13, 255), quantise(x+1e-13, 255); below != above {
			t.Errorf("near %v: %d and %d", x, below, above)
		}
	}
}

func TestProportions(t *testing.T) {
	m := buildFigure(newSkeleton(), expression{})
	if n := len(m.triangles); n < 3000 || n > 5000 {
		t.Errorf("%d triangles", n)
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range m.vertices {
		low, high = min(low, v.position[1]), max(high, v.position[1])
	}
	if low != 0 || math.Abs(high-1.75) > 0.02 {
		t.Errorf("spans y = %v to %v, want 0 to 1.75", low, high)
	}
}

func TestShapesAreClosedAndFaceOutward(t *testing.T) {
	m := buildFigure(newSkeleton(), expression{})
	edges := map[[2]int]int{}
	shapeOf := make([]int, len(m.vertices))
	for i := range shapeOf {
		shapeOf[i] = i
	}
	root := func(i int) int {
		for shapeOf[i] != i {
			i = shapeOf[i]
		}
		return i
	}
	for _, tri := range m.triangles {
		if a, b, c := m.corners(tri); b.Sub(a).Cross(c.Sub(a)).Len() < 1e-9 {
			t.Errorf("the triangle at %v has no area", a)
		}
		for i, from := range tri {
			to := tri[(i+1)%3]
			edges[[2]int{from, to}]++
			shapeOf[root(to)] = root(from)
		}
	}
	for e, n := range edges {
		if n != 1 || edges[[2]int{e[1], e[0]}] != 1 {
			t.Fatalf("the edge at %v is not between two triangles wound alike", m.vertices[e[0]].position)
		}
	}
	shapes := map[int][][3]int{}
	for _, tri := range m.triangles {
		shapes[root(tri[0])] = append(shapes[root(tri[0])], tri)
	}
	for i, triangles := range shapes {
		if shape := (mesh{m.vertices, triangles}); shape.volume() <= 0 {
			t.Errorf("the shape at %v is inside out", m.vertices[i].position)
		}
	}
}

func TestStoredWeightsMatchAndSumToOne(t *testing.T) {
	s := newSkeleton()
	var used [jointCount]bool
	for _, v := range buildFigure(s, expression{}).vertices {
		joints, shares := influences(v.weights)
		var stored weights
		sum := 0
		for i, j := range joints {
			stored[j] += float64(shares[i]) / 255
			used[j] = used[j] || shares[i] > 0
			sum += int(shares[i])
		}
		for j, w := range v.weights {
			if sum != 255 || math.Abs(w-stored[j]) > 2.0/255 {
				t.Fatalf("at %v, %s has weight %v, stored as %v of %d/255", v.position, s[j].name, w, stored[j], sum)
			}
		}
	}
	if j := slices.Index(used[:], false); j >= 0 {
		t.Errorf("%s moves no vertex", s[j].name)
	}
}

func TestMorphsMoveOnlyTheFace(t *testing.T) {
	s := newSkeleton()
	base := buildFigure(s, expression{})
	for _, e := range []expression{{smile: 1}, {blink: 1}} {
		target := buildFigure(s, e)
		if !slices.Equal(base.triangles, target.triangles) {
			t.Fatalf("%+v changes the triangles", e)
		}
		furthest := 0.0
		for i, v := range base.vertices {
			d := target.vertices[i].position.Sub(v.position).Len()
			if d > 0 && v.weights != only(head) {
				t.Fatalf("%+v moves the vertex at %v", e, v.position)
			}
			furthest = max(furthest, d)
		}
		if furthest < 0.01 {
			t.Errorf("%+v moves nothing further than %v m", e, furthest)
		}
	}
}
