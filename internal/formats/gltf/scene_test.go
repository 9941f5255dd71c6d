package gltf_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/formats/reading"
)

func TestHiddenNodesHideAllBelowThem(t *testing.T) {
	f := triangle()
	node := func(visible bool, children ...int) object {
		return object{"mesh": 0, "children": children, "extensions": object{
			"KHR_node_visibility": object{"visible": visible}, "KHR_lights_punctual": object{"light": 0},
		}}
	}
	f.set("nodes", list{node(true, 1), node(false, 2), node(true)})
	f.set("extensions.KHR_lights_punctual.lights", list{object{"type": "point"}})
	f.set("extensionsRequired", list{"KHR_node_visibility"})
	model := f.read(t)
	equal(t, "warnings", model.Warnings, nil)
	equal(t, "hidden", []bool{model.Parts[0].Hidden, model.Parts[1].Hidden, model.Parts[2].Hidden}, []bool{false, true, true})
	equal(t, "lights", len(model.Lights), 1)
}

const perInstance = "nodes.0.extensions.EXT_mesh_gpu_instancing.attributes."

func TestInstancesScaleThenTurnThenMove(t *testing.T) {
	f := triangle()
	f.attribute("NORMAL", "VEC3", slices.Repeat([]float32{0.6, 0, 0.8}, 3))
	f.set(prim+"targets", list{object{"POSITION": 0}})
	f.set("extensionsRequired", list{"EXT_mesh_gpu_instancing"})
	f.set(perInstance+"TRANSLATION", f.accessor("VEC3", []float32{0, 0, 0, 10, 0, 0}))
	f.set(perInstance+"ROTATION", f.accessor("VEC4", []float32{0, 0, 0, 1, 0, 0, math.Sqrt2 / 2, math.Sqrt2 / 2}))
	f.set(perInstance+"SCALE", f.accessor("VEC3", []float32{1, 1, 1, -0.75, 1, 1}))
	m := f.mesh(t)
	equal(t, "positions", m.Positions, []mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}, {10, 0, 0}, {10, -0.75, 0}, {9, 0, 0}})
	equal(t, "indices, with the mirrored copy's turned", m.Indices, []uint32{0, 1, 2, 3, 5, 4})
	equal(t, "a normal", m.Normals[3], mgl32.Vec3{0, -math.Sqrt2 / 2, math.Sqrt2 / 2})
	equal(t, "a morph", m.Targets[0].Positions[4], mgl32.Vec3{0, -0.75, 0})

	f.set(perInstance+"SCALE", 0)
	refuses(t, f.glb(), reading.Options{}, "nodes[0]: EXT_mesh_gpu_instancing: SCALE: accessors[0] has 3 elements for 2 instances")
}

func TestTooManyInstancesAreRefused(t *testing.T) {
	f := triangle()
	zeros := func(count int) int {
		return f.add("accessors", object{"type": "VEC3", "componentType": 5126, "count": count})
	}
	f.set(perInstance+"TRANSLATION", zeros(1<<30))
	refuses(t, f.glb(), reading.Options{}, "past the limit of 65536")
	f.set(perInstance+"TRANSLATION", zeros(60000))
	f.set(prim+"attributes.POSITION", zeros(300))
	refuses(t, f.glb(), reading.Options{}, "nodes[0]: its 60000 instances: the counts are far beyond")
}

func TestWhatCannotSpoilTheShapeLoadsWithAWarning(t *testing.T) {
	nan := float32(math.NaN())
	inverseBind := func(f *file) {
		identity := mgl32.Ident4()
		matrices := slices.Repeat(identity[:], 3)
		matrices[32] = nan
		f.set("skins.0.joints", list{1, 2, 0})
		f.set("skins.0.inverseBindMatrices", f.accessor("MAT4", matrices))
	}
	for want, change := range map[string]func(*file){
		`"KHR_materials_sheen" is ignored`:    func(f *file) { f.set("extensionsRequired", list{"KHR_materials_sheen"}) },
		`"EXT_lights_image_based" is ignored`: func(f *file) { f.set("extensionsRequired", list{"EXT_lights_image_based"}) },
		"TANGENT is not finite":               func(f *file) { f.attribute("TANGENT", "VEC4", []float32{nan, 11: 0}) },
		"TEXCOORD_1 is not finite":            func(f *file) { f.attribute("TEXCOORD_1", "VEC2", []float32{nan, 5: 0}) },
		"NORMAL is not finite": func(f *file) {
			f.set("materials.0.extensions.KHR_materials_unlit", object{})
			f.attribute("NORMAL", "VEC3", []float32{nan, 8: 0})
		},
		"POSITION is not finite at vertices that no triangle uses": func(f *file) {
			f.set(prim+"targets", nil)
			f.set(prim+"attributes", object{"POSITION": f.accessor("VEC3", []float32{3: 1, 7: 1, 11: nan})})
		},
		"joints that no vertex follows": inverseBind,
		"tangents that no curve uses": func(f *file) {
			f.animate(1, "scale", "CUBICSPLINE", []float32{0}, "VEC3", []float32{nan, 0, 0, 1, 1, 1, 0, 0, nan})
		},
		"were rounded": func(f *file) { f.attribute("JOINTS_0", "VEC4", []float32{-0.001, 5: 1.002, 8: 0.998, 11: 0}) },
	} {
		f := character()
		change(f)
		model := f.read(t)
		warns(t, model, want)
		if mesh := model.Parts[0].Mesh; mesh.Joints != nil {
			equal(t, "joints", mesh.Joints, character().mesh(t).Joints)
		}
	}
}
