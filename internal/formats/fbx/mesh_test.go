package fbx

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// roof gives a node two triangles that meet at a right angle, along the edge from point 1 to point 2.
func (f *file) roof(node int, more ...string) int {
	return f.add("Geometry", "Mesh", "", node,
		array("Vertices", 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, -1), array("PolygonVertexIndex", 0, 1, ^2, 2, 1, ^3), strings.Join(more, ""))
}

func TestEveryMappingAndReference(t *testing.T) {
	values := array("UV", 0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0)
	for _, c := range []struct{ mapping, reference, indices, want string }{
		{"ByPolygonVertex", "Direct", "", "0,1,2,3,4,5"},
		{"ByPolygonVertex", "IndexToDirect", array("UVIndex", 5, 4, -1, 99, 1), "5,4,0,0,1,0"},
		{"ByVertice", "Direct", "", "0,1,2,2,1,3"},
		{"ByControlPoint", "Index", array("UVIndex", 4, 3, 2, 1), "4,3,2,2,3,1"},
		{"ByPolygon", "IndexToDirect", array("UVIndex", 4, 2), "4,4,4,2,2,2"},
		{"ByPolygon", "Direct", "", "0,1,2,3,4,5"},
		{"AllSame", "IndexToDirect", array("UVIndex", 3), "3,3,3,3,3,3"},
	} {
		f := newFile()
		f.roof(f.node("", 0), layerElement("UV", c.mapping, c.reference, values, c.indices))
		mesh := f.model(t).Parts[0].Mesh
		var got []float32
		for _, i := range mesh.Indices {
			got = append(got, mesh.UVs[0][i][0])
		}
		if list(got...) != c.want || mesh.UVs[0][0][1] != 1 {
			t.Errorf("%s, %s: got %v, want %s", c.mapping, c.reference, mesh.UVs[0], c.want)
		}
	}
}

func TestMissingNormalsFollowTheSmoothing(t *testing.T) {
	edges := array("Edges", 0, 1, 2, 4, 5)
	for smoothing, vertices := range map[string]int{
		"": 6,
		layerElement("Smoothing", "ByPolygon", "Direct", array("Smoothing", 3, 6)):               4,
		layerElement("Smoothing", "ByPolygon", "Direct", array("Smoothing", 1, 2)):               6,
		layerElement("Smoothing", "ByEdge", "Direct", array("Smoothing", 0, 1, 0, 0, 0)) + edges: 4,
		layerElement("Smoothing", "ByEdge", "Direct", array("Smoothing", 1, 0, 1, 1, 1)) + edges: 6,
	} {
		f := newFile()
		f.roof(f.node("", 0), smoothing)
		mesh, ridge := f.model(t).Parts[0].Mesh, mgl32.Vec3{0, 0, 1}
		if vertices == 4 {
			ridge = mgl32.Vec3{-1, 0, 1}.Normalize()
		}
		if len(mesh.Normals) != vertices || mesh.Normals[1].Sub(ridge).Len() > 1e-6 {
			t.Errorf("%s: got %v", smoothing, mesh.Normals)
		}
	}
}

func TestConcavePolygonsAreCoveredExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	polygons := [][]vec{
		{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {2, 2}, {1, 1}, {0, 2}},                         // straight and doubled corners
		{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, // a hole
	}
	for corners := 4; corners < 60; corners++ {
		var star []vec
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
			star = append(star, vec{cos, sin}.Mul(0.1+random.Float64()))
		}
		polygons = append(polygons, star)
	}
	for _, polygon := range polygons {
		turning := eulerMatrix("XYZ", randomVec(random, 180)).Mat3()
		if len(polygon) <= 10 {
			turning = mgl64.Ident3()
		}
		var numbers []float64
		var corners []int
		want := 0.0
		for i, p := range polygon {
			turned := turning.Mul3x1(p)
			numbers, corners, want = append(numbers, turned[:]...), append(corners, i), want+p.Cross(polygon[(i+1)%len(polygon)])[2]
		}
		f := newFile()
		f.add("Geometry", "Mesh", "", f.node("", 0), array("Vertices", numbers...), array("PolygonVertexIndex", corners...))
		mesh, got := f.model(t).Parts[0].Mesh, 0.0
		for c := range slices.Chunk(mesh.Indices, 3) {
			got += float64(mesh.Positions[c[1]].Sub(mesh.Positions[c[0]]).Cross(mesh.Positions[c[2]].Sub(mesh.Positions[c[0]])).Len())
		}
		if math.Abs(got-want) > 1e-4 {
			t.Errorf("%v: the triangles cover %v, want %v", polygon, got/2, want/2)
		}
	}
}

func TestInstancesShareMeshesUnlessTheyDiffer(t *testing.T) {
	f := newFile()
	a, b, c := f.node("", 0), f.node("", 0), f.node("", 0)
	g := f.roof(a, layerElement("Material", "ByPolygon", "IndexToDirect", array("Materials", 1, 0)))
	f.link(g, b)
	f.link(g, c)
	f.link(f.add("Material", "", "Red", a), b)
	f.link(f.add("Material", "", "Blue", a), b)
	m := f.model(t)
	var got []string
	for _, part := range m.Parts {
		got = append(got, fmt.Sprint(part.Joint, ":", m.Materials[part.Mesh.Material].Name, ":", len(part.Mesh.Indices)))
	}
	if list(got...) != "0:Blue:3,0:Red:3,1:Blue:3,1:Red:3,2::6" || m.Parts[0].Mesh != m.Parts[2].Mesh {
		t.Errorf("got %v", got)
	}
}

