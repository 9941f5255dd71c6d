package scene_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/scene"
)

func gameFiles(graphText string) fstest.MapFS {
	return fstest.MapFS{
		"graphs/hero.json":       {Data: []byte(graphText)},
		"graphs/clips/extra.glb": {Data: assets.Figure()},
		"models/hero.glb":        {Data: assets.Figure()},
	}
}

func TestLoadGraphTakesPathsAsPeopleTypeThem(t *testing.T) {
	for _, paths := range []string{
		`"model": "../models/hero.glb", "clipFiles": ["clips/extra.glb"]`,
		`"model": {"file": "..\\models\\hero.glb"}, "clipFiles": [{"file": ".\\clips\\extra.glb", "retarget": true}]`,
		`"model": "./../models//hero.glb ", "clipFiles": ["clips/../clips/extra.glb"]`,
	} {
		files := gameFiles(`{"version": 2, ` + paths + `,
			"derivedClips": [{"name": "Step", "source": "extra.glb:Walk", "start": 0.25, "end": 0.75}],
			"layers": [{"states": [{"name": "Step"}]}]}`)
		dir := t.TempDir()
		try(os.CopyFS(dir, files))
		fromFS, _, errFS := scene.LoadGraphFS(files, "graphs/hero.json")
		fromDisk, compiled, err := scene.LoadGraph(filepath.Join(dir, "graphs", "hero.json"))
		if err := errors.Join(errFS, err); err != nil {
			t.Fatalf("%s: %v", paths, err)
		}
		own := len(must(scene.Decode(assets.Figure(), scene.LoadOptions{})).Rig().Clips)
		for _, model := range []*scene.Model{fromFS, fromDisk} {
			clips := model.Rig().Clips
			if last := clips[len(clips)-1]; model.Name() != "hero.glb" || len(clips) != 2*own+1 || last.Name != "Step" || last.Duration != 0.5 {
				t.Errorf("%s: %s has %d clips, and the last is %q of %v s", paths, model.Name(), len(clips), last.Name, last.Duration)
			}
		}
		if len(compiled.Layers()) != 1 {
			t.Errorf("the layers are %q", compiled.Layers())
		}
	}
}

func TestLoadGraphNamesTheFileThePlaceAndTheCause(t *testing.T) {
	const model = `"model": "../models/hero.glb", `
	for keys, want := range map[string]string{
		`"layers": []`:                                              `: it names no model`,
		`"model": "../models/Hero.GLB"`:                             `: model: models/Hero.GLB: file does not exist; did you mean "hero.glb"?`,
		`"model": "../Models/hero.glb"`:                             `did you mean "models"?`,
		`"model": "../../hero.glb"`:                                 `: model: ../hero.glb: it lies outside`,
		`"model": "C:\\game\\hero.glb"`:                             `absolute paths are not followed`,
		`"model": "/game/hero.glb"`:                                 `absolute paths are not followed`,
		`"model": "clips"`:                                          `it is a folder`,
		`"model": {"file": "../models/hero.glb", "hips": "Hisp"}`:   `: model: the hips of hero.glb: `,
		`"model": {"file": "../models/hero.glb", "scene": 4}`:       `scene`,
		model + `"clipFiles": ["clips/extra.glb", "clips\run.bvh"]`: `: clip file 2: "clips\run.bvh": it has a control character`,
		model + `"derivedClips": [{"source": "Wlak"}]`:              `: derived clip 1: `,
		model + `"layers": [{"states": [{"name": "Fly"}]}]`:         ` on hero.glb: layer 1, state "Fly"`,
	} {
		_, _, err := scene.LoadGraphFS(gameFiles(`{"version": 2, `+keys+`}`), "graphs/hero.json")
		if err == nil || !strings.HasPrefix(err.Error(), "graphs/hero.json") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
	if _, _, err := scene.LoadGraphFS(gameFiles(`{"model": "gone.glb"}`), "graphs/hero.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing model gives %v", err)
	}
}
