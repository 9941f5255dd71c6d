package bake

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func figure() *asset.Model {
	return hidden.Of(must(scene.Decode(assets.Figure(), scene.LoadOptions{})))
}

func jointNamed(m *asset.Model, name string) int {
	return slices.IndexFunc(m.Joints, func(j asset.Joint) bool { return j.Name == name })
}

// hat is a triangle on a joint of its own, under a joint with the given name.
func hat(on string, height float32) *asset.Model {
	model := chain(2)
	model.Joints[0].Name, model.Joints[1].Name, model.Joints[1].Rest.Translation = on, "Hat", mgl32.Vec3{0, height, 0}
	model.Parts[0].Mesh.Positions = []mgl32.Vec3{{}, {0.1, 0, 0}, {0, 0.1, 0}}
	return model
}

// withClips returns a model with only some of its clips, as if it had been loaded so.
func withClips(model *asset.Model, keep func(index int, name string) bool) *asset.Model {
	all := model.Clips
	model.Clips = nil
	for i, clip := range all {
		if keep(i, clip.Name) {
			model.Clips = append(model.Clips, clip)
		}
	}
	return model
}

func only(name string) func(int, string) bool {
	return func(_ int, other string) bool { return other == name }
}

// addedTexels counts what a variant's blocks hold that another model's do not.
func addedTexels(variant, other *Model) (texels int) {
	for _, block := range variant.Clips.Blocks {
		if !slices.Contains(other.Clips.Blocks, block) {
			texels += len(block.Texels)
		}
	}
	return texels
}

func TestHatsShareTheBodysMeshAndClipsWhicheverComesFirst(t *testing.T) {
	body := figure()
	first := baked(t, must(derive.Wear(body, hat("Head", 0.2))))
	runtime.GC() // the bare body has not been asked for, and must not be lost
	second := baked(t, must(derive.Wear(must(derive.Wear(body, hat("Head", 0.3))), hat("RightHand", 0))))
	for _, other := range []*Model{second, baked(t, body), baked(t, derive.Copy(first.Asset))} {
		if other.Meshes[0].Mesh != first.Meshes[0].Mesh || other.Clips != first.Clips {
			t.Errorf("a variant with %d meshes has a body or clips of its own", len(other.Meshes))
		}
	}
	if alone := baked(t, figure()); !slices.Equal(alone.Levels, baked(t, body).Levels) || !slices.Equal(alone.Clips.Texture(), first.Clips.Texture()) {
		t.Error("the body's bake depends on its variants")
	}
}

func TestVariantsBakedAtOnceShare(t *testing.T) {
	body, helmet, results := figure(), hat("Head", 0.2), make([]*Model, 4)
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i] = must(Bake(must(derive.Wear(body, helmet)), Options{})) })
	}
	group.Wait()
	for _, m := range results[1:] {
		if m.Meshes[0].Mesh != results[0].Meshes[0].Mesh || m.Meshes[1].Mesh != results[0].Meshes[1].Mesh || m.Clips != results[0].Clips {
			t.Error("something was baked twice")
		}
	}
}

func TestClothesAreSharedBetweenBodiesAndAddNoBones(t *testing.T) {
	clothes, giant := figure(), figure()
	giant.Joints[jointNamed(giant, "Hips")].Rest.Scale = mgl32.Vec3{3, 3, 3}
	small, large := baked(t, must(derive.Wear(figure(), clothes))), baked(t, must(derive.Wear(giant, clothes)))
	if small.Meshes[1].Mesh != large.Meshes[1].Mesh {
		t.Error("the clothes were baked for each body")
	}
	if small.Bones != small.body.Bones {
		t.Errorf("%d bones became %d", small.body.Bones, small.Bones)
	}
	checkErrors(t, small)
	checkErrors(t, large)

	mirrored := figure()
	mirrored.Joints[jointNamed(mirrored, "Hips")].Rest.Scale = mgl32.Vec3{-1, 1, 1}
	if baked(t, must(derive.Wear(mirrored, clothes))).Meshes[1].Mesh == small.Meshes[1].Mesh {
		t.Error("a mirrored body wears triangles that were not turned over")
	}
}

// stronger returns the figure with clips that turn each joint further from its rest, by a share of the turn.
func stronger(share float32) *asset.Model {
	model := figure()
	for _, clip := range model.Clips {
		for i := range clip.Channels {
			if c := &clip.Channels[i]; c.Path == asset.Rotation && c.Interpolation == asset.Linear {
				rest := model.Joints[c.Target].Rest.Rotation
				c.Values = slices.Clone(c.Values)
				for key, v := range c.Values {
					q := mgl32.Quat{W: v[3], V: mgl32.Vec3(v[:3])}
					q = q.Mul(mgl32.QuatSlerp(mgl32.QuatIdent(), rest.Conjugate().Mul(q), share))
					c.Values[key] = q.V.Vec4(q.W)
				}
			}
		}
	}
	return model
}

func TestBorrowedClipsAreBakedOnceAndLevelsKeepTheirError(t *testing.T) {
	body, library := figure(), stronger(0.4)
	own := baked(t, body)
	m := baked(t, must(derive.Borrow(body, library)))
	if m.Meshes[0].Mesh != own.Meshes[0].Mesh || m.Clips.keys[0] != own.Clips.keys[0] {
		t.Error("the body's mesh or its own clip was baked again")
	}
	if m.Levels[1].Error <= own.Levels[1].Error {
		t.Errorf("with more clips, the first level's error went from %v to %v", own.Levels[1].Error, m.Levels[1].Error)
	}
	checkErrors(t, m)
	if dressed := baked(t, must(derive.Borrow(must(derive.Wear(body, hat("Head", 0.2))), library))); dressed.Clips != m.Clips {
		t.Error("the library was baked again for a hat")
	}
}

