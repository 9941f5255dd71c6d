package scene_test

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// floorMesh is a level square that faces up.
func floorMesh(half, height float32) scene.Mesh {
	return scene.Mesh{
		Name:      "floor",
		Positions: []mgl32.Vec3{{-half, height, -half}, {-half, height, half}, {half, height, half}, {half, height, -half}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

func TestAModelFromCodeKeepsItsOwnCopy(t *testing.T) {
	floor := floorMesh(2, 1)
	floor.Normals = slices.Repeat([]mgl32.Vec3{{0, 1e-30, 0}}, 4)
	floor.Colors = []color.NRGBA{{R: 255}, {}, {}, {}}
	model := must(scene.NewModel("yard", floor, scene.Mesh{Positions: []mgl32.Vec3{{}, {1, 0, 0}, {0, 3, 0}}}))
	floor.Positions[0], floor.Indices[0], model.Indices()[0][1] = mgl32.Vec3{9, 9, 9}, 3, 3

	if got := model.Indices(); !slices.EqualFunc(got, [][]uint32{{0, 1, 2, 0, 2, 3}, {0, 1, 2}}, slices.Equal) {
		t.Errorf("the indices are %v", got)
	}
	within(t, "the first vertex", must(model.Vertices(graph.Pose{}))[0].Positions[0], mgl32.Vec3{-2, 1, -2}, 0)
	mesh := hidden.Of(model).Parts[0].Mesh
	within(t, "a normal", mesh.Normals[0], mgl32.Vec3{0, 1, 0}, 0)
	if mesh.Colors[0] != (mgl32.Vec4{1, 0, 0, 1}) || mesh.Colors[1] != (mgl32.Vec4{0, 0, 0, 1}) {
		t.Errorf("the colours are %v", mesh.Colors)
	}
}

func TestAModelFromCodeIsChecked(t *testing.T) {
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(*scene.Mesh){
		"element 5 is vertex 4, but there are 4":  func(m *scene.Mesh) { m.Indices[5] = 4 },
		"5 indices do not make whole triangles":   func(m *scene.Mesh) { m.Indices = m.Indices[:5] },
		"4 positions do not make whole triangles": func(m *scene.Mesh) { m.Indices = nil },
		"it has no vertices":                      func(m *scene.Mesh) { m.Positions = nil },
		"positions: element 2 holds NaN":          func(m *scene.Mesh) { m.Positions[2][1] = nan },
		"normals: there are 1 for 4 vertices":     func(m *scene.Mesh) { m.Normals = []mgl32.Vec3{{0, 1, 0}} },
		"normals: element 0 holds NaN":            func(m *scene.Mesh) { m.Normals = []mgl32.Vec3{{nan}} },
		"normal 0 has no length":                  func(m *scene.Mesh) { m.Normals = make([]mgl32.Vec3, 4) },
		"colours: there are 3 for 4 vertices":     func(m *scene.Mesh) { m.Colors = make([]color.NRGBA, 3) },
		"Gloss NaN":                               func(m *scene.Mesh) { m.Material.Gloss = nan },
	} {
		floor := floorMesh(1, 0)
		spoil(&floor)
		_, err := scene.NewModel("yard", floor)
		failsWith(t, err, want)
		failsWith(t, err, `yard: part 0 ("floor")`)
	}
	_, err := scene.NewModel("")
	failsWith(t, err, "needs a mesh")
}

func TestAMeshFromCodeIsWornOnAJoint(t *testing.T) {
	figure := must(scene.Decode(assets.Figure(), scene.LoadOptions{}))
	blade := scene.Mesh{Name: "Blade", Joint: "RightHand", NoTint: true, Positions: []mgl32.Vec3{{0, 0, 1}, {}, {0, 1, 0}}}
	ribbon := blade
	ribbon.Name, ribbon.NoTint = "Ribbon", false
	armed := must(figure.WithMeshes(must(scene.NewModel("arms", blade, ribbon))))
	crowd := must(scene.NewCrowd(armed, must(graph.Compile(graph.Blend("x", "Swing", "Run"))), graph.Options{}))
	hero := must(crowd.Add(scene.Spawn{CycleOffset: 0.4}))
	hand := must(crowd.JointTransform(hero, must(armed.FindJoint("RightHand"))))
	posed := must(armed.Vertices(must(crowd.Pose(hero))))
	if len(posed) != 3 || len(armed.Warnings()) > 0 {
		t.Fatalf("%d primitives, and warnings %v", len(posed), armed.Warnings())
	}
	for _, part := range posed[1:] {
		within(t, "the tip", part.Positions[0], mgl32.TransformCoordinate(blade.Positions[0], hand), 1e-5)
	}
	parts := hidden.Of(armed).Parts
	if !slices.Equal(parts[1].Mesh.TintShares, make([][1]float32, 3)) || parts[2].Mesh.TintShares != nil {
		t.Errorf("the shares of the tint are %v and %v", parts[1].Mesh.TintShares, parts[2].Mesh.TintShares)
	}
}
