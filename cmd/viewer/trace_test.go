package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/assets"
	"github.com/throng/throng/cmd/viewer/internal/mocap"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// machineGraph has a sub-machine, a path, an empty state, a clip by number and the other keys of version 2.
const machineGraph = `{"version": 2,
	"parameters": {"go": {"type": "TRIGGER"}, "arms": {"type": "FLOAT", "value": 0.5}, "pace": {"type": "FLOAT"}},
	"syncMarkers": [{"clip": "Walk", "time": 0.25, "name": "left"}],
	"layers": [{"name": "Base",
		"states": [{"name": "Move", "clip": 1, "rootMotion": "CLIMB"}, {"name": "Act",
			"states": [{"name": "Hold", "clip": "Aim", "speedParameter": "pace"}, {"name": "Pause", "empty": true}],
			"transitions": [{"from": "START", "to": "Hold"}, {"from": "Hold", "to": "Pause", "exitTime": 1, "everyCycle": true},
				{"from": "Pause", "to": "END", "exitTime": 0.5}]}],
		"transitions": [{"from": "START", "to": "Move"}, {"from": "Act", "to": "Move", "atEnd": true},
			{"from": "Move", "to": "Act/Hold", "time": 0.5, "curve": "EASE_IN", "conditions": [{"parameterName": "go"}]}]},
		{"name": "Arms", "weightParameter": "arms", "modelSpace": true, "mask": {"Spine": {"children": true, "weight": 0.5}},
			"states": [{"name": "Rest", "empty": true}]}]}`

func TestTraceShowsSubMachinesAndSaysWhy(t *testing.T) {
	inFolder(t, map[string]string{"graph.json": machineGraph, "script.json": `{"dt": 0.25, "steps": 2, "inputs": [{"step": 1, "set": {"go": true}}]}`})
	args := []string{"trace", "--graph", "graph.json", "--script", "script.json"}
	if got := succeed(t, args...); strings.Contains(got.stdout, `"why"`) || got.stderr != "" {
		t.Errorf("with no flag: %+v", got)
	}
	arms := traceLayer{Name: "Arms", State: "Rest", Samples: []traceSample{}, Weight: 0.5, Why: []traceExplanation{}}
	want := [][]traceLayer{
		{{"Base", "Move", []traceSample{{"Walk", 0.25, 1}}, 1, []traceExplanation{{From: "Move", To: "Act/Hold", Index: 2, Obstacles: []traceObstacle{
			{Kind: "condition", Condition: new(0), Parameter: "go", Value: false},
		}}}}, arms},
		// Hold stands still, so its exit time has no wait.
		{{"Base", "Act/Hold", []traceSample{{"Walk", 0.5, 0.75}, {"Aim", 0, 0.25}}, 1, []traceExplanation{{
			From: "Act/Hold", To: "Act/Pause", Machine: "Act", Index: 1, Obstacles: []traceObstacle{{Kind: "fade", Wait: new(0.25)}, {Kind: "exitTime"}},
		}}}, arms},
	}
	steps := decodeLines[traceStep](t, succeed(t, append(args, "--why")...).stdout)
	near := cmpopts.EquateApprox(0, 1e-5)
	if diff := cmp.Diff(want, [][]traceLayer{steps[0].Layers, steps[1].Layers}, near, cmpopts.IgnoreFields(traceObstacle{}, "Message")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(traceDelta{Z: 1.28 / 4}, steps[0].RootDelta, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Errorf("a quarter of Walk (-want +got):\n%s", diff)
	}
}

func TestTheGraphsInTheDocsGiveNoWarning(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	graphs := map[string]string{}
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for i, block := range regexp.MustCompile("(?s)```json(.*?)```").FindAllStringSubmatch(string(text), -1) {
			if strings.Contains(block[1], `"layers"`) {
				graphs[fmt.Sprint(filepath.Base(page), i, ".json")] = block[1]
			}
		}
	}
	if inFolder(t, graphs); len(graphs) == 0 {
		t.Fatal("the docs have no graph")
	}
	figure, take := &fstest.MapFile{Data: assets.Figure()}, &fstest.MapFile{Data: []byte(mocap.Stroll())}
	named := fstest.MapFS{"models/knight.glb": figure, "models/knight-attacks.glb": figure, "mixamo/Walking.fbx": take, "mocap/run.bvh": take}
	if err := os.CopyFS(".", named); err != nil {
		t.Fatal(err)
	}
	for name := range graphs {
		if got := succeed(t, "check", "--graph", name); got.stderr != "" {
			t.Error(got.stderr)
		}
	}
}
