package compute

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/gputest"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/scene"
	"github.com/throng/throng/vk"
)

// garment is the figure as another file might have it: larger, with its parts and so its bones in another
// order, with morphs that rest at other weights, and with a hand on a joint that the body lacks.
func garment(t *testing.T) *scene.Model {
	model := figure(t)
	data := hidden.Of(model)
	slices.Reverse(data.Parts)
	for _, part := range data.Parts {
		for i, p := range part.Mesh.Positions {
			part.Mesh.Positions[i] = p.Mul(1.1)
		}
	}
	for i := range data.Morphs {
		data.Morphs[i].Rest = 3
	}
	data.Joints[must(model.FindJoint("LeftHand"))(t)].Name = "Glove"
	return model
}

// withoutLegs is the figure with its legs' vertices following the hips, so that its bake drops their joints.
func withoutLegs(t *testing.T) *scene.Model {
	model := figure(t)
	data, hips := hidden.Of(model), int(must(model.FindJoint("Hips"))(t))
	legs := map[int]bool{}
	for i, joint := range data.Joints {
		legs[i] = legs[joint.Parent] || joint.Name == "LeftUpperLeg" || joint.Name == "RightUpperLeg"
	}
	for _, skin := range data.Skins {
		for i, joint := range skin.Joints {
			if legs[joint] {
				skin.Joints[i] = hips
			}
		}
	}
	return model
}

func TestVariantsPoseAsOnTheCPU(t *testing.T) {
	reader, body, legless, clothes := newReader(t, gputest.Open(t)), figure(t), withoutLegs(t), garment(t)
	dressed, skeleton := must(body.WithMeshes(clothes))(t), figure(t)
	hidden.Of(skeleton).Parts = nil
	longer := scene.Curve{Property: "glow", Keys: []scene.Key{{Time: 9}}}
	variants := []struct {
		name  string
		model *scene.Model
	}{
		{"clothes", dressed},
		{"a variant worn", must(legless.WithMeshes(dressed, clothes))(t)},
		{"dropped joints", must(legless.WithMeshes(clothes))(t)},
		{"a bare skeleton", must(skeleton.WithMeshes(clothes))(t)},
		{"other hips", must(dressed.WithHips(must(body.FindJoint("Spine"))(t)))(t)},
		{"more clips", must(dressed.WithClips(clothes))(t)},
		{"clips, then clothes", must(must(body.WithClips(clothes))(t).WithMeshes(clothes))(t)},
		{"a longer clip", must(dressed.WithCurves(longer))(t)},
		{"the body last", body},
	}
	if dropped := must(reader.exporter.pipeline.Load(legless))(t).Joints; dropped >= must(reader.exporter.pipeline.Load(variants[2].model))(t).Joints {
		t.Fatalf("the body's %d joints include the legs", dropped)
	}
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) { checkRandomBlends(t, reader, v.model, 1, 1, 2, 5) })
	}
	// Those that are left stay whole, while their clips move about in a shrinking texture.
	for i, v := range variants[:len(variants)-1] {
		reader.exporter.Unload(v.model)
		t.Run(variants[i+1].name+" afterwards", func(t *testing.T) { checkRandomBlends(t, reader, variants[i+1].model, 3) })
	}
}

func TestARealModelsVariantsPoseAsOnTheCPU(t *testing.T) {
	reader, knight := newReader(t, gputest.Open(t)), sharedModel(t, "knight.glb")
	for _, name := range []string{"root", "hips", "chest"} {
		checkRandomBlends(t, reader, must(knight.WithHips(must(knight.FindJoint(name))(t)))(t), 1, 1, 1, 2, 9)
	}
	// The body's bake drops these joints, which no vertex of its own follows.
	for _, name := range []string{"heelIK.l", "handIK.r"} {
		prop := figure(t)
		data := hidden.Of(prop)
		data.Joints[must(prop.FindJoint("Hips"))(t)].Name = name
		checkRandomBlends(t, reader, must(knight.WithMeshes(prop))(t), 1, 1, 1, 2, 9)
	}
}

func TestAVariantIsExportedAsOneMesh(t *testing.T) {
	// Only the clothes have tangents, and the body's vertices must leave room for them too.
	clothes := garment(t)
	data := hidden.Of(clothes)
	for _, part := range data.Parts {
		part.Mesh.Tangents = slices.Repeat([]mgl32.Vec4{{1, 0, 0, 1}}, len(part.Mesh.Positions))
		data.Materials[part.Mesh.Material].Maps[asset.NormalMap].Image = 0
		data.Materials[part.Mesh.Material].Name = "Cloth"
	}
	for i := range data.Morphs {
		data.Morphs[i].Rest = 0
	}
	e, body := newExporter(t, 1<<27, Options{ReadIn: vk.Transfer}), figure(t)
	model := must(body.WithMeshes(clothes))(t)
	bare, worn, mesh := must(e.Mesh(body))(t), must(e.Mesh(clothes))(t), must(e.Mesh(model))(t)
	if mesh.Stride != 2 || len(mesh.Vertices) != len(bare.Vertices)+len(worn.Vertices) || len(mesh.Groups) != len(bare.Groups)+len(worn.Groups) {
		t.Fatalf("there are %d vertices with a stride of %d, in %d groups", len(mesh.Vertices), mesh.Stride, len(mesh.Groups))
	}
	for i, group := range mesh.Groups {
		from, own := bare, i
		if i >= len(bare.Groups) {
			from, own = worn, i-len(bare.Groups)
		}
		want := from.Groups[own]
		if group.Material != want.Material || group.IndexCount != want.IndexCount {
			t.Fatalf("group %d is %+v, want %+v", i, group, want)
		}
		for k := range group.IndexCount {
			if mesh.Vertices[mesh.Indices[group.FirstIndex+k]].Position != from.Vertices[from.Indices[want.FirstIndex+k]].Position {
				t.Fatalf("corner %d of group %d is another vertex", k, i)
			}
		}
	}

	crowd, _ := walkers(t, model, "Walk", 3)
	batches, contents, err := exportFrames(t, e, gappyCrowd(t, body, 2), crowd)
	check(t, err)
	batch := batches[1]
	for i, character := range batch.Characters {
		skinned := gpu.Slice[mgl32.Vec4](contents[batch.Vertices])[batch.First+i*len(mesh.Vertices)*mesh.Stride:]
		expectExact(t, e, crowd, character, 2*tolerance, func(v int) mgl32.Vec3 { return skinned[v*mesh.Stride].Vec3() })
		matrices := gpu.Slice[layout.Affine](contents[batch.Matrices])[i*mesh.Bones:]
		expectExact(t, e, crowd, character, 2*tolerance, func(v int) mgl32.Vec3 {
			return skinOnCPU(&mesh.Vertices[v], matrices).Mul4x1(mesh.Vertices[v].Position.Vec4(1)).Vec3()
		})
	}
}

func TestCrowdsThatConstrainFoldedJointsTakeTurns(t *testing.T) {
	reader, model, random := newReader(t, gputest.Open(t)), withoutLegs(t), rand.New(rand.NewPCG(5, 6))
	joints := len(model.Rig().Joints)
	// There are more sets of joints than a model keeps rigs for.
	for range 24 {
		crowd, all := walkers(t, model, "Run", 1)
		for range 2 {
			joint := graph.JointID(random.IntN(joints))
			check(t, crowd.SetOverride(all[0], scene.Override{Joint: joint, Translation: &mgl32.Vec3{0, 0.1, 0}, Weight: 0.5}))
			followsJoints(t, model.Rig().Joints[joint].Name, reader, crowd, all[0])
		}
	}
}
