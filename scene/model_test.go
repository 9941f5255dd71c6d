package scene_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/graph"
	"github.com/throng/throng/internal/asset"
	"github.com/throng/throng/internal/hidden"
	"github.com/throng/throng/scene"
)

// sailFiles holds models/sail.gltf, a triangle whose clips all move it to x = 1, and data/sail.bin.
func sailFiles(t *testing.T, clips ...string) fstest.MapFS {
	t.Helper()
	bin, err := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 2, 0})
	if err != nil {
		t.Fatal(err)
	}
	var animations []string
	for _, name := range clips {
		animations = append(animations, fmt.Sprintf(`{"name": %q, "samplers": [{"input": 1, "output": 2}],
			"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}`, name))
	}
	return fstest.MapFS{"data/sail.bin": {Data: bin}, "models/sail.gltf": {Data: []byte(`{
		"asset": {"version": "2.0"},
		"nodes": [{"name": "Mast", "mesh": 0, "scale": [1, 1, 1]}],
		"meshes": [{"name": "Sail", "primitives": [{"attributes": {"POSITION": 0}, "targets": [{}]}], "extras": {"targetNames": ["Full"]}}],
		"buffers": [{"uri": "../data/sail.bin", "byteLength": 36}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
			{"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 1},
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 1, "byteOffset": 12}],
		"animations": [` + strings.Join(animations, ",") + `]}`)}}
}

func loadSail(t *testing.T, name string, clips ...string) *scene.Model {
	t.Helper()
	model, err := scene.LoadFS(sailFiles(t, clips...), "models/sail.gltf", scene.LoadOptions{Name: name})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func sameDescription[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(asset.Model{}, "Baked")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func failsWith(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestModelDescribesItself(t *testing.T) {
	model := loadSail(t, "", "Tack")
	lo, hi := model.Bounds()
	sameDescription(t, model.Name(), "sail.gltf")
	sameDescription(t, []mgl32.Vec3{lo, hi}, []mgl32.Vec3{{}, {1, 2, 0}})
	sameDescription(t, model.Rig(), graph.Rig{Clips: []graph.Clip{{Name: "Tack", Alias: "sail"}}, Joints: []graph.Joint{{Name: "Mast", Parent: -1}}})
	sameDescription(t, model.Primitives(), []scene.Primitive{{Mesh: "Sail", Vertices: 3, Triangles: 1, Morphs: 1}})
	sameDescription(t, model.Morphs(), []scene.Morph{{Name: "Full"}})
}

func TestSkinJointsAreListedOnce(t *testing.T) {
	sameDescription(t, len(loadShared(t, "assets/robot.glb").SkinJoints()), 43)
}

func TestPathAndBytesLoadLikeAFileSystem(t *testing.T) {
	files, dir, want := sailFiles(t), t.TempDir(), hidden.Of(loadSail(t, ""))
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(dir, "models"))
	for _, path := range []string{"sail.gltf", filepath.Join(dir, "models", "sail.gltf")} {
		model, err := scene.Load(path, scene.LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		sameDescription(t, hidden.Of(model), want)
	}
	_, err := scene.LoadFS(os.DirFS("."), "sail.gltf", scene.LoadOptions{})
	failsWith(t, err, `"../data/sail.bin": it lies outside the files`)

	text := []byte(strings.Replace(string(files["models/sail.gltf"].Data), "../", "", 1))
	model, err := scene.Decode(text, scene.LoadOptions{Name: "sail.gltf", Files: files})
	if err != nil {
		t.Fatal(err)
	}
	sameDescription(t, hidden.Of(model), want)
}

func TestLoadErrorsNameTheFile(t *testing.T) {
	dir := t.TempDir()
	_, err := scene.Load(filepath.Join(dir, "absent.glb"), scene.LoadOptions{})
	if failsWith(t, err, "absent.glb: "); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not fs.ErrNotExist", err)
	}
	_, err = scene.Load(dir, scene.LoadOptions{})
	failsWith(t, err, dir+": it is a folder")
	_, err = scene.Decode([]byte("glTF"), scene.LoadOptions{})
	failsWith(t, err, "model: the file is truncated")

	files := sailFiles(t)
	file := files["models/sail.gltf"]
	file.Data = []byte(strings.Replace(string(file.Data), "[1, 1, 1]", "[1, 3e38, 1]", 1))
	_, err = scene.LoadFS(files, "models/sail.gltf", scene.LoadOptions{})
	failsWith(t, err, "models/sail.gltf: its transforms put vertices beyond")
}

func TestFindClip(t *testing.T) {
	model, err := loadSail(t, "", "Walk", "run", "Run", "0").WithClips(loadSail(t, "more.glb", "Walk"))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]graph.ClipID{"Walk": 0, "Run": 2, "0": 3, "1": 1, "more.glb:Walk": 4, "MORE.glb:walk": 4} {
		if got, err := model.FindClip(name); got != want || err != nil {
			t.Errorf("FindClip(%q) = %d, %v; want %d", name, got, err, want)
		}
	}
	for name, want := range map[string]string{"RUN": "could be clip 1", "5": "numbered 0 to 4", "-1": "numbered 0 to 4", "Walck": `did you mean "Walk"`, "Somersault": `"run"`} {
		_, err := model.FindClip(name)
		failsWith(t, err, want)
	}
	_, err = loadSail(t, "").FindClip("0")
	failsWith(t, err, "no clips at all")
}

func TestBorrowedClipPlaysOnlyOnTheNewModel(t *testing.T) {
	still := loadSail(t, "")
	model, err := still.WithClips(loadSail(t, "more.glb", "Tack"))
	if err != nil {
		t.Fatal(err)
	}
	pose := graph.Pose{Layers: []graph.PoseLayer{{Weight: 1, Count: 1}}, Samples: []graph.Sample{{Weight: 1}}}
	got, err := model.Vertices(pose)
	if err != nil {
		t.Fatal(err)
	}
	sameDescription(t, got, []scene.PosedPrimitive{{Positions: []mgl32.Vec3{{1, 0, 0}, {2, 0, 0}, {1, 2, 0}}}})
	_, err = still.Vertices(pose)
	failsWith(t, err, "there is no clip 0")
	_, err = model.WithClips(still)
	failsWith(t, err, "cannot borrow clips from sail.gltf: it has no clips")
}

func TestFindMorphs(t *testing.T) {
	model, err := scene.Decode(assets.Figure(), scene.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if found, err := model.FindMorphs("Blink"); err != nil || len(found) != 1 || model.Morphs()[found[0]].Name != "Blink" {
		t.Errorf("got %v, %v", found, err)
	}
	_, err = model.FindMorphs("Blnik")
	failsWith(t, err, `did you mean "Blink"`)
}