func TestAMeshIsSimplifiedAgainOnlyAFewTimes(t *testing.T) {
	// With no clips of its own, the body is simplified as if it never bent.
	body, meshes := withClips(figure(), only("none")), map[*Mesh]bool{}
	for _, name := range []string{"Idle", "Wave", "Walk", "Run", "Jump"} {
		m := baked(t, must(derive.Borrow(body, withClips(figure(), only(name)))))
		checkErrors(t, m)
		meshes[m.Meshes[0].Mesh], meshes[m.body.Meshes[0].Mesh] = true, true
	}
	if len(meshes) < 2 || len(meshes) > maxBakes {
		t.Errorf("the mesh was baked %d times", len(meshes))
	}
}

func TestARealModelKeepsItsErrorUnderBorrowedClips(t *testing.T) {
	knight := func() *asset.Model {
		return hidden.Of(must(scene.Load(testenv.Shared(t, "assets", "knight.glb"), scene.LoadOptions{})))
	}
	m := baked(t, must(derive.Borrow(withClips(knight(), func(i int, _ string) bool { return i%4 == 0 }), knight())))
	if m.Meshes[0].Mesh != m.body.Meshes[0].Mesh {
		t.Error("the mesh was baked again")
	}
	checkErrors(t, m)
}

func TestWhatNoVariantUsesIsFreed(t *testing.T) {
	body := withClips(figure(), only("Walk"))
	own := baked(t, body)
	m := baked(t, must(derive.Wear(must(derive.Borrow(body, figure())), hat("Head", 0.2))))
	borrowed, worn := weak.Make(m.Clips.keys[1]), weak.Make(m.Meshes[1].Mesh)
	if runtime.GC(); borrowed.Value() != nil || worn.Value() != nil {
		t.Error("the body keeps a variant's clips or meshes alive")
	}
	runtime.KeepAlive(own)
}

// forked is a joint with a triangle, and a child of it, "Spare", that no vertex follows.
func forked(channels ...asset.Channel) *asset.Model {
	model := chain(2, channels...)
	model.Parts[0].Joint, model.Joints[1].Name = 0, "Spare"
	return model
}

func TestADroppedJointIsAddedToTheRowsThatThereAre(t *testing.T) {
	body := baked(t, forked(turn(0, 5), turn(1, 2)))
	worn := baked(t, must(derive.Wear(body.Asset, hat("Spare", 0.1))))
	// One texel of padding, and the rotation in two rows, the last of them twice.
	if worn.Joints != 2 || worn.Clips.keys[0] != body.Clips.keys[0] || addedTexels(worn, body) != 4 {
		t.Errorf("%d joints move, and %d texels were added", worn.Joints, addedTexels(worn, body))
	}
	if ridden := must(body.Serving(Uses{1: {}})); ridden.Clips != worn.Clips {
		t.Error("a rider and a hat on one joint have different clips")
	}
}

func TestADroppedJointThatNeedsMoreRowsGetsThem(t *testing.T) {
	late, jump := turn(1, 2), turn(1, 2)
	late.Times, jump.Interpolation = []float32{0.3, 0.7}, asset.Step
	for name, test := range map[string]struct {
		channel asset.Channel
		rows    int // the fewest
	}{"wide": {turn(1, 170), 9}, "late": {late, 4}, "jump": {jump, 3}} {
		body := forked(turn(0, 5), test.channel)
		first, second := baked(t, must(derive.Wear(body, hat("Spare", 0.1)))), baked(t, must(derive.Wear(body, hat("Spare", 0.11))))
		if rows := len(rowTimes(first)); rows < test.rows || first.Clips != second.Clips {
			t.Errorf("%s: there are %d rows, or two hats do not share them", name, rows)
		}
	}
}

func TestALongPropGetsRowsForItsLever(t *testing.T) {
	// The arm is tiny beside the body, so its own turn is baked coarsely.
	body := chain(2, turn(1, 90))
	body.Joints[1].Name = "Arm"
	body.Parts = append(body.Parts, asset.Part{Skin: asset.None, Mesh: &asset.Mesh{Positions: []mgl32.Vec3{{}, {100, 0, 0}, {0, 100, 0}}}})
	lance := baked(t, must(derive.Wear(body, hat("Arm", 100))))
	chord := 2 * math.Sin(math.Pi/8/float64(len(rowTimes(lance))-1))
	if stray := 2 * 100 * chord * chord * chord / 39; stray > slack*4e-5*float64(lance.size) {
		t.Errorf("over %d rows, the lance's tip strays by %v", len(rowTimes(lance)), stray)
	}
}

func TestOtherHipsAndStillJointsAddOnlyTheirOwnTracks(t *testing.T) {
	slide := func(joint int) asset.Channel {
		return asset.Channel{Target: joint, Times: []float32{0, 1}, Values: [][4]float32{{1}, {1, 0, 2}}}
	}
	body := baked(t, chain(3, slide(0), slide(1)))
	other := derive.Copy(body.Asset)
	other.Hips = new(1)
	// One texel of padding, and an entry for each of seven modes, the pinned value, and two copies in three rows.
	if added := addedTexels(baked(t, other), body); added != 1+7+1+2*3 {
		t.Errorf("other hips added %d texels", added)
	}
	if turned := must(body.Serving(Uses{2: {Constrained: true}})); turned.Joints != 3 || addedTexels(turned, body) != 0 {
		t.Errorf("with a still joint constrained, %d joints move and %d texels were added", turned.Joints, addedTexels(turned, body))
	}
}
