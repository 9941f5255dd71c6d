package main

import (
	"strings"
	"testing"

	"github.com/throng/throng/assets"
)

const (
	namingGraph = `{"version": 2, "model": "./hero.glb", "clipFiles": [{"file": "twin.glb", "retarget": true}],
		"derivedClips": [{"name": "Step", "source": "Walk", "end": 0.5}], "layers": [{"name": "Base", "states": [{"name": "Step"}]}]}`
	oneStep = `{"dt": 0.1, "steps": 1}`
)

func inFolderWithNamingGraphs(t *testing.T) {
	t.Helper()
	inFolder(t, map[string]string{
		"twin.glb": string(assets.Figure()), "other.glb": string(assets.Figure()), "model.json": rudeModel, "step.json": oneStep,
		"hero.json": namingGraph, "bare.json": `{"model": "hero.glb", "derivedClips": [{"source": "Run", "closeLoop": true}]}`,
	})
}

type listedClips struct {
	Name  string
	Clips []struct {
		Name, File string
		Duration   float32
	}
}

func TestAddedClipsComeInTheirOrder(t *testing.T) {
	inFolderWithNamingGraphs(t)
	own := len(decodeLines[listedClips](t, succeed(t, "info", "--json").stdout)[0].Clips)
	clips := decodeLines[listedClips](t, succeed(t, "info", "hero.glb", "--json", "--mirror", "Walk", "--close-loop", "Run trimmed",
		"--trim", "Run=0.125:0.375", "--retarget", "twin.glb", "--clips", "other.glb").stdout)[0].Clips
	if len(clips) != 3*own+3 || clips[own].File != "other.glb" || clips[2*own].File != "twin.glb" {
		t.Fatalf("the clips are %+v", clips)
	}
	derived := clips[3*own:]
	if derived[0].Name != "Run trimmed" || derived[1].Name != "Run trimmed looped" || derived[1].Duration != 0.25 || derived[2].Name != "Walk mirrored" {
		t.Errorf("the derived clips are %+v", derived)
	}
}

func TestAHumanoidMapReachesTheFileThatItIsFor(t *testing.T) {
	inFolderWithNamingGraphs(t)
	succeed(t, "info", "hero.json", "--humanoid", "head=Head", "--retarget", "other.glb", "--humanoid", "other.glb:head=Head")
	for flag, file := range map[string]string{"head=Skull": "hero.glb", "other.glb:head=Skull": "other.glb"} {
		got := viewer("info", "hero.json", "--retarget", "./other.glb", "--humanoid", flag)
		if got.status != 1 || !strings.Contains(got.stderr, "map of "+file) || !strings.Contains(got.stderr, `"Skull"`) {
			t.Errorf("%s gives %d: %s", flag, got.status, got.stderr)
		}
	}
}

func TestCommandsTakeAGraphFileThatNamesItsModel(t *testing.T) {
	inFolderWithNamingGraphs(t)
	for args, want := range map[string]string{
		"check hero.json":                               "hero.json has no faults on hero.glb",
		"check --graph hero.json":                       "hero.json has no faults on hero.glb",
		"check other.glb --graph hero.json":             "hero.json has no faults on other.glb",
		"check bare.json":                               "bare.json has no faults on hero.glb",
		"info hero.json":                                "Step",
		"info model.json":                               "forged",
		"trace hero.json --script step.json":            `"clip":"Step"`,
		"trace hero.json --script step.json --play Run": `"clip":"Run"`,
		"trace bare.json --script step.json":            `"state":"Play"`,
	} {
		if got := succeed(t, strings.Fields(args)...).stdout; !strings.Contains(got, want) {
			t.Errorf("%s prints %.300s, without %s", args, got, want)
		}
	}
}