func TestHiddenMeshesLoadButAreNotDrawn(t *testing.T) {
	f := newFile()
	hidden, levels := f.node("", 0, prop("Visibility", 0)), f.add("Model", "LodGroup", "", 0)
	blinking := f.node("Blink", hidden, prop("Visibility Inheritance", 0))
	for _, n := range []int{hidden, blinking, f.node("", hidden), f.node("", levels), f.node("", levels)} {
		f.triangle(n)
	}
	_, layer := f.take("", 0, 1)
	f.animate(layer, blinking, "Visibility", line(0, 1, 1, 0))
	m := f.model(t)
	var got []bool
	for _, part := range m.Parts {
		got = append(got, part.Hidden)
	}
	if list(got...) != "true,false,true,false,true" || !strings.Contains(list(m.Warnings...), `"Blink" is shown or hidden`) {
		t.Errorf("got %v and %q", got, m.Warnings)
	}
}

func TestVertexColoursAreLinearUnlessUnpainted(t *testing.T) {
	for grey, want := range map[float64]string{0.5: "[[0.216 0.216 0.216 1.000]]", 0: "[]"} {
		f := newFile()
		f.triangle(f.node("", 0), layerElement("Color", "AllSame", "Direct", array("Colors", grey, grey, grey, 0.2)))
		if got := fmt.Sprintf("%.3f", slices.Compact(f.model(t).Parts[0].Mesh.Colors)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSkinWeightsAreSharedOut(t *testing.T) {
	f := newFile()
	skin := f.add("Deformer", "Skin", "", f.triangle(f.node("", 0, prop3("Lcl Translation", vec{0, 0, 9}))), "SkinningType: \"DualQuaternion\"\n")
	for i := range 6 {
		f.cluster(skin, f.node("", 0, prop3("Lcl Translation", vec{float64(i), 0, 0})), moving(vec{0, 1, 0}), []int{0, 99}, 3, 1)
	}
	f.cluster(skin, f.node("", 0, prop3("Lcl Rotation", vec{20, 30, 40})), mgl64.Mat4{}, []int{1, 2}, 0.1, 0) // bound as it rests
	m := f.model(t)
	wantPoints(t, "skin", rest(m), 0, vec{2.5, 1, 0}, vec{1, 0, 9}, vec{0, 1, 9})
	if !strings.Contains(list(m.Warnings...), "dual-quaternion") {
		t.Errorf("got %q", m.Warnings)
	}
}

func TestInBetweensArePassedThrough(t *testing.T) {
	f := newFile()
	g := f.triangle(f.node("", 0, prop3("GeometricScaling", vec{1, 1, 2})))
	channel := f.add("Deformer", "BlendShapeChannel", "Face.Smile", f.add("Deformer", "BlendShape", "Face", g), "DeformPercent: 25\n", array("FullWeights", -50, 50, 100))
	for _, z := range []int{7, 1, 5} {
		f.add("Geometry", "Shape", "", channel, array("Indexes", 1), array("Vertices", 0, 0, z))
	}
	_, layer := f.take("", 0, 3)
	f.animate(layer, channel, "DeformPercent", line(0, -100, 3, 200))
	m := f.model(t)
	wantPoints(t, "at rest", rest(m), 0, vec{}, vec{1, 0, 1}, vec{0, 1, 0})
	for time, z := range map[float64]float64{0: 14, 0.5: 7, 1: 0, 1.5: 1, 1.75: 3, 2: 5, 3: 13} {
		wantPoints(t, fmt.Sprint(time), poseAt(t, m, 0, time), 0, vec{}, vec{1, 0, 2 * z}, vec{0, 1, 0})
	}
	if got := list(m.Morphs[0].Name, m.Morphs[1].Name, m.Morphs[2].Name); got != "Smile -50%,Smile 50%,Smile" {
		t.Errorf("got %s", got)
	}
}

func TestBlendersShapesHaveAStrengthAtEachVertex(t *testing.T) {
	f := newFile()
	f.header = "Creator: \"Blender (stable FBX IO)\"\n"
	channel := f.add("Deformer", "BlendShapeChannel", "", f.add("Deformer", "BlendShape", "", f.triangle(f.node("", 0))), "DeformPercent: 100\n", array("FullWeights", 50, 100))
	f.add("Geometry", "Shape", "", channel, array("Indexes", 0, 1), array("Vertices", 0, 0, 1, 0, 0, 1))
	wantPoints(t, "at rest", rest(f.model(t)), 0, vec{0, 0, 0.5}, vec{1, 0, 1}, vec{0, 1, 0})
}

func TestShapesInsideAnOldGeometry(t *testing.T) {
	f := newFile()
	f.version = lastInlineShapes
	g := f.triangle(f.node("", 0), props(prop("Pout", 50)), "Shape: \"Pout\" {\n", array("Indexes", 0), array("Vertices", 0, 0, 4), "}\n")
	_, layer := f.take("", 0, 1)
	f.animate(layer, g, "Pout", line(0, 0, 1, 100))
	wantPoints(t, "at rest", rest(f.model(t)), 0, vec{0, 0, 2}, vec{1, 0, 0}, vec{0, 1, 0})
	wantPoints(t, "at the end", poseAt(t, f.model(t), 0, 1), 0, vec{0, 0, 4}, vec{1, 0, 0}, vec{0, 1, 0})
}
