package humanoid_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/derive"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/internal/humanoid"
	"github.com/throng/throng/internal/testenv"
	"github.com/throng/throng/scene"
)

func load(t testing.TB, path ...string) *asset.Model {
	t.Helper()
	model, err := scene.Load(testenv.Shared(t, path...), scene.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return hidden.Of(model)
}

// nameless returns a model whose names say nothing, turned about +Y by some degrees.
func nameless(model *asset.Model, degrees float32) *asset.Model {
	model = derive.Copy(model)
	model.Humanoid = nil
	turn := mgl32.QuatRotate(mgl32.DegToRad(degrees), mgl32.Vec3{0, 1, 0})
	for j := range model.Joints {
		joint := &model.Joints[j]
		if joint.Name = fmt.Sprint("n", j*7919%1009); joint.Parent == asset.None {
			joint.Rest.Translation, joint.Rest.Rotation = turn.Rotate(joint.Rest.Translation), turn.Mul(joint.Rest.Rotation)
		}
	}
	return model
}

type referenceRig struct {
	File, Hips, Chest, Head string
	Left, Right             map[string]string
}

func (rig referenceRig) check(t *testing.T, named, searched *asset.Model) {
	t.Helper()
	m, err := humanoid.Find(searched)
	if err != nil {
		t.Fatal(err)
	}
	expect := func(b humanoid.Bone, want string) {
		t.Helper()
		got := ""
		if m.Has(b) {
			got = named.Joints[m[b]].Name
		}
		// The list fills gaps with a bone's end and with a bone of the palm, and those are no bones here.
		if got != want && (got != "" || !strings.HasSuffix(want, "_end") && !strings.HasPrefix(want, "Palm")) {
			t.Errorf("%s is %q, want %q", b, got, want)
		}
	}
	expect(humanoid.Hips, rig.Hips)
	expect(m.Above(humanoid.Neck), rig.Chest)
	if searched.Humanoid == nil {
		expect(humanoid.Head, rig.Head)
	} else if !maps.Equal(m.Joints(), searched.Humanoid) { // even where it calls the end of the head "head"
		t.Errorf("got %v, want the file's own map, %v", m.Joints(), searched.Humanoid)
	}
	for side, limbs := range []map[string]string{rig.Left, rig.Right} {
		for part, b := range map[string]humanoid.Bone{
			"upperArm": humanoid.LeftUpperArm, "forearm": humanoid.LeftLowerArm, "hand": humanoid.LeftHand, "thigh": humanoid.LeftUpperLeg,
			"shin": humanoid.LeftLowerLeg, "foot": humanoid.LeftFoot, "toe": humanoid.LeftToes, "index": humanoid.LeftIndexProximal,
		} {
			if want, ok := limbs[part]; ok {
				expect(b.On(humanoid.Side(side)), want)
			}
		}
		if want, ok := limbs["little"]; ok { // the outermost finger, of however many
			outer := []humanoid.Bone{humanoid.LeftLittleProximal.On(humanoid.Side(side)), humanoid.LeftRingProximal.On(humanoid.Side(side))}
			expect(outer[max(0, slices.IndexFunc(outer, m.Has))], want)
		}
	}
}

func TestReferenceRigs(t *testing.T) {
	text, err := os.ReadFile(testenv.Shared(t, "retarget", "rigs.json"))
	if err != nil {
		t.Fatal(err)
	}
	var rigs map[string]referenceRig
	if err := json.Unmarshal(text, &rigs); err != nil {
		t.Fatal(err)
	}
	for name, rig := range rigs {
		t.Run(name, func(t *testing.T) {
			model := load(t, "retarget", filepath.FromSlash(rig.File))
			t.Run("as it is", func(t *testing.T) { rig.check(t, model, model) })
			unmapped := derive.Copy(model)
			unmapped.Humanoid = nil
			t.Run("with no map", func(t *testing.T) { rig.check(t, model, unmapped) })
			for _, degrees := range []float32{0, 180} {
				t.Run(fmt.Sprint("nameless, turned ", degrees), func(t *testing.T) { rig.check(t, model, nameless(model, degrees)) })
			}
		})
	}
}

// Its names are French, its arms have no collarbones, and a long weapon bone stands for each hand.
func TestARigInAnotherLanguage(t *testing.T) {
	model := load(t, "imports", "files", "blender_barbarian.fbx")
	m, err := humanoid.Find(model)
	if err != nil {
		t.Fatal(err)
	}
	for b, want := range map[humanoid.Bone]string{
		humanoid.Hips: "bassin", humanoid.Head: "tête", humanoid.LeftUpperArm: "bras gauche", humanoid.RightLowerArm: "main droite",
		humanoid.LeftUpperLeg: "jambe gauche", humanoid.RightLowerLeg: "pied droit", humanoid.LeftFoot: "pied gauche.001",
	} {
		if !m.Has(b) || model.Joints[m[b]].Name != want {
			t.Errorf("%s is joint %d, want %q", b, m[b], want)
		}
	}
}

func TestOtherModelsAreNoHumanoids(t *testing.T) {
	for _, file := range []string{"fox.glb", "platformer.glb", "recursive_skeletons.glb", "morph_cube.glb", "simple_skin.gltf"} {
		model := load(t, "assets", file)
		for _, searched := range []*asset.Model{model, nameless(model, 0)} {
			if m, err := humanoid.Find(searched); err == nil || !strings.Contains(err.Error(), "leftUpperLeg, leftLowerLeg") || !strings.Contains(err.Error(), "give a humanoid map") {
				t.Errorf("%s: %v, with %v", file, err, m.Joints())
			}
		}
	}
}

func BenchmarkFind(b *testing.B) {
	biped := load(b, "retarget", "files", "rocketbox_biped.glb")
	for name, model := range map[string]*asset.Model{
		"by name": biped, "by shape": nameless(biped, 0), "none in 900 joints": load(b, "assets", "recursive_skeletons.glb"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = humanoid.Find(model)
			}
		})
	}
}
